"""Who /fight start brings in."""

import pytest

from bot.actions.fight import fights
from bot.actions.request import Caller


@pytest.mark.parametrize("flees", [False, True])
def test_a_survivor_stays_out_of_a_fight_with_another_group(wounds, flees):
    wounds.setup("/monster add name:Ogre hp:9", "/monster add name:Dog hp:9 side:ally", "/fight start")
    wounds.setup(*["/fight leave target:Ogre"] * flees, "/fight end")
    wounds.setup("/monster add name:Rat hp:9", "/monster add name:Wight hp:9 group:Crypt")
    for _ in range(2):  # the second time, the wight is a survivor too, but its group is named
        wounds.gm("/fight start group:Crypt")
        assert {"Wren", "Tam", "Dog", "Wight"} == set(wounds.order) - {"Rat"}
        wounds.gm("/fight end")
    wounds.gm("/fight start")
    assert set(wounds.order) == set(wounds.names)


def test_the_cast_is_known_without_starting_the_fight(wounds):
    wounds.setup("/monster add name:Rat hp:9", "/monster add name:Wight hp:9 group:Crypt")
    wounds.setup(
        "/monster add name:Orc hp:9 group:Camp hidden:False", "/monster add name:Spy hp:9 hidden:True"
    )
    cast = fights.cast(Caller(wounds.campaign, wounds.gm.id), "cry")
    assert [creature.name for creature in cast] == ["Wren", "Tam", "Rat", "Wight"]
    wounds.has("Wight", sight="hidden")
    wounds.gm("/fight start group:cry")
    assert set(wounds.order) == {"Wren", "Tam", "Rat", "Wight"}


def test_party_leaves_out_the_other_characters_and_their_summons(wounds):
    wounds.setup(
        "/monster add name:Ogre hp:9", "/summon name:Owl hp:1 by:Wren", "/summon name:Cat hp:1 by:Tam"
    )
    wounds.gm("/fight start party:wre")
    assert set(wounds.order) == {"Wren", "Owl", "Ogre"}
    wounds.gm("/fight join target:Tam")
    assert "Tam" in wounds.order


def test_party_takes_only_characters_who_can_come(wounds):
    wounds.setup("/monster add name:Ogre hp:9", "/character edit target:Tam away:True")
    wounds.gm.refused("/fight start party:Wren, Ogre", "Ogre is a monster")
    wounds.gm.refused("/fight start party:Wren, Tam", "Tam is away")
    wounds.gm.refused("/fight start party:Wern", "Wren")


def test_a_fight_does_not_start_without_its_hidden_foes_unless_told_to(wounds):
    wounds.setup("/monster add name:Wight hp:9 group:Crypt", "/monster add name:Orc hp:9 group:Camp")
    wounds.gm.refused("/fight start name:Dusk", "Crypt or Camp")
    wounds.gm("/damage target:Orc amount:9")
    wounds.gm.refused("/fight start group:Camp", "Everyone in Camp is dead")
    wounds.gm("/fight start group:none")
    assert wounds.order == ["Wren", "Tam"]
