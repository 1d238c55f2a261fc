"""Warwounds, scars and replacement limbs."""

from msgspec.structs import replace

from bot.model.creature import Blow, Creature, Warwound
from bot.model.events import LimbFitted, Scarred
from bot.model.narration import Part
from bot.rules.draft import Draft

_PARTS: tuple[Part, ...] = ("hand", "arm", "foot", "leg")
_GOES_WITH = {"hand": "arm", "foot": "leg"}
LIMBS = {f"{side} {part}": part for part in _PARTS for side in ("left", "right")}


def _whole_limb(limb: str) -> str:
    side, _, part = limb.partition(" ")
    return f"{side} {_GOES_WITH.get(part, part)}"


def limbs_left(creature: Creature) -> list[str]:
    lost = {warwound.limb for warwound in creature.warwounds}
    return [limb for limb in LIMBS if limb not in lost and _whole_limb(limb) not in lost]


def stumps(creature: Creature) -> list[Warwound]:
    """The losses that can take a replacement: not a hand whose arm has gone since."""
    lost = {warwound.limb for warwound in creature.warwounds}
    return [
        w
        for w in creature.warwounds
        if w.limb and (_whole_limb(w.limb) == w.limb or _whole_limb(w.limb) not in lost)
    ]


def roll(draft: Draft, creature: Creature, blow: Blow, note: str = "") -> None:
    percent = draft.settings.major_warwound_percent
    rolled = draft.dice.roll(100)
    limbs = limbs_left(creature)
    if rolled <= percent and limbs:
        options = limbs
    else:
        held = {warwound.name for warwound in creature.warwounds}
        options = [name for name in draft.narration.minor if name not in held] or list(draft.narration.minor)
    row = draft.dice.roll(len(options))
    working = f"d100 ({rolled}), major at {percent} or less; d{len(options)} ({row})"
    add(draft, creature, options[row - 1], blow, note, working)


def add(
    draft: Draft,
    creature: Creature,
    name: str,
    blow: Blow,
    note: str = "",
    working: str = "",
    tellings: tuple[str, ...] = (),
) -> None:
    """`name` is a limb, or else a minor warwound. `tellings` take the place of the table's."""
    if name in LIMBS:
        telling = draft.narrate(tellings or draft.narration.limbs[LIMBS[name]], creature, blow, name)
        warwound = Warwound(0, "major", f"Lost {name}", telling, draft.now, name, note)
    else:
        telling = draft.narrate(tellings or draft.narration.minor[name], creature, blow)
        warwound = Warwound(0, "minor", name, telling, draft.now, note=note)
    _gain(draft, creature, warwound, working)


def add_scar(draft: Draft, creature: Creature) -> None:
    telling = draft.narrate(draft.narration.scars, creature, creature.blow)
    _gain(draft, creature, Warwound(0, "scar", "Scar tissue", telling, draft.now))
    draft.count(creature, "wounds", max(0, creature.wounds - 1))
    draft.count(creature, "scars", creature.scars + 1, "off the full maximum for good")
    creature.hp = min(creature.hp, creature.maximum)


def _gain(draft: Draft, creature: Creature, warwound: Warwound, working: str = "") -> None:
    warwound = replace(warwound, id=draft.campaign.new_id())
    creature.warwounds += (warwound,)
    draft.tell(Scarred(creature.who, warwound, working))


def update(creature: Creature, warwound: Warwound) -> None:
    creature.warwounds = tuple(warwound if held.id == warwound.id else held for held in creature.warwounds)


def fit(draft: Draft, creature: Creature, stump: Warwound, replacement: str) -> None:
    fitting = draft.narrate(draft.narration.replacements[replacement], creature, Blow(), stump.limb)
    fitted = replace(stump, replacement=replacement, fitting=fitting, fitted=draft.now)
    update(creature, fitted)
    draft.tell(LimbFitted(creature.who, fitted))
