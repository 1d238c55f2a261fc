import pytest
from hypothesis import given

from bot.base import limits
from bot.base.errors import Refusal
from bot.dice.damage_types import KNOWN, QUALITIES, read_defences, read_qualities, read_types, written_type
from tests.dice.helpers import quick, typing


@pytest.mark.parametrize(
    ("typed", "types"),
    [
        ("", ()),
        ("acid or fire", ("acid", "fire")),
        ("Fire damage", ("fire",)),
        ("cold/fire; holy, and cold", ("cold", "fire", "holy")),
        ("acid，fire、cold", ("acid", "fire", "cold")),
        ("all damage", ("all",)),
        ("fire or silver weapons", ("fire", "silvered")),
        ("void, dark energy, [fier]", ("void", "dark energy", "fier")),
    ],
)
def test_lists_of_types(typed, types):
    assert read_types(typed) == types


def test_every_listed_word_stands_for_itself():
    for name in (*KNOWN, *QUALITIES):
        assert read_types(name.upper()) == (name,)


def test_a_campaigns_own_type_is_no_typo():
    assert read_types("fier", frozenset({"fier"})) == ("fier",)


def test_qualities_have_one_spelling():
    assert read_qualities("Magic, silver or cold-iron weapons, holy") == (
        "magical",
        "silvered",
        "cold iron",
        "holy",
    )


@pytest.mark.parametrize(
    ("typed", "defences"),
    [
        ("cold and vile", {"cold": (), "vile": ()}),
        (
            "holy; chopping and piercing from nonmagical attacks",
            {"holy": ()} | dict.fromkeys(("chopping", "piercing"), ("magical",)),
        ),
        ("fire, slashing from non-magical weapons", {"fire": (), "slashing": ("magical",)}),
        ("nonmagical fire", {"fire": ("magical",)}),
        ("chopping from nonmagical attacks that aren’t silvered", {"chopping": ("magical", "silvered")}),
        ("chopping from attacks not made with cold iron weapons", {"chopping": ("cold iron",)}),
        ("slashing from nonmagical, non-silvered weapons", {"slashing": ("magical", "silvered")}),
        ("all (except force or magic)", {"all": ("force", "magical")}),
        ("fire, slashing unless silver", {"fire": ("silvered",), "slashing": ("silvered",)}),
        ("slashing unless magical; slashing", {"slashing": ()}),
    ],
)
def test_defences(typed, defences):
    assert dict(read_defences(typed)) == defences


@pytest.mark.parametrize(
    ("read", "typed", "cause"),
    [
        (read_types, "acid or fier", "Did you mean fire"),
        (read_types, "slashing from nonmagical attacks", "more than a damage type"),
        (read_types, "magical fire", "more than a damage type"),
        (read_types, "fire 5", "is a word"),
        (read_types, ", ".join(sorted(KNOWN)[:11]), "at most 10"),
        (read_types, "fire, " * 99, "at most 400"),
        (read_qualities, "all", "does nothing"),
        (read_qualities, "silverd", "Did you mean silvered"),
        (read_defences, "fire from spells", "not its source"),
        (read_defences, "spells", "not its source"),
        (read_defences, "cold while in shadow", "circumstances"),
        (read_defences, "piercing from magic weapons", "not its source"),
        (read_defences, "magical", "not a damage type"),
        (read_defences, "nonmagical attacks", "name the types"),
        (read_defences, "fire unless", "name the types"),
    ],
)
def test_lists_that_are_refused(read, typed, cause):
    with pytest.raises(Refusal, match=cause):
        read(typed)


@quick
@given(typing)
def test_any_list_is_refused_or_can_be_stored_and_written(typed):
    try:
        found = read_defences(typed)
    except Refusal:
        return
    for name, _ in found:
        assert name == name.lower() and 0 < len(name) <= limits.WORD_LENGTH
        assert read_types(written_type(name)) == (name,)
