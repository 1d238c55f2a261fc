"""Ending and delaying turns, and the buttons that play one."""

from bot.actions import abilities, attacks, dealers, harm, healing, names
from bot.actions.request import Caller, Request, require_awake
from bot.base.errors import Refusal
from bot.base.text import listed
from bot.model.abilities import EVERY_ATTACK, Ability
from bot.model.creature import Creature
from bot.rules import turns


def _not_yours(acting: list[Creature], doing: str) -> Refusal:
    who = "their player or a GM" if any(creature.player for creature in acting) else "a GM"
    return Refusal(
        f"It is the turn of {listed(creature.name for creature in acting)}. Only {who} can {doing}."
    )


def next_turn(
    request: Request, strenuous: bool = True, target: str | None = None, turn: int | None = None
) -> None:
    fight = request.require_fight()
    acting = request.campaign.actors
    if not acting:
        raise Refusal("Nobody in the fight is alive. A GM can use /fight join or /fight end.")
    whose = f"It is the turn of {listed(creature.name for creature in acting)}."
    if turn not in (None, fight.turn):
        raise Refusal(f"That turn is over. {whose}")
    ending = [creature for creature in acting if request.controls(creature)]
    if target:
        ending = names.many(request, target, lambda creature: creature.id in fight.acting)
        request.require_control(*ending)
        if others := [creature.name for creature in ending if creature.id not in fight.acting]:
            raise Refusal(f"{whose} It is not the turn of {listed(others)}.")
    if not ending:
        raise _not_yours(acting, "end it")
    turns.end_turn(request.draft, fight, ending, strenuous=strenuous)


def delay(request: Request, target: names.Target = None, turn: int | None = None) -> None:
    """The same command steps back in."""
    fight, campaign = request.require_fight(), request.campaign
    if turn is not None:
        request.require_turn(turn)
    waiting = [c for c in turns.yet_to_act(campaign, fight) if c.id in fight.delayed]
    if target:
        meant = names.many(request, target, lambda c: c.id in fight.acting or c.id in fight.delayed)
        request.require_control(*meant)
        meant += [c for c in (*campaign.actors, *waiting) if c.in_mob_with(meant[0]) and c not in meant]
    else:
        meant = [c for c in campaign.actors if request.controls(c)] or [
            c for c in waiting if request.controls(c)
        ]
    if not meant:
        raise _not_yours(campaign.actors, "delay it")
    for creature in meant:
        require_awake(creature)
    if all(creature in waiting for creature in meant):
        turns.step_in(request.draft, fight, meant)
    elif any(creature.id not in fight.acting for creature in meant):
        raise Refusal("Only whoever is acting can delay, and only one who has delayed can step in.")
    elif not turns.yet_to_act(campaign, fight):
        raise Refusal("Nobody is left to act this round, so there is nothing to wait for.")
    else:
        turns.delay(request.draft, fight, meant)


def step_in(request: Request, creature_id: int, turn: int) -> None:
    if creature_id in request.require_fight().acting:
        raise Refusal("They have stepped in already.")
    delay(request, creature_id, turn)


def actor(caller: Caller) -> Creature | None:
    """Who a turn's buttons act as: the caller's creature whose turn it is, or else their own character."""
    caller.require_fight()
    found = next(iter(dealers.actors(caller)), None) or (None if caller.is_gm else names.own(caller))
    if found:
        require_awake(found)
    return found


def patients(caller: Caller, healer: Creature | None) -> list[Creature]:
    """Its own side, the worst hurt first."""
    caller.require_fight()
    side = bool(healer and healer.foe)
    able = [creature for creature in caller.campaign.fighters if healing.healable(creature)]
    if not able:
        raise Refusal("Nobody in the fight can be healed.")
    return sorted(
        able, key=lambda c: (c.foe != side, c.hp / max(1, c.maximum) if c.sight == "open" else 1, c.id)
    )


def ability_of(caller: Caller, turn: int, creature_id: int, key: int) -> tuple[Creature, list[Ability]]:
    caller.require_turn(turn)
    user = names.one(caller, creature_id)
    caller.require_control(user)
    if not user.can_act and user.mob:  # the rest of its mob fights on
        user = next((c for c in caller.campaign.actors if c.in_mob_with(user) and c.can_act), user)
    require_awake(user)
    found = offered_together(user) if key == EVERY_ATTACK else [a for a in user.abilities if a.key == key]
    if not found:
        raise Refusal(f"{user.name} no longer has that ability.")
    return user, found


def offered_together(creature: Creature) -> list[Ability]:
    return [a for a in creature.abilities if a.to_hit is not None and (a.used or creature.sight == "open")]


def candidates(caller: Caller, user: Creature, used: list[Ability]) -> list[Creature]:
    found = (
        [c for c in patients(caller, user) if c.foe == user.foe]
        if used[0].heals
        else attacks.foes(caller, user)
    )
    if not found:
        raise Refusal("No foe is left standing. /attack can still strike a body or a friend.")
    return found


def use_ability(request: Request, turn: int, creature_id: int, key: int, targets: list[int]) -> None:
    user, used = ability_of(request, turn, creature_id, key)
    typed = ", ".join(ability.name for ability in used)
    if used[0].heals:
        healing.heal(request, targets, with_=typed, by=user.id)
    else:
        attacks.attack(request, targets, typed, [c.id for c in _with_its_mob(request, user, used)])


def _with_its_mob(caller: Caller, user: Creature, used: list[Ability]) -> list[Creature]:
    wanted = {ability.name for ability in used}
    mob = [c for c in caller.campaign.actors if c.in_mob_with(user) and c.can_act]
    return [c for c in mob if wanted <= {ability.name for ability in c.abilities}] or [user]


def attack_by_form(
    request: Request,
    creature_id: int,
    target: names.Targets,
    with_: list[str],
    typed_to_hit: str,
    amount: str,
) -> None:
    """Typed damage with no roll is plain /damage, as for those who roll their own dice."""
    to_hit = abilities.read_to_hit(typed_to_hit)
    user = names.one(request, creature_id) if creature_id else None
    if not amount and not with_:
        raise Refusal("Choose an ability, or type the damage.")
    if amount and to_hit is None:
        harm.damage(request, target, amount, by=creature_id or None)
        return
    used = [] if amount or not user else attacks.chosen(user, ", ".join(with_))
    by = [creature.id for creature in _with_its_mob(request, user, used)] if user else None
    attacks.attack(
        request, target, ", ".join(ability.name for ability in used) or None, by, to_hit, amount or None
    )
