"""Reads one creature from a stat block, as books print them."""

import re
from collections.abc import Iterator

from bot.base.errors import Refusal
from bot.dice.arithmetic import plain
from bot.spreadsheets import actions, cells
from bot.spreadsheets.columns import Column, doubts, meaning, shown
from bot.spreadsheets.reading import Reading, add_rows
from bot.spreadsheets.rows import Cells

LENGTH = 8_000

_SECTION = re.compile(
    r"(?:(?:bonus|legendary|lair|mythic) )?actions|reactions|traits|defen[sc]e|offen[sc]e|statistics"
    r"|ecology|tactics|special abilities",
    re.I,
)
# Labels that are not read, but that end the value before them.
_UNREAD = re.compile(
    r"(?:senses|languages?|challenge|cr|xp|skills|condition immunities|perception|sr|space|reach|feats"
    r"|thac0|ml|al|sv|na|tt|mv|hd|cmb|cmd|base \w+|special \w+|proficiency bonus"
    r"|gear|items|alignment|treasure|morale)\b",
    re.I,
)
_LABEL = re.compile(r"[^\W\d]+(?: [^\W\d]+){0,2}")
_WITHIN_A_LINE = r"[;,.] | (?=(?:AC|HP|Initiative|Speed|Armou?r Class|Hit Points)\b:? [-+\d])"
_RANK = re.compile(r"\W+(?:CR|Creature|Level|Challenge) -?\d.*", re.I)
_SIX = ("str", "dex", "con", "int", "wis", "cha")
_LISTED = ("regeneration", "fast healing", "reduction")  # these also stand in lists of other traits
_REGAINS = re.compile(r"regains (\d+) hit points at the (?:start|end) of (?:each of )?its turn", re.I)
_STOPPED = re.compile(r"takes ([a-z, ]{1,60}?) damage\b", re.I)


def read(text: str) -> Reading:
    if len(text) > LENGTH:
        raise Refusal(f"A stat block has at most {LENGTH:,} characters. Leave out the description.")
    lines = [
        plain(re.sub(r"[*_|]|^(?:[#>\s•]|- )+|\[[\w-]+-actions?\]|[◆◇⬻]", " ", line))
        for line in text.splitlines()
    ]
    lines = [line for line in lines if re.search(r"\w", line)]
    reading, row = Reading(), _modifiers(" ".join(lines))
    if row:
        reading.used["Ability scores"] = "Modifiers"
    prose: list[str] = []
    section = ""
    for place, paragraph in enumerate(_paragraphs(lines)):
        if place == 0 and not _starts_with_field(paragraph):
            name, paragraph = _title(paragraph)
            row.append((Column("name"), name))
        if _SECTION.fullmatch(paragraph):
            section = paragraph.lower()
        elif _is_entry(paragraph):
            _read_entry(reading, row, prose, paragraph, section)
        else:
            for label, column, value in _fields(paragraph):
                _read_field(reading, row, label, column, value)
    if prose:
        row.append((Column("attacks"), "\n".join(prose)))
        reading.used["Actions"] = "Attacks"
    row = _without_repeats(row)
    if not {"name", "hp"} <= {column.field for column, _ in row}:
        raise Refusal(
            "I need the name on the first line, and a line such as HP 30 or Hit Points 30 (4d8+12)."
        )
    reading.ignored = [label for label in dict.fromkeys(reading.ignored) if label not in reading.used]
    add_rows(reading, {1: row})
    return reading


def _labelled(text: str) -> tuple[str, Column | None, str] | None:
    """The longest label that the text starts with, its meaning if it has one here, and the rest."""
    if unread := _UNREAD.match(text):
        label = unread[0]
        stated = label.lower() == "hd" and re.search(r"\(\d+ ?hp\)", text, re.I)
        return label, meaning("hit dice") if stated else None, text[unread.end() :].lstrip(" :")
    words = found[0].split() if (found := _LABEL.match(text)) else []
    for count in range(len(words), 0, -1):
        label = " ".join(words[:count])
        column, rest = meaning(label), text[len(label) :]
        # "Monster Hunter" is a name, and "class features" no class.
        needs_colon = column and column.field in (
            "name",
            "class",
            "group",
            "count",
            "side",
            "mob",
            "simple",
            "note",
        )
        numeric = column and column.field in ("hp", "stat") and not re.match(r":|$| [-+(]?d?\d", rest)
        if (
            column
            and not numeric
            and rest[:1] in (":" if needs_colon else " :")
            and (rest or not needs_colon)
        ):
            return label, column, rest.lstrip(" :")
    return None


def _starts_with_field(first_line: str) -> bool:
    """As against a name such as Space Eel."""
    labelled = _labelled(first_line)
    return bool(labelled and re.match(r":| [-+]?\d", first_line[len(labelled[0]) :]))


def _is_entry(paragraph: str) -> bool:
    """A trait or an action: a title, a full stop, and sentences."""
    found = actions.ENTRY.match(paragraph)
    return bool(found and (paragraph[found.end(1)] == "." or not _labelled(paragraph)))


def _paragraphs(lines: list[str]) -> list[str]:
    """Text copied from a page breaks wherever the column ended."""
    found: list[str] = []
    for line in lines:
        last = found[-1] if found else ""
        if (
            not last
            or (len(found) == 1 and not _starts_with_field(last))
            or _SECTION.fullmatch(last)
            or _SECTION.fullmatch(line)
        ):
            goes_on = False
        elif _is_entry(last):
            titled = _is_entry(line) and not re.match("Hit|Failure|Success", line)
            goes_on = not (last.endswith(".") and (titled or (line[0].isupper() and _labelled(line))))
        elif labelled := _labelled(last):
            unfinished = not labelled[2] or last.endswith((",", " and", " or", " from", "nonmagical"))
            goes_on = (unfinished or not line[0].isupper()) and not _labelled(line) and not _is_entry(line)
            if labelled[1] and labelled[1].field == "attacks" and labelled[2] and not unfinished:
                line = (
                    f"; {line}"
                    if goes_on and last.count("(") == last.count(")") and _starts_attack(line)
                    else line
                )
        else:
            goes_on = False
        if goes_on:
            found[-1] += f" {line}"
        else:
            found.append(line)
    return found


def _starts_attack(line: str) -> bool:
    return bool(re.match(r"(?:\d+ )?[^\W\d][^\d]* [-+]\d", line))


def _title(paragraph: str) -> tuple[str, str]:
    """The name, and what follows it where a whole stat block is one line."""
    found = re.search(r"[\s:;,.(-]+(?=(?:AC|HP|HD|Armou?r Class|Hit Points)\b:? -?\d)", paragraph, re.I)
    name, rest = (paragraph[: found.start()], paragraph[found.end() :]) if found else (paragraph, "")
    name = _RANK.sub("", name)
    return name.title() if name.isupper() else name, rest.removesuffix(")") if found and "(" in found[
        0
    ] else rest


def _fields(paragraph: str) -> Iterator[tuple[str, Column | None, str]]:
    first, *rest = cells.split(paragraph, _WITHIN_A_LINE)
    label, column, value = _labelled(first) or ("", None, "")
    for gap, text in zip(rest[::2], rest[1::2], strict=True):
        following = _labelled(text)
        in_attack = (
            column and column.field in ("attacks", "attack") and text.lower().startswith(("damage", "reach"))
        )
        in_saves = column and column.field == "modifiers" and gap == ", "
        if following and not in_attack and not in_saves:
            yield label, column, value
            label, column, value = following
        elif column and column.field in _LISTED and label.islower() and not text.startswith("overcome"):
            yield label, column, value
            label, column, value = "", None, text
        else:
            value += gap + text
    yield label, column, value


def _read_field(reading: Reading, row: Cells, label: str, column: Column | None, value: str) -> None:
    value = value.strip(" .,;")
    if column and column.field == "stat":
        doubted = not column.sure and doubts({0: column}, [label], [[value]])
        if doubted or (column.part in _SIX and not re.fullmatch(r"[-+]\d+", value)):
            column = None
    if column and value:
        row.append((column, value))
        reading.used[shown(label)] = column.label
    elif label and label.lower() not in _SIX:
        reading.ignored.append(shown(label))


def _read_entry(reading: Reading, row: Cells, prose: list[str], paragraph: str, section: str) -> None:
    title = re.split(r"[.:(]", paragraph)[0].strip()
    if title.lower() == "regeneration" and (regains := _REGAINS.search(paragraph)):
        stopped = _STOPPED.search(paragraph, regains.end())
        row.append((Column("regeneration"), regains[1] + (f", overcome by {stopped[1]}" if stopped else "")))
        reading.used[title] = "Regeneration"
    elif section == "actions" or (not section and re.search(r"^Multiattack|\bHit: ?\d", paragraph)):
        prose.append(paragraph)
    else:
        reading.ignored.append(shown(title))


def _modifiers(text: str) -> Cells:
    """Only those that are printed: 18 (+4), or a score, a modifier and a save side by side."""
    beside = re.findall(rf"\b({'|'.join(_SIX)}) \d+ [-+]\d+ ([-+]\d+)", text, re.I)
    if not beside and (start := re.search(r"\bSTR\b", text, re.I)):
        printed = re.findall(r"\b\d+ ?\(([-+]\d+|0)\)", text[start.start() : start.start() + 150])
        beside = list(zip(_SIX, printed, strict=True)) if len(printed) == len(_SIX) else []
    return [(Column("stat", name.casefold(), sure=True), value) for name, value in beside]


def _without_repeats(row: Cells) -> Cells:
    full_hp = [column for column, _ in row if column.field == "hp"]
    if len(full_hp) > len(set(full_hp)):
        raise Refusal("That gives HP twice. Paste one stat block at a time, or import a spreadsheet.")
    best = min(full_hp, default=None)
    # Where a full attack is listed, the single attack repeats a part of it.
    single = meaning("attack") if any(column == meaning("full attack") for column, _ in row) else None
    return [
        (column, value)
        for column, value in row
        if column != single and (column.field != "hp" or column == best)
    ]
