"""Chooses what a creature does with its turn, and changes nothing. Auto and rehearsals both use this."""

from collections.abc import Sequence
from functools import partial
from itertools import filterfalse, product
from operator import attrgetter
from typing import NamedTuple

from msgspec import Struct

from bot.dice.expressions import Dice
from bot.model.abilities import Ability, Takes, When
from bot.model.campaign import Campaign
from bot.model.creature import Creature
from bot.rules.abilities import arsenal, costs, futility, worth
from bot.rules.abilities.appraisals import Parts
from bot.rules.draft import Draft
from bot.rules.harm import healing

_HP, _DEATH = attrgetter("hp"), attrgetter("death")
_FEW = 2  # with so few friends, weighing each afresh is quicker than using the appraisals


class Choice(Struct, frozen=True, gc=False):
    abilities: tuple[Ability, ...] = ()
    targets: Sequence[Creature] = ()  # if there is no ability, the target is someone to revive
    worth: float = 0


NOTHING = Choice()


class Repertoire(NamedTuple):
    """A creature's abilities, sorted by what they are for."""

    attacks: tuple[Ability, ...]
    boons: tuple[Ability, ...]  # abilities that only help, healing included
    extras: tuple[Ability, ...]
    has_a_choice: bool  # False if it has only one plain attack, so that nothing needs weighing
    slot: Takes | When


def plan(campaign: Campaign, actor: Creature) -> list[Repertoire]:
    """A repertoire for each kind of action in its turn. The action is last, as the others may aid it."""
    slots = {ability.slot for ability in actor.abilities}
    lesser = [repertoire(campaign, actor, slot) for slot in ("free", "bonus action") if slot in slots]
    return [*lesser, repertoire(campaign, actor)]


def repertoire(campaign: Campaign, actor: Creature, slot: Takes | When = "action") -> Repertoire:
    """The abilities of one kind of action, without counters or any that a player must ask a GM for."""
    usable = [a for a in actor.abilities if not a.is_counter and not arsenal.needs_leave(actor, a)]
    actions = [each for each in usable if each.on != "hit" and each.slot == slot]
    # An ability that is marked for foes or allies is used on them, whatever it seems to do.
    boons = [each for each in actions if each.on != "foes" and arsenal.only_helps(campaign, actor, each)]
    attacks = [each for each in actions if each not in boons and each.on not in ("allies", "self")]
    extras = [each for each in usable if each.on == "hit"]
    if actor.player:  # a foe's Stamina may be a secret, which only a GM can burn
        attacks = [each for each in attacks if not arsenal.costs_its_target(actor, each)]
        extras = [each for each in extras if not arsenal.costs_its_target(actor, each)]
    # An attack that is part of an unlimited Multiattack is never better when used alone.
    in_a_whole = {part.name for each in attacks if not each.is_limited for part in each.makes}
    attacks = [each for each in attacks if each.name not in in_a_whole or _is_area(each)]
    parts = [part for each in attacks for part in (each, *arsenal.parts(actor, each))]
    is_plain = all(part.makes or (part.damage.terms and not part.save and not part.until) for part in parts)
    varies = any(part.is_limited or part.takes == "reaction" or part.targets > 1 for part in parts)
    has_a_choice = bool(boons or extras or len(attacks) != 1 or not is_plain or varies)
    return Repertoire(tuple(attacks), tuple(boons), tuple(extras), has_a_choice, slot)


def _is_area(ability: Ability) -> bool:
    """Whether to aim the ability at several targets. One that deals no damage is aimed at only one."""
    return ability.is_area and bool(ability.damage.terms)


def _reach(ability: Ability, opponents: int) -> int:
    """How many to aim at: the ability's limit if it has one. An area takes half the foes, but at least 2."""
    if ability.targets:
        return ability.targets if ability.times == 1 or ability.is_area else 1
    return max(2, opponents // 2) if _is_area(ability) else 1


def _is_available(actor: Creature, ability: Ability, *, to_rescue: bool = False) -> bool:
    """Whether the ability is ready, and would not break the actor's concentration.

    The party keeps a use that never comes back for a rescue from 0 HP.
    """
    if not (actor.foe or to_rescue):
        limited = [part for part in (ability, *arsenal.parts(actor, ability)) if part.is_limited]
        if any(c.uses and c.uses.span == "never" for part in limited for c, _ in costs.counters(actor, part)):
            return False
    if ability.needs_concentration and actor.has("concentrating"):
        return False
    return arsenal.is_ready(actor, ability)


def opponents(campaign: Campaign, actor: Creature) -> list[Creature]:
    """The creatures that the actor would attack. Nobody attacks the Unconscious or the Dead."""
    foe, living = actor.foe, filterfalse(_DEATH, campaign.creatures.values())
    return [
        c
        for c in living
        # Each turn asks this of everyone, so those who are plainly awake are passed without a call.
        if (c.monster and not c.ally) is not foe
        and c.order is not None
        and ((c.hp and not (c.conditions or c.blood_loss or c.away or c.retired or c.gone_to)) or c.can_act)
    ]


def pick(actor: Creature, among: list[Creature], dice: Dice) -> Creature:
    if not actor.foe or actor.picks == "weakest":
        return min(among, key=_HP)
    if actor.picks == "revenge" and (culprit := next((c for c in among if c.id == actor.hurt_by), None)):
        return culprit
    return among[dice.roll(len(among)) - 1] if len(among) > 1 else among[0]


def _worth(campaign: Campaign, parts: Parts, *targets: Creature) -> float:
    pairs = product(parts, targets)
    return sum([worth.of(campaign, part, c) for part, c in pairs if not futility.is_known(campaign, part, c)])


def _weighed(campaign: Campaign, actor: Creature, ability: Ability, targets: Sequence[Creature]) -> Choice:
    parts = arsenal.payable(actor, ability, targets)
    return Choice((ability,), targets, _worth(campaign, parts, *targets)) if parts else NOTHING


def _best(choices: list[Choice]) -> Choice:
    """The choice that is worth most. A tie goes to the one that costs nothing."""
    useful = [choice for choice in choices if choice.worth > 0]
    return max(useful, key=lambda choice: (choice.worth, not choice.abilities[0].is_limited), default=NOTHING)


def _caught(actor: Creature, first: Creature, among: list[Creature], dice: Dice, most: int) -> list[Creature]:
    caught, rest = [first], [c for c in among if c is not first]
    while rest and len(caught) < most:
        caught.append(pick(actor, rest, dice))
        rest = [c for c in rest if c is not caught[-1]]
    return caught


def _attack(campaign: Campaign, actor: Creature, known: Repertoire, dice: Dice) -> Choice:
    """The best attack on a picked target. If no attack would work on that target, another is picked."""
    everyone = opponents(campaign, actor)
    among = everyone.copy()
    while among and known.attacks:
        target = pick(actor, among, dice)
        if not known.has_a_choice and not target.defences:
            return Choice(known.attacks, (target,))
        if (best := _best_on(campaign, actor, known, target, everyone, dice)).abilities:
            return _with_extras(campaign, actor, best, known.extras) if known.extras else best
        among.remove(target)
    return NOTHING


def _best_on(
    campaign: Campaign,
    actor: Creature,
    known: Repertoire,
    target: Creature,
    everyone: list[Creature],
    dice: Dice,
) -> Choice:
    ready = [each for each in known.attacks if _is_available(actor, each)]
    reaches = [_reach(each, len(everyone)) for each in ready]
    caught = _caught(actor, target, everyone, dice, max(reaches, default=1))
    return _best([_weighed(campaign, actor, a, caught[:n]) for a, n in zip(ready, reaches, strict=True)])


def _with_extras(campaign: Campaign, actor: Creature, attack: Choice, extras: Sequence[Ability]) -> Choice:
    """Adds every free extra, and the best limited one unless the target would probably fall without it."""
    target, chief = attack.targets[0], attack.abilities[0]
    made = arsenal.payable(actor, chief, attack.targets)
    if not any(arsenal.can_carry(actor, part) for part in made if part.on != "hit"):
        return attack
    paid = [chief, *made] if chief.makes else [chief]
    weighed = [_weighed(campaign, actor, each, [target]) for each in extras if _is_available(actor, each)]
    may_run_out = not (target.simple and chief.damage.mean >= target.hp)
    for choice in sorted(weighed, key=lambda choice: -choice.worth):
        extra = choice.abilities[0] if choice.worth > 0 else None
        if not extra or extra in paid or (_runs_out(extra) and not may_run_out):
            continue
        if not costs.shortfall(actor, extra, attack.targets, paid):
            paid.append(extra)
            may_run_out = may_run_out and not _runs_out(extra)
            attack = Choice((*attack.abilities, extra), attack.targets, attack.worth + choice.worth / 2)
    return attack


def _runs_out(ability: Ability) -> bool:
    return bool(ability.costs or (ability.uses and ability.uses.span not in ("turn", "round")))


def _help(draft: Draft, actor: Creature, boons: Sequence[Ability], among: Sequence[Creature]) -> Choice:
    """The best of these abilities, on whoever it would do the most good."""
    campaign, choices = draft.campaign, []
    for ability in boons if among else ():
        likely = [friend for friend in among if friend is actor] if ability.on == "self" else among
        if (ability.costs or ability.makes) and arsenal.costs_its_target(actor, ability):
            # Only a GM can burn Stamina that is a secret.
            likely = [friend for friend in likely if friend.sight == "open" or not actor.player]
        elif len(likely) > _FEW and ability.targets < 2:
            parts = arsenal.payable(actor, ability, ())
            likely = [draft.appraisals.best(parts, likely, partial(_worth, campaign, parts))]
        each = [_weighed(campaign, actor, ability, [friend]) for friend in likely]
        if ability.targets > 1:
            best = sorted((choice for choice in each if choice.worth > 0), key=lambda choice: -choice.worth)
            each = [_weighed(campaign, actor, ability, [c.targets[0] for c in best[: ability.targets]])]
        choices += each
    return _best(choices)


def choose(draft: Draft, actor: Creature, known: Repertoire) -> Choice:
    """What the actor does with one of its repertoires."""
    campaign = draft.campaign
    # Help would roll a friend's waiting checks, and those are their player's to roll.
    for fallen in () if actor.simple or known.slot != "action" else campaign.having("mostly_dead"):
        if fallen.order is not None and fallen.foe == actor.foe and not fallen.queue:
            return Choice((), (fallen,))
    return (
        _help_or_attack(draft, actor, known) if known.boons else _attack(campaign, actor, known, draft.dice)
    )


def _help_or_attack(draft: Draft, actor: Creature, known: Repertoire) -> Choice:
    campaign, dice, foe = draft.campaign, draft.dice, actor.foe
    if not (boons := [each for each in known.boons if _is_available(actor, each, to_rescue=True)]):
        return _attack(campaign, actor, known, dice)
    draft.appraisals.forget_changed(campaign.creatures)
    friends = [c for c in campaign.creatures.values() if c.order is not None and c.foe == foe and not c.death]
    bloodied = [c for c in friends if c.bloodied and not c.queue]
    cures = [each for each in boons if any(part.heals for part in arsenal.parts(actor, each))]
    patients = sorted(filter(healing.can_be_healed, bloodied), key=lambda c: c.hp / max(1, c.maximum))
    if (rescue := _help(draft, actor, cures, [c for c in patients if not c.hp])).abilities:
        return rescue
    if not opponents(campaign, actor):
        return NOTHING
    boons = [each for each in boons if _is_available(actor, each)]
    cures = [each for each in cures if each in boons]
    # The actor is always a candidate, however others fare, since some healing works only on its user.
    most = max((each.targets for each in cures), default=0)
    needy = [c for place, c in enumerate(patients) if place < max(1, most) or c is actor]
    cure = _help(draft, actor, cures, needy)
    blessings = [each for each in boons if each not in cures]
    boon = _help(draft, actor, blessings, [c for c in friends if c.can_act])
    attack = _attack(campaign, actor, known, dice)
    return cure if cure.worth > attack.worth else _best([attack, boon])
