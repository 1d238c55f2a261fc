"""Tellings, sagas, recaps, downtime, and veterans who retire or travel."""

import json
import time

import pytest

from tests.support.simulator import as_filled


@pytest.fixture
async def veteran(wounds):
    """Wren fell to the Troll's Claw at the Ford, was revived by Tam, and has 4 wounds and a warwound."""
    await wounds.setup(
        "/monster add name:Troll hp:30",
        "/ability add target:Troll name:Claw amount:24 slashing",
        "/ability add target:Wren name:Axe to_hit:4 amount:30",
        "/fight start name:The Ford",
        "/attack target:Wren by:Troll",
        "/condition add target:Wren condition:mostly dead",
        "/revive target:Wren healer:Tam",
    )
    wounds.scarred = await wounds.gm("/warwound roll target:Wren", 50, 1)
    await wounds.setup("/attack target:Troll by:Wren", "/fight end")
    return wounds


async def warwound(table):
    return (await table.creature("Wren")).warwounds[-1]


async def test_its_owner_has_the_last_word_and_the_warwound_stays(veteran):
    first = await warwound(veteran)
    await veteran.other.refused((veteran.scarred, "Another telling"), "their player")
    await veteran.other.refused((veteran.scarred, "Own words"), "their player")
    await veteran.player.click(veteran.scarred, "Another telling")
    second = await warwound(veteran)
    retold = await veteran.player("/warwound retell")
    third = await warwound(veteran)
    assert len({each.telling.template for each in (first, second, third)}) == 3
    assert (third.id, third.title, third.place) == (first.id, first.title, first.place)

    form = await veteran.player.click(retold, "Own words")
    assert as_filled(form)["text"] in retold
    await veteran.player.refused(form, "{bogus}", text="It was {bogus}.")
    await veteran.player.refused(await veteran.player.click(retold, "Own words"), "empty", text=" ")
    own = await veteran.player.fill(await veteran.player.click(retold, "Own words"), text="I *let* it win.")
    assert r"I \*let\* it win." in own.markdown
    assert "Wren owes the troll." in await veteran.player("/warwound retell telling:{name} owes {dealer}.")
    await veteran.player("/undo")
    assert "I *let* it win." in await veteran.player("/saga")
    await veteran.gm("/warwound remove target:Wren")
    await veteran.player.refused((retold, "Another telling"), "no warwounds")


async def test_a_saga_has_the_map_the_stories_and_the_record(veteran):
    await veteran.setup("/condition add target:Wren condition:dead")
    await veteran.player("/last-words text:Tell them it was two trolls.")
    saga = await veteran.other("/saga target:Wren")
    assert not saga.private
    assert (await saga.file())[1].startswith(b"\x89PNG")
    for fact in ((await warwound(veteran)).title, "1 fight", "the Ford", "Tam", "two trolls"):
        assert fact in saga


async def test_the_retired_and_the_fallen_are_on_the_roll_and_out_of_play(veteran):
    await veteran.setup("/character create name:Pip hp:5", "/condition add target:Pip condition:dead")
    await veteran.gm.refused("/character retire target:Pip", "Dead")
    await veteran.player("/character retire")
    party = await veteran.other("/party")
    assert ("Tam" in party, "Wren" in party, "Pip" in party) == (True, False, False)
    roll = await veteran.other("/saga target:party")
    assert all(name in roll for name in ("Tam", "Wren", "Pip"))
    assert "Wren" in (await veteran.other.click(roll, "Wren")).heading
    await veteran.setup("/fight start")
    await veteran.gm.refused("/fight join target:Wren", "retired")
    assert "Wren" in (await veteran.player("/saga")).heading
    await veteran.player("/character retire")
    await veteran.setup("/fight join target:Wren")


async def test_a_recap_tells_the_last_session_and_what_waits(veteran, monkeypatch):
    recap = await veteran.player("/recap")
    assert not recap.private
    assert all(fact in recap for fact in ("The Ford", "Mostly Dead", "killed the troll", "Wounds 4"))
    next_week = time.time() + 7 * 24 * 3600
    monkeypatch.setattr("bot.service.game.time.time", lambda: next_week)
    await veteran.setup("/recover target:Wren die:1")
    assert "The Ford" in await veteran.player("/recap")
    await veteran.setup("/fight start name:The Mill", "/fight end")
    recap = await veteran.player("/recap")
    assert ("The Mill" in recap, "The Ford" in recap) == (True, False)
    await veteran.player.click(recap, "Scar: Wren")
    await veteran.has("Wren", scars=1)


def prose(said):
    """The story itself, without the quoted tellings or how everyone stands."""
    story = said.text.partition("How everyone stands")[0]
    return [line for line in story.splitlines()[1:] if line and not line.startswith((">", "-#"))]


async def test_a_recap_is_prose_in_the_order_that_things_happened(wounds):
    await wounds.setup(
        "/monster add name:Troll hp:30",
        "/monster add name:Wolf hp:5 count:2",
        "/ability add target:Troll name:Claw amount:22 slashing maims:True",
        "/fight start name:Red Ford",
        "/damage target:Wolf 1, Wolf 2 amount:9 by:Tam",
    )
    await wounds.gm("/attack target:Wren by:Troll", 1, 1, 10)
    await wounds.setup(
        "/character edit target:Wren name:Robin",
        "/condition add target:Robin condition:mostly dead",
        "/revive target:Robin healer:Tam",
        "/damage target:Troll amount:30 by:Tam",
        "/fight end",
        "/warwound limb target:Robin replacement:clockwork",
        "/warwound add target:Tam warwound:white hairs",
        "/warwound add target:Tam warwound:twitch",
        "/character retire target:Tam",
        "/character retire target:Tam",
    )
    recap = await wounds.player("/recap")
    assert prose(recap) == [
        "⚔️ Red Ford",
        "Tam killed 2 wolves. Robin went down and lost the left hand to the troll.",
        "Then Robin was left Mostly Dead and was revived. Tam killed the troll. "
        "Robin was avenged for the left hand.",
        "The party won in 1 round.",
        "Afterwards, Robin was fitted with a clockwork left hand. Tam was left with white hairs.",
        "Then Tam was left with a twitch.",
    ]
    assert "Wren" not in recap


async def test_a_recap_counts_each_killers_share_of_kills_in_a_row(fight):
    await fight.gm("/monster add name:Wolf hp:1 count:5")
    for number, killer in enumerate(("Wren", "Tam", "Wren", "Tam", "Wren"), 1):
        await fight.gm(f"/damage target:Wolf {number} amount:5 by:{killer}")
    assert prose(await fight.player("/recap"))[1] == "Tam killed 2 wolves. Wren killed 3 wolves."


async def test_a_saga_follows_the_order_of_the_blows_and_lists_open_grudges(wounds):
    await wounds.setup(
        "/monster add name:Troll hp:30",
        "/fight start name:Red Ford",
        "/damage target:Wren amount:22 slashing by:Troll",
        "/heal target:Wren amount:1 by:Tam",
        "/fight end",
        "/fight start name:Siege of Harrow",
        "/warwound add target:Wren warwound:left hand by:Grukk",
        "/warwound add target:Wren warwound:twitch by:a falling crate",
        "/fight end",
        "/recover target:Wren die:1",
        "/recover target:Wren choose:scar",
    )
    assert prose(await wounds.player("/saga")) == [
        "First came Red Ford.",
        "1. Scar tissue",
        "Then came the Siege of Harrow.",
        "2. Lost left hand",
        "3. Twitch",
        "The closest call came in round 1 of Red Ford, when Wren fell to 0 HP. "
        "Saved by Tam, Wren lived to fight another day.",
        "Wren has 2 scores to settle.",
        "Grukk has yet to answer for the left hand.",
        "The troll has yet to answer for the scar.",
    ]
    await wounds.setup("/damage target:Troll amount:30")
    assert prose(await wounds.player("/saga"))[-3:] == [
        "⚔️ The troll paid for the scar.",
        "Wren has a score to settle.",
        "Grukk has yet to answer for the left hand.",
    ]


async def test_a_grudge_against_one_of_several_says_which(wounds):
    await wounds.setup(
        "/monster add name:Orc hp:5 count:2", "/warwound add target:Wren warwound:twitch by:Orc 2"
    )
    assert "Orc 2 has yet to answer for the twitch." in await wounds.player("/saga")


async def test_a_recap_tells_of_a_retirement_and_a_death_only_while_they_stand(wounds):
    await wounds.setup("/character retire target:Tam", "/condition add target:Wren condition:dead")
    assert prose(await wounds.gm("/recap")) == ["Tam retired. Wren died."]
    await wounds.setup("/character retire target:Tam", "/condition remove target:Wren condition:dead")
    assert prose(await wounds.gm("/recap")) == ["No blood has been spilled yet."]


async def test_an_injury_on_a_lost_limb_stays_in_the_saga_only(injuries):
    await injuries.setup("/injury add target:Wren severity:moderate type:slashing")
    assert "Gashed forearm" in await injuries.gm("/warwound add target:Wren warwound:left arm")
    assert "Gashed forearm" not in await injuries.player("/sheet")
    saga = await injuries.player("/saga")
    assert prose(saga) == ["1. Gashed forearm", "2. Lost left arm"]
    assert "gone with the limb" in saga


async def test_downtime_passes_a_week_with_the_rolls_behind_a_button(veteran):
    await veteran.setup("/campaign set setting:checks value:ask")
    before = (await veteran.campaign()).clock
    # Day 1: Wren's 13 − 4 fails, and the healer's 11 + 3 − 4 removes 3. Day 2: 11 − 1 removes the last.
    await veteran.gm("/downtime days:7 healer:Old Nan bonus:3", 13, 11, 3, 11, 2)
    await veteran.has("Wren", wounds=0, fatigue=0, hp=20)
    assert (await veteran.campaign()).clock - before == 7 * 24 * 5 * 50
    week = veteran.public()[-1]
    assert "LIF" not in week
    rolls = await veteran.player.click(week, "Rolls")
    assert rolls.private
    assert "Old Nan" in rolls
    assert "/downtime" in await veteran.gm("/time amount:3 unit:days")


async def test_a_fumble_on_the_last_day_of_downtime_leaves_a_choice(veteran):
    week = await veteran.gm("/downtime days:1 target:Wren", 1)
    await veteran.has("Wren", wounds=4)
    await veteran.player.click(week, next(label for label in week.buttons if label.startswith("Scar")))
    await veteran.has("Wren", wounds=3, scars=1)
    await veteran.setup("/fight start")
    await veteran.gm.refused("/downtime days:1", "/fight end")


async def test_under_injuries_a_healer_takes_a_box_a_day(injuries):
    await injuries.setup("/injury add target:Wren severity:severe type:slashing")
    await injuries.gm("/downtime days:2 healer:Tam", 15, 2)
    assert [injury.boxes for injury in (await injuries.creature("Wren")).injuries] == [3]


@pytest.mark.parametrize(("rules", "wounds_left"), [("wounds", 4), ("injuries", 0)])
async def test_a_veteran_travels_to_either_rules(veteran, rules, wounds_left):
    exported = await veteran.player("/character export")
    assert exported.private
    file = await exported.file()
    assert str(veteran.player.id).encode() not in file[1]
    await veteran.player.refused("/character import", "Wren is at this table already", file=file)

    there = veteran.elsewhere()
    await there.setup(f"/campaign start rules:{rules}", "/monster add name:Imp hp:40")
    await there.other.refused(
        "/character import", "can't be imported", file=("a.json", json.dumps({}).encode())
    )
    await there.other("/character import", file=file)
    await there.has("Wren", wounds=wounds_left)
    (telling,) = [line for line in (await veteran.player("/saga")).text.splitlines() if line.startswith("> ")]
    assert telling in await there.other("/saga")
    await there.other("/attack target:Imp")
    await there.has("Imp", hp=10)
