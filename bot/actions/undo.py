"""Who may take back what."""

from collections.abc import Sequence

from bot.actions.request import Caller
from bot.base.errors import Refusal
from bot.model.events import Entry


def allow_undo(caller: Caller, entries: Sequence[Entry]) -> None:
    if caller.is_gm:
        return
    if len(entries) > 1 or entries[0].seat != caller.seat:
        raise Refusal("You can undo only your own action, and only while it is the latest. Ask a GM.")
    if entries[0].tempted_fate:
        raise Refusal("That rolled a check or a warwound, so only a GM can undo it.")


def allow_redo(caller: Caller, undone_by: Sequence[int | None]) -> None:
    if not caller.is_gm and any(seat != caller.seat for seat in undone_by):
        raise Refusal("You can redo only what you undid yourself. Ask a GM.")
