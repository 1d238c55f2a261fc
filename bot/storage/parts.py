"""A campaign as named pieces of JSON. Saving, loading, undo and redo all move these."""

import re
from typing import Any

import msgspec
from msgspec.structs import fields, replace

from bot.base.errors import Refusal
from bot.model.campaign import Campaign
from bot.model.creature import Creature

Patch = dict[str, bytes | None]  # None: that creature does not exist

_CREATURE = "creature "
_KEPT_ELSEWHERE = ("creatures", "next_id", "seats")
_FIELDS: dict[str, msgspec.json.Decoder[Any]] = {
    field.name: msgspec.json.Decoder(field.type)
    for field in fields(Campaign)
    if field.name not in _KEPT_ELSEWHERE
}
_CREATURES = msgspec.json.Decoder(Creature)
_PATCHES = msgspec.json.Decoder(dict[str, msgspec.Raw])
_encode = msgspec.json.Encoder().encode

BLANK = Campaign("?")


def between(before: Campaign, after: Campaign) -> tuple[Patch, Patch]:
    """What turns `before` into `after`, and what turns it back."""
    forward: Patch = {}
    backward: Patch = {}
    for name in _FIELDS:
        old, new = getattr(before, name), getattr(after, name)
        if old is not new and old != new:
            forward[name], backward[name] = _encode(new), _encode(old)
    for key in before.creatures.keys() | after.creatures.keys():
        old, new = before.creatures.get(key), after.creatures.get(key)
        if old != new:
            name = f"{_CREATURE}{key}"
            forward[name], backward[name] = (None if each is None else _encode(each) for each in (new, old))
    return forward, backward


def whole(campaign: Campaign) -> Patch:
    return between(BLANK, campaign)[0] | {name: _encode(getattr(campaign, name)) for name in _FIELDS}


def apply(campaign: Campaign, patch: Patch) -> Campaign:
    creatures = dict(campaign.creatures)
    changed = {}
    for name, json in patch.items():
        if json is None:
            del creatures[int(name.removeprefix(_CREATURE))]
        elif name in _FIELDS:
            changed[name] = _FIELDS[name].decode(json)
        else:
            creature = _CREATURES.decode(json)
            creatures[creature.id] = creature
    return replace(campaign, creatures=dict(sorted(creatures.items())), **changed)


def require_loadable(patch: Patch) -> None:
    """Bounds are checked only on decoding, so what is about to be stored is decoded first."""
    for name, json in patch.items():
        try:
            if json is not None:
                _FIELDS.get(name, _CREATURES).decode(json)
        except msgspec.ValidationError as error:
            limit = re.search(r"<= (\d+)(?: - at `\$\.(\w+))?", str(error))
            if not limit:
                raise
            what = (limit[2] or name).replace("_", " ")
            raise Refusal(f"That would pass a limit: {what} can't go beyond {int(limit[1]):,}.") from None


def size_of(patch: Patch) -> int:
    return sum(len(json) for json in patch.values() if json)


def pack(patch: Patch) -> bytes:
    return _encode({name: json and msgspec.Raw(json) for name, json in patch.items()})


def unpack(packed: bytes) -> Patch:
    raw = {name: bytes(json) for name, json in _PATCHES.decode(packed).items()}
    return {name: None if json == b"null" and name not in _FIELDS else json for name, json in raw.items()}
