import pytest

from bot import tables
from bot.model.fields import CreatureRef
from bot.model.narration import Keyed, WarwoundTable, implied_place, template_fault
from bot.model.stories import PLACES, Battle, Blow

NARRATION = tables.narration()
FIRE = Blow(types=("fire",), place="chest")


def fits(tellings, blow=FIRE, body=PLACES, *, fresh=True, narration=NARRATION):
    return [(found.template, found.place) for found in narration.fitting(tellings, blow, body, fresh=fresh)]


@pytest.mark.parametrize(
    ("ability", "types", "harm"),
    [
        ("", (), "unknown"),
        ("", ("void",), "unknown"),
        ("", ("void", "cold"), "cold"),
        ("Longsword", ("fire", "slashing"), "burns"),
        ("Longsword +1 (two-handed)", (), "cuts"),
        ("Spear", ("bludgeoning",), "blunt"),
        ("Claws", ("slashing",), "bites"),
        ("Bite", ("poison", "piercing"), "rot"),
        ("Cold Breath", (), "cold"),
        ("Touch", (), "rot"),
        ("Frostbite", ("piercing",), "punctures"),
    ],
)
def test_the_harm_follows_the_type_and_then_the_ability(ability, types, harm):
    assert NARRATION.harm_of(Blow(ability=ability, types=types)) == harm


def test_a_blow_lands_on_what_is_left():
    assert NARRATION.places_for(FIRE, ["head", "left arm"]) == ["head", "left arm"]
    assert NARRATION.places_for(Blow(types=("cold",)), ["belly", "left arm"]) == ["left arm"]
    assert NARRATION.places_for(Blow(types=("psychic",)), PLACES) == [""]


def test_a_telling_takes_the_blows_place_if_it_can_and_else_each_side():
    tellings = ["a", Keyed("b", place=("arm", "chest")), Keyed("c", place=("arm",))]
    assert fits(tellings) == [("a", "chest"), ("b", "chest"), ("c", "left arm"), ("c", "right arm")]


@pytest.mark.parametrize(
    ("template", "known", "unknown"),
    [
        ("{Dealer}", Blow(CreatureRef(2, "Troll")), Blow(CreatureRef(0, "a falling crate"))),
        ("{dealer}", Blow(CreatureRef(0, "Raven", foreign=True)), Blow(CreatureRef(0, "Raven"))),
        ("{weapon}", Blow(ability="Axe"), Blow(ability="Multiattack")),
        ("{fight}", Blow(battle=Battle(1, "Red Ford")), Blow(battle=Battle(1))),
        ("{fight}", Blow(battle=Battle(1, foe=CreatureRef(2, "Troll"))), Blow()),
        ("{saviour}", Blow(saviour=CreatureRef(3, "Osric")), Blow()),
        ("{place}", Blow(), Blow(types=("psychic",))),
    ],
)
def test_a_telling_fits_only_if_its_facts_are_known(template, known, unknown):
    assert dict(fits([template, "bare"], known)).keys() == {template, "bare"}
    assert dict(fits([template, "bare"], unknown)).keys() == {"bare"}


def test_a_death_is_offered_once_and_not_for_each_place():
    found = fits(NARRATION.deaths["monster"], Blow())
    assert len(found) == len(dict(found))


def test_a_list_with_gaps_falls_back_a_step_at_a_time():
    nearest_first = [
        Keyed("exact", ("burns",), when="fresh"),
        Keyed("vague", ("unknown",)),
        Keyed("later", ("burns",), when="healed"),
        Keyed("other", ("cold",)),
        Keyed("{saviour}"),
    ]
    for start, nearest in enumerate(nearest_first):
        assert fits(nearest_first[start:]) == [(nearest.text, "chest")]


def test_a_plain_telling_takes_the_place_of_its_warwounds_name():
    own = NARRATION.under(WarwoundTable({"Gold tooth": ("a",), "Stiff thumb": ("b",), "Bad dreams": ("c",)}))
    places = [[place for _, place in fits(held, narration=own)] for held in own.minor.values()]
    assert places == [["face"], ["left hand", "right hand"], ["chest"]]
    assert own.minor_fitting(FIRE, ["face", "chest"], fresh=True) == ["Gold tooth", "Bad dreams"]


@pytest.mark.parametrize(
    ("name", "place"),
    [
        ("Crooked nose", "face"),
        ("Crooked finger", "left hand"),
        ("White hairs", "head"),
        ("Bad right knee", "right leg"),
        ("Twitch", ""),
        ("Charmed life", ""),
    ],
)
def test_a_name_may_imply_a_place(name, place):
    assert implied_place(name) == place


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("{name fell", "“{name” has a brace without its pair"),
        ("name} fell", "“name}” has a brace without its pair"),
        ("{{name}}", "has a brace without its pair"),
        ("{0} fell", "“{0}” is not one of {name}, {blow}"),
        ("{} fell", "“{}” is not one of"),
        ("{NAME} fell", "“{NAME}” is not one of"),
        ("the {limb}", "“{limb}” is not one of"),
    ],
)
def test_a_typed_telling_is_checked(text, cause):
    assert cause in template_fault(text, has_limb=False)
