import re
import time

import pytest

from bot.storage import campaigns, erasure

DAY = 24 * 3600


@pytest.fixture
def on_disk(tmp_path):
    return lambda: b"".join(file.read_bytes() for file in tmp_path.glob("warwounds.db*"))


async def test_deleting_a_campaign_erases_it_from_the_file(wounds, on_disk):
    neighbour = wounds.elsewhere()
    await neighbour.setup("/campaign start", "/character create name:Keeper hp:900")
    await wounds.setup("/monster add name:Xyzzy hp:900 count:20")
    for _ in range(30):  # so that the two campaigns share pages
        await wounds.gm("/damage target:monsters amount:1")
        await neighbour.gm("/damage target:Keeper amount:1")
    old = await wounds.gm("/damage target:Wren amount:1")
    offer = await wounds.gm.refused("/campaign delete", "can't be undone")
    assert b"Xyzzy" in on_disk()

    await wounds.gm.click(offer, "Erase the campaign")
    assert b"Xyzzy" not in on_disk()
    assert "HP 870/900" in await neighbour.gm("/sheet")
    await wounds.setup("/campaign start", "/character create name:Wren hp:5")
    await wounds.gm.refused((old, "Undo"), "no longer played here")


async def test_a_confirmation_is_checked_again(wounds):
    offer = await wounds.gm("/campaign delete")
    await wounds.gm("/campaign gm", user=wounds.other)
    await wounds.other("/campaign gm remove:True", user=wounds.gm)
    await wounds.gm.refused((offer, "Erase the campaign"), "Only a GM")


async def test_a_person_is_erased_from_the_log_the_undo_history_and_the_file(wounds, on_disk):
    player, traces = wounds.player, (wounds.player.id.to_bytes(8), str(wounds.player.id).encode())
    await wounds.gm("/campaign gm", user=player)
    await player("/damage target:Wren amount:2")
    shown = await player("/privacy")
    assert "GM and Wren" in shown
    assert traces[0] in on_disk()

    await player.click(await player.click(shown, "Erase my data"), "Yes, erase my data")
    assert not [trace for trace in traces if trace in on_disk()]
    assert "nothing about you" in await player("/privacy")
    await wounds.gm("/undo steps:2")
    export = (await (await wounds.gm("/campaign export")).file())[1]
    assert traces[1] not in export + (await wounds.gm("/log")).text.encode()
    assert "with no player" in await wounds.gm("/sheet target:Wren")
    await player.refused("/character edit target:Wren level:2", "Only")


async def test_a_servers_data_goes_thirty_days_after_removal_unless_the_bot_is_back(wounds, on_disk):
    sweep, now = wounds.env.bot.eraser.sweep, int(time.time())
    await sweep(set(), now)
    await sweep({wounds.guild.id}, now + 29 * DAY)
    await sweep(set(), now + 40 * DAY)
    await sweep(set(), now + 70 * DAY - 1)
    assert await wounds.stored()
    await sweep(set(), now + 70 * DAY)
    assert not await wounds.stored()
    assert b"Wren" not in on_disk()


async def test_a_campaign_that_is_played_without_the_bot_in_its_server_is_kept(wounds, monkeypatch):
    sweep, now = wounds.env.bot.eraser.sweep, int(time.time())
    monkeypatch.setattr(wounds.env.bot, "get_guild", lambda guild: None)
    await sweep(set(), now)
    (notice,) = (await wounds.gm("/damage target:Wren amount:1")).followups
    assert "oauth2/authorize" in notice
    for line in "/campaign move campaign:The", "/campaign link campaign:The":
        await wounds.elsewhere().gm.refused(line, "oauth2/authorize")
    await sweep(set(), now + 31 * DAY)
    assert await wounds.stored()
    await sweep(set(), now + 61 * DAY)
    assert not await wounds.stored()


async def test_an_only_gm_is_warned_before_erasing_their_data(wounds):
    async def offer():
        return await wounds.gm.click(await wounds.gm("/privacy"), "Erase my data")

    assert "only GM of The campaign" in await offer()
    await wounds.gm("/campaign gm", user=wounds.other)
    assert "only GM" not in await offer()


async def test_a_double_tap_does_not_confirm_an_erasure(wounds):
    offer = await wounds.player.click(await wounds.player("/privacy"), "Erase my data")
    assert "press it again" in await wounds.player.click(offer, "Yes, erase my data", after=0.7)
    assert "Wren" in await wounds.player("/privacy")
    assert "Erased" in await wounds.player.click(offer, "Yes, erase my data")


async def test_an_erasure_that_a_crash_cut_short_is_finished_at_the_next_start(wounds):
    await wounds.database.write(erasure.detach, (await wounds.stored()).id)
    await wounds.database.write(campaigns.reserve, wounds.guild.id)
    await wounds.restart()
    for table in ("campaigns", "parts", "log", "people", "steps", "mentions"):
        assert await wounds.database.execute_fetchall(f"SELECT * FROM {table}") == []


async def mentioned_in_an_earlier_release(table, user, placeholder):
    """Mentions can no longer be typed into text, so a word is typed and then swapped in the file."""

    def swap(db):
        for name, column in (("parts", "json"), ("log", "json"), ("steps", "patch")):
            text = f"replace(CAST({column} AS TEXT), :old, :new)"
            db.execute(f"UPDATE {name} SET {column} = CAST({text} AS BLOB)", words)
        db.execute("UPDATE parts SET name = replace(name, :old, :new)", words)

    words = {"old": placeholder, "new": f"<@{user.id}>"}
    await table.database.write(swap)
    await table.restart()


async def test_an_id_that_was_stored_as_text_is_erased_too(wounds, on_disk):
    there = wounds.elsewhere()  # neither player has a seat in this one
    await there.setup(
        "/campaign start",
        "/character create name:Ione hp:30",
        "/damage target:Ione amount:2 by:Xyzzy",
        "/monster add name:Plugh hp:9",
        "/monster add name:Xyzzy hp:9 note:Hates Xyzzy",
        "/monster save target:Xyzzy",
        "/monster remove target:Xyzzy",
    )
    people = {"Xyzzy": wounds.player, "Plugh": wounds.other}
    for word, person in people.items():
        await mentioned_in_an_earlier_release(wounds, person, word)
    for person in people.values():
        assert str(person.id).encode() in on_disk()
        await person.click(
            await person.click(await person("/privacy"), "Erase my data"), "Yes, erase my data"
        )
        assert str(person.id).encode() not in on_disk()

    await there.gm("/undo")
    campaign = await there.campaign()
    _, second, first = campaign.creatures.values()
    assert re.fullmatch(r"someone \d+", first.name)
    assert (first.note, list(campaign.templates)) == (f"Hates {first.name}", [first.name])
    assert second.name != first.name
    assert first.name in (await there.gm("/log target:Ione")).text.lower()
    further = wounds.elsewhere()
    await further.gm("/campaign import", file=await (await there.gm("/campaign export")).file())
    await there.gm("/undo steps:2")
    assert not (await there.campaign()).templates
