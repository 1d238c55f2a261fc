"""Grudges, held against foes who dealt a warwound and have not been seen to fall."""

from collections.abc import Callable
from typing import NamedTuple

from msgspec.structs import replace

from bot.base.text import fold_name
from bot.model.campaign import Campaign
from bot.model.creature import Creature
from bot.model.events import Died, Echoed
from bot.model.fields import CreatureRef
from bot.model.lasting_harm import Warwound
from bot.model.stories import Blow, is_free_text
from bot.rules.draft import Draft


class Grudge(NamedTuple):
    foe: CreatureRef
    warwounds: tuple[Warwound, ...]

    @property
    def worst(self) -> Warwound:
        """The first lost limb, or else the first warwound."""
        return max(self.warwounds, key=lambda held: bool(held.limb))


def was_dealt_by(blow: Blow, foe: CreatureRef) -> bool:
    """Whether this foe dealt the blow. A typed name also matches a creature that gets that name later."""
    if not blow.by:
        return False
    return fold_name(blow.by.name) == fold_name(foe.name) if is_free_text(blow.by) else blow.by.id == foe.id


def dealer_has_fallen(campaign: Campaign, blow: Blow) -> bool:
    """Whether the players have seen the dealer die, or can see the body."""
    dealer = campaign.creatures.get(blow.by.id) if blow.by else None
    return blow.dealer_fell or bool(dealer and dealer.death and dealer.sight != "hidden")


def held_by(
    campaign: Campaign, creature: Creature, is_somebody: Callable[[CreatureRef], bool]
) -> list[Grudge]:
    """The creature's open grudges, oldest first.

    `is_somebody` tells a typed name from a typed thing, such as a trap.
    """
    found: dict[tuple[int | str, bool], list[Warwound]] = {}
    foes: dict[tuple[int | str, bool], CreatureRef] = {}
    for held in sorted(creature.warwounds, key=lambda held: held.telling.blow.number):
        blow = held.telling.blow
        foe = blow.by
        if not foe or foe.id == creature.id or held.avenged or dealer_has_fallen(campaign, blow):
            continue
        if is_somebody(foe) and not (blow.hazard and is_free_text(foe)):
            key = foe.id or fold_name(foe.name), is_free_text(foe)
            foes.setdefault(key, foe)
            found.setdefault(key, []).append(held)
    return [Grudge(foes[key], tuple(warwounds)) for key, warwounds in found.items()]


def avenge(draft: Draft, creature: Creature, grudge: Grudge) -> None:
    """Settle a grudge whose foe fell outside the bot's fights, and tell it."""
    creature.warwounds = tuple(
        replace(held, avenged=True) if held in grudge.warwounds else held for held in creature.warwounds
    )
    _mark_remembered_blows(creature, lambda blow: blow.by == grudge.foe)
    draft.tell(Echoed(creature.who, "foe falls", replace(grudge.worst, avenged=True)))


def settle_with_the_dead(draft: Draft) -> None:
    """Ends every grudge against the creatures that this action killed in sight of the players."""
    fallen = [event.who for event in draft.events if isinstance(event, Died) and event.who.sight != "hidden"]
    if not fallen:
        return

    def has_fallen(blow: Blow) -> bool:
        return bool(blow.by) and any(was_dealt_by(blow, foe) for foe in fallen)

    for creature in draft.campaign.creatures.values():
        if any(has_fallen(held.telling.blow) for held in creature.warwounds):
            creature.warwounds = tuple(
                replace(held, avenged=True) if has_fallen(held.telling.blow) else held
                for held in creature.warwounds
            )
        _mark_remembered_blows(creature, has_fallen)


def _mark_remembered_blows(creature: Creature, has_fallen: Callable[[Blow], bool]) -> None:
    """Notes on remembered blows that their dealer fell.

    One may become a warwound days later, when the dealer's body has been cleared away.
    """
    if any(map(has_fallen, creature.blows)):
        creature.blows = tuple(
            replace(blow, dealer_fell=True) if has_fallen(blow) else blow for blow in creature.blows
        )
    if has_fallen(creature.last_blow):
        creature.last_blow = replace(creature.last_blow, dealer_fell=True)
