"""Undo, redo and the log."""

import asyncio
import time

from bot.actions import names, undo
from bot.play import record
from bot.play.game import Game
from bot.play.visit import Answer, Visit
from bot.rules import changes
from bot.rules.errors import Refusal
from bot.rules.events import Entry, Event, TurnBegan
from bot.storage import log, parts, steps
from bot.storage.campaigns import Stored
from bot.views import history, sight
from bot.views.markdown import counted
from bot.views.message import Button


async def step(game: Game, visit: Visit, count: int, *, redo: bool) -> Answer:
    """Undo or redo so many actions."""
    async with game.shelf.hold(visit) as stored:
        stack = await game.shelf.database.call(steps.numbers, stored.id, redo=redo)
        verb = "redo" if redo else "undo"
        if not stack:
            raise Refusal(f"There is nothing to {verb}.")
        if count > len(stack) and visit.caller(stored.campaign).is_gm:  # the count includes secret actions
            raise Refusal(f"Only {counted(len(stack), 'action')} can be {verb}ne.")
        return await _revert(game, visit, stored, stack[:count], redo=redo)


async def undo_button(game: Game, visit: Visit, number: int, latest: int | None = None) -> Answer:
    """`latest` is given when a GM has confirmed a list that began with it."""
    async with game.shelf.hold(visit) as stored:
        stack = await game.shelf.database.call(steps.numbers, stored.id, redo=False)
        if number not in stack:
            raise Refusal("That action is undone already, or too far back to undo.")
        wanted = stack[: stack.index(number) + 1]
        if stack[0] in (number, latest):
            return await _revert(game, visit, stored, wanted, redo=False)
        if not visit.caller(stored.campaign).is_gm:
            raise Refusal("More has happened since then, so only a GM can undo that.")
        found = await game.shelf.database.call(steps.read, stored.id, wanted)
    return Answer(history.undo_offer(stored.campaign, [each.entry for each in found]), stored.id)


async def redo_button(game: Game, visit: Visit, first: int, last: int) -> Answer:
    async with game.shelf.hold(visit) as stored:
        stack = await game.shelf.database.call(steps.numbers, stored.id, redo=True)
        if first not in stack:
            raise Refusal("That is redone already, or a newer action has taken its place.")
        if stack[0] != first:
            raise Refusal("An earlier action was undone after this one. Redo that first.")
        return await _revert(game, visit, stored, [number for number in stack if number <= last], redo=True)


async def _revert(game: Game, visit: Visit, stored: Stored, numbers: list[int], *, redo: bool) -> Answer:
    before, caller = stored.campaign, visit.caller(stored.campaign)
    found = await game.shelf.database.call(steps.read, stored.id, numbers)
    if redo:
        undo.allow_redo(caller, [each.undone_by for each in found])
    else:
        undo.allow_undo(caller, [each.entry for each in found])

    with game.pace.on_the_loop(visit.user):
        after, flipped = before, []
        for each in found:
            earlier, after = after, parts.apply(after, each.patch)
            flipped.append((each.entry.number, parts.pack(parts.between(earlier, after)[1])))
        events: list[Event] = [sight.reverted(after, each.entry, redo=redo) for each in found]
        events += changes.between(before, after)
        if after.fight and (not before.fight or before.fight.turn != after.fight.turn):
            events.append(TurnBegan(after.fight.round, tuple(actor.who for actor in after.actors)))

        entry = Entry(
            stored.last_number + 1, int(time.time()), caller.seat, "redo" if redo else "undo", tuple(events)
        )
        way_back = (
            Button("Undo", "undo-since", numbers[0], numbers[-1])
            if redo
            else Button("Redo", "redo", numbers[-1], numbers[0])
        )
        change, answer = record.prepare(stored, after, caller, entry, visit.id, way_back)
    undone_by = None if redo else caller.seat
    await game.shelf.commit(stored, change._replace(flipped=tuple(flipped), undone_by=undone_by))
    return answer


async def page(game: Game, visit: Visit, target: names.Target, number: int) -> Answer:
    stored = await game.shelf.read(visit)
    caller = visit.caller(stored.campaign)
    creature = names.one(caller, target) if target else None
    skip = (number - 1) * history.PAGE
    entries = await game.shelf.database.call(
        log.newest,
        stored.id,
        creature.id if creature else None,
        gm=caller.is_gm,
        skip=skip,
        count=history.PAGE + 1,
    )
    async with game.pace.off_the_loop(visit.user):  # a page can hold thousands of checks
        return Answer(
            await asyncio.to_thread(
                history.page, stored.campaign, entries, creature, number, gm=caller.is_gm
            ),
            stored.id,
        )


async def gm_view(game: Game, visit: Visit, number: int) -> Answer:
    stored = await game.shelf.read(visit)
    visit.caller(stored.campaign).require_gm("see the hidden numbers")
    entry = await game.shelf.database.call(log.entry, stored.id, number)
    if not entry:
        raise Refusal("That action is no longer in the log.")  # a backup was restored
    with game.pace.on_the_loop(visit.user):
        return Answer(history.gm_view(stored.campaign, entry), stored.id)
