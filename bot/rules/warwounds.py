"""Warwounds, scars and replacement limbs."""

from msgspec.structs import replace

from bot.rules.creature import Blow, Creature, Warwound
from bot.rules.events import LimbFitted, Scarred
from bot.rules.lore import Part
from bot.rules.scene import Scene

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


def roll(scene: Scene, creature: Creature, blow: Blow, note: str = "") -> None:
    percent = scene.settings.major_warwound_percent
    rolled = scene.dice.roll(100)
    limbs = limbs_left(creature)
    if rolled <= percent and limbs:
        options = limbs
    else:
        held = {warwound.name for warwound in creature.warwounds}
        options = [name for name in scene.lore.minor if name not in held] or list(scene.lore.minor)
    row = scene.dice.roll(len(options))
    working = f"d100 ({rolled}), major at {percent} or less; d{len(options)} ({row})"
    add(scene, creature, options[row - 1], blow, note, working)


def add(
    scene: Scene,
    creature: Creature,
    name: str,
    blow: Blow,
    note: str = "",
    working: str = "",
    tellings: tuple[str, ...] = (),
) -> None:
    """`name` is a limb, or else a minor warwound. `tellings` take the place of the table's."""
    if name in LIMBS:
        telling = scene.narrate(tellings or scene.lore.limbs[LIMBS[name]], creature, blow, name)
        warwound = Warwound(0, "major", f"Lost {name}", telling, scene.now, name, note)
    else:
        telling = scene.narrate(tellings or scene.lore.minor[name], creature, blow)
        warwound = Warwound(0, "minor", name, telling, scene.now, note=note)
    _gain(scene, creature, warwound, working)


def add_scar(scene: Scene, creature: Creature) -> None:
    telling = scene.narrate(scene.lore.scars, creature, creature.blow)
    _gain(scene, creature, Warwound(0, "scar", "Scar tissue", telling, scene.now))
    scene.count(creature, "wounds", max(0, creature.wounds - 1))
    scene.count(creature, "scars", creature.scars + 1, "off the full maximum for good")
    creature.hp = min(creature.hp, creature.maximum)


def _gain(scene: Scene, creature: Creature, warwound: Warwound, working: str = "") -> None:
    warwound = replace(warwound, id=scene.campaign.new_id())
    creature.warwounds += (warwound,)
    scene.tell(Scarred(creature.who, warwound, working))


def update(creature: Creature, warwound: Warwound) -> None:
    creature.warwounds = tuple(warwound if held.id == warwound.id else held for held in creature.warwounds)


def fit(scene: Scene, creature: Creature, stump: Warwound, replacement: str) -> None:
    fitting = scene.narrate(scene.lore.replacements[replacement], creature, Blow(), stump.limb)
    fitted = replace(stump, replacement=replacement, fitting=fitting, fitted=scene.now)
    update(creature, fitted)
    scene.tell(LimbFitted(creature.who, fitted))
