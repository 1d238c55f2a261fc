"""Looking at a campaign without changing it."""

import asyncio

from bot import tables
from bot.actions import names, odds
from bot.actions.request import Caller
from bot.play.game import Game
from bot.play.host import Host
from bot.play.visit import Answer, Visit
from bot.views import lists, sheet
from bot.views import odds as odds_view
from bot.views.message import Message


def sheet_of(caller: Caller, target: names.Target, *, private: bool) -> Message:
    caller.secret = private
    return sheet.render(caller.campaign, names.one(caller, target), gm=caller.is_gm)


async def fight(host: Host, visit: Visit, *, gm_only: bool = False) -> Answer:
    stored = await host.game.shelf.read(visit)
    caller = visit.caller(stored.campaign)
    if gm_only:
        caller.require_gm("see the hidden numbers")
    message = lists.tracker(stored.campaign, caller.require_fight(), gm=caller.is_gm)
    message.private = True
    host.trackers.stir(stored.channel, force=True)
    return Answer(message, stored.id)


async def odds_of(game: Game, visit: Visit, hit: odds.Question, *, private: bool) -> Answer:
    caller = visit.caller((await game.shelf.read(visit)).campaign)
    async with game.pace.off_the_loop(visit.user):
        results = await asyncio.to_thread(odds.of_hit, caller, tables.lore(), hit)
    words = [hit.amount, hit.damage_type or "", "halved" * hit.half, "as a hazard" * hit.hazard]
    message = odds_view.of_hit(" ".join(words), results)
    message.private = private or caller.secret
    return Answer(message)
