"""Slips that people make at the table, and what the bot must not make of them."""

import pytest

BUILD = "/character build name:Pip race_attributes:9 9 class_attributes:12 race_per_level:2 class_per_level:3"


@pytest.mark.parametrize("state", ["dead", "mostly dead", "unconscious"])
async def test_the_fallen_cannot_act(wounds, state):
    await wounds.setup(
        "/monster add name:Ogre hp:30",
        "/ability add target:Wren name:Axe amount:3",
        "/ability add target:Wren name:Mend amount:3 heals:True",
        "/damage target:Tam amount:5",
    )
    turn = await wounds.gm("/fight start", 18, 3, 8)
    more = await wounds.player.click(turn, "More")
    form = await wounds.player.click(more, "Attack")
    await wounds.setup(f"/condition add target:Wren condition:{state}")
    for request in (
        *((more, label) for label in ("Attack", "Heal", "Axe", "Mend", "Delay")),
        form,
        "/attack target:Ogre",
        "/attack target:Ogre by:a trap amount:3",
        "/damage target:Ogre amount:3",
        "/damage target:Ogre amount:3 by:Tam",
        "/heal target:Tam amount:3",
        "/temp target:Tam amount:3",
        "/condition add target:Ogre condition:prone",
        "/effect add target:Ogre kind:bleed amount:1",
        "/summon name:Wolf hp:3",
    ):
        await wounds.player.refused(request, f"Wren is {state.title()} and can't act")
    await wounds.gm.refused("/heal target:Tam by:Wren", "can't act")


async def test_a_friend_does_not_roll_your_death_check(wounds):
    await wounds.setup(
        "/campaign set setting:checks value:ask",
        "/character edit target:Wren current_hp:0",
        "/damage target:Wren amount:3",
    )
    await wounds.other.refused("/heal target:Wren amount:5", "check to roll first")
    await wounds.other.refused("/recover target:Wren healer:Tam", "check to roll first")
    await wounds.player("/check all:True", 10, 10)
    await wounds.other("/heal target:Wren amount:5")
    await wounds.has("Wren", hp=5)


async def test_a_mistyped_level_neither_heals_nor_kills(wounds):
    await wounds.setup(f"{BUILD} level:4", "/damage target:Pip amount:25")
    await wounds.setup("/character edit target:Pip level:1", "/character edit target:Pip level:4")
    await wounds.has("Pip", hp=5, maximum=30)
    await wounds.setup("/stat target:Pip stat:level value:1", "/stat target:Pip stat:level value:4")
    await wounds.has("Pip", hp=5, maximum=30)
    await wounds.gm("/damage target:Pip amount:21")
    await wounds.gm.refused("/character edit target:Pip level:1", "would kill Pip")
    await wounds.gm.refused("/character formula target:Pip base_bonus:-20", "would kill Pip")


async def test_its_owner_corrects_a_new_character(wounds):
    await wounds.player("/character edit hp:12")
    await wounds.has("Wren", hp=12, maximum=12)
    await wounds.player(f"{BUILD} hit_die:12 stamina:3")
    await wounds.player("/character formula target:Pip class_per_level:4")
    await wounds.has("Pip", hp=16, maximum=16)
    await wounds.setup("/character edit target:Pip hp:20", "/character edit target:Pip level:2")
    await wounds.has("Pip", maximum=26)
    await wounds.player("/stat target:Pip stat:hit die value:none")
    await wounds.player("/stat target:Pip stat:stamina value:none")
    await wounds.has("Pip", die=6, stamina=None)
    await wounds.gm("/fight start")
    await wounds.player.refused("/character edit target:Wren hp:99", "Only a GM")


async def test_spent_stamina_stays_spent(injuries):
    await injuries.setup("/character edit target:Wren stamina:5", "/heal target:Wren amount:1 stamina:3")
    for lowering in ("/character edit stamina:0", "/stat target:Wren stat:stamina value:none"):
        await injuries.player(lowering)
        await injuries.player("/character edit stamina:5")
        await injuries.has("Wren", stamina=2)


async def test_free_text_stays_free_text(wounds):
    await wounds.setup("/monster add name:Trapper hp:9", "/monster add name:Rat hp:2 hidden:True")
    for by in ("trap", "a falling crate"):
        assert not (await wounds.gm("/damage target:Wren amount:1", by=by)).private
        dealer = (await wounds.creature("Wren")).last_blow.by
        assert (dealer.id, dealer.name) == (0, by)


async def test_a_rename_changes_exactly_that_name_everywhere(wounds):
    await wounds.setup(
        "/monster add name:Troll hp:9",
        "/monster add name:Troll King hp:9",
        "/warwound add target:Wren warwound:Nick by:Troll telling:{dealer} nicked {name}.",
        "/warwound add target:Wren warwound:Dent by:Troll King telling:{dealer} dented {name}.",
        "/monster edit target:Troll name:Grub",
        "/character edit target:Wren name:Robin",
    )
    for command in ("/sheet", "/saga", "/log"):
        text = (await wounds.player(command)).text
        assert "Grub nicked Robin" in text
        assert "troll king dented robin" in text.lower()


async def test_a_seen_name_is_for_good(wounds):
    await wounds.setup(
        "/monster add name:Goblin hp:5 count:3",
        "/monster reveal target:Goblin 2 level:hidden",
        "/monster add name:Goblin hp:6 count:2 group:Cave",
        "/monster add name:Goblin hp:7 count:2 group:Ford",
    )
    before = await wounds.names()
    await wounds.setup("/monster reveal target:Goblin 2", "/monster reveal target:Ford")
    assert await wounds.names() == [*before[:-2], "Goblin 4", "Goblin 5"]
    await wounds.has("Goblin 2", hp=5, sight="seen")


async def test_a_survivor_stays_out_of_a_fight_with_another_group(wounds):
    await wounds.setup(
        "/monster add name:Ogre hp:9 group:Bridge",
        "/monster add name:Imp hp:9 group:Cave",
        "/fight start group:Bridge",
        "/fight end",
        "/fight start group:Cave",
    )
    assert {creature.name for creature in (await wounds.campaign()).fighters} == {"Wren", "Tam", "Imp"}


async def test_party_means_the_living(wounds):
    await wounds.setup("/condition add target:Tam condition:dead")
    for command in ("/damage target:party amount:2", "/attack target:party amount:2"):
        assert "Tam" not in await wounds.setup(command)
    await wounds.has("Wren", hp=16)


async def test_a_recap_lists_only_the_dead_and_each_once(wounds):
    recap = await wounds.setup(
        "/character create name:Pip hp:5",
        "/fight start",
        "/strain target:Pip change:6",
        "/condition add target:Wren, Tam condition:dead",
        "/condition remove target:Wren, Tam condition:dead",
        "/condition add target:Tam condition:dead",
        "/fight end",
    )
    (deaths,) = [line for line in recap.text.splitlines() if " died " in line]
    assert (deaths.count("Tam"), "Wren" in deaths, "Pip" in deaths) == (1, False, False)


async def test_undo_and_redo_show_what_stands_now(wounds):
    await wounds.setup(
        "/campaign set setting:checks value:ask", "/fight start", "/damage target:Wren amount:20"
    )
    await wounds.player("/check", 3)
    undone = await wounds.gm("/undo")
    assert "Waiting" in undone
    await wounds.player.click(undone, "Roll", 15)
    redone = await wounds.setup("/fight end", "/undo", "/redo")
    assert "Wren fell to 0 HP" in redone
    assert "Long rest" in redone.buttons
    assert (await redone.file())[1].startswith(b"\x89PNG")


async def test_a_condition_that_would_do_nothing_points_to_the_effect(wounds):
    for condition in ("bleeding", "Bleed", "burning", "regenerating"):
        await wounds.gm.refused("/condition add target:Wren", "/effect add", condition=condition)


async def test_a_limbs_history_is_kept_and_the_sheet_is_true(wounds):
    await wounds.setup(
        "/warwound add target:Wren warwound:left hand",
        "/warwound limb target:Wren replacement:mandrake",
        "/warwound limb target:Wren replacement:clockwork",
    )
    (hand,) = (await wounds.creature("Wren")).warwounds
    assert [fitting.replacement for fitting in hand.fittings] == ["mandrake", "clockwork"]
    assert "clockwork" in (await wounds.player("/sheet")).text.lower()
    await wounds.setup("/warwound add target:Wren warwound:left arm")
    assert "gone with the limb" in await wounds.player("/sheet")
    assert "left hand" in await wounds.player("/saga")
    await wounds.gm.refused("/warwound limb target:Wren replacement:iron limb:left hand", "left arm")


async def test_each_warwound_can_be_named(wounds):
    await wounds.setup("/damage target:Wren amount:25", "/warwound add target:Wren warwound:right leg")
    for _ in range(2):
        await wounds.setup("/recover target:Wren die:1", "/recover target:Wren choose:scar")
    newer = (await wounds.creature("Wren")).warwounds[-1]
    await wounds.gm.refused("/warwound remove target:Wren warwound:scar", "Scar tissue 1 or Scar tissue 2")
    await wounds.setup(
        "/warwound remove target:Wren warwound:right leg",
        "/warwound remove target:Wren warwound:scar tissue 1",
    )
    await wounds.has("Wren", warwounds=(newer,), scars=1)


async def test_a_players_rest_is_their_own_and_outlasts_short_conditions(wounds):
    await wounds.setup(
        "/damage target:party amount:5", "/condition add target:party condition:dazed rounds:2"
    )
    await wounds.player("/rest kind:long")
    await wounds.has("Wren", hp=20, conditions=())
    await wounds.has("Tam", hp=15)
    assert "dazed" in await wounds.conditions("Tam")


async def test_default_means_the_default_and_no_change_is_no_action(wounds):
    usual = (await wounds.campaign()).name
    await wounds.setup("/campaign set setting:name value:Ashes", "/campaign set setting:name value:default")
    assert (await wounds.campaign()).name == usual
    await wounds.setup("/damage target:Wren amount:3", "/undo")
    for setting, value in (("checks", "auto"), ("strain", "on"), ("name", usual), ("pings", "default")):
        await wounds.gm.refused("/campaign set", "nothing changed", setting=setting, value=value)
    await wounds.setup("/redo")


async def test_a_name_means_one_thing(wounds):
    await wounds.setup("/monster add name:Imp hp:3 group:Cave")
    for command in (
        "/monster add name:Ogre hp:9 group:wren",
        "/monster add name:Ogre hp:9 group:Ogre",
        "/monster edit target:Imp group:Tam",
        "/monster edit target:Imp name:Cave",
        "/monster add name:Cave hp:9",
        "/summon name:Cave hp:9 by:Wren",
        "/character create name:Cave hp:9",
    ):
        await wounds.gm.refused(command, "must mean one thing")


async def test_a_typed_telling_that_would_be_garbled_is_refused(wounds):
    await wounds.gm.refused("/warwound add target:Wren warwound:Nick telling:It cost a {limb}.", "{limb}")
    await wounds.gm.refused("/warwound add target:Wren warwound:Nick telling:{name limps.", "can't be used")
