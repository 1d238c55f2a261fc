import pytest
from playwright.async_api import expect

from tests.support.browser import demo


@pytest.mark.browser
async def test_the_demo_takes_a_typed_hit_and_undoes_it_with_a_click():
    async with demo() as page:
        await expect(page.messages.filter(has_text="Troll joins the fight")).to_have_count(1)
        await page.type("/damage target:Brannoch amount:7")
        await expect(page.messages.last).to_contain_text("19/26")
        await page.click("Undo")
        await expect(page.messages.last).to_contain_text("Undid /damage for Brannoch")

        await expect(page.messages.filter(has_text="Troll whelp 1")).to_have_count(1)
        await page.view_as("Brannoch-player")
        await expect(page.messages.filter(has_text="Troll whelp 1")).to_have_count(0)
        await page.type("/sheet")
        await expect(page.messages.last).to_contain_text("HP 26/26")
