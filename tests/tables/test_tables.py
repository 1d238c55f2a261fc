import re

import pytest

from bot import tables
from bot.model.creature import Blow
from bot.tables import custom

LORE = tables.narration()
OF_A_BLOW = [
    *LORE.minor.values(),
    *LORE.limbs.values(),
    LORE.scars,
    LORE.deaths["blow"],
    LORE.deaths["monster"],
]
INJURIES = [rows for table in LORE.injuries.values() for rows in table.rows.values()]
SETS = [
    *OF_A_BLOW,
    *LORE.replacements.values(),
    LORE.deaths["fading"],
    *([row.telling for row in rows] for rows in INJURIES),
]


def test_every_table_has_at_least_four_distinct_tellings():
    assert (len(LORE.minor), len(LORE.limbs), len(LORE.replacements), len(INJURIES)) == (10, 4, 8, 8 * 4)
    everything = [telling for tellings in SETS for telling in tellings]
    assert min(map(len, SETS)) >= 4
    assert len(set(everything)) == len(everything)


def test_only_critical_injuries_leave_marks():
    for table in LORE.injuries.values():
        assert all(
            bool(row.mark) == (severity == "critical")
            for severity, rows in table.rows.items()
            for row in rows
        )


@pytest.mark.parametrize("blow", [Blow(), Blow("Troll"), Blow(type="fire"), Blow("Troll", "slashing")])
def test_tellings_read_whole_with_or_without_the_blow(blow):
    for tellings in SETS:
        for telling in tellings:
            text = LORE.fill(telling, "Wren", blow, "left arm")
            assert "Wren" in text
            assert re.fullmatch(r"[A-Z][^{}]*[.]", text), text
            assert not re.search(r"  |\. [a-z]|[a-z,] The\b|\b(he|she|him|her|his|hers)\b", text), text
            assert tellings not in OF_A_BLOW or (blow.by in text and blow.type in text), text


def test_the_built_in_table_passes_the_checks_on_a_gms_own():
    assert LORE.under(custom.read(tables.source("warwounds"))) == LORE
