"""Finds an encounter in a thread, and then prepares it or starts it."""

import asyncio
import time

from msgspec.structs import replace

from bot import tables
from bot.actions.fight import encounters
from bot.actions.fight.encounters import Order
from bot.actions.request import Caller, Request
from bot.dice.expressions import Dice
from bot.rules.encounters import search
from bot.rules.encounters.groups import Pool
from bot.rules.encounters.search import Trial
from bot.rules.forecast import rehearsal
from bot.service.game import Game
from bot.service.invocation import Answer, Invocation
from bot.views.buttons import presses
from bot.views.cards import first_fight
from bot.views.message import Button, Message
from bot.views.visibility.redaction import Audience

MOST_RUNS = 1_500
SECONDS = 2.4
QUICK_SECONDS = 1.7  # a fight's first message is public, so it must be ready before the private deferral


def find(caller: Caller, order: Order, dice: Dice, seconds: float) -> tuple[Trial, Pool]:
    """It blocks, so call it in a thread."""
    started = time.monotonic()

    def spent(played: int) -> float:
        return max(played / MOST_RUNS, (time.monotonic() - started) / seconds)

    cast, pool = encounters.plan(caller, order)
    staged, band = rehearsal.stage(caller.campaign, cast), search.BANDS[order.difficulty]
    return search.find(staged, pool, band, dice, tables.narration(), spent), pool


async def _prepare(game: Game, invocation: Invocation, order: Order, trial: Trial, pool: Pool) -> Answer:
    """The rehearsal takes the place of the action's own reply, and keeps its Undo."""
    cards: list[tuple[Message, list[Button]]] = []

    def action(request: Request) -> None:
        group, audience = encounters.prepare(request, order, trial.foes), Audience(request.campaign, gm=True)
        cards.append(first_fight.encounter(audience, group, order.difficulty, trial, pool.named))

    answer = await game.act(invocation, action)
    assert isinstance(answer.reply, Message)
    undo = [button for button in answer.reply.buttons if isinstance(button.press, presses.Undo)]
    ((card, buttons),) = cards
    answer.reply = replace(card, rows=[buttons + undo])
    return answer


async def prepare(game: Game, invocation: Invocation, order: Order) -> Answer:
    """A quick fight also starts, unless it is clearly outside the band. That is for the GM to judge."""
    async with game.throttle.one_at_a_time(invocation.user, "rehearsal"):
        # The campaign is read after the wait, so that a second tap meets the first one's fight.
        caller = invocation.caller((await game.store.read(invocation)).campaign)
        seconds = QUICK_SECONDS if order.is_quick else SECONDS
        trial, pool = await asyncio.to_thread(find, caller, order, game.dice, seconds)
        if order.is_quick and trial.may_fit:
            return await game.act(invocation, encounters.start_at_once, order, trial.foes)
        return await _prepare(game, invocation, order, trial, pool)


def difficulties(caller: Caller) -> Message:
    encounters.plan(caller, Order("fair", is_quick=True))  # so that a refusal comes before the question
    is_solo = all(map(caller.owns, caller.campaign.party))
    return first_fight.difficulties(offers_auto=is_solo and caller.campaign.settings.monsters != "auto")
