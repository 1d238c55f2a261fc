import msgspec
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from bot.base.errors import Refusal
from bot.dice.amounts import read_healing
from bot.dice.arithmetic import read_written
from bot.dice.expressions import (
    FACES,
    Number,
    Operation,
    Pool,
    Roll,
    bounds,
    doubled,
    highest,
    plus,
    roll,
    roll_for_each,
    written,
)
from bot.dice.notation import read_roll
from bot.dice.working import working
from tests.dice.helpers import Seeded, arithmetic, quick, typing
from tests.support.dice import Script


def rolled(node, faces):
    script = Script()
    with script.exactly(faces):
        return roll(node, script)


def stored(result):
    return msgspec.json.decode(msgspec.json.encode(result), type=Roll)


@pytest.mark.parametrize(
    ("typed", "faces", "total", "shown"),
    [
        ("7", [], 7, "7"),
        ("2d6+3", [3, 4], 10, "2d6 (3, 4) + 3"),
        ("4d6kh3", [2, 6, 1, 4], 12, "4d6kh3 (6, 4, 2; dropped 1)"),
        ("2d20kl1", [9, 3], 3, "2d20kl1 (3; dropped 9)"),
        ("1d6+-2", [5], 3, "1d6 (5) − 2"),
        ("1d6--2", [5], 7, "1d6 (5) + 2"),
        ("1d6+-3/2", [5], 3, "1d6 (5) + (−3 ÷ 2)"),
        ("(1d4+1)*2", [2], 6, "(1d4 (2) + 1) × 2"),
        ("2d6!", [6, 2, 3], 11, "2d6! (6+2, 3)"),
        ("2d6ro<3", [1, 2, 5], 7, "2d6ro<3 (1→2, 5)"),
        ("2d6min3", [1, 5], 8, "2d6min3 (1→3, 5)"),
    ],
)
def test_the_working_shows_each_die(typed, faces, total, shown):
    result = rolled(read_roll(typed)[0], faces)
    assert (result.total, result.faces, working(result)) == (total, tuple(faces), shown)


def test_one_throw_serves_each_healing_value():
    script = Script()
    with script.exactly([4]):
        rolls = roll_for_each(read_healing("2hv+1d6"), script, [3, 10])
    assert [(each.total, working(each)) for each in rolls] == [
        (10, "2 × HV 3 + 1d6 (4)"),
        (24, "2 × HV 10 + 1d6 (4)"),
    ]


def test_a_roll_holds_no_healing_value_that_it_did_not_use():
    assert roll_for_each(Number(5), Script(), [3, 10]) == [Roll(5), Roll(5)]


@pytest.mark.parametrize(
    ("typed", "twice", "top"),
    [
        ("2d6+3", "4d6+3", 15),
        ("4d6kh3", "(4d6kh3+4d6kh3)", 18),
        ("1d6!-1d4", "2d6!-2d4", 2),
        ("6d6/(1d2-3)", "12d6÷(1d2-3)", -36),
        ("5", "5", 5),
    ],
)
def test_critical_hits(typed, twice, top):
    node = read_roll(typed)[0]
    assert (written(doubled(node)), highest(node)) == (twice, top)


def test_a_modifier_is_added_with_its_own_sign():
    die = Pool(1, 20, 1)
    assert [written(plus(die, modifier)) for modifier in (3, 0, -2)] == ["1d20+3", "1d20", "1d20-2"]
    assert working(rolled(Operation("×", plus(die, -2), Number(2)), [7])) == "(1d20 (7) − 2) × 2"


def test_the_longest_roll_can_be_stored():
    result = rolled(doubled(read_roll("200d2!ro1")[0]), [1, *[2] * 6] * 400)
    assert len(result.faces) == FACES
    assert stored(result) == result


@quick
@given(typing | arithmetic, st.integers(), st.booleans())
def test_any_text_is_refused_or_rolls_within_its_bounds(typed, seed, critical):
    try:
        node = read_roll(typed)[0]
    except Refusal:
        return
    node = doubled(node) if critical else node
    (low, high), result = bounds(node), roll(node, Seeded(seed))
    assert low <= result.total <= high
    assert read_written(written(node)) == node
    assert stored(result) == result
    assert "+ −" not in working(result)
    assert not result.faces or working(result) != result.dice


@quick
@given(typing | arithmetic, st.lists(st.integers(1, 6), max_size=5))
def test_a_roll_edited_by_hand_is_still_shown(dice, faces):
    assume(dice)
    assert working(Roll(3, dice, tuple(faces)))


@pytest.mark.parametrize("dice", ["9" * 999 + "d6", "1+" * 499 + "1d6", "(" * 999, "2d6"])
def test_a_roll_that_cannot_be_replayed_shows_its_dice(dice):
    assert working(Roll(3, dice)) == dice
