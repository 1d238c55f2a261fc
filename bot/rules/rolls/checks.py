"""What goes into a check or a save, rolling one, and calling for one."""

from msgspec.structs import replace

from bot.base import limits
from bot.base.errors import Refusal
from bot.dice.expressions import Pool
from bot.model.campaign import Campaign
from bot.model.creature import Check, Creature
from bot.model.durations import Save
from bot.model.events import CheckRolled, ChecksCalled, Purpose, Result
from bot.model.fields import CreatureRef
from bot.model.modifiers import Term
from bot.rules.draft import Draft
from bot.rules.rolls import challenges, modifiers
from bot.rules.rolls.challenges import Challenge

D20 = Pool(1, 20, 1)


def _terms(campaign: Campaign, creature: Creature, stat: str, *also: str) -> tuple[Term, ...]:
    held = modifiers.terms(campaign, creature, stat, "checks", f"{stat} checks", *also)
    return Term(value=creature.stat(stat)), *held


def of_stat(campaign: Campaign, creature: Creature, stat: str) -> Challenge:
    """A LIF, SDF or CON check under the campaign's house rules."""
    settings = campaign.settings
    pool = settings.pool
    fumble_at = pool.naturals[0] if settings.fumble_at is None else settings.fumble_at
    terms = _terms(campaign, creature, stat)
    return Challenge(stat, pool, terms, settings.check_target, fumble_at, pool.naturals[-1])


def of_resilience(campaign: Campaign, creature: Creature, target: int | None) -> Challenge:
    return Challenge("resilience", D20, _terms(campaign, creature, "resilience"), target)


def of_save(campaign: Campaign, creature: Creature, save: Save) -> Challenge:
    """A save goes by its total alone: no natural roll passes or fails it."""
    terms = _terms(campaign, creature, save.stat, "saves", f"{save.stat} saves")
    return Challenge(save.stat, campaign.settings.pool, terms, save.against)


def roll(
    draft: Draft,
    creature: Creature,
    purpose: Purpose,
    challenge: Challenge,
    die: int | None = None,
    healer: CreatureRef | None = None,
) -> Result:
    thrown = challenges.throw(challenge.pool, challenge.terms, draft.dice, die)
    result = challenge.grade(thrown.natural, thrown.total)
    working = challenge.stat, thrown.natural, thrown.terms, challenge.target
    draft.tell(CheckRolled(creature.who, purpose, *working, result, thrown.rolls, challenge.subject, healer))
    return result


def enqueue(draft: Draft, creature: Creature, check: Check) -> None:
    creature.checks += (replace(check, id=draft.new_id(check.count)),)


def call_for(draft: Draft, creature: Creature, check: Check) -> None:
    """Simple monsters are spared every check but a save."""
    if not creature.simple or check.kind in ("save", "shake"):
        enqueue(draft, creature, check)
        draft.tell(ChecksCalled(creature.who, check.kind))


def call_for_life(draft: Draft, creature: Creature, damage: int, check: Check) -> None:
    """Calls for one LIF check for each Hit Die of damage, or part of one."""
    count = -(-damage // creature.die)
    if count > limits.CHECKS_FROM_A_HIT:
        raise Refusal(
            f"That hit could call for over {limits.CHECKS_FROM_A_HIT:,} checks. Deal it as smaller hits."
        )
    enqueue(draft, creature, replace(check, count=count))
    draft.tell(ChecksCalled(creature.who, "life", count, damage, creature.die))
