"""A fight played out by the real rules, with plain tactics, to see how it tends to go."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from bot.dice.expressions import Dice
from bot.model.abilities import Ability
from bot.model.campaign import Campaign, Chronicle
from bot.model.creature import Creature
from bot.model.narration import Narration
from bot.rules.abilities import use
from bot.rules.draft import Draft, Imagined
from bot.rules.fight import fights, turns
from bot.rules.rolls import modifiers, queue

MOST_ROUNDS = 30


class Run(NamedTuple):
    won: bool
    lost: bool  # neither, if both sides still stand after MOST_ROUNDS
    rounds: int
    fell: set[int]  # the characters who reached 0 HP
    died: set[int]
    harm: dict[int, int]  # each character's new wounds or injuries


def _worth(ability: Ability) -> int:
    """Twice its middling damage."""
    return ability.times * round(2 * ability.damage.mean)


@lru_cache(maxsize=256)
def _routine(abilities: tuple[Ability, ...], monster: bool) -> tuple[Ability, ...]:
    harmful = [
        ability
        for ability in abilities
        if ability.damage.terms and not ability.is_limited and ability.on != "hit"
    ]
    choices: list[tuple[Ability, ...]] = [(ability,) for ability in harmful]
    if monster:
        choices.append(tuple(ability for ability in harmful if ability.to_hit is not None))
    return max(choices, key=lambda choice: sum(map(_worth, choice)), default=())


def routine(creature: Creature) -> tuple[Ability, ...]:
    """Its most damaging ability or, for a monster, all its attack rolls together if they do more."""
    return _routine(creature.abilities, creature.monster)


def stage(campaign: Campaign, cast: list[Creature]) -> Campaign:
    """Only these creatures, in sight, with nobody waiting to roll their own checks."""
    creatures = {c.id: replace(c, order=None, sight="open", left_lying=False) for c in cast}
    settings = replace(campaign.settings, checks="auto")
    return replace(campaign, creatures=creatures, settings=settings, fight=None, chronicle=Chronicle())


def _act(draft: Draft, actor: Creature) -> None:
    """Foes pick at random. The party's side gangs up on whichever foe has the least HP."""
    standing = [c for c in draft.campaign.fighters if c.foe != actor.foe and c.can_act]
    if standing and modifiers.is_free(draft.campaign, actor) and (abilities := routine(actor)):
        if actor.foe:
            target = standing[draft.dice.roll(len(standing)) - 1]
        else:
            target = min(standing, key=lambda c: c.hp)
        use.use(draft, [use.Use(actor, actor.who, abilities)], [target])


def _play(staged: Campaign, dice: Dice, narration: Narration) -> Run:
    draft = Imagined(staged, dice, narration, 0)
    campaign = draft.campaign
    cast = list(campaign.creatures.values())
    party, fell = [c for c in cast if not c.monster], set()
    for creature in cast:
        queue.roll_all(draft, creature)
    fights.start(draft, cast)
    turns.keep_order(draft)
    while (fight := campaign.fight) and fight.round <= MOST_ROUNDS and len(_sides_standing(campaign)) == 2:
        for actor in campaign.actors:
            _act(draft, actor)
        fell |= {creature.id for creature in party if not creature.hp}
        if len(_sides_standing(campaign)) == 2:
            turns.end_turn(draft, fight, campaign.actors, strenuous=True)
            turns.keep_order(draft)
    assert fight
    standing = _sides_standing(campaign)
    harm = {c.id: max(0, _harm(c) - _harm(staged.creatures[c.id])) for c in party}
    fell |= {creature.id for creature in party if not creature.hp}
    died = {creature.id for creature in party if creature.death}
    return Run(standing == {False}, False not in standing, min(fight.round, MOST_ROUNDS), fell, died, harm)


def _harm(creature: Creature) -> int:
    return min(creature.wounds, creature.full_hp) + len(creature.injuries)


def _sides_standing(campaign: Campaign) -> set[bool]:
    return {creature.foe for creature in campaign.creatures.values() if creature.can_act}


def runs(staged: Campaign, dice: Dice, narration: Narration) -> Iterator[Run]:
    while True:
        yield _play(staged, dice, narration)
