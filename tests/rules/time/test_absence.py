"""Time does not touch a character who is away or retired, and they cannot act."""

import pytest

from bot.model.fields import ROUNDS_AN_HOUR

AWAY = "/character edit target:Tam away:True", "/character edit target:Tam away:False"
RETIRED = "/character retire target:Tam", "/character retire target:Tam"
absences = pytest.mark.parametrize(("leave", "come_back"), [AWAY, RETIRED], ids=["away", "retired"])


@absences
def test_bleed_and_durations_wait_for_their_return(fight, leave, come_back):
    fight.setup(
        "/effect add target:Tam kind:bleed amount:3",
        "/condition add target:Tam condition:dazed rounds:2",
        "/temp target:Tam amount:1 rounds:1",
        leave,
    )
    fight.turns(20)
    fight.setup("/fight end", "/rest kind:long", "/time amount:3 unit:days", "/downtime days:2", come_back)
    fight.has("Tam", hp=20, temp=1)
    fight.gm("/time amount:1 unit:rounds")
    fight.has("Tam", hp=18)
    assert fight.conditions("Tam") == {"dazed"}
    fight.gm("/time amount:1 unit:rounds")
    assert not fight.conditions("Tam")


def test_their_waiting_checks_are_not_rolled_for_them(wounds):
    wounds.house_rules(checks="ask")
    wounds.setup("/fight start", "/damage target:Tam amount:22", AWAY[0])
    waiting = wounds.waiting("Tam")
    wounds.setup("/next", "/fight end", "/time amount:1 unit:days")
    assert wounds.waiting("Tam") == waiting != []


def test_a_return_from_death_waits_too(injuries):
    injuries.gm("/effect add target:Tam kind:regeneration amount:1")
    injuries.gm("/injury add target:Tam severity:lethal type:cold", 1)
    injuries.setup(AWAY[0], "/time amount:1 unit:days")
    assert injuries.creature("Tam").death.returns_at == injuries.campaign.clock + ROUNDS_AN_HOUR


@absences
@pytest.mark.parametrize(
    "line",
    [
        "/attack target:Ogre by:Tam amount:5",
        "/heal target:Wren by:Tam amount:5",
        "/summon name:Wolf hp:3 by:Tam",
        "/move pace:hustle target:Tam",
        "/rest kind:long target:Tam",
        "/downtime days:1 target:Tam",
        "/downtime days:1 healer:Tam",
    ],
)
def test_they_cannot_act_or_rest(wounds, leave, come_back, line):
    wounds.setup("/monster add name:Ogre hp:50", leave)
    wounds.gm.refused(line, "Tam", "brings them back")
    wounds.setup(come_back, line)
