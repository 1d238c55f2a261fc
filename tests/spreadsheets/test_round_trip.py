import csv
import re
from io import StringIO

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.base.errors import Refusal
from bot.model.abilities import Ability, Cost, Repeat, Uses
from bot.model.creature import Creature
from bot.model.defences import Defence
from bot.model.durations import Duration, Save
from bot.model.effects import Effect
from bot.model.modifiers import Modifier
from bot.model.outcomes import Damage, Give, Heal, Remove, Start, Strain, Temp
from bot.model.stats import STATS
from bot.spreadsheets import reading, stat_block, writing
from tests.spreadsheets import files, test_stat_block

quick = settings(max_examples=settings().max_examples // 2)

UNTILS = [
    None,
    Duration("rounds", 1),
    Duration("turn start", whose="user"),
    Duration("turn end", whose="target"),
    Duration("save", save=Save("con", 14)),
    Duration("concentration", whose="user"),
    Duration("fight"),
]
EVERYTHING = Creature(
    0,
    "Ælf 2",
    31,
    31,
    monster=True,
    hp_dice="4d8+9",
    ally=True,
    mob=True,
    note='Says "hello", twice',
    class_name="Mage",
    stats=dict.fromkeys(STATS, 30) | {"con": -2, "dex": 14, "sleight of hand": -1},
    defences=(
        Defence("reduction", "all", 3, ("magical", "cold iron", "holy")),
        Defence("reduction", "dark fire", 2),
        Defence("resistance", "fier", 0, ("silvered",)),
        Defence("immunity", "sleep"),
        Defence("immunity", "touch of death"),
        Defence("vulnerability", "fire"),
    ),
    effects=(
        Effect("regeneration", 5, (), ("acid", "void")),
        Effect("regeneration", 2, ("fire", "dark fire")),
        Effect("fast-healing", 1),
    ),
    sight="hidden",
    picks="revenge",
    flees="bloodied",
    left_out=("Keen Nose. It smells gold.", "=Flinch; it steps away."),
    abilities=(
        Ability("Flurry", makes=(Repeat("None", 2), Repeat("Brand")), uses=Uses(1, "recharge", 5)),
        Ability(
            "+1 Axe (2 hands)",
            -1,
            (Damage("1d8+3/19-20 magical slashing plus 1d6 [fier] # old"),),
            times=2,
            maims=True,
        ),
        Ability(
            "None", 0, (Damage("4"), Start(Effect("bleed", 1)), Give("prone")), Save("luck", 12, "rider")
        ),
        Ability("Mend", None, (Heal("2hv+1d6"), Remove("poisoned"), Temp("3"), Strain(-2)), on="self"),
        Ability("Brand", None, (Start(Effect("ongoing", dice="1d6 fire")),), Save("sdf", 9, "negates")),
        Ability("Slots", uses=Uses(3, "long rest")),
        Ability(
            "Bless",
            None,
            (Give("bless", (Modifier("attacks", "1d4"),)),),
            costs=(Cost(2, "uses", "Slots"), Cost(1, "strain")),
        ),
        Ability("Sneak", None, (Damage("2d6"),), on="hit", uses=Uses(1, "turn")),
        *(Ability(f"Hex {n}", None, (Give("stunned"),), until=until) for n, until in enumerate(UNTILS)),
    ),
)


def back(templates):
    found = reading.read("monsters.csv", writing.write(templates))
    assert (found.ignored, found.skipped, found.notes) == ([], [], [])
    return [row.creature for row in found.rows]


def test_all_that_a_template_holds_comes_back():
    plain = Creature(0, "Imp", 9, 9, monster=True, simple=True)
    assert back([EVERYTHING, plain]) == [plain, EVERYTHING]


def test_the_blank_can_be_filled_in():
    assert back([]) == []
    assert reading.read("blank.csv", writing.write([]) + b"Imp,9").rows[0].creature.full_hp == 9


@pytest.mark.parametrize("text", ["=1+1", "+A1", "-A1", "@SUM(A1)", "'=A1", "a;=A1", 'a; "=A1', "＝A1"])
def test_no_cell_can_run_as_a_formula(text):
    ability = Ability(text, -2, (Damage("1"),))
    template = Creature(0, text, 9, 9, monster=True, note=text, class_name=text, abilities=(ability,))
    written = writing.write([template]).decode("utf-8-sig")
    for separator in ",;\t":
        for row in csv.reader(StringIO(written), delimiter=separator):
            assert not [cell for cell in row if re.match(r'[\s"]*[-=+@＝]', cell) and cell != "-2"]
    assert back([template]) == [template]


def sound(read):
    """Whatever comes in can be stored, and goes out and back unchanged."""
    try:
        found = read()
    except Refusal:
        return
    assert msgspec.json.decode(msgspec.json.encode(found), type=reading.Reading) == found
    templates = {row.creature.name: row.creature for row in found.rows}
    assert writing.write(back(templates.values())) == writing.write(templates.values())


_PIECES = """0 1 2 14 999999 1d6 2d6+3 d8 +4 -1 x2 / ( ) [ ] " ' , ; . : = # Claw fire void
    fier magic all unless from and or plus sdf DC negates half rounds save bleed overcome by hit Hit: damage
    yes N/A İ ſ ٣ é \u200d"""
PIECES = _PIECES.split()
HEADERS = [
    *writing.write([]).decode("utf-8-sig").strip().split(","),
    "Attacks",
    "Attack 1",
    "CON",
    "DR",
]
pieces = st.lists(st.tuples(st.sampled_from(PIECES), st.sampled_from(["", " ", " ", "\n"])), max_size=7)
cell = pieces.map(lambda found: "".join(piece + gap for piece, gap in found)) | st.text(max_size=8)


@quick
@given(st.dictionaries(st.sampled_from(HEADERS), cell, max_size=6))
def test_any_cells(cells):
    row = {"Name": "Imp", "HP": "9", "Attack 1 damage": "1"} | cells
    sound(lambda: files.read(row, row.values()))


@quick
@given(st.sampled_from([test_stat_block.SENTENCES, test_stat_block.SECTIONS]), st.integers(0, 900), cell)
def test_any_stat_block(text, place, added):
    sound(lambda: stat_block.read(text[:place] + added + text[place + 3 :]))


@quick
@given(
    st.sampled_from([files.text, lambda rows: files.ods(files.ods_rows(rows))]),
    st.integers(0, 999),
    st.binary(max_size=4),
)
def test_any_damage_to_a_file(make, place, damage):
    content = make([["Name", "HP"], ["Imp", 9]])
    place %= len(content)
    sound(lambda: reading.read("book", content[:place] + damage + content[place + len(damage) :]))
