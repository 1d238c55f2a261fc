"""Getting one answer to Discord in time, to the right people."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from typing import Any

import discord
from msgspec.structs import replace

from bot.chat import components
from bot.chat.components import Arguments, Origin
from bot.chat.fallbacks import UNSENT, is_rejected, or_plainly
from bot.chat.posts import Posts
from bot.chat.retries import UNREACHABLE, is_final, persistently
from bot.service.invocation import Answer
from bot.views.cards import notices
from bot.views.message import Form, Message

logger = logging.getLogger(__name__)

DEFER_AFTER = 2.0  # Discord waits 3 seconds
RESPONSE_SECONDS = 2.5  # for one try; a second try finds out whether a stalled first one got through
_ALREADY_ANSWERED = 40060
_QUICK_UPLOAD_BYTES = 128 * 1024


async def _respond(response: Callable[[], Awaitable[object]]) -> None:
    """Make the first response to an interaction. Discord soon stops waiting for it, so this does too."""
    until = time.monotonic() + 2 * RESPONSE_SECONDS

    async def attempt() -> None:
        async with asyncio.timeout(min(RESPONSE_SECONDS, until - time.monotonic())):
            await response()

    try:
        await persistently(attempt, until)
    except discord.HTTPException as error:
        if error.code != _ALREADY_ANSWERED:  # which means that an earlier try got through
            raise


async def _is_accepted(response: Callable[[], Awaitable[object]]) -> bool:
    """Makes the first response. Returns False if Discord objects to it, so that another can be made."""
    try:
        await _respond(response)
    except UNSENT as error:
        if not is_rejected(error):
            raise
        logger.warning("Discord did not take a form or an edit: %r", error)
        return False
    return True


def _may_upload_slowly(message: Message) -> bool:
    """Uploading counts against Discord's 3 seconds, so a large upload is deferred first.

    A small public one is not, because a deferred reply notifies nobody whom it mentions.
    """
    size = sum(len(each.content) for each in message.uploads)
    return size > _QUICK_UPLOAD_BYTES or (message.private and bool(message.files))


class Delivery:
    def __init__(self, interaction: discord.Interaction[Any], posts: Posts) -> None:
        self.interaction = interaction
        self._channel = interaction.channel_id or 0
        self._accesses = posts.accesses
        self._posts = posts
        self._acknowledged = False  # follow-ups can be sent only after that
        self._deferral: asyncio.Task[None] | None = None
        self._timer = asyncio.get_running_loop().call_later(DEFER_AFTER, self._defer)

    def _defer(self) -> asyncio.Task[None]:
        # It defers privately, since the first response fixes who sees it and the reply may be a secret.
        defer = self.interaction.response.defer
        self._deferral = asyncio.create_task(_respond(lambda: defer(ephemeral=True, thinking=True)))
        return self._deferral

    async def is_still_awaited(self) -> bool:
        """It tries to defer, which Discord refuses once it has told the user that the command failed."""
        self._timer.cancel()
        try:
            await self._defer()
        except UNREACHABLE:
            return False
        return True

    async def drop(self) -> None:
        self._timer.cancel()
        if self._deferral:
            await asyncio.gather(self._deferral, return_exceptions=True)

    async def send(self, answer: Answer, origin: Origin, is_idle: Callable[[int], bool]) -> None:
        """The answer's messages must have been fitted to Discord's limits."""
        self._timer.cancel()
        reply = answer.reply
        public = reply if isinstance(reply, Message) and not reply.private else None
        for_table = answer.for_players or public
        idle = self._take_idle_pings(for_table, is_idle) if for_table and for_table.pings else []
        try:
            if self._deferral:
                await self._deferral
                await self._fill_in(notices.form_too_late() if isinstance(reply, Form) else reply, origin)
            else:
                await self._directly(answer, origin)
                public = None
        except UNREACHABLE as error:
            logger.warning("Discord did not take a reply: %r", error)
        if unposted := answer.for_players or public:
            await self._tell_players(unposted, origin)
        if for_table and idle:
            await self._ping(idle, notices.why_pinged(for_table, idle))
        if answer.aside:
            await self._follow_up(answer.aside, origin)
        if self._acknowledged and origin.campaign and (notice := self._accesses.notice(self._channel)):
            await self._follow_up(notice, origin)

    def _take_idle_pings(self, message: Message, is_idle: Callable[[int], bool]) -> list[int]:
        """Takes out those who may be away. They get a separate ping, whose notification has text."""
        idle = [user for user in message.pings if is_idle(user) and self._accesses.of(self._channel).post]
        message.pings = [user for user in message.pings if user not in idle]
        return idle

    async def _ping(self, users: Sequence[int], text: str) -> None:
        if self._accesses.of(self._channel).post:
            with suppress(*UNREACHABLE):
                await self._posts.send_ping(self._channel, users, text)
                return
        if self._acknowledged:
            with suppress(*UNREACHABLE):
                await self.interaction.followup.send(**components.to_ping(users, text))

    async def _directly(self, answer: Answer, origin: Origin) -> None:
        reply, response = answer.reply, self.interaction.response
        if isinstance(reply, Form):
            if not await _is_accepted(lambda: response.send_modal(components.modal(reply, origin))):
                await self._reply(notices.form_rejected(), origin)
        elif _may_upload_slowly(reply):
            await _respond(lambda: response.defer(ephemeral=reply.private, thinking=not answer.in_place))
            await self._fill_in(reply, origin, in_place=answer.in_place)
        elif not answer.in_place:
            await self._reply(reply, origin)
        elif await _is_accepted(lambda: response.edit_message(**components.to_edit(reply, origin))):
            self._acknowledged = True
        else:  # a message can't go back from Components V2 to plain text, so the edit becomes a reply
            await self._reply(replace(reply, private=self._was_private(reply)), origin)

    async def _reply(self, reply: Message, origin: Origin) -> None:
        async def send(arguments: dict[str, Any]) -> None:
            await self.interaction.response.send_message(**arguments, ephemeral=reply.private)
            components.reuse(arguments)

        await or_plainly(
            lambda arguments: _respond(lambda: send(arguments())),
            lambda: components.to_send(reply, origin),
            reply,
        )
        self._acknowledged = True

    def _was_private(self, reply: Message) -> bool:
        """An edit is as private as the message that it changes, and so is whatever stands in for it."""
        pressed = self.interaction.message
        return reply.private or bool(pressed and pressed.flags.ephemeral)

    async def _fill_in(self, reply: Message, origin: Origin, *, in_place: bool = False) -> None:
        """Answers after deferring. After any failure it tries plain text, so as not to think for ever."""
        self._acknowledged = True

        def edit(arguments: Arguments) -> Awaitable[object]:
            return persistently(lambda: self.interaction.edit_original_response(**arguments()))

        def whole() -> dict[str, Any]:
            return components.to_edit(reply, origin)

        if not in_place:
            await or_plainly(edit, whole, reply, when=lambda error: True)
            return
        try:
            await edit(whole)
        except UNSENT:
            await self._follow_up(reply, origin, private=self._was_private(reply))

    async def _tell_players(self, message: Message, origin: Origin) -> None:
        """Prefers a post, since a follow-up shows as a reply to a message that players can't see."""
        access = self._accesses.of(self._channel)
        if access.post and (access.attach or not message.uploads):
            try:
                await self._posts.send_message(self._channel, message, origin)
                return
            except UNREACHABLE as error:
                if not is_final(error):  # it may have got through, and a follow-up would repeat it
                    await self._follow_up(notices.not_posted(), origin)
                    return
        if not await self._follow_up(message, origin, private=False):
            await self._follow_up(notices.not_posted(), origin)

    async def _follow_up(self, message: Message, origin: Origin, *, private: bool = True) -> bool:
        """A follow-up needs no permission, and does not show the command's options. True if it was sent."""
        if not self._acknowledged:
            return False
        try:
            await or_plainly(
                lambda arguments: self.interaction.followup.send(**arguments(), ephemeral=private),
                lambda: components.to_send(message, origin),
                message,
            )
        except UNREACHABLE as error:
            logger.warning("Discord did not take a follow-up: %r", error)
            return False
        return True
