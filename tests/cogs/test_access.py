"""Places where the bot may do less than it would like, and trackers that get into trouble."""

import pytest

from bot.chat import retries
from bot.service.invocation import Answer
from bot.views.message import Message

HIT = "/damage target:Wren amount:1"


def requests(table):
    return [each.method for each in table.env.http_requests if f"/channels/{table.channel.id}/" in each.path]


@pytest.mark.parametrize(
    ("kind", "denied", "named"),
    [
        ("text", "view_channel", "View Channel"),
        ("text", "send_messages", "Send Messages"),
        ("thread", "send_messages_in_threads", "Send Messages in Threads here"),
        ("post", "send_messages_in_threads", "Send Messages in Posts here"),
        ("voice", "connect", "Connect"),
    ],
)
async def test_what_is_missing_is_said_once_and_nothing_is_sent_until_it_is_granted(
    table, kind, denied, named
):
    create = {"post": table.guild.create_forum_channel, "voice": table.guild.create_voice_channel}
    parent = table.at(create.get(kind, table.guild.create_text_channel)("place"))
    here = parent.thread() if kind in ("thread", "post") else parent
    parent.deny(denied)
    lines = "/campaign start", "/character create name:Wren hp:9", "/fight start", HIT
    (notice,) = [followup for line in lines for followup in (await here.gm(line)).followups]
    assert (notice.private, named in notice, "no tracker" in notice) == (True, True, True)
    assert not requests(here)
    parent.deny()
    assert not (await here.gm("/sheet")).followups
    assert "8/9" in here.trackers()[0]
    assert requests(here) == (["POST"] if kind == "voice" else ["POST", "PUT"])


async def test_a_thread_does_not_need_send_messages_and_nothing_needs_embed_links(wounds):
    wounds.deny("send_messages", "embed_links")
    thread = wounds.thread()
    assert not (await thread.gm("/fight start")).followups
    assert requests(thread) == ["POST", "PUT"]


async def test_a_tracker_is_pinned_once_that_is_allowed(wounds):
    wounds.deny("pin_messages")
    (notice,) = (await wounds.gm("/fight start")).followups
    assert all(words in notice for words in ("Pin Messages", "not pinned"))
    await wounds.gm(HIT)
    assert "PUT" not in requests(wounds)
    wounds.deny()
    await wounds.setup(HIT, HIT)
    assert requests(wounds).count("PUT") == len(wounds.channel.pinned_messages()) == 1


async def test_the_table_gets_its_share_of_a_secret_where_the_bot_cannot_post(wounds):
    wounds.deny("send_messages")
    said = await wounds.gm("/monster add name:Ogre hp:731")
    share, notice = said.followups
    assert (said.private, share.private, notice.private) == (True, False, True)
    assert ("Ogre" in share, "731" in share, requests(wounds)) == (True, False, [])


async def test_a_refusal_that_the_permissions_do_not_explain_is_not_repeated(wounds):
    wounds.env.inject_error("POST", f"/channels/{wounds.channel.id}/messages", status=403, code=50001)
    (notice,) = [each for line in ("/fight start", HIT, HIT) for each in (await wounds.gm(line)).followups]
    assert ("private thread" in notice, requests(wounds)) == (True, ["POST"])
    await wounds.gm("/fight show")
    assert "18/20" in wounds.trackers()[0]


async def test_a_post_that_keeps_failing_is_not_blamed_on_permissions(wounds, monkeypatch):
    monkeypatch.setattr(retries, "_PAUSES", (0, 0))
    wounds.env.inject_error("POST", f"/channels/{wounds.channel.id}/messages", status=503, times=3)
    (notice,) = (await wounds.gm("/monster add name:Ogre hp:9")).followups
    assert (notice.private, "Discord is failing" in notice, requests(wounds)) == (True, True, ["POST"] * 3)


async def test_a_lost_thread_stops_no_later_tracker(wounds):
    thread = wounds.thread()
    await thread.gm("/fight start")
    wounds.env.inject_error("PATCH", f"/channels/{thread.channel.id}/*", status=403, code=50001, times=99)
    await wounds.setup("/fight end", "/fight start")
    assert (len(wounds.trackers()), requests(thread).count("PATCH")) == (1, 1)


async def test_the_tracker_of_a_deleted_thread_goes_home_and_stays(wounds):
    thread = wounds.thread()
    await thread.gm("/fight start")
    wounds.env.backend.delete_channel(thread.channel.id)
    await wounds.setup(HIT, HIT)
    (tracker,) = wounds.trackers()
    assert ("18/20" in tracker, requests(wounds).count("POST")) == (True, 1)


async def test_deleting_a_campaign_closes_its_tracker(wounds):
    await wounds.gm("/fight start")
    await wounds.gm.click(await wounds.gm("/campaign delete"), "Erase the campaign")
    assert (wounds.trackers(), wounds.channel.pinned_messages()) == ([], [])
    assert await wounds.database.execute_fetchall("SELECT * FROM trackers") == []


@pytest.mark.parametrize("first", ["gm", "player"])
async def test_two_quick_taps_on_the_trackers_next_end_one_turn(wounds, first):
    await wounds.gm("/fight start")
    await getattr(wounds, first).click(wounds.trackers()[0], "Next")
    assert "press it again" in await wounds.gm.click(wounds.trackers()[0], "Next", after=0.7)
    assert "Tam's turn" in wounds.trackers()[0]
    await wounds.gm.click(wounds.trackers()[0], "Next", after=1)
    assert "Round 2" in wounds.trackers()[0]


async def test_quick_taps_are_fine_on_a_message_that_did_not_change_and_in_the_log(wounds):
    await wounds.setup(*[HIT] * 18, "/fight start")
    page = await wounds.gm("/log")
    for _ in range(2):
        page = await wounds.gm.click(page, "Older", after=0.1)
    assert "Newer" in page.buttons
    await wounds.gm.click(wounds.trackers()[0], "GM view")
    assert not (await wounds.gm.click(wounds.trackers()[0], "Next", after=0.1)).private


async def test_after_a_restore_old_buttons_are_refused_and_trackers_get_new_ones(wounds):
    await wounds.gm("/fight start")
    hit = await wounds.gm(HIT)
    await wounds.database.execute("UPDATE log SET interaction = NULL")  # so that it is not lately played
    wounds.database.epoch = 7
    await wounds.restart()
    await wounds.gm.refused((hit, "Undo"), "restored from a backup")
    assert not (await wounds.gm.click(wounds.trackers()[0], "Next")).private


async def test_an_aside_follows_the_reply_privately(wounds, monkeypatch):
    async def show(invocation, view):
        return Answer(Message(["For all"]), aside=Message(["For you"]))

    monkeypatch.setattr(wounds.env.bot.game, "show", show)
    said = await wounds.gm("/party")
    assert [(each.text, each.private) for each in (said, *said.followups)] == [
        ("For all", False),
        ("For you", True),
    ]


async def test_a_member_who_may_not_use_commands_can_look_but_change_nothing(table):
    opening = await table.gm("/campaign start")
    await table.player("/character create name:Wren hp:9")
    turn = await table.gm("/fight start")
    form = await table.player.click(opening, "New character")
    table.deny("use_application_commands", to=table.player)
    await table.player.refused(form, "Use Application Commands", name="Pip", hp="9")
    for press in (opening, "New character"), (turn, "Next"):
        await table.player.refused(press, "Use Application Commands")
    assert "HP 9/9" in await table.player.more(turn, "Sheet")
    table.deny(to=table.player)
    assert not (await table.player.click(turn, "Next")).private
