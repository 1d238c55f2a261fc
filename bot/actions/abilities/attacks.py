"""Who attacks, with what."""

from msgspec.structs import replace

from bot.actions import attackers, consent, names
from bot.actions.abilities import saving
from bot.actions.harm import damage
from bot.actions.request import Caller, Request, require_awake
from bot.base import limits
from bot.base.errors import Refusal
from bot.base.text import COLLECTIVES, fold, items, listed
from bot.model.abilities import Ability
from bot.model.creature import Creature
from bot.model.fields import CreatureRef
from bot.rules.abilities import attacks
from bot.rules.abilities.attacks import Attack, Edge

ALL = "all"  # in place of abilities' names


def who_attacks(
    caller: Caller, by: names.Targets, targets: list[Creature], *, by_hand: bool
) -> list[Creature]:
    """Nobody, if a GM types an attack that is no creature's."""
    if by:
        return names.many(caller, by, names.awake)
    if dealer := attackers.usual(caller, targets):
        return attackers.actors(caller) if dealer.mob else [dealer]
    if not by_hand:
        raise Refusal("Say who attacks with by, or give to_hit and amount.")
    return []


def chosen(creature: Creature, typed: str | None) -> list[Ability]:
    harmful = [ability for ability in creature.abilities if not ability.heals]
    if not harmful:
        raise Refusal(f"{creature.name} has no attack saved. Give to_hit and amount, or use /ability add.")
    if typed and fold(typed) == ALL:
        return [ability for ability in harmful if ability.to_hit is not None] or harmful[:1]
    wanted = items(typed or "")
    if len(wanted) > limits.ABILITIES:
        raise Refusal(f"Name at most {limits.ABILITIES} abilities at once.")
    found = [saving.named(creature, item) for item in wanted] or harmful[:1]
    if healing := [ability.name for ability in found if ability.heals]:
        raise Refusal(f"{listed(healing)} heals. Use it with /heal.")
    return found


def series_of(
    acting: list[Creature], typed: str | None, to_hit: int | None, amount: str, edge: Edge | None, bonus: int
) -> list[list[Attack]]:
    """The attacks of each attacker. What is typed by hand takes the place of an ability's own."""

    def series(by: CreatureRef | None, used: list[Ability]) -> list[Attack]:
        if amount:
            used = [replace(ability, amount=amount) for ability in used]
        if to_hit is not None:
            used = [replace(ability, to_hit=to_hit) for ability in used]
        if (edge or bonus) and all(ability.to_hit is None for ability in used):
            raise Refusal(
                "That attack has no roll, so edge and bonus do nothing. Give to_hit, or leave them out."
            )
        return [Attack(by, ability, edge, bonus) for ability in used for _ in range(ability.times)]

    nameless, by_hand = [Ability("")], amount and not typed
    return [series(c.who, nameless if by_hand else chosen(c, typed)) for c in acting] or [
        series(None, nameless)
    ]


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
    targets = names.many(request, target, damage.strikable)
    typed = damage.read_amount(request, targets, amount).text if amount else ""
    by_hand = bool(amount) and not with_
    stranger = by if by_hand and isinstance(by, str) and _is_free_text(request, by) else None
    acting = [] if stranger else who_attacks(request, by, targets, by_hand=by_hand)
    request.require_control(*acting)
    request.allow_die(die)
    require_awake(*acting)
    attackers.require_able(request, acting[0] if acting else None)

    series = series_of(acting, with_, to_hit, typed, edge, bonus)
    if stranger:
        series = [[each._replace(by=attackers.named(request, stranger).who) for each in series[0]]]
    if die is not None:
        series = _with_die(series, targets, die)
    if not with_ and not by_hand and len(acting) == 1:  # a request says what is to be allowed
        with_ = series[0][0].ability.name
    by_fiat = any(_knocks_out(each.ability) for own in series for each in own)
    if consent.is_asked(
        request,
        "attack",
        targets,
        (consent.not_owned if by_fiat else consent.belonging_to_others)(request, targets),
        by=stranger or ", ".join(creature.name for creature in acting) or None,
        with_=with_,
        to_hit=to_hit,
        amount=amount,
        edge=edge,
        bonus=bonus or None,
        die=die,
    ):
        return

    for creature, own in zip(acting, series, strict=False):
        saving.mark_used(creature, [each.ability for each in own], targets)
        creature.last_target = targets[0].id
        if by_hand:
            creature.last_attack = own[0].ability
    attacks.make(request.draft, series, targets)


def _is_free_text(request: Request, by: str) -> bool:
    """Such as a trap: neither a creature's name nor the start of one."""
    first = fold(next(iter(items(by)), ""))
    everyone = request.campaign.creatures.values()
    groups = [name for name in names.groups(request) if request.is_gm or fold(name) == first]
    known = [*(c.name for c in everyone if request.sees(c)), *groups, *COLLECTIVES]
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
