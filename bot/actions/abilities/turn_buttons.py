"""Playing a turn by button: who acts, whom they are offered, and what a tap or a form then does."""

from bot.actions import attackers, names
from bot.actions.abilities import attacks, saving
from bot.actions.harm import damage, healing
from bot.actions.request import Caller, Request, require_awake
from bot.base.errors import Refusal
from bot.model.abilities import EVERY_ATTACK, Ability
from bot.model.creature import Creature


def actor(caller: Caller, creature_id: int = 0) -> Creature | None:
    """Unless one is chosen: the caller's creature whose turn it is, or else a player's own character."""
    caller.require_fight()
    found = names.one_controlled(caller, creature_id) if creature_id else attackers.usual(caller, [])
    if found:
        require_awake(found)
    return found


def possible_attackers(caller: Caller) -> list[Creature]:
    """The caller's creatures who are acting, with one for each mob. Turns by side can make it several."""
    found: list[Creature] = []
    for creature in caller.campaign.actors:
        if caller.controls(creature) and creature.can_act and not any(map(creature.in_mob_with, found)):
            found.append(creature)
    return found


def foes(caller: Caller, attacker: Creature | None) -> list[Creature]:
    """The living on the other side, its last target first."""
    living = [c for c in caller.campaign.fighters if not c.death and (not attacker or c.foe != attacker.foe)]
    last = attacker.last_target if attacker else 0
    return sorted(living, key=lambda c: (c.unconscious, c.id != last, c.id))


def anyone(caller: Caller, attacker: Creature | None) -> list[Creature]:
    """Whom the Attack form offers: foes, then bodies, then its own side."""
    likely = {creature.id: creature for creature in foes(caller, attacker)}
    rest = [c for c in caller.campaign.fighters if c.id not in likely and c is not attacker]
    if not likely and not rest:
        raise Refusal("There is nobody in the fight to attack.")
    return [*likely.values(), *sorted(rest, key=lambda c: (not c.death, c.id))]


def patients(caller: Caller, healer: Creature | None) -> list[Creature]:
    """Its own side first, and of those the worst hurt."""

    def need(creature: Creature) -> tuple[bool, float, int]:
        health = creature.hp / max(1, creature.maximum) if creature.sight == "open" else 1
        return creature.foe != bool(healer and healer.foe), health, creature.id

    able = list(filter(healing.healable, caller.campaign.fighters))
    if not able:
        raise Refusal("Nobody in the fight can be healed.")
    return sorted(able, key=need)


def ability_of(caller: Caller, turn: int, creature_id: int, key: int) -> tuple[Creature, list[Ability]]:
    caller.require_turn(turn)
    user = names.one_controlled(caller, creature_id)
    if user.id not in caller.require_fight().acting:  # with turns by side, the turn goes on without them
        raise Refusal(f"{user.name}'s turn is over. Use /attack for a reaction.")
    if not user.can_act:  # the rest of its mob fights on
        user = next(iter(_mob_of(caller, user)), user)
    require_awake(user)
    if key == EVERY_ATTACK:
        found = [a for a in user.abilities if a.to_hit is not None and (a.used or user.sight == "open")]
    else:
        found = [ability for ability in user.abilities if ability.key == key]
    if not found:
        raise Refusal(f"{user.name} no longer has that ability.")
    return user, found


def candidates(caller: Caller, user: Creature, used: list[Ability]) -> list[Creature]:
    if used[0].heals:
        return [creature for creature in patients(caller, user) if creature.foe == user.foe]
    if found := foes(caller, user):
        return found
    raise Refusal("No foe is left standing. /attack can still strike a body or a friend.")


def use_ability(request: Request, turn: int, creature_id: int, key: int, targets: list[int]) -> None:
    user, used = ability_of(request, turn, creature_id, key)
    if used[0].heals:
        healing.heal(request, targets, with_=used[0].name, by=user.id)
    else:
        attacks.attack(request, targets, _names_of(used), _attackers(request, user, used))


def attack_by_form(
    request: Request, creature_id: int, target: names.Targets, with_: str, typed_to_hit: str, amount: str
) -> None:
    """Typed damage takes the place of any ability. With no roll it is plain /damage."""
    to_hit = saving.read_to_hit(typed_to_hit)
    user = actor(request, creature_id) if creature_id else None
    if amount and to_hit is None:
        damage.damage(request, target, amount, by=creature_id)
    elif amount:
        by = _attackers(request, user, []) if user else None
        attacks.attack(request, target, by=by, to_hit=to_hit, amount=amount)
    elif with_ and user:
        attacks.attack(request, target, with_, _attackers(request, user, attacks.chosen(user, with_)), to_hit)
    else:
        raise Refusal("Choose an ability, or type the damage.")


def _names_of(used: list[Ability]) -> str:
    return ", ".join(ability.name for ability in used)


def _mob_of(caller: Caller, user: Creature) -> list[Creature]:
    return [c for c in caller.campaign.actors if c.in_mob_with(user) and c.can_act]


def _attackers(caller: Caller, user: Creature, used: list[Ability]) -> list[int]:
    """The user, and the rest of its mob who have the same abilities."""
    wanted = {ability.name for ability in used}
    mob = [c.id for c in _mob_of(caller, user) if wanted <= {ability.name for ability in c.abilities}]
    return mob or [user.id]
