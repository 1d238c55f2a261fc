"""Giving, annotating and removing warwounds, and fitting limbs."""

from msgspec.structs import replace

from bot.actions import blows, names
from bot.actions.request import Request
from bot.base import limits
from bot.base.errors import Refusal
from bot.base.text import choose, clean, fold, spelled_like, the_only
from bot.model.creature import Blow, Creature, Warwound
from bot.model.events import Erased, NoteChanged, TableChanged
from bot.model.narration import WarwoundTable
from bot.rules import warwounds


def _note(request: Request, creature: Creature, typed: str | None) -> str:
    if not typed:
        return ""
    request.conceal([creature])
    return clean(typed, "note", limits.TEXT_LENGTH)


def _victim(request: Request, target: str, by: str | None, damage_type: str | None) -> tuple[Creature, Blow]:
    request.require_gm("give a warwound")
    creature = names.one(request, target)
    return creature, blows.describe(request, by, damage_type)[0] if by or damage_type else creature.blow


def roll(request: Request, target: str, by: str | None, damage_type: str | None, note: str | None) -> None:
    creature, blow = _victim(request, target, by, damage_type)
    warwounds.roll(request.draft, creature, blow, _note(request, creature, note))


def add(
    request: Request,
    target: str,
    warwound: str | None = None,
    note: str | None = None,
    telling: str | None = None,
    by: str | None = None,
    damage_type: str | None = None,
) -> None:
    draft = request.draft
    creature, blow = _victim(request, target, by, damage_type)
    if not warwound:
        raise Refusal(
            "Name the warwound, or the limb that is lost. To leave it to the dice, use /warwound roll."
        )
    listed_names = [*draft.narration.minor, *warwounds.LIMBS]
    wanted = fold(warwound).removeprefix("lost ")
    if telling and not spelled_like(wanted, listed_names):
        name = clean(warwound, "warwound's name", limits.NAME_LENGTH)
    else:
        name = choose(
            wanted if wanted in warwounds.LIMBS else warwound, listed_names, "warwound in the table"
        )
    if name in warwounds.LIMBS and name not in warwounds.limbs_left(creature):
        raise Refusal(f"{creature.name} has already lost that {warwounds.LIMBS[name]}.")
    own_words = (clean(telling, "telling", limits.TELLING_LENGTH),) if telling else ()
    warwounds.add(draft, creature, name, blow, _note(request, creature, note), tellings=own_words)


def _held(creature: Creature, typed: str | None) -> Warwound:
    held = {warwound.name: warwound for warwound in creature.warwounds}  # of two alike, the newer
    if not held:
        raise Refusal(f"{creature.name} has no warwounds.")
    return held[choose(typed, held, f"warwound on {creature.name}") if typed else the_only(held, "warwound")]


def note(request: Request, target: str, text: str | None, warwound: str | None = None) -> None:
    request.require_gm("write a warwound's note")
    creature = names.one(request, target)
    noted = replace(_held(creature, warwound), note=_note(request, creature, text))
    warwounds.update(creature, noted)
    request.draft.tell(NoteChanged(creature.who, noted))


def remove(request: Request, target: str, warwound: str | None = None) -> None:
    request.require_gm("remove a warwound")
    creature = names.one(request, target)
    gone = _held(creature, warwound)
    creature.warwounds = tuple(held for held in creature.warwounds if held.id != gone.id)
    request.draft.tell(Erased(creature.who, gone.name))
    if gone.kind == "scar":
        request.draft.count(creature, "scars", max(0, creature.scars - 1))


def fit(request: Request, target: str, replacement: str, limb: str | None = None) -> None:
    creature = names.one(request, target)
    request.require_control(creature)
    stumps = {stump.limb: stump for stump in warwounds.stumps(creature)}
    if not stumps:
        raise Refusal(f"{creature.name} has lost no limb. A GM records one with /warwound add.")
    bare = [name for name, stump in stumps.items() if not stump.replacement] or list(stumps)
    stump = stumps[choose(limb, stumps, "lost limb") if limb else the_only(bare, "limb")]
    kinds = list(request.draft.narration.replacements)
    by_last_word = [kind for kind in kinds if fold(kind).endswith(f" {fold(replacement)}")]  # "iron"
    exact = spelled_like(replacement, kinds)
    kind = (
        by_last_word[0] if len(by_last_word) == 1 and not exact else choose(replacement, kinds, "replacement")
    )
    warwounds.fit(request.draft, creature, stump, kind)


def set_table(request: Request, table: WarwoundTable | None) -> None:
    request.require_gm("change the warwound table")
    request.secret = True  # the file would spoil the tellings
    if table != request.campaign.warwound_table:
        request.campaign.warwound_table = table
        request.draft.tell(TableChanged(custom=table is not None))
