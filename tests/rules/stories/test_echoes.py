import pytest

from bot.model.events import Echoed

rule = pytest.mark.rule


def echoes(said):
    return [(echo.who.name, echo.occasion) for echo in said.of(Echoed)]


@rule("echoes")
def test_an_old_foe_is_remembered_once_a_fight_and_when_it_falls(fight):
    fight.setup("/warwound add target:Wren warwound:twitch by:Ogre", "/fight leave target:Ogre")
    assert not echoes(fight.gm("/fight join target:Ogre"))
    assert echoes(fight.setup("/fight end", "/fight start")) == [("Wren", "foe returns")]
    assert not echoes(fight.setup("/fight leave target:Ogre", "/fight join target:Ogre"))
    assert echoes(fight.player("/damage target:Ogre amount:50")) == [("Wren", "foe falls")]


@rule("echoes")
def test_an_old_foe_who_joins_late_is_remembered_then(either):
    either.setup("/monster add name:Ogre hp:9", "/warwound add target:Wren warwound:twitch by:Ogre")
    assert not echoes(either.setup("/monster reveal target:Ogre level:hidden", "/fight start"))
    assert not echoes(either.gm("/monster add name:Rat hp:1"))
    assert echoes(either.gm("/fight join target:Ogre")) == [("Wren", "foe returns")]


@rule("echoes")
@pytest.mark.parametrize(
    ("beforehand", "killer"),
    [
        ("/next", "Tam"),
        ("/campaign set setting:echoes value:off", "Wren"),
        ("/monster reveal target:Ogre level:hidden", "Wren"),
    ],
)
def test_a_death_that_brings_no_echo(fight, beforehand, killer):
    fight.setup("/warwound add target:Wren warwound:twitch by:Ogre", beforehand)
    assert not echoes(fight.gm(f"/damage target:Ogre amount:50 by:{killer}"))


@rule("echoes")
@pytest.mark.parametrize(
    ("warwound", "aches"),
    [("aches in cold weather", True), ("minor scar type:cold", True), ("twitch", False)],
)
def test_cold_finds_an_old_ache_once_a_fight(wounds, warwound, aches):
    wounds.setup(f"/warwound add target:Wren warwound:{warwound}", "/fight start")
    assert not echoes(wounds.gm("/damage target:Wren amount:1 fire"))
    assert echoes(wounds.gm("/damage target:party amount:1 fire + 1 cold")) == [("Wren", "cold")] * aches
    assert not echoes(wounds.gm("/damage target:Wren amount:1 cold"))
