"""One user who sends costly commands as fast as they are answered."""

import asyncio
from contextlib import asynccontextmanager
from dataclasses import dataclass, field

from tests.support.process import timed

USER = 66
COSTLY = "/damage target:party amount:2500"
_SETUP = (
    "/campaign start",
    "/campaign set setting:fumble_at value:0",
    "/campaign set setting:check_dice value:10d2",  # so that its cost stands well clear of the noise
    *(f"/character create name:{name} hp:100000 hit_die:1 lif:99" for name in ("Sponge", "Mop")),
    *(f"/character edit target:{name} current_hp:0" for name in ("Sponge", "Mop")),
)


@dataclass
class Flood:
    costly_seconds: float  # what one costly command takes by itself
    replies: list = field(default_factory=list)

    @property
    def is_throttled(self):
        return any("Wait a few seconds" in reply for reply in self.replies[-9:])


@asynccontextmanager
async def flooded(bot):
    theirs, over = bot.channel(), False
    for line in _SETUP:
        assert not (await theirs(line, user=USER)).refused
    flood = Flood(await timed(theirs(COSTLY, user=USER)))

    async def repeat(line):
        while not over:
            flood.replies.append(await theirs(line, user=USER))

    flooding = asyncio.gather(*map(repeat, [COSTLY, *["/odds target:Sponge amount:20d100"] * 5]))
    try:
        async with asyncio.timeout(60):
            yield flood
    finally:
        over = True
        await flooding
