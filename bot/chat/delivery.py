"""Getting one answer to Discord in time, to the right people."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

import aiohttp
import discord

from bot.chat import components
from bot.chat.access import Accesses
from bot.chat.components import Origin
from bot.chat.replies import Replies
from bot.service.invocation import Answer
from bot.views.cards import notices
from bot.views.message import Form, Message

logger = logging.getLogger(__name__)

DEFER_AFTER = 2.0  # Discord waits 3 seconds
UNREACHABLE = (discord.HTTPException, aiohttp.ClientError, OSError)
_ALREADY_ANSWERED = 40060
_PAUSES = (0.3, 1, 2, 4, 8)  # seconds between tries; Discord remembers a nonce for a few minutes
_QUICK_UPLOAD_BYTES = 128 * 1024

T = TypeVar("T")


def is_final(error: BaseException) -> bool:
    """Whether Discord would only give the same answer again."""
    return 400 <= getattr(error, "status", 0) < 429


async def _persistently(request: Callable[[], Awaitable[T]]) -> T:
    """Only for a request that does no harm if a try which seemed to fail did get through."""
    for pause in _PAUSES:
        try:
            return await request()
        except UNREACHABLE as error:
            if is_final(error):
                raise
        await asyncio.sleep(pause)
    return await request()


async def _respond(response: Callable[[], Awaitable[object]]) -> None:
    try:
        await _persistently(response)
    except discord.HTTPException as error:
        if error.code != _ALREADY_ANSWERED:  # an earlier try did get through
            raise


def _may_upload_slowly(message: Message) -> bool:
    """Uploading counts against Discord's 3 seconds. But deferring costs a public reply its pings."""
    size = sum(len(each.content) for each in message.uploads)
    return size > _QUICK_UPLOAD_BYTES or (message.private and bool(message.files))


class Delivery:
    def __init__(self, interaction: discord.Interaction[Any], accesses: Accesses, replies: Replies) -> None:
        self.interaction = interaction
        self._accesses = accesses
        self._replies = replies
        self._acknowledged = False  # so that follow-ups can be sent
        self._deferral: asyncio.Task[Any] | None = None
        self._timer = asyncio.get_running_loop().call_later(DEFER_AFTER, self._defer)

    def _defer(self) -> None:
        # Privately: the first response fixes who sees it, and this may yet be a secret or a refusal.
        defer = self.interaction.response.defer
        self._deferral = asyncio.create_task(_respond(lambda: defer(ephemeral=True, thinking=True)))

    async def drop(self) -> None:
        self._timer.cancel()
        if self._deferral:
            await asyncio.gather(self._deferral, return_exceptions=True)

    async def send(self, answer: Answer, origin: Origin) -> None:
        """The answer's messages have been fitted."""
        self._timer.cancel()
        reply = answer.reply
        public = reply if isinstance(reply, Message) and not reply.private else None
        try:
            if self._deferral:
                await self._deferral
                await self._after_deferring(
                    notices.form_too_late() if isinstance(reply, Form) else reply, origin
                )
            else:
                await self._directly(answer, origin)
                public = None
        except UNREACHABLE as error:
            logger.warning("Discord did not take a reply: %s", error)
        if unposted := answer.for_players or public:
            await self._tell_players(unposted, origin)
        if answer.aside:
            await self._follow_up(answer.aside, origin)
        if self._acknowledged and origin.campaign:
            notice = self._accesses.notice(self.interaction.channel_id or 0)
            if notice:
                await self._follow_up(notice, origin)

    async def _directly(self, answer: Answer, origin: Origin) -> None:
        reply, response = answer.reply, self.interaction.response
        if isinstance(reply, Form):
            await _respond(lambda: response.send_modal(components.modal(reply, origin)))
            return
        if _may_upload_slowly(reply):
            await _respond(lambda: response.defer(ephemeral=reply.private, thinking=not answer.in_place))
            await self._after_deferring(reply, origin)
        elif answer.in_place:
            await _respond(lambda: response.edit_message(**components.to_edit(reply, origin)))
        else:
            await _respond(lambda: self._replies.send(self.interaction, reply, origin))
        self._acknowledged = True

    async def _after_deferring(self, reply: Message, origin: Origin) -> None:
        self._acknowledged = True
        edit = self.interaction.edit_original_response
        try:
            await _persistently(lambda: edit(**components.to_edit(reply, origin)))
        except UNREACHABLE:
            if reply.files:  # or it would be thinking for ever
                await edit(**components.to_edit(notices.upload_failed(), origin))
            raise

    async def _tell_players(self, message: Message, origin: Origin) -> None:
        """Through the channel if it can: there a follow-up shows as a reply to something that is missing."""
        channel = self.interaction.channel_id or 0
        access = self._accesses.of(channel)
        if access.post and (access.attach or not message.uploads):
            try:
                await self._post(channel, message, origin)
                return
            except UNREACHABLE as error:
                logger.warning("Discord did not take a post: %s", error)
                self._accesses.note_refusal(channel, error)
                if not is_final(error):  # it may have got through, and a follow-up would repeat it
                    await self._follow_up(notices.not_posted(), origin)
                    return
        if not await self._follow_up(message, origin, private=False):
            await self._follow_up(notices.not_posted(), origin)

    async def _post(self, channel: int, message: Message, origin: Origin) -> discord.Message:
        client: discord.Client = self.interaction.client
        place = client.get_partial_messageable(channel, guild_id=self.interaction.guild_id)
        nonce = self.interaction.id  # Discord makes one message of all the tries that share it
        return await _persistently(lambda: place.send(**components.to_send(message, origin), nonce=nonce))

    async def _follow_up(
        self, message: Message, origin: Origin, *, private: bool = True
    ) -> discord.WebhookMessage | None:
        """Needs no permission. It comes after the reply, so it does not carry the command's options."""
        if not self._acknowledged:
            return None
        try:
            arguments = components.to_send(message, origin)
            return await self.interaction.followup.send(**arguments, ephemeral=private, wait=True)
        except UNREACHABLE as error:
            logger.warning("Discord did not take a follow-up: %s", error)
            return None
