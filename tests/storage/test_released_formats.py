"""Files that a release wrote. They are never regenerated: a new format adds a folder beside them."""

import json
import shutil
from pathlib import Path

import pytest

from bot.storage import campaigns, exports, schema
from tests.support.simulator import simulated
from tests.support.spelled_out import spelled_out

FORMATS = sorted((Path(__file__).parents[1] / "fixtures").glob("format-*"))


def assert_holds(found, expected, place="campaign"):
    """A later version may add fields, but must keep these."""
    if isinstance(expected, dict):
        for key, item in expected.items():
            assert_holds(found[key], item, f"{place}.{key}")
    elif isinstance(expected, list):
        for index, pair in enumerate(zip(found, expected, strict=True)):
            assert_holds(*pair, f"{place}[{index}]")
    else:
        assert found == expected, place


async def plays_on(table):
    assert "Waiting: 2 LIF checks" in await table.gm("/sheet target:Wren")
    pages = [await table.gm(f"/log page:{page}") for page in range(1, 10)]
    assert any("Troll Bridge begins" in page for page in pages)
    assert "Mostly Dead" in await table.gm("/check target:Wren die:2")


def test_the_current_formats_have_fixtures():
    assert schema.version_of(FORMATS[-1] / "warwounds.db") == len(schema.migrations())
    assert json.loads((FORMATS[-1] / "export.json").read_bytes())["version"] == exports.VERSION


@pytest.mark.parametrize("folder", FORMATS, ids=lambda folder: folder.name)
async def test_a_released_database_opens_whole(folder, tmp_path):
    async with simulated(Path(shutil.copy(folder / "warwounds.db", tmp_path))) as table:
        await table.database.execute("UPDATE campaigns SET channel = ?", (table.channel.id,))
        stored = await table.database.call(campaigns.load, 1)
        assert_holds(spelled_out(stored.campaign), json.loads((folder / "expected.json").read_bytes()))
        await table.database.execute(
            "UPDATE log SET interaction = NULL"
        )  # the simulator uses the same ids again
        await table.database.execute("UPDATE OR REPLACE people SET user = ? WHERE seat = 1", (table.gm.id,))
        await table.restart()
        await table.setup("/redo", "/undo steps:44")
        assert not (await table.stored()).campaign.creatures
        await table.setup("/redo steps:43")
        await plays_on(table)


@pytest.mark.parametrize("folder", FORMATS, ids=lambda folder: folder.name)
async def test_a_released_export_opens_whole(folder, table):
    content = (folder / "export.json").read_bytes()
    assert_holds(spelled_out(exports.read(content)[0]), json.loads((folder / "expected.json").read_bytes()))
    await table.gm("/campaign import", file=("export.json", content))
    await plays_on(table)
