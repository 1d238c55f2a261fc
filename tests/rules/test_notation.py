import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.base import limits
from bot.base.errors import Refusal
from bot.dice import expressions, notation
from bot.service.game import RandomDice
from tests.support.dice import Script


@pytest.mark.parametrize(
    ("typed", "faces", "total", "label"),
    [
        ("7", [], 7, ""),
        (" +7 ", [], 7, ""),
        ("D6", [4], 4, ""),
        ("2D6 + 3", [1, 5], 9, ""),
        ("2 d 6", [1, 5], 6, ""),
        ("d5", [5], 5, ""),
        ("d%", [100], 100, ""),
        ("4d6kh3", [1, 6, 2, 5], 13, ""),
        ("2d20kl1", [7, 3], 3, ""),
        ("(2d6+1)*2", [1, 2], 8, ""),
        ("1d6x2", [3], 6, ""),
        ("2+3*4", [], 14, ""),
        ("7/2", [], 3, ""),
        ("9-2-3", [], 4, ""),
        ("3d4−1", [1, 1, 1], 2, ""),
        ("２ｄ６＋１", [2, 2], 5, ""),
        ("1d6\u00a0+\u200b1", [2], 3, ""),
        ("2d6+3 fire", [1, 1], 5, "fire"),
        ("2d6 [Cold]", [1, 1], 2, "cold"),
        ("8 points of fire damage", [], 8, "fire"),
        ("2d6 kinetic", [1, 1], 2, "kinetic"),
        ("5 damage", [], 5, ""),
    ],
)
def test_amounts_as_people_type_them(typed, faces, total, label):
    amount, script = notation.parse(typed), Script()
    with script.exactly(faces):
        assert (expressions.roll(amount.node, script).total, amount.label) == (total, label)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("", "missing"),
        ("lots", "missing"),
        ("2d6+", "missing"),
        ("(1", "not closed"),
        ("1)", "don't understand"),
        ("2.5", "whole numbers"),
        ("1,000", "whole numbers"),
        ("1 2", "whole numbers"),
        ("1d0", "sides"),
        ("0d6", "dice at once"),
        ("101d6+100d6", "dice at once"),
        ("2d6kh3", "keep"),
        ("1/0", "divide by zero"),
        ("6/(1d2-1)", "divide by zero"),
        ("1000001", "may not pass"),
        ("1d6 fire + 1d6 cold", "one type"),
        ("d20 adv", "2d20kh1"),
        ("2hv", "only in /heal"),
        ("(" * 21 + "1" + ")" * 21, "nest"),
        ("1+" * 100 + "1", "at most 200"),
    ],
)
def test_what_is_refused_and_why(typed, cause):
    with pytest.raises(Refusal, match=cause):
        notation.parse(typed)


@given(st.text("0123456789dD%khlv+-*/x() .,−２é\u0663", max_size=40) | st.text(max_size=20), st.integers())
def test_any_text_is_refused_or_rolls_within_its_bounds(typed, seed):
    try:
        node = notation.parse(typed, hv=True).node
    except Refusal:
        return
    low, high = expressions.bounds(node)
    assert (
        -limits.AMOUNT
        <= low
        <= expressions.roll_for_each(node, RandomDice(seed), [7])[0].total
        <= high
        <= limits.AMOUNT
    )
