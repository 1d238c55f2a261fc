"""Messages and forms in Discord's terms: Components V2."""

import io
import secrets
from collections.abc import Callable, Sequence
from typing import Any

import discord
from cachetools import LRUCache
from discord import ui
from msgspec import Struct

from bot.views.buttons import presses
from bot.views.fitting import PLAIN_LENGTH, clipped
from bot.views.markdown import person
from bot.views.message import Block, Button, Field, Form, Menu, Message, Option, Picture

Arguments = Callable[[], dict[str, Any]]  # a function, since each try at sending uses up its files
_Shape = tuple[object, ...]  # the kind of each block, then the length of each row

PREFIX = "ww"
_NOBODY = discord.AllowedMentions.none()
_SPARE_SHAPES, _SPARES_OF_A_SHAPE = 8, 50
_OPENING = "#"  # in a form's id, what follows this differs each time that the form opens


class Origin(Struct, frozen=True):
    """The campaign that a button was made for.

    After a restore from a backup, ids and log numbers are used again. Each restore starts a new epoch, so
    that older buttons can be refused.
    """

    campaign: int
    epoch: int


def custom_id(origin: Origin, press: presses.Press) -> str:
    campaign = f"{origin.campaign}.{origin.epoch}" if origin.epoch else origin.campaign
    return f"{PREFIX}:{campaign}:{press.encode()}"


def read_custom_id(text: str) -> tuple[Origin, presses.Press | None]:
    _, origin, press = text.partition(_OPENING)[0].split(":", 2)
    campaign, _, epoch = origin.partition(".")
    return Origin(int(campaign), int(epoch or 0)), presses.decode(press)


def _block(block: Block) -> ui.Item[Any]:
    if isinstance(block, Picture):
        alt = clipped(block.alt, 1_000)
        return ui.MediaGallery(discord.MediaGalleryItem(f"attachment://{block.name}", description=alt))
    return ui.TextDisplay("") if isinstance(block, str) else ui.Separator()


def _option(option: Option) -> discord.SelectOption:
    return discord.SelectOption(label=clipped(option.label, 100), value=option.value, default=option.chosen)


def _row(row: list[Button] | Menu, origin: Origin) -> ui.ActionRow[Any]:
    if not isinstance(row, Menu):
        return ui.ActionRow(*(ui.Button(custom_id="") for _ in row))
    key, options = custom_id(origin, row.press), list(map(_option, row.options))
    return ui.ActionRow(
        ui.Select(custom_id=key, placeholder=row.hint, options=options, max_values=len(options))
    )


class _Layout(ui.LayoutView):
    """A message's components. Its texts, buttons and colour are blank until `fill`."""

    def __init__(self, fitted: Message, origin: Origin, shape: _Shape) -> None:
        super().__init__(timeout=None)
        blocks, rows = list(map(_block, fitted.blocks)), [_row(row, origin) for row in fitted.rows]
        files = [ui.File[Any](f"attachment://{file.name}") for file in fitted.files]
        self.shape = shape
        self._box = ui.Container[Any](*blocks, *files, *rows)
        self._texts = [block for block in blocks if isinstance(block, ui.TextDisplay)]
        self._buttons = [item for row in rows for item in row.children if isinstance(item, ui.Button)]
        self.add_item(self._box)
        self.stop()  # otherwise discord.py would keep it, to listen for its clicks

    def fill(self, fitted: Message, origin: Origin) -> None:
        self._box.accent_colour = int(fitted.colour)
        texts = [block for block in fitted.blocks if isinstance(block, str)]
        for display, text in zip(self._texts, texts, strict=True):
            display.content = text
        for item, button in zip(self._buttons, fitted.buttons, strict=True):
            item.label, item.style = clipped(button.label, 80), discord.ButtonStyle[button.style]
            item.custom_id = custom_id(origin, button.press)


_spares: LRUCache[_Shape, list[_Layout]] = LRUCache(_SPARE_SHAPES)


def _layout(fitted: Message, origin: Origin) -> _Layout:
    # `fill` does not replace pictures, files or menus, so a layout that has one gets no shape and no reuse.
    is_plain = not fitted.uploads and Menu not in map(type, fitted.rows)
    shape = (*map(type, fitted.blocks), *map(len, fitted.rows)) if is_plain else ()
    layout = spare.pop() if (spare := _spares.get(shape)) else _Layout(fitted, origin, shape)
    layout.fill(fitted, origin)
    return layout


def reuse(sent: dict[str, Any]) -> None:
    """Keeps a sent message's layout for the next of its shape, which saves a twentieth of a hit's work."""
    if (layout := sent.get("view")) and layout.shape:
        spare = _spares.setdefault(layout.shape, [])
        if len(spare) < _SPARES_OF_A_SHAPE:
            spare.append(layout)


def _notifying(users: Sequence[int]) -> discord.AllowedMentions:
    if not users:
        return _NOBODY
    return discord.AllowedMentions(everyone=False, roles=False, users=list(map(discord.Object, users)))


def to_send(message: Message, origin: Origin) -> dict[str, Any]:
    """Fit the message first, unless it is one short text."""
    view = _layout(message, origin)
    arguments: dict[str, Any] = {"view": view, "allowed_mentions": _notifying(message.pings)}
    if uploads := message.uploads:
        arguments["files"] = [discord.File(io.BytesIO(each.content), each.name) for each in uploads]
    return arguments


def to_plain(text: str, pings: Sequence[int] = ()) -> dict[str, Any]:
    """An ordinary message, with no components."""
    return {"content": clipped(text, PLAIN_LENGTH), "allowed_mentions": _notifying(pings)}


def to_ping(users: Sequence[int], text: str) -> dict[str, Any]:
    return to_plain(" ".join([*map(person, users), text]), users)


def to_edit(message: Message, origin: Origin) -> dict[str, Any]:
    """Content and embeds are cleared: a message that has them can't take Components V2."""
    arguments = to_send(message, origin)
    return {"content": None, "embeds": [], "attachments": arguments.pop("files", []), **arguments}


def modal(form: Form, origin: Origin) -> ui.Modal:
    """Its id is new each time, because a phone shows the values from the first time that it saw an id."""
    unique_id = f"{custom_id(origin, form.press)}{_OPENING}{secrets.token_hex(4)}"
    dialog = ui.Modal(title=clipped(form.title, 45), custom_id=unique_id)
    for field in form.fields:
        dialog.add_item(ui.Label(text=clipped(field.label, 45), component=_input(field)))
    dialog.stop()
    return dialog


def _input(field: Field) -> ui.Item[Any]:
    if field.options:
        return ui.Select(
            custom_id=field.name,
            options=list(map(_option, field.options)),
            min_values=int(field.required),
            max_values=len(field.options) if field.several else 1,
            required=field.required,
        )
    return ui.TextInput(
        custom_id=field.name,
        style=discord.TextStyle.paragraph if field.several else discord.TextStyle.short,
        default=field.default or None,
        placeholder=field.hint or None,
        max_length=field.longest,
        required=field.required,
    )
