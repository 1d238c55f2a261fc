"""Who attacks, with what."""

from msgspec.structs import replace

from bot.actions import abilities, consent, dealers, harm, names
from bot.actions.request import Caller, Request, require_awake
from bot.base.errors import Refusal
from bot.base.text import COLLECTIVES, fold, items, listed
from bot.model.abilities import Ability
from bot.model.creature import Creature
from bot.rules import attacks
from bot.rules.attacks import Attack, Edge

EVERY_ATTACK = "all"
NOBODY: list[Creature | None] = [None]


def attackers(caller: Caller, by: names.Targets, targets: list[Creature], *, by_hand: bool) -> list[Creature]:
    """Nobody, if a GM types an attack that is no creature's."""
    if by:
        found = names.many(caller, by, lambda creature: creature.can_act)
    elif not (dealer := dealers.usual(caller, targets)) and not by_hand:
        found = dealers.actors(caller)  # turning on its own side
    elif dealer and dealer.mob:
        found = dealers.actors(caller)
    else:
        found = [dealer] if dealer else []
    if not found and not by_hand:
        raise Refusal("Say who attacks with by, or give to_hit and amount.")
    return found


def chosen(creature: Creature, typed: str | None) -> list[Ability]:
    harmful = [ability for ability in creature.abilities if not ability.heals]
    if not harmful:
        raise Refusal(f"{creature.name} has no attack saved. Give to_hit and amount, or use /ability add.")
    if typed and fold(typed) == EVERY_ATTACK:
        return [ability for ability in harmful if ability.to_hit is not None] or harmful[:1]
    found = [abilities.named(creature, item) for item in items(typed or "")] or harmful[:1]
    if healing := [ability.name for ability in found if ability.heals]:
        raise Refusal(f"{listed(healing)} heals. Use it with /heal.")
    return found


def series_of(
    attacker: Creature | None,
    typed: str | None,
    to_hit: int | None,
    amount: str,
    edge: Edge | None,
    bonus: int,
) -> list[Attack]:
    """What is typed by hand takes the place of the ability's own."""
    used = chosen(attacker, typed) if attacker and (typed or not amount) else [Ability("")]
    used = [
        replace(a, amount=amount or a.amount, to_hit=a.to_hit if to_hit is None else to_hit) for a in used
    ]
    if (edge or bonus) and all(ability.to_hit is None for ability in used):
        raise Refusal(
            "That attack has no roll, so edge and bonus do nothing. Give to_hit, or leave them out."
        )
    by = attacker.who if attacker else None
    return [Attack(by, ability, edge, bonus) for ability in used for _ in range(ability.times)]


def attack(
    request: Request,
    target: names.Targets,
    with_: str | None = None,
    by: names.Targets = None,
    to_hit: int | None = None,
    amount: str | None = None,
    edge: Edge | None = None,
    bonus: int = 0,
    die: int | None = None,
) -> None:
    targets = names.many(request, target, harm.strikable)
    typed = harm.read_amount(request, targets, amount).text if amount else ""
    by_hand = bool(amount) and not with_
    stranger = _stranger(request, by) if by_hand and isinstance(by, str) else None
    acting = [] if stranger else attackers(request, by, targets, by_hand=by_hand)
    request.require_control(*acting)
    request.allow_die(die)
    for creature in acting:
        require_awake(creature)
    dealers.require_able(request, acting[0] if acting else None)

    series = [series_of(creature, with_, to_hit, typed, edge, bonus) for creature in acting or NOBODY]
    if stranger and isinstance(by, str):
        series = [[each._replace(by=dealers.named(request, by)[0]) for each in series[0]]]
    if die is not None:
        series = _with_die(series, targets, die)
    concerned = consent.belonging_to_others(request, targets)
    if any(_knocks_out(each.ability) for own in series for each in own):
        concerned += [creature for creature in targets if creature.monster and not creature.player]
    by_name = ", ".join(creature.name for creature in acting) or (by if isinstance(by, str) else None)
    options = {
        "with_": with_,
        "to_hit": to_hit,
        "amount": amount,
        "edge": edge,
        "bonus": bonus or None,
        "die": die,
    }
    if consent.is_asked(request, "attack", targets, concerned, by=by_name, **options):
        return

    for creature, own in zip(acting, series, strict=False):
        abilities.mark_used(creature, [each.ability for each in own])
        creature.last_target = targets[0].id
        creature.last_attack = own[0].ability if by_hand else creature.last_attack
    attacks.make(request.draft, series, targets)


def _stranger(request: Request, by: str) -> bool:
    """Whether `by` is free text, such as a trap: neither a creature's name nor the start of one."""
    first, everyone = fold(next(iter(items(by)), "")), request.campaign.creatures.values()
    known = [*(c.name for c in everyone if request.sees(c)), *names.groups(request), *COLLECTIVES]
    stem = first.rstrip("0123456789-–—# ") or first
    return not any(fold(name).startswith(stem) for name in known)


def _knocks_out(ability: Ability) -> bool:
    """By fiat: with no save against it."""
    return bool(ability.rider and ability.rider.condition == "unconscious" and not ability.save)


def _with_die(series: list[list[Attack]], targets: list[Creature], die: int) -> list[list[Attack]]:
    only = series[0][0]
    if len(series) > 1 or len(series[0]) > 1 or len(targets) > 1 or only.ability.to_hit is None:
        raise Refusal("A typed die is for a single attack roll. Make one attack with to_hit, on one target.")
    return [[only._replace(die=die)]]


def foes(caller: Caller, attacker: Creature | None) -> list[Creature]:
    """Whom a turn's buttons offer: the living on the other side, its last target first."""
    side = bool(attacker and attacker.foe)
    standing = [c for c in caller.campaign.fighters if not c.death and (c.foe != side or not attacker)]
    last = attacker.last_target if attacker else 0
    return sorted(standing, key=lambda c: (c.unconscious, c.id != last, c.id))


def anyone(caller: Caller, attacker: Creature | None) -> list[Creature]:
    """Whom the Attack form offers: foes, then bodies, then its own side."""
    likely = {creature.id: creature for creature in foes(caller, attacker)}
    rest = [c for c in caller.campaign.fighters if c.id not in likely and c is not attacker]
    if not likely and not rest:
        raise Refusal("There is nobody in the fight to attack.")
    return [*likely.values(), *sorted(rest, key=lambda c: (not c.death, c.id))]
