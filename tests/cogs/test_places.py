"""/campaign list, move, link and unlink."""

import asyncio

import pytest

from bot.base.errors import Refusal
from bot.service import places
from bot.service.invocation import Invocation

MOVE, LINK = "/campaign move campaign:Lost Mine", "/campaign link campaign:Lost Mine"


@pytest.fixture
async def home(table):
    await table.setup("/campaign start name:Lost Mine")
    await table.player("/character create name:Wren hp:50")
    return table


async def plays(table):
    return "/50" in await table.gm("/sheet target:Wren")


def mention(table):
    return f"<#{table.channel.id}>"


async def test_a_campaign_outlives_its_channel(home):
    new = home.elsewhere()
    home.env.backend.delete_channel(home.channel.id)
    assert f"Lost Mine in {mention(home)}" in await new.gm("/campaign list")
    assert await new.gm.suggestions("/campaign move", "campaign", "lo") == ["Lost Mine"]
    await new.gm("/campaign move campaign: lost ")
    await new.restart()
    assert await plays(new)


async def test_only_its_gm_or_a_manager_of_its_own_server_finds_it(home):
    new = home.elsewhere()
    await home.elsewhere().player("/campaign start name:Mine Too")
    assert (await new.admin("/campaign list")).text.count("Mine") == 2
    listing = await new.player("/campaign list")
    assert (listing.private, "Mine Too" in listing, "Lost" in listing) == (True, True, False)
    assert await new.player.suggestions("/campaign link", "campaign") == ["Mine Too"]
    for line in MOVE, LINK:
        await new.player.refused(line, "no campaign of yours")
        await new.other.refused(line, "not the GM of any")
    abroad = Invocation(1, home.gm.id, home.guild.id + 1, 5, manager=True)
    assert not await places.by_name(home.env.bot.game.store, abroad)
    await new.admin(MOVE)
    assert (await plays(home), await plays(new)) == (False, True)


async def test_namesakes_can_each_be_picked(home):
    for name in "lost mine", "Lost Mine (1)":
        await home.elsewhere().gm(f"/campaign start name:{name}")
    names = await home.gm.suggestions("/campaign link", "campaign")
    assert names == ["Lost Mine (1)", "lost mine (2)", "Lost Mine (1) (3)"]
    await home.elsewhere().gm.refused(MOVE, "could be", "lost mine (2)")
    for key, name in enumerate(names, 1):
        there = home.elsewhere()
        await there.gm(f"/campaign link campaign:{name}")
        assert (await there.stored()).id == key


async def test_nothing_is_overwritten(home):
    taken, linked = home.elsewhere(), home.elsewhere()
    await taken.setup("/campaign start name:Other")
    await linked.setup("/campaign link campaign:Other")
    for line in MOVE, LINK:
        await taken.gm.refused(line, "Other is played here already", "/campaign delete")
        await linked.gm.refused(line, "Other is played here already", "/campaign unlink")
        await home.gm.refused(line, "already")
    await linked.gm.refused("/campaign start", "Other is played here already")


async def test_two_campaigns_racing_for_a_channel_do_not_both_get_it(home):
    await home.elsewhere().setup("/campaign start")
    store, here = home.env.bot.game.store, Invocation(1, home.gm.id, home.guild.id, 5)
    race = places.move(store, here, 1, here.place), places.link(store, here, 2, forum=False)
    outcomes = await asyncio.gather(*race, return_exceptions=True)
    assert sorted(isinstance(outcome, Refusal) for outcome in outcomes) == [False, True]


async def test_linked_channels_share_one_state_and_one_history(home):
    there = home.elsewhere()
    await there.gm(LINK)
    await there.thread().gm("/damage target:Wren amount:3")
    await home.gm("/damage target:Wren amount:4")
    await there.gm("/undo")
    await home.has("Wren", hp=47)
    assert f"in {mention(home)}, linked to {mention(there)}" in await home.gm("/campaign list")
    await there.player.refused("/campaign unlink", "Only its GM")
    await there.thread().gm.refused("/campaign unlink", "in that channel")
    await home.gm.refused("/campaign unlink", "not a link")
    await there.gm("/campaign unlink")
    assert not await plays(there)
    await there.gm.refused("/campaign unlink", "No campaign is linked")


async def test_a_forums_posts_share_a_campaign_unless_they_have_their_own(home):
    forum = home.at(home.guild.create_forum_channel("scenes"))
    first, second, apart = forum.thread(), forum.thread(), forum.thread()
    await apart.other("/campaign start")
    await home.thread().gm.refused(f"{LINK} forum:True", "not a post in a forum")
    await first.gm(f"{LINK} forum:True")
    assert [await plays(post) for post in (first, second, apart)] == [True, True, False]
    await second.gm.refused("/campaign unlink", "forum:True")
    unlinked = await second.gm("/campaign unlink forum:True")
    assert not await plays(first)
    await second.gm.click(unlinked, "Undo")
    assert await plays(first)


async def test_shadowing_a_channels_campaign_needs_its_gm_even_by_undo(home):
    theirs = home.elsewhere()
    thread, away = theirs.thread(), home.elsewhere()
    await thread.gm(MOVE)
    moved = await away.gm(MOVE)
    await theirs.other("/campaign start name:Theirs")
    for line in MOVE, LINK:
        await thread.gm.refused(line, "Only a GM")
    await away.gm.refused((moved, "Undo"), "Only a GM")
    await thread.admin(LINK)
    assert await plays(thread)


async def test_undo_reverses_each_and_is_checked_again(home):
    there = home.elsewhere()
    linked = await there.gm(LINK)
    moved = await there.gm(MOVE)
    assert not await plays(home)
    await there.player.refused((moved, "Undo"), "Only its GM")
    back = await there.gm.click(moved, "Undo")
    assert (await plays(home), await plays(there)) == (True, True)
    await there.gm.refused((moved, "Undo"), "moved since")
    await there.gm.click(linked, "Undo")
    assert not await plays(there)
    await there.gm.refused((linked, "Undo"), "moved since")
    again = await there.gm.click(back, "Undo")
    await home.other("/campaign start name:Secret")
    assert "Secret" not in await there.gm.refused((again, "Undo"), "Another campaign is played there")


async def test_links_go_with_a_deleted_channel_or_campaign(home):
    gone, kept = home.elsewhere(), home.elsewhere()
    for there in gone, kept:
        await there.gm(LINK)
    home.env.backend.delete_channel(gone.channel.id)
    await home.env.settle()
    assert (await home.stored()).links == (kept.channel.id,)
    await kept.gm.click(await kept.gm("/campaign delete"), "Erase the campaign")
    await kept.setup("/campaign start")


async def test_the_tracker_follows_and_undo_does_not_move_it(home):
    linked, new = home.elsewhere(), home.elsewhere()

    def where():
        counts = [(len(t.trackers()), len(t.channel.pinned_messages())) for t in (home, linked, new)]
        assert sorted(counts) == [(0, 0), (0, 0), (1, 1)]
        return (home, linked, new)[counts.index((1, 1))]

    await home.setup("/fight start", "/next")
    await linked.gm(LINK)
    await home.gm("/undo")
    assert where() is linked
    await linked.gm("/campaign unlink")
    assert where() is home
    await new.gm(MOVE)
    await new.restart()
    await new.gm("/redo")
    assert where() is new


async def test_an_import_says_which_gms_it_drops(home):
    await home.gm("/campaign gm", user=home.other)
    said = await home.elsewhere().gm(
        "/campaign import", file=await (await home.gm("/campaign export")).file()
    )
    assert f"also named <@{home.other.id}> as GM" in said
