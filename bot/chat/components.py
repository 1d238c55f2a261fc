"""Messages and forms in Discord's terms."""

import io
from typing import Any, NamedTuple

import discord
from discord import ui

from bot.views.message import Field, Form, Message, embeds

PREFIX = "ww"
_NOBODY = discord.AllowedMentions.none()


class Origin(NamedTuple):
    """What a button was made for. A restore reuses ids and log numbers, so it starts a new epoch."""

    campaign: int
    epoch: int

    def encode(self) -> str:
        return f"{self.campaign}.{self.epoch}" if self.epoch else str(self.campaign)

    @classmethod
    def decode(cls, text: str) -> "Origin":
        campaign, _, epoch = text.partition(".")
        return cls(int(campaign), int(epoch or 0))


def custom_id(origin: Origin, verb: str, first: int, second: int = 0) -> str:
    """A button carries all that it needs, so it works after a restart with nothing kept in memory."""
    return f"{PREFIX}:{origin.encode()}:{verb}:{first}:{second}"


def to_send(message: Message, origin: Origin) -> dict[str, Any]:
    view = ui.View(timeout=None)
    for button in message.buttons:
        key = custom_id(origin, button.verb, button.first, button.second)
        view.add_item(ui.Button(label=button.label, custom_id=key, style=discord.ButtonStyle[button.style]))
    view.stop()  # or discord.py would keep it, waiting for clicks
    arguments = {
        "embeds": [
            discord.Embed(description=text, colour=int(message.colour)) for text in embeds(message.text)
        ],
        "view": view,
        "allowed_mentions": _NOBODY,
    }
    if message.files:
        arguments["files"] = [discord.File(io.BytesIO(file.content), file.name) for file in message.files]
    if message.pings:
        users = [discord.Object(user) for user in message.pings]
        arguments["content"] = " ".join(f"<@{user}>" for user in message.pings)
        arguments["allowed_mentions"] = discord.AllowedMentions(everyone=False, roles=False, users=users)
    return arguments


def to_edit(message: Message, origin: Origin) -> dict[str, Any]:
    arguments = to_send(message, origin)
    arguments["attachments"] = arguments.pop("files", [])
    return arguments


def modal(form: Form, origin: Origin) -> ui.Modal:
    dialog = ui.Modal(title=form.title, custom_id=custom_id(origin, form.verb, form.first))
    for field in form.fields:
        dialog.add_item(ui.Label(text=field.label, component=_input(field)))
    dialog.stop()
    return dialog


def _input(field: Field) -> ui.Item[Any]:
    if not field.options:
        return ui.TextInput(
            custom_id=field.name,
            default=field.default or None,
            placeholder=field.hint or None,
            max_length=field.longest,
        )
    only = len(field.options) == 1
    options = [
        discord.SelectOption(label=label, value=str(key), default=only) for label, key in field.options
    ]
    return ui.Select(custom_id=field.name, options=options, max_values=len(options))
