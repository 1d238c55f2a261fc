"""Carrying out an action, and looking at a campaign."""

import random
import time
from collections.abc import Callable, Sequence
from typing import TypeVar

from bot import tables
from bot.actions.request import Action, Caller, Request
from bot.play import record
from bot.play.pace import Pace
from bot.play.shelf import Shelf
from bot.play.visit import Answer, Visit
from bot.play.workers import Workers
from bot.rules.dice import Dice
from bot.rules.events import Entry
from bot.rules.scene import Scene
from bot.views.message import Button, Form, Message

T = TypeVar("T")


class RandomDice(random.Random):
    def roll(self, sides: int) -> int:
        return self.randrange(sides) + 1

    def pick(self, options: Sequence[T]) -> T:
        return self.choice(options)


class Game:
    def __init__(self, shelf: Shelf, dice: Dice) -> None:
        self.shelf = shelf
        self.dice = dice
        self.pace = Pace()
        self.workers = Workers()

    async def act(self, visit: Visit, command: str, action: Action) -> Answer:
        async with self.shelf.hold(visit) as stored:
            with self.pace.on_the_loop(visit.user):
                scene = Scene(stored.campaign, self.dice, tables.lore(), int(time.time()))
                request = Request(scene, visit.user, visit.channel, manager=visit.manager)
                request.perform(action)

                entry = Entry(stored.last_number + 1, scene.now, request.seat, command, tuple(scene.events))
                undo = Button("Undo", "undo", entry.number)
                change, answer = record.prepare(stored, scene.campaign, request, entry, visit.id, undo)
            await self.shelf.commit(stored, change)
        return answer

    async def show(self, visit: Visit, view: Callable[[Caller], Message | Form]) -> Answer:
        stored = await self.shelf.read(visit)
        caller = visit.caller(stored.campaign)
        with self.pace.on_the_loop(visit.user):
            shown = view(caller)
        if isinstance(shown, Message):
            shown.private |= caller.secret
        return Answer(shown, stored.id)
