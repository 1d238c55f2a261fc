"""Undo, redo and the log."""

import asyncio
import time

from bot.actions import names, undo
from bot.base.errors import Refusal
from bot.model.events import Entry, Event, TurnBegan
from bot.rules import changes
from bot.service import record
from bot.service.game import Game
from bot.service.invocation import Answer, Invocation
from bot.storage import log, parts, steps
from bot.storage.campaigns import Stored
from bot.views import history, sight
from bot.views.markdown import counted
from bot.views.message import Button


async def step(game: Game, invocation: Invocation, count: int, *, redo: bool) -> Answer:
    """Undo or redo so many actions."""
    async with game.store.hold(invocation) as stored:
        stack = await game.store.database.call(steps.numbers, stored.id, redo=redo)
        verb = "redo" if redo else "undo"
        if not stack:
            raise Refusal(f"There is nothing to {verb}.")
        if (
            count > len(stack) and invocation.caller(stored.campaign).is_gm
        ):  # the count includes secret actions
            raise Refusal(f"Only {counted(len(stack), 'action')} can be {verb}ne.")
        return await _revert(game, invocation, stored, stack[:count], redo=redo)


async def undo_button(game: Game, invocation: Invocation, number: int, latest: int | None = None) -> Answer:
    """`latest` is given when a GM has confirmed a list that began with it."""
    async with game.store.hold(invocation) as stored:
        stack = await game.store.database.call(steps.numbers, stored.id, redo=False)
        if number not in stack:
            raise Refusal("That action is undone already, or too far back to undo.")
        wanted = stack[: stack.index(number) + 1]
        if stack[0] in (number, latest):
            return await _revert(game, invocation, stored, wanted, redo=False)
        if not invocation.caller(stored.campaign).is_gm:
            raise Refusal("More has happened since then, so only a GM can undo that.")
        found = await game.store.database.call(steps.read, stored.id, wanted)
    return Answer(history.undo_offer(stored.campaign, [each.entry for each in found]), stored.id)


async def redo_button(game: Game, invocation: Invocation, first: int, last: int) -> Answer:
    async with game.store.hold(invocation) as stored:
        stack = await game.store.database.call(steps.numbers, stored.id, redo=True)
        if first not in stack:
            raise Refusal("That is redone already, or a newer action has taken its place.")
        if stack[0] != first:
            raise Refusal("An earlier action was undone after this one. Redo that first.")
        return await _revert(
            game, invocation, stored, [number for number in stack if number <= last], redo=True
        )


async def _revert(
    game: Game, invocation: Invocation, stored: Stored, numbers: list[int], *, redo: bool
) -> Answer:
    before, caller = stored.campaign, invocation.caller(stored.campaign)
    found = await game.store.database.call(steps.read, stored.id, numbers)
    if redo:
        undo.allow_redo(caller, [each.undone_by for each in found])
    else:
        undo.allow_undo(caller, [each.entry for each in found])

    with game.throttle.on_the_loop(invocation.user):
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
        change, answer = record.prepare(stored, after, caller, entry, invocation.id, way_back)
    undone_by = None if redo else caller.seat
    await game.store.commit(
        stored, change._replace(flipped=tuple(flipped), undone_by=undone_by), invocation.place
    )
    return answer


async def page(game: Game, invocation: Invocation, target: names.Target, number: int) -> Answer:
    stored = await game.store.read(invocation)
    caller = invocation.caller(stored.campaign)
    creature = names.one(caller, target) if target else None
    skip = (number - 1) * history.PAGE
    entries = await game.store.database.call(
        log.newest,
        stored.id,
        creature.id if creature else None,
        gm=caller.is_gm,
        skip=skip,
        count=history.PAGE + 1,
    )
    async with game.throttle.off_the_loop(invocation.user):  # a page can hold thousands of checks
        return Answer(
            await asyncio.to_thread(
                history.page, stored.campaign, entries, creature, number, gm=caller.is_gm
            ),
            stored.id,
        )


async def gm_view(game: Game, invocation: Invocation, number: int) -> Answer:
    stored = await game.store.read(invocation)
    invocation.caller(stored.campaign).require_gm("see the hidden numbers")
    entry = await game.store.database.call(log.entry, stored.id, number)
    if not entry:
        raise Refusal("That action is no longer in the log.")  # a backup was restored
    with game.throttle.on_the_loop(invocation.user):
        return Answer(history.gm_view(stored.campaign, entry), stored.id)
