"""Takes the README's pictures in simcord's preview, at phone width: `python -m tests.screenshots`."""

import asyncio
import tempfile
from pathlib import Path

from tests.support.browser import phone
from tests.support.simulator import simulated

IMAGES = Path(__file__).parents[1] / "docs/images"


async def play(table):
    """Each picture's name and message."""
    gm = table.gm
    await gm("/campaign start")
    await table.player("/character create name:Wren hp:14 class:Knave level:3 lif:1 sdf:2 armour:13")
    await table.other("/character create name:Brannoch hp:26 class:Warwager lif:3")
    await table.setup(
        "/campaign set setting:pings value:off",
        "/campaign set setting:echoes value:off",
        "/ability add target:Brannoch name:Axe to_hit:6 amount:1d12+3 chopping",
        "/ability add target:Brannoch name:Torch amount:1d4 fire rider:1d6 fire",
        "/monster add name:Troll hp:62",
        "/ability add target:Troll name:Claw to_hit:6 amount:1d4+4 slashing",
        "/fight start name:Red Ford",
        "/damage target:Brannoch amount:28 slashing by:Troll",
        "/warwound add target:Brannoch warwound:left hand",
        "/warwound limb target:Brannoch replacement:clockwork",
        "/heal target:Brannoch amount:9 by:Wren",
        "/fight end",
    )
    await gm("/warwound roll target:Brannoch type:fire", 60, 1)
    await table.setup("/downtime days:7")
    yield "saga", await table.other("/saga")
    await table.setup(
        "/monster add name:Goblin hp:7 count:4 mob:True",
        "/fight start name:Troll Bridge",
        "/fight order target:Troll initiative:15",
        "/fight order target:Brannoch initiative:12",
        "/attack target:Troll by:Brannoch with:Torch",
        "/damage target:Goblin 2 amount:9",
        "/damage target:Brannoch amount:5",
        "/damage target:Wren amount:14",
    )
    yield "hit", await gm("/damage target:Wren amount:1d4+4 slashing by:Troll", 1, 12, 17, 4)
    while (turn := await gm("/next strenuous:False")).heading != "Troll's turn":
        pass
    yield "turn", await gm.click(turn, "Next")


async def main():
    with tempfile.TemporaryDirectory() as folder:
        async with simulated(Path(folder, "db")) as table:
            table.env.backend.bot_user.name = "Warwounds"
            shots = {name: said.message.id async for name, said in play(table)}
            for message in table.channel.history(viewer=table.gm.actor):
                if message.id not in shots.values():
                    table.env.backend.delete_message(table.channel.id, message.id)
            preview = table.env.preview(table.channel, viewers=[table.gm.actor], layout="channel")
            async with preview as opened, phone(opened.url, height=3_000) as page:  # so that nothing scrolls
                for name, key in shots.items():
                    message = page.locator(f'article.channel-message[data-message-id="{key}"]')
                    await message.screenshot(path=IMAGES / f"{name}.png")


if __name__ == "__main__":
    asyncio.run(main())
