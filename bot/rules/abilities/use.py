"""Using an ability: check that the user can act and pay, pay once, then carry out its outcomes.

Commands, buttons, creatures that play themselves and rehearsals all come through `use`.
"""

from collections.abc import Callable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from bot.base.errors import Refusal
from bot.model.abilities import MULTIATTACK, Ability, Aim
from bot.model.campaign import Campaign
from bot.model.creature import Creature
from bot.model.events import AttacksLeft, Happened, Used
from bot.model.fields import CreatureRef
from bot.model.modifiers import Term
from bot.rules.abilities import attacks, costs, outcomes
from bot.rules.abilities.attacks import Attack
from bot.rules.draft import Draft
from bot.rules.harm import conditions, damage, healing
from bot.rules.rolls import modifiers, queue
from bot.rules.time import durations


class Use(Struct, frozen=True):
    """What one creature does in an action."""

    user: Creature | None  # None for what a GM types that is no creature's
    by: CreatureRef | None
    abilities: tuple[Ability, ...]
    terms: tuple[Term, ...] = ()
    die: int | None = None


class Series(Struct, frozen=True):
    """A use that has been paid for, as the list of attacks that it makes."""

    attacks: list[Attack]
    extras: list[Ability]  # these join the first attack that hits, and are paid for only then

    @property
    def named(self) -> list[Ability]:
        return [*(attack.ability for attack in self.attacks), *self.extras]


def parts(user: Creature | None, ability: Ability) -> list[Ability]:
    """The abilities that a Multiattack makes, with repeats. Any other ability is its own only part."""
    if not ability.makes or not user:
        return [ability]
    return [found for part in ability.makes if (found := user.ability(part.name)) for _ in range(part.times)]


def only_helps(campaign: Campaign, user: Creature | None, ability: Ability) -> bool:
    return all(
        not part.strikes and all(outcomes.helps(campaign, outcome) for outcome in part.outcomes)
        for part in parts(user, ability)
    )


def costs_its_target(user: Creature | None, ability: Ability) -> bool:
    """Whether it, or any ability that it makes, burns its target's Stamina."""
    return any(c.of == "target stamina" for part in (ability, *parts(user, ability)) for c in part.costs)


def can_carry(user: Creature, ability: Ability) -> bool:
    """Whether extra damage can join the ability, which must strike one target at a time."""
    return any(part.to_hit is not None or (part.strikes and not part.save) for part in parts(user, ability))


def aim(campaign: Campaign, user: Creature | None, ability: Ability) -> Aim:
    """Whom the ability is meant for."""
    if ability.is_counter:
        return "self"
    return ability.on or ("allies" if only_helps(campaign, user, ability) else "foes")


def is_ready(user: Creature, ability: Ability) -> bool:
    """Whether the ability can be paid for. A Multiattack needs a part that can be, and not only an extra."""
    if costs.shortfall(user, ability):
        return False
    return not ability.makes or any(
        part.on != "hit" and not costs.shortfall(user, part) for part in parts(user, ability)
    )


def usual(campaign: Campaign, user: Creature) -> Ability | None:
    """The ability that the user attacks with by default: a Multiattack first, and an unlimited one first."""
    ready = [each for each in user.abilities if aim(campaign, user, each) in ("foes", "anyone")]
    ready = [each for each in ready if is_ready(user, each) and not only_helps(campaign, user, each)]
    return min(ready, key=lambda each: (not each.makes, each.is_limited), default=None)


def joinable(creature: Creature) -> list[Ability]:
    """The attacks that could be joined into a Multiattack, if the creature has several and no Multiattack."""
    rolled = [each for each in creature.abilities if each.to_hit is not None and not each.is_limited]
    is_joined = any(each.makes or each.name == MULTIATTACK for each in creature.abilities)
    return rolled if len(rolled) > 1 and not is_joined else []


def attacks_left(user: Creature) -> tuple[Ability, ...]:
    """The rest of a series whose target dropped. These attacks are paid for already."""
    found = filter(None, map(user.ability, user.attacks_left))
    return tuple(replace(ability, times=1, uses=None, costs=()) for ability in found)


def require_free(campaign: Campaign, creature: Creature) -> None:
    if source := modifiers.stopped_by(campaign, creature):
        raise Refusal(f"{creature.name} is {source.name.title()} and can't act.")


def is_still_free(draft: Draft, creature: Creature) -> bool:
    """Rolls the saves that it has put off, since it must not act before it knows whether it can.

    A bad roll stands: refusing the action would unroll it.
    """
    while creature.checks and any(check.kind == "save" for check in creature.checks):
        queue.roll_next(draft, creature)
    if modifiers.is_free(draft.campaign, creature):
        return True
    if not creature.death:
        draft.tell(Happened(creature.who, "held back"))
    return False


def _show(user: Creature, names: set[str], targets: Sequence[Creature]) -> None:
    """Marks these abilities as seen by the players, unless all the targets are hidden."""
    if user.sight == "seen" and any(target.sight != "hidden" for target in targets):
        user.abilities = tuple(replace(a, used=True) if a.name in names else a for a in user.abilities)


def _announce(draft: Draft, user: Creature, made: Sequence[Ability], targets: Sequence[Creature]) -> None:
    """Tells of each ability that nothing else would name. A use on only hidden targets is not told.

    An attack roll, a hit or a healing names its ability, unless the hit waits on a player's save.
    """
    waits = draft.settings.checks == "ask" and not all(target.monster for target in targets)
    for ability in dict.fromkeys(made) if any(target.sight != "hidden" for target in targets) else ():
        lands_now = ability.damage.terms and not (ability.save and waits)
        if not (lands_now or ability.heals or ability.to_hit is not None):
            draft.tell(Used(user.who, ability.name))


def _concentrate_anew(draft: Draft, user: Creature, used: Sequence[Ability]) -> None:
    """Ends the user's concentration if one of these abilities needs it for something new."""
    if user.has("concentrating") and any(each.needs_concentration for each in used):
        conditions.remove(user, "concentrating")
        durations.end_unsustained(draft)


def begin(draft: Draft, use: Use, targets: Sequence[Creature]) -> Series:
    """Pays for a use. A part of a larger action that can't be paid for is left out of it."""
    user = use.user
    made: list[Ability] = []
    extras: list[Ability] = []
    if user:
        require_free(draft.campaign, user)
        user.attacks_left = ()
    for ability in use.abilities:
        if ability.is_limited and (cause := costs.shortfall(user, ability, targets)):
            raise Refusal(cause)
        if ability.on == "hit":
            extras.append(ability)
            continue
        if ability.is_limited:
            costs.pay(draft, user, ability, targets)
        if not ability.makes:
            made.append(ability)
            continue
        for part in parts(user, ability):
            if not costs.shortfall(user, part, targets):
                costs.pay(draft, user, part, targets)
                (extras if part.on == "hit" else made).append(part)
    if (
        len(use.abilities) > 1
        and len({a.name for a in use.abilities if a.needs_concentration and a.on != "hit"}) > 1
    ):
        raise Refusal("Nobody can concentrate on two things at once. Use one of those.")
    if not made:
        cause = costs.shortfall(user, parts(user, use.abilities[0])[0], targets)
        raise Refusal(cause or f"{use.abilities[0].name} adds to a hit. Name an attack beside it.")
    if extras and user and not any(can_carry(user, each) for each in made):
        raise Refusal(
            f"{extras[0].name or 'That'} adds to a hit, so it needs an attack on one target beside it."
        )
    if user and not draft.imagined:
        _announce(draft, user, made, targets)
    if user and user.sight == "seen":
        _show(user, {each.name for each in (*use.abilities, *made) if each.on != "hit"}, targets)
    if user and user.conditions:
        _concentrate_anew(draft, user, made)
    return Series([Attack(user, use.by, a, use.terms, use.die) for a in made for _ in range(a.times)], extras)


def share(index: int, uses: Sequence[Use], targets: Sequence[Creature]) -> Sequence[Creature]:
    """The targets of one of the uses. Several take the targets in turn, but an area reaches them all."""
    if len(uses) == 1 or all(ability.is_area for ability in uses[index].abilities):
        return targets
    return [targets[index % len(targets)]]


def depth(creature: Creature) -> int:
    """0 if awake, 1 if Unconscious, 2 if dead. A series stops attacking a target whose depth has risen."""
    return 2 if creature.death else int(creature.unconscious)


def _attack(draft: Draft, attack: Attack, targets: Sequence[Creature], extras: list[Ability]) -> None:
    if attack.ability.is_area:
        aimed = [(target, attacks.strike_of(draft, attack, target)) for target in targets]
        damage.deal(draft, attacks.damage_of(draft.campaign, attack)[0], aimed)
        return
    for target in targets:
        if (result := attacks.roll(draft, attack, target)) != "miss":
            joining = take_extras(draft, attack, extras, target) if extras else ()
            for landing in attacks.landings(draft, attack, target, result, joining):
                damage.deal(draft, landing.amount, [(target, landing.strike)], landing.added)


def take_extras(draft: Draft, attack: Attack, extras: list[Ability], target: Creature) -> list[Ability]:
    """Pays for the extras that can still be paid for, and leaves none for a later hit."""
    taken = []
    while extras:
        if not costs.shortfall(attack.user, extra := extras.pop(0), [target]):
            costs.pay(draft, attack.user, extra, [target])
            taken.append(extra)
    if attack.user:
        _show(attack.user, {extra.name for extra in taken}, [target])
        _concentrate_anew(draft, attack.user, taken)
    return taken


def affect(draft: Draft, attack: Attack, targets: Sequence[Creature]) -> None:
    """Carries out an ability that is not an attack. Waiting checks are rolled before healing arrives."""
    if attack.ability.heals:
        targets = [c for c in targets if healing.can_be_healed(c) and queue.survives_waiting(draft, c)]
    aimed = [(target, attacks.strike_of(draft, attack, target)) for target in targets if not target.death]
    if aimed:
        outcomes.carry_out(draft, attack.ability.riders, aimed)


def is_for_its_user(campaign: Campaign, series: Series, attack: Attack) -> bool:
    """Whether this is a helpful part of an attacking series, which goes to the user and not the target."""
    helps = not attack.ability.strikes and only_helps(campaign, attack.user, attack.ability)
    return helps and any(each.ability.strikes for each in series.attacks)


def _leave_unspent(
    draft: Draft, attack: Attack, dropped: list[Creature], unspent: dict[CreatureRef, int], *, alone: bool
) -> None:
    """Counts an attack as unspent on targets that have dropped.

    If it had no other target, its user may still make it this turn.
    """
    for target in dropped:
        unspent[target.who] = unspent.get(target.who, 0) + 1
    if alone and attack.user and attack.ability.name and draft.campaign.fight:
        attack.user.attacks_left += (attack.ability.name,)


def use(
    draft: Draft,
    uses: Sequence[Use],
    targets: Sequence[Creature],
    next_target: Callable[[Draft, Creature], Creature | None] | None = None,
) -> None:
    """Pays for the uses and carries them out.

    `next_target` finds someone else for the rest of a series when its target drops.
    """
    present = draft.campaign.creatures
    at_first, paid = {}, []
    for target in targets:
        at_first[target.id] = depth(target)
    for index, each in enumerate(uses):
        if each.user and each.user.checks and not is_still_free(draft, each.user):
            continue
        own = share(index, uses, targets)
        paid.append((begin(draft, each, own), own))
    unspent: dict[CreatureRef, int] = {}
    for series, own in paid:
        for attack in series.attacks:
            if attack.ability.strikes:
                standing = [c for c in own if c.id in present and depth(c) <= at_first.get(c.id, 0)]
                if not standing and next_target and attack.user:
                    own = standing = [found] if (found := next_target(draft, attack.user)) else []
                elif len(standing) < len(own) and not attack.unseen:
                    _leave_unspent(
                        draft, attack, [c for c in own if c not in standing], unspent, alone=not standing
                    )
                if standing:
                    _attack(draft, attack, standing, series.extras)
            elif attack.user and is_for_its_user(draft.campaign, series, attack):
                affect(draft, attack, [attack.user])
            else:
                affect(draft, attack, own)
            durations.end_unsustained(draft)
    for who, count in unspent.items():
        draft.tell(AttacksLeft(who, count))
