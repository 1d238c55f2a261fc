"""Abilities and modifiers beside concentration, absence, immunities and travel."""

from bot.model import modifiers as model
from bot.rules.rolls import modifiers
from bot.storage.exports import characters


def test_nobody_concentrates_on_two_things_in_one_action(either):
    for name in ("Bless", "Ward"):
        either.gm(f"/ability add target:Wren name:{name} modifies:armour +1 until:my concentration")
    either.player.refused("/use ability:Bless, Ward target:Tam", "two things at once")


def test_what_an_absent_character_concentrated_on_ends(either):
    either.player("/condition add target:Tam condition:blessed until:my concentration")
    either.player("/character edit away:True")
    assert not either.conditions("Tam")


def test_an_immunity_to_a_condition_that_follows_from_hp_stops_its_modifiers(wounds):
    wounds.setup("/defence add target:Wren kind:immunity type:impaired", "/damage target:party amount:20")
    held = {
        c.name: [each.name for each in modifiers.sources(wounds.campaign, c)] for c in wounds.campaign.party
    }
    assert held == {"Wren": [], "Tam": ["impaired"]}


def test_a_brought_condition_keeps_its_definition_and_concentration_stays_behind(either):
    either.gm("/condition define name:hexed modifies:attacks -3")
    either.setup(*(f"/condition add target:Wren condition:{name}" for name in ("hexed", "concentrating")))
    (held,) = characters.carried(either.creature("Wren"), lambda who: who, either.campaign).conditions
    assert (held.name, model.written(held.modifies)) == ("hexed", "attacks -3")


def test_a_cost_can_always_be_paid_from_its_counter_when_that_is_full(either):
    either.gm("/ability add target:Wren name:Slots uses:2/day")
    either.gm.refused("/ability add target:Wren name:Nova amount:9 cost:3 slots", "there are only 2")
    either.gm("/ability add target:Wren name:Nova amount:9 cost:2 slots")
    either.gm.refused("/ability add target:Wren name:Slots uses:1/day", "there are only 1")
    either.gm.refused("/ability add target:Wren name:Slots amount:1", "Slots pays for Nova")


def test_a_mobs_areas_reach_every_target_and_those_who_have_run_out_are_left_out(either):
    either.gm("/monster add name:Gob hp:5 count:3 mob:True")
    either.gm("/ability add target:Gob 1-3 name:Bomb amount:2 save:sdf 30 uses:1/day")
    either.gm("/ability restore target:Gob 1 name:Bomb left:0")
    either.gm("/use ability:Bomb target:party by:Gob 1-3")
    assert [creature.hp for creature in either.campaign.party] == [16, 16]
    either.gm.refused("/use ability:Bomb target:party by:Gob 1-3", "no uses of Bomb")


def test_me_is_ones_own_character(either):
    either.player("/damage target:me amount:3")
    either.has("Wren", hp=17)
    either.gm.refused("/damage target:myself amount:3", "no default")
