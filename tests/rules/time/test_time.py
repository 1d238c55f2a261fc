import pytest

from bot.model.events import Afflicted, Counted

rule = pytest.mark.rule


@rule("time")
def test_rounds_fought_count_towards_a_phase(injuries):
    injuries.setup(
        "/injury add target:Wren severity:moderate",
        "/effect add target:Wren kind:regeneration amount:1",
        "/time amount:49 unit:rounds",
        "/fight start",
        "/next",
    )
    injuries.gm("/next")
    assert injuries.creature("Wren").injuries[0].boxes == 2
    injuries.gm("/time amount:1 unit:hours")
    assert injuries.campaign.clock == 300


@rule("round-end")
def test_a_round_heals_then_bleeds_then_counts_down(injuries):
    injuries.setup(
        "/effect add target:Wren kind:bleed amount:3 rounds:1",
        "/effect add target:Tam kind:bleed amount:3",
        "/effect add target:Tam kind:fast-healing amount:1 rounds:1",
        "/condition add target:Wren condition:dazed rounds:2",
        "/time amount:1 unit:rounds",
    )
    injuries.has("Wren", hp=17, effects=())
    injuries.has("Tam", hp=20, effects=())
    assert injuries.conditions("Wren") == {"dazed"}
    injuries.gm("/time amount:1 unit:rounds")
    assert injuries.conditions("Wren") == set()


@rule("time-bleeding")
def test_long_spans_wait_for_first_aid(wounds):
    wounds.setup("/monster add name:Rat hp:500 hidden:True", "/effect add target:Rat kind:bleed amount:1")
    wounds.gm.refused("/time amount:50 unit:rounds", "Rat would bleed")
    wounds.gm.refused("/rest kind:short", "Rat would bleed")
    wounds.setup("/time amount:49 unit:rounds")
    wounds.player("/rest kind:long target:Wren")
    assert wounds.campaign.clock == 49
    wounds.setup("/effect remove target:Rat kind:bleed", "/rest kind:long target:Tam, Wren")
    assert wounds.campaign.clock == 49 + 1500


@rule("rests-wounds")
def test_rests_under_wounds(wounds):
    wounds.setup(
        "/character edit target:Wren wounds:4 current_hp:2 fatigue:2",
        "/condition add target:Tam condition:mostly dead",
    )
    wounds.gm("/rest kind:short", 5)
    wounds.has("Wren", hp=7, fatigue=2)
    wounds.gm("/rest kind:long")
    wounds.has("Wren", hp=16, fatigue=1, wounds=4)
    wounds.has("Tam", hp=0, mostly_dead=True)
    wounds.player.refused("/rest kind:long target:party", "their player")


@rule("rests-injuries", "natural-mending")
def test_rests_under_injuries(injuries):
    injuries.setup("/character edit target:Wren stamina:1", "/rest kind:short")
    injuries.has("Wren", stamina=1)
    burned = injuries.setup("/damage target:party amount:9", "/rest kind:short").one(Counted)
    assert (burned.counter, burned.old, burned.new) == ("stamina", 1, 0)
    injuries.has("Wren", hp=20, stamina=0)
    injuries.setup("/damage target:party amount:9", "/rest kind:short")
    injuries.has("Wren", hp=11)
    injuries.has("Tam", hp=20)
    injuries.setup(*(f"/injury add target:Wren severity:{s}" for s in ("moderate", "severe", "critical")))
    injuries.gm("/rest kind:long", 9, 14, 19)
    injuries.gm("/rest kind:long", 10, 15, 20)
    injuries.has("Wren", hp=20, stamina=1)
    assert [injury.boxes for injury in injuries.creature("Wren").injuries] == [2, 5, 8]


@rule("time-bleeding")
def test_only_what_would_last_blocks_a_span(either):
    either.setup(
        "/character edit target:Wren hp:500", "/effect add target:Wren kind:ongoing amount:1 fire rounds:50"
    )
    either.gm.refused("/rest kind:short", "Wren would take ongoing damage")
    either.player.refused("/rest kind:short", "Wren would take ongoing damage")
    either.setup("/time amount:1 unit:rounds", "/effect add target:Tam kind:bleed amount:1")
    either.gm.refused("/time amount:1 unit:phases", "Tam would bleed")
    either.setup("/effect add target:Tam kind:fast-healing amount:1", "/time amount:1 unit:hours")
    either.has("Wren", hp=450, effects=())
    either.has("Tam", hp=20)


@rule("time-bleeding", "duration-rounds")
def test_a_players_own_rest_ends_what_it_outlasts_and_moves_no_clock(either):
    for condition in ("slowed rounds:2", "dazed rounds:50", "cursed rounds:51", "blessed until:end of fight"):
        either.gm(f"/condition add target:party condition:{condition}")
    either.player("/rest kind:short")
    assert (either.conditions("Wren"), len(either.conditions("Tam"))) == ({"cursed"}, 4)
    assert either.campaign.clock == 0


@rule("ongoing-damage")
def test_ongoing_damage_of_each_type_strikes_and_healing_does_not_end_it(either):
    for amount in ("1d4 fire", "1d8 acid", "1d6 fire"):
        either.gm(f"/effect add target:Wren kind:ongoing amount:{amount}")
    either.gm("/defence add target:Wren kind:resistance type:acid")
    either.gm("/time amount:1 unit:rounds", 7, 6)
    either.has("Wren", hp=11)
    either.gm("/heal target:Wren amount:1")
    either.gm("/time amount:1 unit:rounds", 1, 1)
    either.has("Wren", hp=11)


@rule("ongoing-damage", "first-aid", "hazards")
def test_ongoing_damage_is_a_hazard_and_stops_at_death(wounds):
    wounds.setup(
        "/character edit target:Wren current_hp:0", "/effect add target:Wren kind:ongoing amount:1d20 fire"
    )
    wounds.gm("/effect add target:Wren kind:ongoing amount:1d4 acid")
    wounds.gm("/time amount:1 unit:rounds", 10, 1)
    wounds.has("Wren", wounds=11, mostly_dead=False)
    wounds.gm("/time amount:3 unit:rounds", 10)
    wounds.has("Wren", effects=())
    assert wounds.creature("Wren").death.telling.blow.types == ("fire",)


@rule("amount-words")
def test_ongoing_damage_heeds_the_words_of_its_amount(wounds):
    wounds.gm("/effect add target:Wren kind:ongoing amount:1d6 fire crit")
    wounds.gm("/time amount:1 unit:rounds", 2, 3)
    wounds.has("Wren", hp=15)


@rule("bleed", "hazards")
def test_bleed_at_zero_deals_wounds_and_calls_for_no_check(wounds):
    wounds.setup("/character edit target:Wren current_hp:0", "/effect add target:Wren kind:bleed amount:2")
    wounds.gm.without_dice("/time amount:2 unit:rounds")
    wounds.has("Wren", wounds=4)


def test_bleed_is_known_to_the_players_only_if_they_caused_it(fight):
    fight.gm("/effect add target:Ogre kind:bleed amount:1")
    assert not fight.gm("/time amount:1 unit:rounds").one(Afflicted).witnessed
    fight.player("/effect add target:Ogre kind:bleed amount:2")
    assert fight.gm("/time amount:1 unit:rounds").one(Afflicted).witnessed


@rule("rests-wounds", "rests-injuries")
def test_a_long_rest_takes_the_last_fatigue_and_tells_only_of_stamina_that_returns(either):
    either.setup("/character edit target:Wren fatigue:1 stamina:3", "/character edit target:Tam stamina:3")
    either.gm("/heal target:Tam amount:1 stamina:2")
    counted = [(each.who.name, each.counter, each.new) for each in either.gm("/rest kind:long").of(Counted)]
    assert counted == [("Wren", "fatigue", 0), ("Tam", "stamina", 3)]


@pytest.mark.parametrize("command", ["/rest kind:long", "/downtime days:2"])
def test_one_who_bleeds_to_death_as_a_rest_begins_gains_nothing(either, command):
    either.setup("/effect add target:Wren kind:blood-loss amount:1 rounds:7", command)
    either.has("Wren", hp=0, blood_loss=7)
