"""What an action stores, and what it costs, follows from what it changed."""

import json
import sys
from pathlib import Path

import bot
from bot.base import limits
from bot.storage import steps

SOURCE = str(Path(bot.__file__).parent)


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


async def lines_run_by(table, command):
    """Counts only the bot's own source, and only on the event loop."""
    run, earlier = [], sys.gettrace()

    def trace(frame, event, _):
        if frame.f_code.co_filename.startswith(SOURCE):
            run.append(event)
            return trace
        return None

    sys.settrace(trace)
    try:
        await table.gm(command)
    finally:
        sys.settrace(earlier)
    return run.count("line")


async def test_a_hit_costs_no_more_with_the_most_templates(wounds):
    hit = "/damage target:Wren amount:1"
    await wounds.setup(hit)
    without = await lines_run_by(wounds, hit)
    rows = "".join(f"Beast {number}x,9\n" for number in range(limits.TEMPLATES))
    await wounds.gm("/monster import", file=("beasts.csv", f"Name,HP\n{rows}".encode()))
    assert len((await wounds.campaign()).templates) == limits.TEMPLATES
    assert 0 < await lines_run_by(wounds, hit) < 1.1 * without
