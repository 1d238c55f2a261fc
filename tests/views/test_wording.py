"""Each reply as it reads aloud."""

import pytest


@pytest.mark.parametrize(
    ("lines", "says", "never"),
    [
        (
            ["/monster add name:Goblin hp:3 count:50", "/monster remove target:monsters"],
            "Goblin 1–50 are gone",
            "each",
        ),
        (["/heal target:Wren amount:1"], "Wren is at full HP already", "0 reach"),
        (["/temp target:Wren amount:5", "/temp target:Wren amount:3"], "keeps 5 temporary HP", "gains"),
        (
            ["/defence add target:Wren kind:immunity type:fire", "/damage target:Wren amount:8 fire"],
            "Wren is immune",
            "takes",
        ),
        (
            ["/character edit target:Wren wounds:1", "/recover target:Wren amount:9 die:20"],
            "Wren recovers 1 wound\n",
            "recovered 9",
        ),
        (["/character edit target:Wren away:True"], "Wren is away", "True"),
        (["/stat target:Wren stat:lif value:-2", "/check target:Wren stat:lif"], "10 − 2 = 8", "+ −"),
        (
            ["/monster add name:Lich hp:9", "/monster reveal target:Lich level:hidden"],
            "Lich is hidden now",
            "(hidden)",
        ),
        (
            ["/character edit target:Wren wounds:9 current_hp:6", "/recover target:Wren amount:5 die:20"],
            "Wren recovers 5 wounds",
            "Now Bloodied",
        ),
        (
            ["/defence add target:Wren kind:resistance type:fire, cold"],
            "gains Resistance to fire and cold",
            "Resistance to cold",
        ),
        (["/rest kind:long"], "Wren and Tam take a long rest", "Takes a long rest"),
        (["/time amount:2 unit:days"], "/downtime", "Takes"),
    ],
)
async def test_a_reply_says_what_happened(wounds, lines, says, never):
    for line in lines:
        said = await wounds.gm(line)
    assert says in said
    assert never not in said


async def test_a_bite_is_not_a_bite_blow(wounds):
    said = await wounds.gm("/warwound roll target:Wren type:bite")
    assert "> " in said
    assert "bite blow" not in said


async def test_refusals_name_only_those_who_could(wounds):
    await wounds.setup("/monster add name:Imp hp:5", "/campaign set setting:checks value:ask")
    await wounds.player.refused("/stat target:Imp stat:armour value:1", "Only a GM can")
    await wounds.setup("/damage target:party amount:20")
    await wounds.gm.refused("/check", "Checks wait for Wren and Tam")


async def test_a_mending_check_names_its_injury(injuries):
    await injuries.setup(
        "/campaign set setting:checks value:ask", "/injury add target:Wren severity:moderate"
    )
    (injury,) = (await injuries.creature("Wren")).injuries
    rested = await injuries.gm("/rest kind:long")
    assert f"to mend {injury.name.lower()}" in rested
    rolled = await injuries.player("/check", 15)
    assert rolled.heading == "Wren is on the mend"
    assert f"Mend {injury.name}" in rolled


async def test_a_round_ends_before_what_its_end_brings(wounds):
    await wounds.setup(
        "/damage target:Wren amount:9",
        "/effect add target:Wren kind:regeneration amount:2",
        "/fight start",
        "/next",
    )
    text = (await wounds.gm("/next")).text
    assert text.index("End of round 1") < text.index("Regains 2 HP")


async def test_the_gm_alone_hears_that_a_burned_troll_stays_dead(wounds):
    await wounds.setup(
        "/monster add name:Troll hp:5",
        "/effect add target:Troll kind:regeneration amount:5 overcome_by:fire",
        "/damage target:Troll amount:9",
    )
    said = await wounds.gm("/damage target:Troll amount:3 fire")
    assert (said.heading, said.private) == ("Troll is burned where it lies", False)
    (aside,) = said.followups
    assert (aside.heading, aside.private) == ("Troll will stay dead", True)


async def test_a_series_on_several_targets_names_who_makes_it(wounds):
    await wounds.setup(
        "/monster add name:Goblin hp:5 count:2 mob:True",
        "/ability add target:monsters name:Spear to_hit:2 amount:1d6",
    )
    said = await wounds.gm("/attack target:party by:Goblin 1-2", 15, 4, 3)
    assert "Goblin 1–2 attack with Spear." in said
    assert "Tam avoids the blow\n-# Spear: 1d20 (3) + 2 = 5 vs 10, miss" in said


async def test_days_of_recovery_are_one_piece_of_news_in_the_log(wounds):
    await wounds.setup("/character edit target:Wren wounds:12 lif:20", "/downtime days:2")
    log = await wounds.gm("/log")
    assert "Recovers 12 wounds" in log
    assert log.text.count("Recover, LIF") == 2
