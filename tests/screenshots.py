"""Takes the README's pictures from the demo, at phone width: `python -m tests.screenshots`."""

import asyncio
from pathlib import Path

from tests.support.browser import demo

IMAGES = Path(__file__).parents[1] / "docs/images"


async def main():
    async with demo(height=4000) as page:  # tall enough that nothing scrolls
        await page.type("/character edit target:Wren current_hp:0")
        await page.type("/odds target:Wren amount:1d4+4")
        await page.type("/damage target:Wren amount:1d4+4 slashing by:Troll")
        await page.type("/warwound add target:Wren warwound:left hand")
        for name, text in (
            ("tracker", "(edited)"),
            ("odds", "Odds of"),
            ("hit", "Hit Die"),
            ("warwound", "Lost left"),
        ):
            await page.messages.filter(has_text=text).last.screenshot(path=IMAGES / f"{name}.png")


asyncio.run(main())
