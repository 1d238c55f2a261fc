import pytest

from bot.base.errors import Refusal
from bot.dice.amounts import read_healing
from bot.dice.distribution import Effort, ways
from bot.dice.expressions import Pool, mean, roll, written
from bot.dice.notation import parse_pool, read_bonus, read_roll
from tests.support.dice import Script


@pytest.mark.parametrize(
    ("typed", "faces", "total"),
    [
        ("7", [], 7),
        (" +7 ", [], 7),
        ("D6", [4], 4),
        ("2D6 + 3", [1, 5], 9),
        ("2 d 6", [1, 5], 6),
        ("d5", [5], 5),
        ("d%", [100], 100),
        ("4d6kh3", [1, 6, 2, 5], 13),
        ("4d6K3", [1, 6, 2, 5], 13),
        ("2d20kl1", [7, 3], 3),
        ("2d20khx2", [7, 3], 14),
        ("(2d6+1)*2", [1, 2], 8),
        ("1d6x2", [3], 6),
        ("1d8 x 3", [3], 9),
        ("d100/20", [99], 4),
        ("2+3*4", [], 14),
        ("7/2", [], 3),
        ("9-2-3", [], 4),
        ("10-2", [], 8),
        ("-1d4", [3], -3),
        ("3d4−1", [1, 1, 1], 2),
        ("２ｄ６＋１", [2, 2], 5),
        ("1d6\u00a0+\u200b1", [2], 3),
        ("2d6!", [6, 6, 2, 3], 17),
        ("1d2!", [2] * 6, 12),
        ("2d6ro<3", [2, 1, 3], 4),
        ("2d6ro<=3", [3, 1, 4], 5),
        ("2d6ro1", [1, 5, 2], 7),
        ("2d6min2", [1, 5], 7),
        ("2d6!kh1", [5, 6, 1], 7),
    ],
)
def test_dice_as_people_type_them(typed, faces, total):
    (node, label), script = read_roll(typed), Script()
    with script.exactly(faces):
        assert (roll(node, script).total, label) == (total, "")


@pytest.mark.parametrize(
    ("typed", "dice", "label"),
    [
        ("d20+5 adv", "2d20kh1+5", ""),
        ("d20 adv + 5", "2d20kh1+5", ""),
        ("d20+1d4 (Advantage)", "2d20kh1+1d4", ""),
        ("d20 with disadvantage", "2d20kl1", ""),
        ("d20 Stealth, dis", "2d20kl1", "Stealth"),
        ("d20 adv adv", "2d20kh1", ""),
        ("d20+5 Stealth + 1d4 adv", "2d20kh1+5+1d4", "Stealth"),
        ("d20 adv + d20 dis", "2d20kh1+2d20kl1", ""),
        ("d20+5 - Stealth", "1d20+5", "Stealth"),
        ("2d6 crit fire damage", "4d6", "crit fire damage"),
        ("d20 adventure", "1d20", "adventure"),
        ("d20 disarm", "1d20", "disarm"),
        ("4d6 drop lowest", "4d6kh3", ""),
        ("4d6+1, drop the 2 highest", "4d6kl2+1", ""),
        ("5d6 keep best 3", "5d6kh3", ""),
        ("4d6dl1", "4d6kh3", ""),
        ("4d6dh1", "4d6kl3", ""),
        ("2d6 kinetic", "2d6", "kinetic"),
        ("2d6 [Cold]", "2d6", "Cold"),
        ("5 damage", "5", ""),
        ("d20+2 Con save vs DC 15", "1d20+2", "Con save vs DC 15"),
        ("2d6 # for Ann: 2d6+1", "2d6", "for Ann: 2d6+1"),
        ("1d8 slashing + 2d6 fire", "1d8+2d6", "slashing fire"),
        ("10 luck - 1d4+1", "10-1d4+1", "luck"),
        ("2d6+1 crit", "4d6+1", "crit"),
        ("2d6+1 half", "(2d6+1)÷2", "half"),
        ("d100 critical table", "1d100", "critical table"),
    ],
)
def test_words_beside_a_roll(typed, dice, label):
    node, found = read_roll(typed)
    assert (written(node), found) == (dice, label)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("", "missing"),
        ("lots", "missing"),
        ("2d6+", "missing"),
        ("2d6*", "don't understand"),
        ("(1", "not closed"),
        ("1)", "don't understand"),
        ("2.5", "whole numbers"),
        ("1,000", "whole numbers"),
        ("1 2", "whole numbers"),
        ("2d6²", "whole numbers"),
        ("1d0", "sides"),
        ("0d6", "dice at once"),
        ("101d6+100d6", "dice at once"),
        ("101d6 fire + 100d6 cold", "dice at once"),
        ("2d6kh3", "keep"),
        ("2d6dl2", "keep"),
        ("4d6kh3kl1", "repeats"),
        ("1d1!", "can't explode"),
        ("2d6!5", "one !"),
        ("2d6+3!", "one !"),
        ("2d6r1", "ro<3"),
        ("2d6ro<7", "reroll"),
        ("2d6min7", "minimum"),
        ("1/0", "divide by zero"),
        ("6/(1d2-1)", "divide by zero"),
        ("1000001", "may not pass"),
        ("(1d1-1)*9999999999", "may not pass"),
        ("2-8", "1d7\\+1"),
        ("+d20", "d20 adv"),
        ("-d20", "d20 dis"),
        ("2d6 adv", "one die"),
        ("d20 without advantage", "leave out “without advantage”"),
        ("d20 advantge", "Did you mean advantage"),
        ("4df+2", "4d3-8"),
        ("4d", "sides in digits"),
        ("3d6e", "Dice take"),
        ("5d10 t7", "Dice take"),
        ("d20+STR", "After a \\+"),
        ("d20-dex", "subtract a word"),
        ("d20 plus dex", "number that it stands for"),
        ("d20+7/2", "Use brackets"),
        ("2d6+2d8 drop lowest", "which dice"),
        ("2d6 doubled", "“doubled” would change"),
        ("2d6 fire x2", "before the words"),
        ("2(1d6+1)", "multiply"),
        ("2hv", "only in /heal"),
        ("(" * 21 + "1" + ")" * 21, "nest"),
        ("1+" * 100 + "1", "at most 200"),
    ],
)
def test_what_is_refused_and_why(typed, cause):
    with pytest.raises(Refusal, match=cause):
        read_roll(typed, strict=True)


def test_initiative_dice_that_were_stored_as_typed_still_read():
    assert written(read_roll("1d20+4/2")[0]) == "1d20+4÷2"


@pytest.mark.parametrize(
    "typed",
    ["d20+5 adv dis", "d20+5 dis adv adv", "d20 adv + 5 dis", "2d20kh1+5 dis", "d20+5 (adv, dis)",
     "d20+5 with advantage and disadvantage"],
)  # fmt: skip
def test_any_advantage_with_any_disadvantage_is_one_plain_roll(typed):
    node, label = read_roll(typed)
    assert (written(node), label) == ("1d20+5", "(advantage and disadvantage cancel)")


def test_a_pool_is_plain_dice_alone():
    assert parse_pool("2D20kh1") == Pool(2, 20, 1)
    for typed in ("1d20+1", "1d20 fire", "1d6!", "11d6", "1d1", "3d100"):
        with pytest.raises(Refusal, match="dice alone"):
            parse_pool(typed)


@pytest.mark.parametrize(
    ("typed", "tidy"),
    [("2", "2"), ("−1", "-1"), ("+1d4", "1d4"), ("-d4", "-1d4"), (" 1D4 + 1", "1d4+1"), ("-1000", "-1000")],
)
def test_a_bonus(typed, tidy):
    assert written(read_bonus(typed)) == tidy
    assert read_bonus(tidy) == read_bonus(typed)


@pytest.mark.parametrize("typed", ["", "1001", "-11d100", "1d4 fire", "2 # luck", "hv", "1/0", "2²", "1.5"])
def test_what_is_no_bonus(typed):
    with pytest.raises(Refusal, match=r"such as 2, -1 or \+1d4"):
        read_bonus(typed)


@pytest.mark.parametrize(
    "typed", ["7/2", "2d6+3", "-1d4", "4d6kh3", "2d20kl1", "2d6!", "3d3!ro1min2kh2", "1d4*1d6-2", "8d6/2"]
)
def test_the_mean_agrees_with_counting_every_outcome(typed):
    node, _ = read_roll(typed)
    counted = ways(node, Effort())
    assert mean(node) == pytest.approx(sum(total * n for total, n in counted.items()) / sum(counted.values()))


def test_the_mean_counts_healing_values():
    assert mean(read_healing("2hv+1d6"), hv=5) == 13.5
