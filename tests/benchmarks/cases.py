"""What is timed. All steps but the last set the draft, and everything is undone afterwards.

A step is a command, `[Label]` for a button on the last reply, or a dictionary to fill in the last form.
"""

DOWN = "/character edit target:Wren current_hp:0"
ASK = "/campaign set setting:checks value:ask"
WOUNDED = "/character edit target:Wren wounds:6"
MOSTLY_DEAD = "/condition add target:Wren condition:mostly dead"
DEAD = "/condition add target:Wren condition:dead"
HIT = "/damage target:Ogre amount:2d6+3 slashing"
LIMB = "/warwound add target:Wren warwound:left arm"
INJURED = "/injury add target:Wren severity:severe"
SAVE = "/monster save target:Ogre"
FUMBLE = (WOUNDED, "/recover target:Wren die:1")
USE = "/character use target:Wren"

# These name one creature or none, and should not slow down as a campaign grows.
ONE_TARGET = [
    (HIT,),
    (DOWN, "/damage target:Wren amount:7"),
    ("/heal target:Wren amount:hv+1d6",),
    ("/temp target:Wren amount:5",),
    (MOSTLY_DEAD, "/finish target:Wren"),
    ("/check target:Wren stat:lif",),
    (MOSTLY_DEAD, "/revive target:Wren healer:Tam"),
    (WOUNDED, "/recover target:Wren"),
    (DEAD, "/last-words text:Farewell target:Wren"),
    ("/move pace:sprint target:Wren",),
    ("/strain change:1 target:Wren",),
    ("/next",),
    ("/fight order target:Ogre initiative:5",),
    ("/fight leave target:Ogre",),
    ("/fight leave target:Ogre", "/fight join target:Ogre"),
    (HIT, "/undo"),
    (HIT, "/undo", "/redo"),
    ("/log",),
    ("/log target:Wren",),
    ("/sheet target:Wren",),
    ("/party",),
    (DOWN, "/odds target:Wren amount:2d6+3"),
    ("/roll dice:4d6kh3",),
    ("/character create name:Pip hp:9",),
    ("/character build name:Pip race_attributes:9 9 class_attributes:9 race_per_level:1 class_per_level:1",),
    ("/character edit target:Wren level:2",),
    ("/character delete target:Tam",),
    (USE,),
    ("/monster add name:Imp hp:2d6",),
    ("/monster edit target:Ogre lif:2",),
    ("/monster reveal target:Ogre level:open",),
    ("/monster remove target:Ogre",),
    (SAVE,),
    (SAVE, "/monster forget target:Ogre"),
    ("/condition add target:Wren condition:prone",),
    (DEAD, "/condition remove target:Wren condition:dead"),
    ("/effect add target:Wren kind:bleed amount:2",),
    ("/effect remove target:Kind A kind:regeneration",),
    ("/defence add target:Wren kind:immunity type:fire",),
    ("/defence add target:Wren kind:immunity type:fire", "/defence remove target:Wren type:fire"),
    ("/warwound roll target:Wren",),
    (LIMB,),
    (LIMB, "/warwound limb target:Wren replacement:clockwork"),
    (LIMB, "/warwound note target:Wren text:No shield"),
    (LIMB, "/warwound remove target:Wren"),
    ("/warwound table",),
    (INJURED,),
    (INJURED, "/injury treat target:Wren"),
    (INJURED, "/injury remove target:Wren"),
    (ASK,),
    ("/campaign settings",),
    ("/campaign gm user:7",),
    ("/campaign delete",),
    ("/help",),
    ("/rules topic:bloodied",),
    (HIT, "[Undo]"),
    (HIT, "[Undo]", "[Redo]"),
    (HIT, "[Undo]", "[Redo]", "[Undo]"),
    (HIT, "[GM view]"),
    ("/log", "[Older]"),
    ("/next", "[Next]"),
    ("/next", "[Sheet]"),
    ("/condition add target:party condition:prone", "/next", "[Stand up]"),
    (ASK, DOWN, "/damage target:Wren amount:7", "[Roll]"),
    (ASK, DOWN, "/damage target:Wren amount:7", "[Roll all]"),
    ("/character use target:Tam", MOSTLY_DEAD, "[Revive]"),
    (WOUNDED, "/sheet target:Wren", "[Recover]"),
    (*FUMBLE, "[Scar]"),
    (*FUMBLE, "[Warwound]"),
    (DEAD, "[Last words]"),
    (DEAD, "[Last words]", {"text": "Farewell"}),
    ("/next", "[Attack]"),
    ("/next", "[Attack]", {"target": "Ogre", "amount": "1d8"}),
    ("/next", "[Heal]"),
    ("/next", "[Heal]", {"target": "Wren", "amount": "1d8"}),
]

WHOLE_CAMPAIGN = [
    ("/damage target:monsters amount:8d6 fire",),
    ("/rest kind:long",),
    (
        "/effect add target:all kind:regeneration amount:1",
        "/damage target:all amount:30",
        "/time amount:365 unit:days",
    ),
    ("/character edit target:Wren hp:5000", "/odds target:Wren amount:100d100"),
    ("/monster list",),
    ("/fight show",),
    ("/privacy",),
    ("/fight end", "/fight start"),
    ("/fight end",),
]

AUTOCOMPLETE = [
    ("/damage target:kind c", "target"),
    ("/damage type:s", "type"),
    ("/sheet target:w", "target"),
    ("/character edit target:w", "target"),
    ("/character create class:k", "class"),
    ("/monster edit target:k", "target"),
    ("/monster add name:o", "name"),
    ("/fight start group:a", "group"),
    ("/condition add condition:p", "condition"),
    ("/condition remove target:Wren condition:p", "condition"),
    ("/warwound add warwound:l", "warwound"),
    ("/warwound remove target:Wren warwound:l", "warwound"),
    ("/warwound limb target:Wren limb:l", "limb"),
    ("/warwound limb replacement:s", "replacement"),
    ("/injury treat target:Wren injury:a", "injury"),
    ("/campaign set setting:c", "setting"),
    ("/campaign set setting:turns value:s", "value"),
    ("/rules topic:r", "topic"),
    ("/help topic:d", "topic"),
]
