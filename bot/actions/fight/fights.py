"""Starting and ending fights, and who is in them."""

from bot.actions import consent, names
from bot.actions.request import Request, require_alive, require_not_retired
from bot.base import limits
from bot.base.errors import Refusal
from bot.base.text import clean
from bot.model.creature import Creature
from bot.model.events import Edited
from bot.rules.fight import corpses, fights, initiative, reveals


def start(request: Request, group: str | None = None, name: str | None = None) -> None:
    request.require_gm("start a fight")
    if request.campaign.fight:
        raise Refusal("A fight is under way. Add to it with /fight join, or close it with /fight end.")
    title = clean(name, "fight's name", limits.NAME_LENGTH) if name else ""
    corpses.leave_behind(request.draft)
    chosen = ""
    if group:
        chosen, members = names.group(request, group)
        reveals.reveal(request.draft, [c for c in members if c.sight == "hidden" and not c.death], "seen")
    fighters = [c for c in request.campaign.creatures.values() if _takes_part(c, chosen)]
    if not fighters:
        raise Refusal("There is nobody to fight. Use /character create or /monster add first.")
    fights.start(request.draft, fighters, title or chosen)


def _takes_part(creature: Creature, group: str) -> bool:
    absent = creature.death or creature.away or creature.retired or creature.sight == "hidden"
    of_another_group = group and creature.foe and creature.group not in ("", group)
    return not absent and not of_another_group


def end(request: Request, fight: int | None = None) -> None:
    request.require_gm("end a fight")
    current = request.require_fight()
    if fight not in (None, current.id):
        raise Refusal("That fight is over. /fight end ends the one under way.")
    fights.end(request.draft, current)


def join(request: Request, target: names.Targets, total: int | None = None) -> None:
    request.require_fight()
    creatures = names.many(request, target, lambda creature: creature.order is None and not creature.death)
    if any(creature.monster and not request.owns(creature) for creature in creatures):
        request.require_gm("bring a monster into a fight")
    for creature in creatures:
        require_alive(creature)
        if creature.order is not None:
            raise Refusal(f"{creature.name} is in the fight already. /fight order changes their place.")
        require_not_retired(creature)
    if consent.is_asked(request, "fight join", creatures, creatures, total=total):
        return
    hidden = [creature for creature in creatures if creature.sight == "hidden"]
    for creature in [creature for creature in creatures if creature.sight != "hidden"]:
        creature.away = False
        initiative.join(request.draft, creature, total)
    reveals.reveal(request.draft, hidden, "seen", total)


def _fighting(request: Request, target: str) -> list[Creature]:
    request.require_fight()
    creatures = names.many(request, target, lambda creature: creature.order is not None)
    for creature in creatures:
        if creature.order is None:
            raise Refusal(f"{creature.name} is not in the fight. /fight join brings them in.")
    return creatures


def leave(request: Request, target: str) -> None:
    request.require_gm("take someone out of a fight")
    for creature in _fighting(request, target):
        initiative.leave(request.draft, creature)


def order(request: Request, target: str, total: int) -> None:
    request.require_gm("change the order")
    meant = _fighting(request, target)
    with_mobs = [c for c in request.campaign.fighters if any(c is m or c.in_mob_with(m) for m in meant)]
    for creature in [creature for creature in with_mobs if creature.order != total]:
        request.draft.tell(Edited(creature.who, (("order", creature.order, total),)))
        initiative.place_at(request.draft, creature, total)
