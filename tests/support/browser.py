"""The demo's real process and page, in headless Chromium."""

import asyncio
import re
import shutil
import sys
from contextlib import asynccontextmanager
from pathlib import Path

from playwright.async_api import async_playwright, expect

from tests.support import typed

_READY = "() => window.simcordPreview.ready"  # its layout shifts until then, as pictures load
_OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
]


class Demo:
    def __init__(self, page):
        self.page = page
        self.messages = page.locator("article.channel-message")
        self.newest = self.messages.last
        self.buttons = self.newest.locator("button.component-button")

    async def newest_text(self):
        return (await self.newest.inner_text()).replace("\xa0", " ")

    async def view_as(self, name):
        async with self._answered():
            await self.page.select_option("#viewer-picker", label=name)

    async def type(self, line):
        page = self.page
        command, options = typed.parse(line)
        await page.click("#channel-composer-input")
        await page.keyboard.type(f"/{command}")
        await page.get_by_role("option").filter(has=page.get_by_text(f"/{command}", exact=True)).first.click()
        for name, value in options.items():
            field = page.locator(f'.command-option-input[data-option="{name}"]')
            if not await field.count():
                await page.click(".command-ghost")
                await page.get_by_role("option").filter(has=page.get_by_text(name, exact=True)).first.click()
            await field.fill(value)
            if await field.get_attribute("role") == "combobox":
                suggestion = page.get_by_role("option").filter(has_text=re.compile(f"^{re.escape(value)}$"))
                await page.wait_for_timeout(500)  # the page waits for a pause in typing before it asks
                await (suggestion.click() if await suggestion.count() else page.keyboard.press("Escape"))
        async with self._answered():
            await page.click("#send-message")

    async def catch_up(self):
        jump = self.page.get_by_role("button", name="jump to latest")
        if await jump.is_visible():
            await self.tap(jump)

    async def click(self, label):
        """Scrolls to the button if need be, since a picture that loads late can push it off the screen."""
        await self.tap(self.newest.get_by_role("button", name=label, exact=True), scroll=True)

    async def tap(self, button, *, scroll=False):
        """Unless `scroll` is set, the button must be on the screen already."""
        if not scroll:
            await expect(button).to_be_in_viewport(ratio=0.9)
        async with self._answered():
            await button.click()

    @asynccontextmanager
    async def _answered(self):
        async with self.page.expect_response(lambda response: response.request.method == "POST"):
            yield
        await expect(self.page.locator("#action-status")).to_have_text(re.compile("completed|ready|updated"))
        await self.page.wait_for_timeout(200)
        await self.page.wait_for_function(_READY)


@asynccontextmanager
async def phone(url, *, height):
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=shutil.which("chromium"), args=_OFFLINE)
        page = await browser.new_page(viewport={"width": 390, "height": height}, device_scale_factor=2)
        await page.goto(url)
        await page.wait_for_selector("article.channel-message")
        await page.wait_for_function(_READY)
        yield page


@asynccontextmanager
async def demo(*arguments, height):
    command = Path(sys.executable).with_name("warwounds")
    process = await asyncio.create_subprocess_exec(
        command, "demo", "--no-browser", *arguments, stdout=asyncio.subprocess.PIPE
    )
    try:
        url = (await asyncio.wait_for(process.stdout.readline(), 60)).decode().split()[-1]
        async with phone(url, height=height) as page:
            yield Demo(page)
    finally:
        process.terminate()
        assert await process.wait() == 0
