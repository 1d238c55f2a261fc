"""What must hold of any campaign, beyond the types of its fields."""

from collections.abc import Iterator

from bot.base.errors import Refusal
from bot.base.text import fold, items, tidy
from bot.model import settings
from bot.model.campaign import Campaign
from bot.model.creature import BLEEDING, Creature


def faults(campaign: Campaign) -> Iterator[tuple[str, str]]:
    """Each fault's place and cause."""
    for name in ("check_dice", "initiative_dice"):
        try:
            settings.SETTINGS[name].read(getattr(campaign.settings, name))
        except Refusal as refusal:
            yield f"settings.{name}", str(refusal)

    ids = [*campaign.seats.values()]
    if fight := campaign.fight:
        ids += [fight.id, fight.turn]
        fighting = {creature.id for creature in campaign.fighters}
        if not fighting.issuperset(fight.acting) or len(set(fight.acting)) < len(fight.acting):
            yield "fight.acting", "it must list creatures that are in the fight, once each"
    elif campaign.fighters:
        yield "fight", "there is none, but a creature has a place in its order"

    names: set[str] = set()
    for key, creature in campaign.creatures.items():
        place = f"creatures.{key}"
        if creature.id != key:
            yield place, f"its id is {creature.id}"
        if fold(creature.name) in names:
            yield place, "another creature has its name"
        names.add(fold(creature.name))
        yield from ((place, cause) for cause in _creature_faults(creature))
        ids += [key, creature.choice, *(injury.id for injury in creature.injuries)]
        ids += [warwound.id for warwound in creature.warwounds]
        ids += [end for check in creature.checks for end in {check.id, check.id + check.count - 1}]
    for name, template in campaign.templates.items():
        yield from ((f"templates.{name}", cause) for cause in _creature_faults(template))
        if not template.monster or template.checks or template.order is not None or not template.hp:
            yield f"templates.{name}", "it must be an unharmed monster that is in no fight"

    used = [number for number in ids if number]
    if len(set(used)) < len(used):
        yield "next_id", "one id is used for two things"
    if max([0, *used, *campaign.gms, *(c.player for c in campaign.creatures.values())]) >= campaign.next_id:
        yield "next_id", "it must be greater than every id in use"


def _creature_faults(creature: Creature) -> Iterator[str]:
    if (
        items(creature.name) != [creature.name]
        or not fold(creature.name)
        or tidy(creature.name) != creature.name
    ):
        yield "its name must be one trimmed line without a comma"
    if creature.hp > creature.maximum:
        yield f"its hp of {creature.hp} is above its maximum of {creature.maximum}"
    if creature.scars >= creature.full_hp:
        yield "its scars leave it no HP"
    if creature.stamina > (creature.full_stamina or 0):
        yield "its stamina is above its full_stamina"
    if (creature.death or creature.mostly_dead) and creature.hp:
        yield "it is dead or mostly dead, but has HP"
    if creature.death and (creature.checks or creature.mostly_dead):
        yield "it is dead, but also mostly dead or waiting on checks"
    if creature.death and any(effect.kind in BLEEDING for effect in creature.effects):
        yield "it is dead, but bleeding"
    if not creature.death and creature.wounds > creature.full_hp - creature.scars:
        yield "it is alive with more wounds than HP"
    if not creature.monster and (creature.sight != "open" or creature.simple):
        yield "only a monster can be simple or out of sight"
    if creature.sight == "hidden" and creature.order is not None:
        yield "it is hidden, but in the fight"
    if any(not injury.boxes for injury in creature.injuries):
        yield "one of its injuries has no boxes"
    held = {injury.id for injury in creature.injuries}
    if any(check.kind == "mend" and check.injury not in held for check in creature.checks):
        yield "a check waits on an injury that it does not have"
