FOR_OTHERS = [
    "/character edit target:Tam level:2",
    "/character edit hp:99",
    "/character edit current_hp:1",
    "/character formula target:Tam base_bonus:1",
    "/character retire target:Tam",
    "/character export target:Tam",
    "/character delete target:Tam",
    "/character use target:Tam",
    "/ability add target:Tam name:Axe amount:1",
    "/ability remove target:Ogre name:Axe",
    "/attack target:Wren by:Ogre amount:1",
    "/heal target:Wren by:Tam amount:1",
    "/stat target:Tam stat:dex value:1",
    "/condition add target:Wren condition:dead",
    "/condition add target:Tam condition:concentrating",
    "/effect add target:Ogre kind:regeneration amount:1",
    "/defence add target:Ogre kind:vulnerability type:all",
    "/defence remove target:Tam type:all",
    "/temp target:Ogre amount:3",
    "/strain change:1 target:Tam",
    "/move pace:hustle target:Tam",
    "/check target:Tam stat:lif",
    "/monster add name:Imp hp:1",
    "/monster edit target:Ogre hp:1",
    "/monster reveal target:Ogre level:open",
    "/monster remove target:Ogre",
    "/monster list",
    "/monster save target:Ogre",
    "/monster forget target:Ogre",
    "/monster import",
    "/monster export",
    "/rehearse",
    "/warwound roll target:Wren",
    "/warwound retell target:Tam",
    "/warwound table",
    "/fight start",
    "/rest kind:short target:Tam",
    "/time amount:1 unit:hours",
    "/downtime days:1",
    "/campaign set setting:checks value:ask",
    "/campaign export",
    "/campaign delete",
]


async def test_what_a_player_may_not_do(wounds):
    await wounds.setup("/monster add name:Ogre hp:30", "/damage target:Wren amount:1")
    for command in FOR_OTHERS:
        await wounds.player.refused(command, "Only")


async def test_gms_name_gms_and_manage_server_takes_over(wounds):
    await wounds.player.refused("/campaign gm", "Only a GM", user=wounds.player)
    await wounds.admin.refused("/fight start", "Only a GM")
    await wounds.gm.refused("/campaign gm remove:True", "no GM", user=wounds.gm)
    await wounds.admin("/campaign gm", user=wounds.admin)
    await wounds.admin("/campaign gm remove:True", user=wounds.gm)
    await wounds.gm.refused("/fight start", "Only a GM")
    assert f"GM: <@{wounds.admin.id}>" in await wounds.player("/campaign settings")


async def test_whose_character_is_meant(wounds):
    await wounds.gm.refused("/sheet", "Say whom")
    await wounds.player.refused("/character create name:Pip hp:5", "Only a GM", player=wounds.other)
    await wounds.gm("/character create name:Pip hp:5", player=wounds.player)
    await wounds.player.refused("/sheet", "Wren and Pip")
    await wounds.player("/character use target:pip")
    assert "### Pip" in await wounds.player("/sheet")
    assert "Pip → Pippin" in await wounds.player("/character edit name:Pippin")
    await wounds.gm("/character edit target:Pippin", player=wounds.other)
    assert "### Wren" in await wounds.player("/sheet")


async def test_settings_as_typed(wounds):
    for setting, value, name, stored in [
        ("Check Dice", "2D10", "check_dice", "2d10"),
        ("checks", " ASK ", "checks", "ask"),
        ("major", "２５%", "major_warwound_percent", 25),
        ("strain", "no", "strain", False),
        ("unhealable_types", "Fire,  acid,", "unhealable_types", ("fire", "acid")),
        ("unhealable_types", "none", "unhealable_types", ()),
        ("initiative_dice", "1d6", "initiative_dice", "1d6"),
        ("check_target", "12", "check_target", 12),
        ("check_target", "default", "check_target", 10),
    ]:
        assert name in await wounds.gm("/campaign set", setting=setting, value=value)
        assert getattr((await wounds.campaign()).settings, name) == stored


BAD_INPUT = [
    ("/campaign set setting:checks value:maybe", "auto or ask"),
    ("/campaign set setting:check value:ask", "could be"),
    ("/campaign set setting:check_dice value:1d20+3", "dice alone"),
    ("/campaign set setting:fumble_at value:20", "below 20"),
    ("/campaign set setting:major_warwound_percent value:101", "0 to 100"),
    ("/campaign start", "played here already"),
    ("/damage target:Wren amount:-4", "/heal"),
    ("/heal target:Wren amount:−1d4", "/damage"),
    ("/damage target:Wren amount:3 fire type:cold", "Give only one"),
    ("/damage target:Wren amount:3 half:Tam", "target does not"),
    ("/damage target:Wren, Nobody amount:3", "no creature called “Nobody”"),
    ("/damage target:Wern amount:3", "Wren"),
    ("/damage target:, amount:3", "Name a target"),
    ("/damage target:monsters amount:3", "nobody in"),
    ("/character create name:WREN hp:3", "already someone"),
    ("/character create name:Smith, John hp:3", "comma"),
    ("/character create name:Party hp:3", "several"),
    ("/character create name:\u200b hp:3", "empty"),
    ("/character create name:Pip hp:3 class:Knav", "Did you mean Knave"),
    (
        "/character build name:P race_attributes:4 class_attributes:9 race_per_level:1 class_per_level:1",
        "two scores",
    ),
    ("/character edit target:Wren current_hp:21", "maximum is 20"),
    ("/character edit target:Wren scars:20", "at least 1 HP"),
    ("/character edit target:Wren", "nothing changed"),
    ("/condition add target:Wren condition:Bloodied", "follows from HP"),
    ("/condition remove target:Wren condition:prone", "is not Prone"),
    ("/effect add target:Wren kind:bleed amount:1d4", "one number"),
    ("/effect add target:Wren kind:bleed amount:1 trigger:fire", "Only Regeneration"),
    ("/defence add target:Wren kind:reduction type:fire", "needs an amount"),
    ("/check target:Wren", "no check waiting"),
    ("/next", "/fight start"),
    ("/time amount:3661 unit:days", "3,660 days"),
    ("/check target:Wren stat:con all:True", "just one"),
    ("/recover target:Wren choose:scar bonus:2", "leave out bonus"),
    ("/damage target:Wren amount:3 fier", "fire"),
    ("/damage target:Wren amount:3 save:sdf", "sdf 14"),
    ("/damage target:Wren amount:3 save:sdf 14 half:all", "not both"),
    ("/heal target:Wren", "Give an amount"),
    ("/temp target:Wren amount:3 until:tuesday", "end of fight"),
    ("/temp target:Wren amount:3 until:end of my turn", "by name"),
    ("/temp target:Wren amount:3 until:end of Nobody's turn", "no creature"),
    ("/effect add target:Wren kind:bleed amount:1 rounds:1 until:end of fight", "not both"),
    ("/defence add target:Wren kind:immunity type:fire amount:3", "take none"),
    ("/stat target:Wren stat:armur value:13", "Did you mean armour"),
    ("/stat target:Wren stat:armor value:-3", "from 0"),
    ("/stat target:Wren stat:5 value:5", "starts with a letter"),
    ("/stat target:Wren stat:hp value:30", "/character edit"),
    ("/stat target:Wren stat:dex value:high", "whole number"),
    ("/character formula target:Wren base_bonus:1", "/character build"),
    ("/monster add name:Imp", "Give hp"),
    ("/monster add name:Imp hp:0", "1 to 100,000"),
    ("/monster edit target:Wren hp:3", "is a character"),
    ("/odds target:Wren amount:3 by:Tam", "for an attack"),
    ("/downtime days:1 bonus:2", "Name a healer"),
    ("/delay", "/fight start"),
]


async def test_bad_input_names_its_cause(wounds):
    for command, cause in BAD_INPUT:
        await wounds.gm.refused(command, cause)


async def test_names_as_typed(wounds):
    await wounds.setup(
        "/character create name: Éo’wyn  hp:9",
        "/monster add name:Imp hp:9 count:12",
        "/monster remove target:Imp 1",
    )
    await wounds.gm("/damage target:EO'W,,ｗｒｅｎ , wren amount:1")
    await wounds.has("Éo’wyn", hp=8)
    await wounds.has("Wren", hp=19)
    await wounds.gm.refused("/damage target:Imp 1 amount:1", "Did you mean")


async def test_a_name_is_only_text(wounds):
    name = "@everyone *x* [a](b) <@1> {0} ';--"
    said = await wounds.gm("/character create hp:5", name=name)
    assert r"\@everyone \*x\* \[a\](b) \<\@1> {0} ';--" in said.markdown
    assert not said.message.mention_everyone
    assert name in await wounds.gm("/warwound roll", target=name)


async def test_a_thread_shares_its_channels_campaign_until_a_gm_starts_one(wounds):
    thread = wounds.thread()
    hit = await thread.gm("/damage target:Wren amount:3")
    await wounds.has("Wren", hp=17)
    await thread.player.refused("/campaign start", "Only a GM")
    await thread.gm("/campaign start rules:injuries")
    await thread.gm.refused("/sheet target:Wren", "no creature")
    await thread.gm.refused((hit, "Undo"), "no longer played here")
    await wounds.elsewhere().gm.refused("/sheet target:Wren", "no campaign here")


async def test_a_gms_edits_have_their_consequences(wounds):
    await wounds.setup(
        "/condition add target:Wren condition:mostly dead", "/character edit target:Wren current_hp:3"
    )
    await wounds.has("Wren", mostly_dead=False, hp=3)
    await wounds.setup("/character edit target:Wren wounds:11")
    await wounds.gm.refused("/campaign set setting:death_limit value:reduced", "would kill Wren")
    assert "Wren is Dead" in await wounds.gm("/character edit target:Wren wounds:21")
    await wounds.gm.refused("/character edit target:Wren wounds:0 current_hp:1", "Lift that first")
    await wounds.gm("/damage target:Tam amount:15")
    await wounds.gm("/character edit target:Tam hp:10")
    await wounds.has("Tam", hp=1)  # a lower maximum never drops anyone


async def test_a_campaign_can_be_renamed(wounds):
    await wounds.setup("/campaign set setting:name value:Troll Bridge")
    assert "### Troll Bridge" in await wounds.player("/party")


async def test_a_fault_in_the_bot_is_private_and_changes_nothing(wounds, monkeypatch, caplog):
    monkeypatch.setattr("bot.views.reply.render", None)
    await wounds.gm.refused("/damage target:Wren amount:3", "nothing changed")
    assert "An action failed" in caplog.text
    caplog.clear()
