"""What was read from a sheet or a stat block, as the worker hands it to the bot."""

from msgspec import Struct

from bot.model.creature import Creature

Remark = tuple[int, str, str]  # a row's number, its name, and a cause


class Row(Struct):
    creature: Creature
    group: str = ""
    count: int = 1  # of copies in its group; 0 if the cell can't be read


class Reading(Struct):
    rows: list[Row] = []
    used: dict[str, str] = {}  # each header, and what it was taken for
    ignored: list[str] = []
    skipped: list[Remark] = []
    notes: list[Remark] = []  # what was left out of a row that came in; at the header's row, a whole column
    headers: list[str] = []
    missing: list[str] = []  # "name" or "hp", as `columns` takes them
    is_block: bool = False  # one stat block, which is shown before it is saved
