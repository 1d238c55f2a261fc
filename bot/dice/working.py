"""A roll as users see it: each die and each modifier."""

from contextlib import suppress

from bot.dice.arithmetic import read_written
from bot.dice.expressions import (
    Brackets,
    HealingValues,
    Negative,
    Node,
    Number,
    Operation,
    Pool,
    Roll,
    Throw,
    replay,
    throw_die,
)


def working(roll: Roll) -> str:
    if not roll.dice:
        return str(roll.total).replace("-", "−")
    # An imported roll may have been edited: too few faces, or a sum too long to walk.
    with suppress(IndexError, RecursionError, ValueError):
        if node := read_written(roll.dice):
            return _shown(node, replay(roll.faces), roll.hv)
    return roll.dice


def _shown(node: Node, throw: Throw, hv: int) -> str:
    match node:
        case Number(value):
            return str(value)
        case HealingValues(count):
            return f"HV {hv}" if count == 1 else f"{count} × HV {hv}"
        case Pool():
            return f"{node} ({_faces(node, throw)})"
        case Negative(inner):
            return f"−{_unsigned(_shown(inner, throw, hv))}"
        case Brackets(inner):
            return f"({_shown(inner, throw, hv)})"
        case Operation("+" | "−" as sign, left, Negative(inner)):
            return _shown(Operation("−" if sign == "+" else "+", left, inner), throw, hv)
        case Operation(sign, left, right):
            return f"{_shown(left, throw, hv)} {sign} {_unsigned(_shown(right, throw, hv))}"


def _unsigned(text: str) -> str:
    return f"({text})" if text.startswith("−") else text


def _faces(pool: Pool, throw: Throw) -> str:
    dice = [_die(pool, throw) for _ in range(pool.count)]
    if pool.keep < pool.count:
        dice.sort(key=lambda die: die[0], reverse=not pool.lowest)
    kept, dropped = (", ".join(text for _, text in part) for part in (dice[: pool.keep], dice[pool.keep :]))
    return f"{kept}; dropped {dropped}" if dropped else kept


def _die(pool: Pool, throw: Throw) -> tuple[int, str]:
    """Its value, and how it came about: 1→4 was rerolled or raised, and 6+2 exploded."""
    faces: list[int] = []
    value = throw_die(pool, throw, faces)
    rerolled = f"{faces.pop(0)}→" if faces[0] <= pool.reroll else ""
    raised = f"→{value}" if faces[0] < pool.minimum else ""
    return value, f"{rerolled}{'+'.join(map(str, faces))}{raised}"
