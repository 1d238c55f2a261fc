"""Opening the files that the first release wrote, and spoiling files."""

import io
import json
import sqlite3
from contextlib import closing
from functools import cache
from pathlib import Path
from typing import NamedTuple

import msgspec
from hypothesis import strategies as st

from bot.model.campaign import Campaign
from bot.service import upload_worker
from bot.storage import campaigns, log, parts, schema, steps

FOLDER = Path(__file__).parents[2] / "fixtures/format-1"
PAIRS = [("warwounds", "export"), ("names-and-rolls",) * 2, ("random-evening",) * 2]
ODD_VALUES = [None, True, 0, 1, -1, 1.5, 10**7, 2**53, "", "hidden", "x" * 2_600, "\ud800", [], {}, [1], [[]]]


def old_database(name):
    db = sqlite3.connect(":memory:", isolation_level=None)
    db.deserialize(without_wal((FOLDER / f"{name}.db").read_bytes()))
    return db


def without_wal(content):
    """A database in memory can't have a write-ahead log, which these two bytes of the header ask for."""
    return content[:18] + b"\1\1" + content[20:]


def upgrade(db):
    schema.migrate(db, Path("in memory"))


class Migrated(NamedTuple):
    campaign: Campaign
    entries: list
    undo: dict  # each entry's number: its step
    redo: dict

    def walk(self, *, redo):
        """Each entry's number, with the campaign once it is undone or redone, and the step back."""
        state = self.campaign
        for number, step in (self.redo if redo else self.undo).items():
            state, back = parts.take_step(state, step)
            yield number, state, back


@cache
def migrated(name):
    with closing(old_database(name)) as db:
        upgrade(db)
        rows = db.execute("SELECT json, undone FROM log ORDER BY number")
        stacks = (steps.numbers(db, 1, redo=redo) for redo in (False, True))
        return Migrated(
            campaigns.load(db, 1).campaign,
            [log.entry_of(*row) for row in rows],
            *({number: steps.read(db, 1, number).change for number in stack} for stack in stacks),
        )


def old_export(name="export"):
    return json.loads((FOLDER / f"{name}.json").read_bytes())


def imported(file, *, compressed=False):
    """The campaign and its rows, from bytes or from a JSON value."""
    output = io.BytesIO()
    content = file if isinstance(file, bytes) else json.dumps(file).encode()
    upload_worker.READERS["export"].read(io.BytesIO(content), output, "a.json" + ".gz" * compressed)
    first, *rows = output.getvalue().splitlines()
    return msgspec.json.decode(first, type=Campaign), [msgspec.json.decode(r, type=log.Row) for r in rows]


def named(campaign, name):
    return next(creature for creature in campaign.creatures.values() if creature.name == name)


def _slots(value):
    if isinstance(value, dict | list):
        for key in list(value) if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from _slots(value[key])


@st.composite
def spoiled(draw, content):
    """The file with one value changed or left out."""
    file = json.loads(content)
    slots = list(_slots(file))
    holder, key = slots[draw(st.integers(0, len(slots) - 1))]
    if draw(st.integers(0, 4)):
        holder[key] = draw(st.sampled_from(ODD_VALUES))
    else:
        del holder[key]
    return json.dumps(file).encode()
