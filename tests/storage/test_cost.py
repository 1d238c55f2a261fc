"""What an action stores, and what it costs, follows from what it changed."""

import json

from bot.storage import steps


async def newest_step(table):
    stored = await table.stored()
    return json.loads((await table.database.call(steps.read, stored.id, stored.last_number)).change)


async def written_by(table, line):
    """The statements of one command, with their values."""
    statements = []
    await table.database.set_trace_callback(statements.append)
    await table.setup(line)
    await table.database.set_trace_callback(None)
    return "\n".join(statements)


async def test_an_undo_step_holds_only_the_fields_that_changed(wounds):
    await wounds.setup(
        "/ability add target:Wren name:Axe amount:1d8",
        "/damage target:Wren amount:3",
        "/heal target:Wren amount:1",
    )
    key = f"creatures {(await wounds.creature('Wren')).id}"
    assert await newest_step(wounds) == {key: {"hp": 17}}
    await wounds.setup("/monster add name:Imp hp:5")
    assert await newest_step(wounds) == {f"creatures {(await wounds.creature('Imp')).id}": []}


async def test_an_action_writes_only_the_creature_or_template_that_it_changed(wounds):
    await wounds.setup("/monster add name:Imp hp:5", "/monster save target:Imp name:Spare")
    for line, untouched in (
        ("/damage target:Wren amount:3", (b"Tam", b"Imp", b"Spare")),
        ("/monster save target:Imp", (b"Wren", b"Tam", b"Spare")),
    ):
        written = await written_by(wounds, line)
        assert "REPLACE INTO parts" in written
        assert not [name for name in untouched if name.hex() in written]
