"""Making, editing and choosing characters."""

from bot.actions import names, stats
from bot.actions.request import Request
from bot.base import limits
from bot.base.errors import Refusal
from bot.model.creature import Creature, Formula
from bot.model.events import Added, Assigned, Edited, Happened
from bot.rules import fights, roster


def create(
    request: Request, name: str, hp: int | Formula, options: stats.Options, player: int | None
) -> None:
    draft, campaign = request.draft, request.campaign
    roster.make_room(draft, 1)
    if not request.is_gm and sum(map(request.owns, campaign.creatures.values())) >= limits.CHARACTERS_EACH:
        raise Refusal(f"A player has at most {limits.CHARACTERS_EACH} characters. Delete one first.")
    creature = Creature(campaign.new_id(), "", 1, 1, player=request.seat)
    roster.give_name(draft, creature, roster.valid_name(name))
    stats.set_stats(creature, options)
    if isinstance(hp, Formula):
        creature.formula, hp = hp, stats.total_hp(hp, creature.level)
    creature.full_hp = creature.hp = hp
    campaign.creatures[creature.id] = creature
    draft.tell(Added(creature.who, hp, "", creature.formula, creature.level))
    _assign(request, creature, player)


def build(request: Request, name: str, options: stats.Options, player: int | None) -> None:
    formula = Formula(
        stats.attributes(options, "race_attributes"),
        stats.attributes(options, "class_attributes"),
        *(
            int(options.get(key, 0))
            for key in ("race_per_level", "class_per_level", "base_bonus", "level_bonus")
        ),
    )
    create(request, name, formula, options, player)


def _assign(request: Request, creature: Creature, player: int | None) -> None:
    if player is not None and request.campaign.seats.get(player) != creature.player:
        request.require_gm("give a character to someone else")
        creature.player = request.campaign.seat_for(player)
        request.draft.tell(Assigned(creature.who, creature.player))


def _character(request: Request, target: str | None) -> Creature:
    creature = names.one(request, target)
    if creature.monster:
        raise Refusal(f"{creature.name} is a monster. A GM changes those with /monster.")
    request.require_control(creature)
    return creature


def edit(
    request: Request, target: str | None, options: stats.Options, player: int | None, away: bool | None
) -> None:
    creature = _character(request, target)
    if away is not None and away != creature.away:
        request.draft.tell(Edited(creature.who, (("away", str(creature.away), str(away)),)))
        creature.away = away
        if away:
            fights.leave(request.draft, creature)
    stats.edit(request, creature, options)
    _assign(request, creature, player)


def delete(request: Request, target: str) -> None:
    creature = _character(request, target)
    del request.campaign.creatures[creature.id]
    request.draft.tell(Happened(creature.who, "removed"))


def use(request: Request, target: str) -> None:
    creature = _character(request, target)
    if not request.owns(creature):
        raise Refusal(f"{creature.name} is someone else's. Take them over with /character edit and player.")
    request.campaign.active = request.campaign.active | {request.seat: creature.id}
    request.draft.tell(Assigned(creature.who, request.seat, active=True))
