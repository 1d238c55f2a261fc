import pytest
from playwright.async_api import expect

from bot.app import demo as scene
from bot.service.random_dice import RandomDice
from tests.support.browser import demo
from tests.support.simulator import simulated

TAPS_IN_FIVE_MINUTES = 50


async def opened(table, rules):
    await scene.set_the_scene(
        table.env.bot, [table.channel, table.elsewhere().channel], table.actors[:3], rules
    )
    return table.public()


@pytest.mark.parametrize("rules", ["wounds", "injuries"])
async def test_it_opens_on_a_welcome_and_a_turn(table, rules):
    welcome, turn = await opened(table, rules)
    assert turn.heading == "Bridge Troll's turn"
    assert "Welcome" in welcome
    assert turn.buttons[0] == "Claws"
    assert "Group: Toll Bridge" in await table.gm("/monster list")
    assert "clockwork" in await table.other("/saga")


@pytest.mark.parametrize("seed", range(2))
async def test_buttons_alone_lead_through_a_fall_a_revival_and_a_warwound(tmp_path, seed):
    assert await newcomer(tmp_path, seed) == {
        "Mostly Dead",
        "is revived",
        "Another telling",
        "the fight is over",
    }


async def newcomer(folder, seed):
    """Taps the first ability and then Next, and Revive or End fight where they are offered."""
    async with simulated(folder / "demo.db", RandomDice(seed)) as table:
        said, met, has_acted = (await opened(table, "wounds"))[-1], set(), False
        for _ in range(TAPS_IN_FIVE_MINUTES):
            urgent = [label for label in said.buttons if label.startswith(("Revive", "End fight"))]
            abilities = [] if has_acted else [b for b in said.buttons if b in ("Claws", "Dagger", "Axe")]
            label = said.buttons[0] if said.private else [*urgent, *abilities, "Next"][0]
            said, has_acted = await table.gm.click(said, label), label != "Next"
            milestones = ("Mostly Dead", "is revived", "Another telling", "the fight is over")
            met |= {each for each in milestones if each in said or each in said.buttons}
            if label == "End fight":
                break
        return met


@pytest.mark.browser
async def test_the_next_tap_is_in_view_on_a_phone():
    async with demo(height=720) as page:
        await expect(page.messages.filter(has_text="Welcome").get_by_text("Welcome")).to_be_in_viewport()
        for label in ("Claws", "Wren", "Next", "Dagger", "Undo"):
            await expect(page.messages.last.get_by_role("button", name=label, exact=True)).to_be_in_viewport()
            await page.click(label)
        await expect(page.messages.last).to_contain_text("Undid /attack")

        await page.type("/sheet target:Goblin Hexer")
        await expect(page.messages.last).to_contain_text("HP 14/14")
        await page.view_as("Brannoch-player")
        await expect(page.messages.filter(has_text="Goblin Hexer")).to_have_count(0)
        await page.type("/sheet")
        await expect(page.messages.last).to_contain_text("HP 32/32")
