"""Undo, redo and the log."""

from bot.queries import history
from bot.service import undo
from bot.service.invocation import Answer
from bot.views.buttons import presses
from cogs.buttons.routes import Tap, route


@route()
async def undo_one(tap: Tap, press: presses.Undo) -> Answer:
    return await undo.undo_button(tap.game, tap.invocation, press.number)


@route()
async def undo_since(tap: Tap, press: presses.UndoSince) -> Answer:
    return await undo.undo_button(tap.game, tap.invocation, press.number, press.latest)


@route()
async def redo(tap: Tap, press: presses.Redo) -> Answer:
    return await undo.redo_button(tap.game, tap.invocation, press.first, press.last)


@route()
async def gm_view(tap: Tap, press: presses.GmView) -> Answer:
    return await history.entry(tap.game, tap.invocation, press.number, gm=True)


@route()
async def rolls(tap: Tap, press: presses.Rolls) -> Answer:
    return await history.entry(tap.game, tap.invocation, press.number, gm=False)


@route()
async def turn_the_page(tap: Tap, press: presses.Log) -> Answer:
    turned = await history.page(tap.game, tap.invocation, press.creature or None, press.page, press.below)
    turned.in_place = True
    return turned
