"""Looking at a campaign without changing it."""

import asyncio

from bot import tables
from bot.actions import names, odds
from bot.actions.request import Caller
from bot.service.game import Game
from bot.service.invocation import Answer, Invocation
from bot.views import lists, sheet
from bot.views import odds as odds_view
from bot.views.message import Message


def sheet_of(caller: Caller, target: names.Target, *, private: bool) -> Message:
    caller.secret = private
    return sheet.render(caller.campaign, names.one(caller, target), gm=caller.is_gm)


async def fight(game: Game, invocation: Invocation, *, gm_only: bool = False) -> Answer:
    stored = await game.store.read(invocation)
    caller = invocation.caller(stored.campaign)
    if gm_only:
        caller.require_gm("see the hidden numbers")
    message = lists.tracker(stored.campaign, caller.require_fight(), gm=caller.is_gm)
    message.private = True
    return Answer(message, stored.id, refresh=True, find_tracker=True)


async def odds_of(game: Game, invocation: Invocation, hit: odds.Question, *, private: bool) -> Answer:
    caller = invocation.caller((await game.store.read(invocation)).campaign)
    async with game.throttle.off_the_loop(invocation.user):
        results = await asyncio.to_thread(odds.of_hit, caller, tables.narration(), hit)
    words = [hit.amount, hit.damage_type or "", "halved" * hit.half, "as a hazard" * hit.hazard]
    message = odds_view.of_hit(" ".join(words), results)
    message.private = private or caller.secret
    return Answer(message)
