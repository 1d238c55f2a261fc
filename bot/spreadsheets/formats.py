"""An upload as text, and the formats that are refused by name."""

import re

from bot.base.errors import Refusal
from bot.base.text import quote

SHEETS = "Save it as CSV, TSV, xlsx or ods."

_BINARY = {
    b"%PDF": "a PDF",
    b"\xd0\xcf\x11\xe0": "an xls workbook or another old Office file",
    b"{\\rtf": "RTF",
}
_FENCE = r"\A\s*(?:```\w*\s*)?"
_NOT_READ = {
    "JSON": re.compile(rf'{_FENCE}(?:\[\s*)?\{{\s*"'),
    "XML or HTML": re.compile(rf"{_FENCE}<(?:\?xml|!doctype|html|table|div|compendium|monster)\b", re.I),
    "YAML": re.compile(
        rf"{_FENCE}(?:---\s+)?(?:- )?(?!(?:name|monster|creature): )[a-z_]+:\s(?!(?i:ac|hp|hd) )"
        r"|\A(?:.*\n){0,60}?(?:[a-z_]+: [\"\[]| *- name: )"
    ),
}
_EMOJI = re.compile(r"<a?(:\w+:)\d+>")
_MENTION = re.compile(r"<(@!?|@&|#|/[\w -]+:)\d+>")
_MENTIONED = {"@": "someone", "@!": "someone", "@&": "a role", "#": "a channel"}


def decoded(filename: str, content: bytes) -> str:
    from charset_normalizer import from_bytes  # only the upload worker needs it

    for start, name in _BINARY.items():
        if content.startswith(start):
            raise Refusal(f"{quote(filename)} is {name}, which I don't read. {SHEETS}")
    try:  # left to choose, the library takes some UTF-8 for Windows-1252, such as a short file with a − in it
        text = content.decode("utf-8-sig")
    except UnicodeDecodeError:
        text = str(from_bytes(content, cp_isolation=["utf_16", "cp1252"]).best() or "\0")
    if "\0" in text:
        raise Refusal(
            f"{quote(filename)} is no text or workbook that I can read. Save it as CSV (UTF-8) or xlsx."
        )
    return text


def refuse_others(text: str) -> None:
    for name, pattern in _NOT_READ.items():
        if pattern.search(text[:4_000]):
            raise Refusal(
                f"That is {name}, which I don't read. Give a stat block as it is printed, or a spreadsheet."
            )


def without_codes(text: str) -> str:
    """Replaces Discord's mentions and custom emoji with words, since no id may be stored as text."""
    if "<" not in text:
        return text
    return _MENTION.sub(lambda code: _MENTIONED.get(code[1], code[1][:-1]), _EMOJI.sub(r"\1", text))
