"""Rolling damage, critical hits included, and dealing it."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.dice import expressions
from bot.dice.amounts import Amount
from bot.dice.expressions import Brackets, Node, Number, Operation, Pool, Roll
from bot.model.creature import Creature
from bot.model.events import DamageRolled
from bot.model.modifiers import Term
from bot.model.settings import Settings
from bot.model.strikes import Part, Strike
from bot.rules.draft import Draft
from bot.rules.harm import hits
from bot.rules.rolls import queue


def dice_of(settings: Settings, amount: Amount, *, critical: bool) -> list[Node]:
    """The expression to roll for each part, with the campaign's rule for critical hits applied."""
    nodes = [term.node for term in amount.terms]
    if not critical:
        return nodes
    match settings.critical:
        case "dice":
            return [expressions.doubled(node) for node in nodes]
        case "max":
            return [Number(max(0, expressions.highest(node))) for node in nodes]
        case "total":
            return [
                Operation("×", node if isinstance(node, Pool | Number) else Brackets(node), Number(2))
                for node in nodes
            ]


def roll(draft: Draft, amount: Amount, *, critical: bool) -> tuple[Roll, ...]:
    nodes = dice_of(draft.settings, amount, critical=critical)
    return tuple([expressions.roll(node, draft.dice) for node in nodes])


def with_totals(strike: Strike, amount: Amount, totals: Sequence[int]) -> Strike:
    """The strike with these rolled totals as its parts. A total below 0 counts as 0."""
    parts, bleeding = [], bool(totals)
    for total, term in zip(totals, amount.terms, strict=True):
        parts.append(Part(max(0, total), term.types))
        bleeding = bleeding and term.types == ("bleed",)
    return replace(
        strike,
        parts=tuple(parts),
        qualities=amount.qualities,
        half=strike.half or amount.half,
        hazard=strike.hazard or bleeding,
    )


def deal(
    draft: Draft, amount: Amount, aimed: Sequence[tuple[Creature, Strike]], added: tuple[Term, ...] = ()
) -> None:
    """Rolls the damage once and deals it to every target. The strikes in `aimed` have no parts yet."""
    critical = aimed[0][1].critical
    rolls = roll(draft, amount, critical=critical)
    if rolls and not draft.imagined:
        witness = next((target for target, _ in aimed if target.sight != "hidden"), aimed[0][0])
        typed = tuple((rolled, term.types) for rolled, term in zip(rolls, amount.terms, strict=True))
        draft.tell(
            DamageRolled(witness.who, typed, draft.settings.critical if critical else "", amount.note, added)
        )
    totals = [rolled.total for rolled in rolls]
    for target, strike in aimed:
        hits.deal(draft, target, with_totals(strike, amount, totals))
        if target.checks:
            queue.roll_unless_asked(draft, target)
