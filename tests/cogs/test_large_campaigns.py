"""A large campaign's actions are worked out in a thread, and must behave like any others."""

import asyncio
import threading

import pytest

from bot.actions.harm import damage
from bot.service import game
from bot.service.invocation import Invocation

SPARE_SECONDS = 5


@pytest.fixture
async def large(fight):
    await fight.setup(
        *(f"/monster add name:{name} hp:9 count:50 note:{'n' * 300} group:Den" for name in "ABCDE")
    )
    assert (await fight.stored()).size.in_play > game.LARGE_BYTES
    return fight


async def test_another_table_is_answered_while_an_action_is_worked_out(large):
    other = large.elsewhere()
    await other.setup("/campaign start", "/character create name:Pip hp:9")
    playing, begun, answered = large.env.bot.game, threading.Event(), threading.Event()

    def asking(table, number):
        return Invocation(number, table.gm.id, table.guild.id, table.channel.id, command="damage")

    def slow_hit(request):
        begun.set()
        assert answered.wait(SPARE_SECONDS)
        damage.damage(request, "Wren", "1")

    slow = asyncio.create_task(playing.act(asking(large, 1), slow_hit))
    assert await asyncio.to_thread(begun.wait, SPARE_SECONDS)
    await playing.act(asking(other, 2), damage.damage, "Pip", "2")
    answered.set()
    await slow
    await other.has("Pip", hp=7)
    await large.has("Wren", hp=19)


async def test_a_hit_a_refusal_and_an_undo(large):
    hit = await large.gm("/damage target:Wren amount:1d6", 4)
    await large.has("Wren", hp=16)
    await large.player.refused("/monster remove target:Ogre", "Only a GM")
    await large.gm.click(hit, "Undo")
    await large.has("Wren", hp=20)
