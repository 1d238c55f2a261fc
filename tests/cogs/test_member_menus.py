"""Sheet and Saga on a member's context menu."""

from tests.support.simulator import Said


async def test_a_members_menu_shows_their_sheet_and_saga(wounds):
    async def menu(name, person):
        result = await wounds.other.actor.context_menu(wounds.channel, name, person.actor)
        assert result.ephemeral
        return Said(result.response.message)

    assert "HP 20/20" in await menu("Sheet", wounds.player)
    assert (await menu("Saga", wounds.player)).heading == "The saga of Wren"
    assert "no character" in await menu("Sheet", wounds.gm)
    await wounds.player("/character create name:Ione hp:9")
    assert (await menu("Saga", wounds.player)).buttons == ["Wren", "Ione"]
