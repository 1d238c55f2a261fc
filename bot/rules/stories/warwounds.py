"""Warwounds, scars and replacement limbs."""

from msgspec.structs import replace

from bot.base import limits
from bot.dice import expressions
from bot.dice.expressions import Pool, Roll
from bot.model.creature import Creature
from bot.model.events import LimbFitted, Retold, Scarred
from bot.model.lasting_harm import Fitting, Warwound
from bot.model.narration import Tellings
from bot.model.stories import LIMBS, Blow, Telling
from bot.rules.draft import Draft
from bot.rules.stories import anatomy, tellings

_D100 = Pool(1, 100, 1)


def maim(draft: Draft, creature: Creature, blow: Blow) -> None:
    """What a powerful attack leaves. It changes no number, so an imagined one leaves nothing."""
    if not draft.imagined and len(creature.warwounds) < limits.WARWOUNDS:
        roll(draft, creature, blow, fresh=True)


def roll(draft: Draft, creature: Creature, blow: Blow, note: str = "", *, fresh: bool) -> None:
    severity = expressions.roll(_D100, draft.dice)
    limbs = anatomy.limbs_left(creature)
    if severity.total <= draft.settings.major_warwound_percent and limbs:
        options = [Warwound(0, "major", Telling(), draft.now, limb=limb) for limb in limbs]
    else:
        fitting = draft.narration.minor_fitting(blow, anatomy.parts_left(creature), fresh=fresh)
        held = {warwound.name for warwound in creature.warwounds}
        names = [name for name in fitting if name not in held] or fitting
        options = [Warwound(0, "minor", Telling(), draft.now, name) for name in names]
    row = expressions.roll(Pool(1, len(options), 1), draft.dice)
    add(draft, creature, replace(options[row.total - 1], note=note, fresh=fresh), blow, (severity, row))


def tellings_for(draft: Draft, warwound: Warwound) -> Tellings | None:
    """None for one that a GM made up, or that the table no longer has."""
    if warwound.limb:
        return draft.narration.limbs[LIMBS[warwound.limb]]
    return draft.narration.scars if warwound.kind == "scar" else draft.narration.minor.get(warwound.name)


def add(
    draft: Draft, creature: Creature, warwound: Warwound, blow: Blow, rolls: tuple[Roll, ...] = ()
) -> None:
    """It is told from the table, unless it comes with words of its own."""
    telling, choices = warwound.telling, tellings_for(draft, warwound)
    if choices and not telling.template:
        telling = tellings.narrate(draft, choices, creature, blow, fresh=warwound.fresh, limb=warwound.limb)
    warwound = replace(warwound, id=draft.new_id(), telling=telling)
    creature.warwounds += (warwound,)
    draft.tell(Scarred(creature.who, warwound, rolls, draft.settings.major_warwound_percent if rolls else 0))


def add_scar(draft: Draft, creature: Creature, blow: Blow) -> None:
    add(draft, creature, Warwound(0, "scar", Telling(), draft.now), blow)
    draft.count(creature, "wounds", max(0, creature.wounds - 1))
    draft.count(creature, "scars", creature.scars + 1, "scar")
    creature.hp = min(creature.hp, creature.maximum)


def update(creature: Creature, warwound: Warwound) -> None:
    creature.warwounds = tuple(warwound if held.id == warwound.id else held for held in creature.warwounds)


def other_tellings(draft: Draft, creature: Creature, warwound: Warwound) -> list[Telling]:
    """Those of the same warwound in the same place, or else in another that the body has."""
    choices, told = tellings_for(draft, warwound), warwound.telling
    if not choices:
        return []
    stays_put = warwound.limb or anatomy.is_history(creature, warwound)
    places = (warwound.place,) if stays_put else anatomy.parts_left(creature)
    fitting = draft.narration.fitting(choices, told.blow, places, fresh=warwound.fresh)
    others = [telling for telling in fitting if telling.template != told.template]
    return [telling for telling in others if telling.place == told.place] or others


def retell(draft: Draft, creature: Creature, warwound: Warwound, telling: Telling) -> None:
    retold = replace(warwound, telling=telling)
    update(creature, retold)
    draft.tell(Retold(creature.who, retold))


def fit(draft: Draft, creature: Creature, stump: Warwound, replacement: str) -> None:
    telling = tellings.narrate(draft, draft.narration.replacements[replacement], creature, limb=stump.limb)
    fittings = (*stump.fittings, Fitting(replacement, telling, draft.now))
    fitted = replace(stump, fittings=fittings[-limits.FITTINGS :])
    update(creature, fitted)
    draft.tell(LimbFitted(creature.who, fitted))
