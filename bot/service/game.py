"""Carrying out an action, and looking at a campaign."""

import random
import time
from collections.abc import Callable, Sequence
from typing import TypeVar

from bot import tables
from bot.actions.request import Action, Caller, Request
from bot.dice.expressions import Dice
from bot.model.events import Entry
from bot.rules.draft import Draft
from bot.service import record
from bot.service.campaign_store import CampaignStore
from bot.service.invocation import Answer, Invocation
from bot.service.throttle import Throttle
from bot.service.workers import Workers
from bot.views.message import Button, Form, Message

T = TypeVar("T")


class RandomDice(random.Random):
    def roll(self, sides: int) -> int:
        return self.randrange(sides) + 1

    def pick(self, options: Sequence[T]) -> T:
        return self.choice(options)


class Game:
    def __init__(self, store: CampaignStore, dice: Dice) -> None:
        self.store = store
        self.dice = dice
        self.throttle = Throttle()
        self.workers = Workers()

    async def act(self, invocation: Invocation, command: str, action: Action) -> Answer:
        async with self.store.hold(invocation) as stored:
            with self.throttle.on_the_loop(invocation.user):
                draft = Draft(stored.campaign, self.dice, tables.narration(), int(time.time()))
                request = Request(draft, invocation.user, invocation.channel, manager=invocation.manager)
                request.perform(action)

                entry = Entry(stored.last_number + 1, draft.now, request.seat, command, tuple(draft.events))
                undo = Button("Undo", "undo", entry.number)
                change, answer = record.prepare(stored, draft.campaign, request, entry, invocation.id, undo)
            await self.store.commit(stored, change, invocation.place)
        return answer

    async def show(self, invocation: Invocation, view: Callable[[Caller], Message | Form]) -> Answer:
        stored = await self.store.read(invocation)
        caller = invocation.caller(stored.campaign)
        with self.throttle.on_the_loop(invocation.user):
            shown = view(caller)
        if isinstance(shown, Message):
            shown.private |= caller.secret
        return Answer(shown, stored.id)
