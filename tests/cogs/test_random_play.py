"""What must hold after every step of any evening."""

import asyncio
import io
import re
import tempfile
from contextlib import asynccontextmanager
from pathlib import Path
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from bot.model import integrity
from bot.service.game import RandomDice
from bot.service.workers import Workers
from bot.storage import campaigns
from tests.support.improviser import Improviser
from tests.support.simulator import Said, simulated

STEPS = 120
# A monster's HP and HV have five digits, and its other numbers are 777, or that plus a roll.
MONSTER_NUMBERS = re.compile(r"\b(?!90000\b)(?:\d{5}|7[789]\d|1166|1554)\b")


@pytest.fixture(autouse=True)
def charts_as_text(monkeypatch):
    """Drawing takes a second. What matters here is what goes into the picture."""

    @asynccontextmanager
    async def echo(self, module, *, given):
        yield io.BytesIO(given)

    monkeypatch.setattr(Workers, "output_of", echo)


def undoable(stored):
    return replace(stored.campaign, next_id=0, seats={})


class Evening:
    def __init__(self, table, random):
        self.table, self.random, self.improviser = table, random, Improviser(random)
        self.ever_seen = set()
        self.read = {}

    async def step(self):
        table, person = (
            self.table,
            self.random.choice([self.table.gm] * 3 + [self.table.player, self.table.other]),
        )
        before = await table.stored()
        line = self.improviser.command(before.campaign, gm=person is table.gm)
        said = await person(line)
        after = await table.stored()

        assert not list(integrity.faults(after.campaign)), line
        assert all(0 <= c.hp <= c.maximum for c in after.campaign.creatures.values())
        on_disk = await table.database.call(campaigns.load, (await table.stored()).id)
        assert (on_disk.campaign, on_disk.last_number) == (after.campaign, after.last_number), line
        if after.last_number == before.last_number:
            assert after == before, f"{line} was refused, but changed something"
        elif not line.startswith(("/undo", "/redo")) and self.random.random() < 0.2:
            await table.gm("/undo")
            assert undoable(await table.stored()) == undoable(before), line
            await table.gm("/redo")
            assert undoable(await table.stored()) == undoable(after), line
        await self.check_secrets(after.campaign, line, said, by_gm=person is table.gm)

    async def check_secrets(self, campaign, line, said, *, by_gm):
        table = self.table
        self.ever_seen |= {c.name.split()[0] for c in campaign.creatures.values() if c.sight != "hidden"}
        exposed = await table.player.suggestions("/damage", "target") + ([] if said.private else [line])
        exposed += [] if by_gm else [said.text, *said.buttons]
        for message in table.channel.history(viewer=table.admin.actor):
            version = [embed.description for embed in message.embeds], len(message.attachments)
            if message.embeds and self.read.get(message.id) != version:
                self.read[message.id] = version
                posted = Said(message)
                exposed += [
                    posted.text,
                    *posted.buttons,
                    *[(await file.read()).decode() for file in message.attachments],
                ]
        text = re.sub(r"<[@#t].*?>", "", "\n".join(exposed))
        assert set(re.findall(r"Zq\w+", text)) <= self.ever_seen, f"after {line}: {text}"
        assert not MONSTER_NUMBERS.search(text), f"after {line}: {text}"


async def play(seed, rules):
    with tempfile.TemporaryDirectory() as folder:
        async with simulated(Path(folder, "db"), RandomDice(seed)) as table:
            await table.gm(f"/campaign start rules:{rules}")
            await table.player("/character create name:Wren hp:14 class:Knave")
            await table.other("/character create name:Tam hp:25 stamina:2")
            evening = Evening(table, Random(seed))
            for _ in range(STEPS):
                await evening.step()


@pytest.mark.parametrize("rules", ["wounds", "injuries"])
@settings(max_examples=max(4, settings().max_examples // 250), phases=["generate"])
@given(seed=st.integers(0, 2**32))
def test_state_stays_sound_undo_is_exact_and_secrets_keep(rules, seed):
    asyncio.run(play(seed, rules))
