"""Auto through the real cogs."""

import re

import pytest


@pytest.fixture
async def ambush(fight):
    """In order: Wren, Ogre, Tam, and a mob of three. It is the Ogre's turn."""
    await fight.setup(
        "/monster edit target:Ogre hp:7919 armour:731",
        "/ability add target:Ogre name:Club to_hit:9 amount:4",
        "/ability add target:Ogre name:Hidden card amount:1 uses:3/day",
        "/monster add name:Rat hp:5 count:3 mob:True initiative:-5",
        "/ability add target:Rat 1-3 name:Bite to_hit:0 amount:1",
        "/fight order target:Tam initiative:-9",
    )
    fight.turn = await fight.player("/next")
    return fight


async def test_one_tap_plays_them_all_in_a_line_each_and_one_undo_takes_it_back(ambush):
    gm = ambush.gm
    await ambush.other.refused((ambush.turn, "Auto"), "Only a GM")
    said = await gm.click(ambush.turn, "Auto")
    assert said.heading == "Tam's turn"
    assert "Ogre Club: Tam takes 4\nRat 1–3 Bite: Tam takes 3\n" in said
    assert "1d20" not in said
    await gm.refused((ambush.turn, "Auto"), "That turn is over")
    rolls = await ambush.player.click(said, "Rolls")
    assert re.search(
        r"turn of Ogre\n.*Club: 1d20 \(10\) \+ 9 = 19 vs 10, hit.*turn of Rat 1–3\n", rolls.text, re.S
    )
    undone = await gm.click(said, "Undo")
    await ambush.has("Tam", hp=20)
    assert await ambush.acting() == (1, "Ogre")
    assert "Auto" in undone.buttons


async def test_a_fall_is_the_heading_and_is_told_with_its_blow(ambush):
    await ambush.setup("/damage target:Tam amount:16", "/monster tactics target:Rat 1-3 picks:revenge")
    await ambush.gm("/damage target:Rat 1-3 amount:1 by:Wren")
    said = await ambush.gm("/next auto:True")
    assert said.heading == "Tam drops to 0 HP"
    assert "Ogre Club: Tam takes 4 and drops to 0 HP\nRat 1–3 Bite: Wren takes 3\n" in said


async def test_a_line_gives_only_the_total_and_leaves_the_rest_to_rolls(ambush):
    await ambush.setup(
        "/ability add target:Ogre name:Club to_hit:9 amount:4 bludgeoning times:2",
        "/ability add target:Rat 1-3 name:Bite to_hit:-5 amount:1",
        "/monster tactics target:monsters picks:weakest",
        "/damage target:Tam amount:5",
    )
    said = await ambush.gm("/next auto:True", 10, 1, 2, 2, 2)
    assert "Ogre Club: Tam takes 4\nRat 1–3 Bite: miss Tam\n" in said
    assert "4 bludgeoning" in await ambush.player.click(said, "Rolls")


async def test_a_miss_beside_a_hit_is_left_out(ambush):
    await ambush.setup("/next", "/monster remove target:Rat 3")
    at_wren, at_tam = (1, 15), (2, 2)
    assert "Rat 1–2 Bite: Wren takes 1\n" in await ambush.gm("/next auto:True", *at_wren, *at_tam)


async def test_a_warwound_and_a_drop_are_told_with_their_blow_though_more_follow(ambush):
    await ambush.setup(
        "/ability add target:Ogre name:Club to_hit:9 amount:4 maims:True",
        "/monster tactics target:Ogre picks:weakest",
        "/damage target:Tam amount:18",
    )
    ambush.env.bot.game.dice.usual = 11  # above the d100 that costs a limb
    said = await ambush.gm("/next auto:True")
    assert "Club: Tam takes 4 and a warwound, and drops to 0 HP\n" in said
    assert "Rat 1–3 Bite: Tam takes 3\n" in said


async def test_a_lost_limb_is_named_once_and_a_knockout_goes_with_the_last_blow(ambush):
    await ambush.setup(
        "/ability add target:Ogre name:Club to_hit:9 amount:4 maims:True",
        "/monster tactics target:monsters picks:weakest",
        "/character edit target:Tam lif:-5",
        "/damage target:Tam amount:18",
    )
    said = await ambush.gm("/next auto:True")
    assert "Ogre Club: Tam takes 4 and loses the right leg\n> " in said
    assert "Rat 1–3 Bite: Tam takes 1 and is Mostly Dead; Wren takes 2\n" in said


async def test_the_strain_of_the_turn_before_is_left_out(ambush):
    await ambush.setup("/campaign set setting:monsters value:auto", "/next")
    said = await ambush.player("/next")
    assert "Ogre Club" in said
    assert "Strain" not in said
    assert "Strain" in await ambush.player.click(said, "Rolls")


async def test_a_player_cannot_undo_what_monsters_did_to_get_another_roll(ambush):
    await ambush.setup(
        "/campaign set setting:monsters value:auto", "/next", "/ability remove target:Ogre name:Club"
    )
    await ambush.player.refused((await ambush.player("/next"), "Undo"), "Only a GM")


async def test_with_monsters_on_auto_the_gm_is_shown_no_secret_unasked(ambush):
    gm = ambush.gm
    await ambush.setup("/defence add target:Ogre kind:resistance type:fire", "/fight end")
    await ambush.setup(
        "/campaign set setting:monsters value:auto", "/monster edit target:monsters group:Lair"
    )
    seen = [await gm("/fight start group:Lair"), await gm("/damage target:Ogre amount:8 fire")]
    seen += [await gm("/next"), await gm("/next")]
    seen.append(await gm.click(seen[-1], "More"))
    assert not [said.followups for said in seen if said.followups and said.followups[0].private]
    assert not re.search(r"7,?9\d\d|731|Hidden card|resist", repr(seen))
    assert "/7919" in await gm("/fight show")


async def test_one_that_flees_is_seen_to_and_the_fight_can_end(fight):
    await fight.setup("/monster tactics target:Ogre flees:bloodied", "/damage target:Ogre amount:15", "/next")
    assert "flees when bloodied" in await fight.gm("/sheet target:Ogre")
    assert "flees" not in await fight.player("/sheet target:Ogre")
    said = await fight.gm("/next auto:True")
    assert not said.private
    assert "Ogre flees" in said
    assert "End fight" in said.buttons
    assert "Ogre" in await fight.player("/log")
    await fight.player.refused("/sheet target:Ogre")
    assert "The ogre fled." in await fight.player("/recap")


async def test_tactics_are_the_gms(fight):
    await fight.player.refused("/monster tactics target:Ogre picks:weakest", "Only a GM")
    await fight.gm.refused("/monster tactics target:Ogre", "Give picks, flees or both")
    await fight.gm.refused("/monster tactics target:Wren picks:weakest", "is a character")
    await fight.setup("/monster reveal target:Ogre level:open")
    assert (await fight.gm("/monster tactics target:Ogre picks:weakest")).private
    await fight.gm.refused("/monster tactics target:Ogre picks:weakest", "already")
    await fight.gm("/undo")
    await fight.has("Ogre", picks="random")


async def test_a_character_strikes_their_last_target_again_in_one_tap(ambush):
    await ambush.setup("/ability add target:Tam name:Axe amount:2", "/attack target:Rat 2 by:Tam")
    turn = await ambush.gm("/next auto:True")
    assert turn.buttons[:2] == ["Axe → Rat 2", "Axe"]
    await ambush.other.click(turn, "Axe → Rat 2")
    await ambush.has("Rat 2", hp=1)


async def test_each_part_is_named_and_nobody_regains_nothing(fight):
    for ability in (
        "Mend amount:3 heals:True",
        "Trip save:sdf 2 rider:prone",
        "Axe amount:2",
        "Flurry makes:Axe, Trip, Mend",
    ):
        await fight.setup(f"/ability add target:Wren name:{ability}")
    said = await fight.player("/next auto:True")
    assert "Wren Trip + Axe + Mend: Ogre saves and is hit for 2\n" in said


async def test_auto_gives_no_second_action_to_one_who_acted_by_hand(ambush):
    await ambush.gm("/attack target:Tam by:Ogre with:Club")
    said = await ambush.gm("/next auto:True")
    assert said.text.startswith("Ogre has already acted\nRat 1–3 Bite: Tam takes 3\n")
    await ambush.has("Tam", hp=20 - 4 - 3)


async def test_auto_says_why_it_does_nothing_after_a_typed_heal(fight):
    await fight.setup("/ability add target:Wren name:Axe to_hit:9 amount:5")
    await fight.player("/heal target:Wren amount:3")
    assert "Wren has already acted\n" in await fight.player("/next auto:True")
    await fight.has("Ogre", hp=30)


async def test_the_dead_are_not_said_to_have_the_turn(ambush):
    await ambush.gm("/next")
    for killed, title in ((1, "Rat 2–3 act"), (2, "Rat 3's turn"), (3, "Rat 1–3 died this turn")):
        await ambush.gm(f"/damage target:Rat {killed} amount:50")
        assert title in (await ambush.gm("/fight show")).heading
        assert f"round 1 · {title}" in await ambush.player("/recap")
    assert (await ambush.gm("/next")).heading == "Tam's turn"


async def test_a_mob_that_acted_by_hand_shares_a_line_on_auto(ambush):
    await ambush.gm("/next")
    await ambush.gm("/attack target:Tam by:Rat 1-2 with:Bite")
    said = await ambush.gm("/next auto:True")
    assert said.text.startswith("Rat 1–2 have already acted\nRat 3 Bite: Tam takes 1\n")


@pytest.mark.parametrize(("by_hand", "on_auto"), [("Axe", "Kick"), ("Kick", "Axe")])
async def test_auto_plays_the_kind_of_action_that_is_left(fight, by_hand, on_auto):
    await fight.setup(
        "/ability add target:Wren name:Axe to_hit:9 amount:5",
        "/ability add target:Wren name:Kick to_hit:9 amount:2 takes:bonus action",
    )
    await fight.player(f"/attack target:Ogre with:{by_hand}")
    assert f"Wren {on_auto}: Ogre" in await fight.player("/next auto:True")
    await fight.has("Ogre", hp=30 - 5 - 2)
