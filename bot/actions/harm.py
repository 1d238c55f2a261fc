"""Damage, healing, temporary HP and finishing blows."""

from bot.actions import blows, names
from bot.actions.request import Request, require_alive
from bot.base import limits
from bot.base.errors import Refusal
from bot.base.text import fold, listed, tidy
from bot.dice import expressions, notation
from bot.model.creature import Creature
from bot.model.events import DamageRolled
from bot.rules import harm, hits


def damage(
    request: Request,
    target: names.Targets,
    amount: str,
    damage_type: str | None = None,
    half: str | None = None,
    hazard: bool = False,
    by: names.Target = None,
) -> None:
    draft = request.draft
    parsed = notation.parse_gain(amount, "To restore HP, use /heal.")
    targets = names.many(request, target)
    request.require_control(*(creature for creature in targets if not creature.monster))
    halved = _halved(request, half, targets)
    by = by or (None if hazard else blows.usual_dealer(request, targets))
    blow, dealer = blows.describe(request, by, damage_type, label=parsed.label, hazard=hazard)
    if dealer and request.controls(dealer):  # the Attack button offers it again
        dealer.last_attack = tidy(amount if parsed.label else f"{amount} {blow.type}")[: limits.AMOUNT_LENGTH]

    rolled = expressions.roll(parsed.node, draft.dice)
    total = max(0, rolled.total)
    draft.tell(DamageRolled(total, rolled.working))
    for creature in targets:
        harm.hit(draft, creature, total, blow, half=creature.id in halved)


def _halved(request: Request, half: str | None, targets: list[Creature]) -> set[int]:
    if half is None:
        return set()
    struck = {creature.id for creature in targets}
    if fold(half) == "all":
        return struck
    named = names.many(request, half, lambda creature: creature.id in struck)
    if strangers := [creature.name for creature in named if creature.id not in struck]:
        raise Refusal(
            f"half names {listed(strangers)}, but target does not. List everyone who is hit in target."
        )
    return {creature.id for creature in named}


def heal(request: Request, target: names.Targets, amount: str, stamina: int = 0) -> None:
    parsed = notation.parse_gain(amount, "To take HP away, use /damage.", hv=True)
    targets = names.many(request, target, lambda creature: not creature.death and not creature.mostly_dead)
    for creature in targets:
        require_alive(creature)
        if creature.mostly_dead:
            raise Refusal(f"{creature.name} is Mostly Dead and can't be healed. Use /revive first.")
        if stamina:
            _require_stamina(request, creature, stamina)
    rolls = expressions.roll_for_each(parsed.node, request.draft.dice, [creature.hv for creature in targets])
    for creature, rolled in zip(targets, rolls, strict=True):
        harm.heal(request.draft, creature, rolled, stamina=stamina, uses_hv=parsed.uses_hv)


def _require_stamina(request: Request, creature: Creature, stamina: int) -> None:
    if creature.sight != "open":
        request.require_gm("burn a monster's Stamina")
        request.secret = True
    if creature.full_stamina is not None and creature.stamina < stamina:
        raise Refusal(
            f"{creature.name} has {creature.stamina} Stamina, not {stamina}. A long rest restores it."
        )


def temp(
    request: Request, target: str, amount: str, lasting: bool = False, rounds: int | None = None
) -> None:
    parsed = notation.parse_gain(amount, "Temporary HP are lost to /damage, or to a rest.", hv=True)
    targets = names.many(request, target, names.alive)
    request.require_control(*(creature for creature in targets if creature.monster))
    request.conceal(targets)
    rolls = expressions.roll_for_each(parsed.node, request.draft.dice, [creature.hv for creature in targets])
    for creature, rolled in zip(targets, rolls, strict=True):
        require_alive(creature)
        harm.grant_temp(request.draft, creature, rolled, lasting=lasting, rounds=rounds)


def finish(request: Request, target: str, by: str | None = None, damage_type: str | None = None) -> None:
    creature = names.one(request, target)
    if not creature.monster:
        request.require_control(creature)
    require_alive(creature)
    if not creature.unconscious:
        raise Refusal(f"{creature.name} is conscious. Only the Unconscious can be finished; use /damage.")
    blow, _ = blows.describe(request, by or blows.usual_dealer(request, [creature]), damage_type)
    hits.finish(request.draft, creature, blow)
