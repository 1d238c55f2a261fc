"""What the bot may do in each channel, so that it sends nothing that is sure to be refused."""

from functools import lru_cache
from typing import Any, NamedTuple

import discord
from cachetools import LRUCache, TTLCache

from bot.views.cards import notices
from bot.views.message import Message

THREAD_LOCKED = 160005
_CHANNELS = 10_000
_TRUSTED_SECONDS = 600  # the bot hears of new permissions only with the next command in that channel
_SHUT_OUT_SECONDS = 60
_NO_ACCESS = (50001, 50013)
_KIND = discord.ChannelType
_VOICES = (_KIND.voice, _KIND.stage_voice)
_THREADS = (_KIND.public_thread, _KIND.private_thread, _KIND.news_thread)

# By discord.py's name for each permission, the name that a channel's settings show.
_TO_SEE = {"view_channel": "View Channel"}
_TO_PIN = {"read_message_history": "Read Message History", "pin_messages": "Pin Messages"}


class Access(NamedTuple):
    edit: bool = True
    post: bool = True
    attach: bool = True
    pin: bool = True
    missing: tuple[str, ...] = ()
    invite: str = ""  # in a server that the bot has not joined


_FULL = Access()
_SHUT_OUT = Access(edit=False, post=False, attach=False, pin=False)


def in_forum(channel: object) -> bool:
    return type(channel) is discord.Thread and isinstance(channel.parent, discord.ForumChannel)


@lru_cache(maxsize=256)
def _access(granted: int, kind: discord.ChannelType | None, forum: bool, locked: bool) -> Access:
    voice, thread = kind in _VOICES, kind in _THREADS
    permissions = discord.Permissions(granted)
    to_see = _TO_SEE | ({"connect": "Connect"} if voice else {})
    to_post = (
        {"send_messages_in_threads": f"Send Messages in {'Posts' if forum else 'Threads'}"}
        if thread
        else {"send_messages": "Send Messages"}
    ) | ({"manage_threads": f"Manage {'Posts' if forum else 'Threads'}"} if locked else {})
    see, post, attach, pin = (
        [shown for name, shown in needed.items() if not getattr(permissions, name)]
        for needed in (to_see, to_post, {"attach_files": "Attach Files"}, {} if voice else _TO_PIN)
    )
    return Access(
        edit=not see,
        post=not (see or post),
        attach=not attach,
        pin=not (see or pin or voice),  # a voice channel's chat has no pins
        missing=(*see, *post, *attach, *pin),
    )


class Accesses:
    def __init__(self) -> None:
        self._granted: TTLCache[int, Access] = TTLCache(_CHANNELS, _TRUSTED_SECONDS)
        self._shut_out: TTLCache[int, None] = TTLCache(_CHANNELS, _SHUT_OUT_SECONDS)
        self._locked: LRUCache[int, None] = LRUCache(_CHANNELS)  # threads, until they are seen to be open
        self._told: LRUCache[int, Access] = LRUCache(_CHANNELS)

    def of(self, channel: int) -> Access:
        """The bot assumes that it may do everything until it learns otherwise."""
        if channel in self._shut_out or channel in self._locked:
            return _SHUT_OUT
        return self._granted.get(channel, _FULL)

    def read(self, interaction: discord.Interaction[Any], invite: str) -> bool:
        """Note the permissions that came with a command. True if they have changed."""
        channel, key = interaction.channel, interaction.channel_id or 0
        locked = type(channel) is discord.Thread and channel.locked
        kind = channel.type if channel else None
        access = _access(interaction.app_permissions.value, kind, in_forum(channel), locked)
        if invite:
            access = _SHUT_OUT._replace(invite=invite)
        changed = access != self._granted.get(key, _FULL)
        if changed or access != _FULL:
            self._granted[key] = access
        if changed:
            self.forget_refusals(key)
            if not (access.missing or invite):
                self._told.pop(key, None)
        if locked and not interaction.app_permissions.manage_threads:
            self._locked[key] = None
        return changed

    def note_refusal(self, channel: int, error: BaseException) -> None:
        """Discord can refuse what the permissions allow: a private thread admits only its members."""
        code = getattr(error, "code", 0)
        if code in _NO_ACCESS:
            self._shut_out[channel] = None
        elif code == THREAD_LOCKED:
            self._locked[channel] = None

    def forget_refusals(self, channel: int) -> None:
        self._shut_out.pop(channel, None)
        self._locked.pop(channel, None)

    def is_locked(self, thread: int) -> bool:
        return thread in self._locked

    def start_over(self, channel: int) -> None:
        """Forgets what Discord refused in the channel, and what its users were told about that."""
        self.forget_refusals(channel)
        self._told.pop(channel, None)

    def unlock(self, thread: int) -> None:
        self.forget_refusals(thread)
        self._granted.pop(thread, None)

    def notice(self, channel: int) -> Message | None:
        """Says what the bot can't do in the channel, once for each change."""
        access = self._granted.get(channel, _FULL)
        hindered = access.missing or access.invite or channel in self._shut_out
        if not hindered or self._told.get(channel) == access:
            return None
        self._told[channel] = access
        if access.invite:
            return notices.not_joined(access.invite)
        if access.missing:
            return notices.missing_permissions(access.missing, post=access.post, pin=access.pin)
        return notices.shut_out()
