import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.storage import campaigns
from bot.storage.database import opened

RELEASED = Path(__file__).parents[1] / "fixtures" / "format-1" / "warwounds.db"


@pytest.mark.parametrize(("began_in", "tracker"), [(5, (5, 0)), (6, (6, 5))], ids=["channel", "thread"])
async def test_a_released_fight_keeps_the_place_of_its_tracker(tmp_path, began_in, tracker):
    path = Path(shutil.copy(RELEASED, tmp_path))
    with closing(sqlite3.connect(path)) as db, db:
        (fight,) = db.execute("SELECT json FROM parts WHERE name = 'fight'").fetchone()
        moved = json.dumps(json.loads(fight) | {"place": began_in}).encode()
        db.execute("UPDATE parts SET json = ? WHERE name = 'fight'", (moved,))
        db.execute("UPDATE campaigns SET channel = 5")
    async with opened(path) as database:
        assert (await database.call(campaigns.load, 1)).tracker == tracker
