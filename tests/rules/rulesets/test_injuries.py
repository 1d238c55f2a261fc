import pytest

from bot.model.events import CheckRolled, Injured, InjuryHealed
from tests.support.bare import terms

rule = pytest.mark.rule


@pytest.fixture
def disabled(injuries):
    injuries.setup("/damage target:Wren amount:20")
    return injuries


def held(table):
    return [(injury.severity, injury.boxes) for injury in table.creature("Wren").injuries]


@rule("disabled", "massive-damage")
def test_the_excess_is_dropped_until_it_is_twice_the_maximum(injuries):
    injuries.gm.without_dice("/damage target:Wren amount:39")
    injuries.has("Wren", hp=0, wounds=0, maximum=20)
    assert injuries.conditions("Wren") == {"disabled", "bloodied"}
    injuries.gm("/damage target:Tam amount:40 piercing")
    assert injuries.creature("Tam").death.injury.severity == "lethal"


@rule("check-on-drop")
def test_the_drop_can_call_for_a_check_with_no_penalty_for_its_size(injuries):
    injuries.setup("/campaign set setting:check_on_drop value:on")
    injuries.gm("/damage target:Wren amount:25", 10)
    assert held(injuries) == [("moderate", 3)]


@rule("resilience-check", "injury-ladder")
@pytest.mark.parametrize(
    ("resilience", "damage", "natural", "expected"),
    [
        (1, 4, 19, []),
        (0, 4, 19, [("moderate", 3)]),
        (0, 4, 10, [("moderate", 3)]),
        (0, 4, 9, [("severe", 6)]),
        (0, 5, 10, [("severe", 6)]),  # 5 is over HV 4
        (0, 5, 9, [("critical", 9)]),
        (-1, 5, 1, [("critical", 9)]),
        (-30, 5, 20, []),
    ],
)
def test_the_ladder(disabled, resilience, damage, natural, expected):
    if resilience:
        disabled.gm(f"/stat target:Wren stat:resilience value:{resilience}")
    disabled.gm(f"/damage target:Wren amount:{damage}", natural)
    assert held(disabled) == expected
    disabled.has("Wren", death=None)


@rule("injury-ladder")
def test_injuries_make_the_next_one_worse(disabled):
    disabled.gm("/damage target:Wren amount:1", 15)
    said = disabled.gm("/damage target:Wren amount:5 fire", 9)
    assert terms(said.one(CheckRolled)) == {"": 0, "injuries": -10, "hit over HV": -10}
    assert disabled.conditions("Wren") == {"dead"}
    disabled.gm("/condition remove target:Wren condition:dead")
    assert held(disabled) == [("moderate", 3)]


@rule("injury-keywords")
@pytest.mark.parametrize(
    ("damage_type", "keyword"),
    [("psychic", "Mental"), ("fire", "Physical"), ("custard", "Physical")]
    + [(name, "Spiritual") for name in ("holy", "vile", "entropic", "entaxic")],
)
def test_keywords(injuries, damage_type, keyword):
    said = injuries.gm(f"/injury add target:Wren severity:severe type:{damage_type}")
    injury = said.one(Injured).injury
    assert (injury.boxes, injury.keyword, injury.type) == (6, keyword, damage_type)


@rule("injury-boxes")
def test_severity_follows_the_boxes_and_a_critical_injury_marks(injuries):
    injuries.setup("/injury add target:Wren severity:critical", "/injury add target:Tam severity:severe")
    for boxes, left in ((2, ("critical", 7)), (1, ("severe", 6)), (3, ("moderate", 3))):
        injuries.other(f"/injury treat target:Wren boxes:{boxes}")
        assert held(injuries) == [left]
    assert injuries.other("/injury treat target:Wren boxes:5").one(InjuryHealed).mark
    assert not injuries.other("/injury treat target:Tam boxes:6").one(InjuryHealed).mark
    assert (len(injuries.creature("Wren").marks), len(injuries.creature("Tam").marks)) == (1, 0)
    injuries.player.refused("/injury remove target:Wren", "Only a GM")
    injuries.gm("/injury remove target:Wren")
    injuries.has("Wren", marks=(), injuries=())


@rule("finish-injuries")
def test_finishing_is_lethal(injuries):
    injuries.setup("/condition add target:Wren condition:unconscious")
    assert injuries.gm("/finish target:Wren type:piercing").one(Injured).injury.severity == "lethal"
    assert injuries.conditions("Wren") == {"dead"}


@rule("bleed-check", "bleed-check-only")
def test_bleeding_out_risks_blood_loss_and_nothing_else(injuries):
    injuries.setup(
        "/character edit target:Wren current_hp:3 resilience:2",
        "/injury add target:Wren severity:moderate",
        "/effect add target:Wren kind:bleed amount:6",
    )
    injuries.gm("/time amount:3 unit:rounds", 17, 18, 17)
    injuries.has("Wren", blood_loss=2)
    assert len(held(injuries)) == 1


@rule("bleed", "blood-loss", "first-aid")
def test_blood_loss_brings_unconsciousness_then_death(wounds):
    wounds.setup(
        "/effect add target:party kind:blood-loss amount:1",
        "/effect add target:party kind:bleed amount:1",
        "/effect add target:party kind:bleed amount:2",
        "/time amount:4 unit:rounds",
    )
    wounds.has("Wren", hp=12, blood_loss=4, unconscious=False)
    wounds.gm("/time amount:1 unit:rounds")
    wounds.player.refused("/effect remove target:Tam kind:blood-loss", "can't act")
    wounds.gm("/effect remove target:Tam kind:blood-loss")
    wounds.gm("/time amount:2 unit:rounds")
    wounds.has("Tam", blood_loss=5, unconscious=True, death=None)
    wounds.has("Wren", blood_loss=7, effects=())
    assert wounds.conditions("Wren") == {"dead"}


@rule("blood-loss-rest")
def test_a_long_rest_may_restore_blood(wounds):
    wounds.setup("/character edit target:Wren blood_loss:3")
    wounds.gm("/rest kind:long", 14)
    wounds.gm("/rest kind:long", 15)
    wounds.has("Wren", blood_loss=2)


@pytest.mark.parametrize(
    ("command", "instead"),
    [
        ("/recover", "/injury treat"),
        ("/revive target:Tam", "/heal"),
        ("/check stat:lif", "resilience"),
    ],
)
def test_the_other_rules_commands_say_what_to_use(injuries, command, instead):
    injuries.player.refused(command, instead)


def test_commands_and_settings_keep_to_their_rules(wounds):
    wounds.gm.refused("/injury add target:Wren severity:severe", "/recover")
    wounds.gm.refused("/campaign set setting:check_on_drop value:on", "no effect")


@pytest.mark.parametrize(
    "harm",
    [
        "/damage target:Tam amount:20",
        "/injury add target:Tam severity:moderate",
        "/condition add target:Tam condition:dead",
    ],
)
def test_rules_change_only_while_nobody_is_harmed(injuries, harm):
    injuries.setup("/damage target:Wren amount:19", harm)
    said = injuries.gm.refused("/campaign set setting:rules value:wounds", "Tam")
    assert "Wren" not in said


@rule("first-aid")
@pytest.mark.parametrize("kind", ["bleed", "blood-loss", "ongoing"])
def test_anyone_can_give_first_aid(either, kind):
    either.gm(f"/effect add target:Tam kind:{kind} amount:1")
    either.player(f"/effect remove target:Tam kind:{kind}")
    either.has("Tam", effects=())


@rule("injury-boxes")
def test_treatment_goes_to_the_worst_injury_and_no_two_share_a_name(injuries):
    injuries.setup(*(f"/injury add target:Wren severity:{s}" for s in ("moderate", "severe", "moderate")))
    injuries.other("/injury treat target:Wren")
    assert held(injuries) == [("moderate", 3), ("severe", 5), ("moderate", 3)]
    assert len({injury.name for injury in injuries.creature("Wren").injuries}) == 3


def test_a_new_injury_is_one_that_it_lacks_even_when_every_telling_has_been_heard(injuries):
    injuries.gm("/injury add target:Wren severity:moderate type:fire")
    (first,) = injuries.creature("Wren").injuries
    for _ in range(6):
        second = injuries.gm("/injury add target:Wren severity:moderate type:fire").one(Injured).injury
        assert second.name != first.name
        injuries.gm(f"/injury remove target:Wren injury:{second.name}")
