"""Attacks, hits, healing and checks."""

from collections.abc import Sequence
from typing import assert_never

from bot.dice.working import working as dice_working
from bot.model import events as e
from bot.model.fields import Who
from bot.model.strikes import Part
from bot.views import vocabulary
from bot.views.markdown import added, capital, counted, escape, number
from bot.views.secrecy import Reader
from bot.views.wording.line import Line, Weight, news, sentence, working

_STEPS: dict[e.StepKind, str] = {
    "half": "halved to",
    "reduction": "reduced to",
    "resistance": "resisted to",
    "immunity": "immune, so",
    "vulnerability": "vulnerable, so",
    "temp": "past Temp",
}
_CRITICAL = {
    "": "",
    "dice": "Critical, dice twice: ",
    "total": "Critical, doubled: ",
    "max": "Critical, at most: ",
}
_MODIFIERS: dict[e.ModifierKind, str] = {
    "stat": "",
    "bonus": " bonus",
    "wounds": " wounds",
    "injuries": " injuries",
    "heavy": " hit over HV",
}
_AIMS: dict[e.Purpose, str] = {
    "prone": "Stay up",
    "strain": "Strain",
    "sprint": "Sprint",
    "bleed": "Blood loss",
    "clot": "Recover blood",
    "mend": "Mend",
    "save": "Save",
    "shake": "Shake it off",
    "recovery": "Recover",
    "revival": "Revive",
}
_RESULTS = {"fumbled": "critical failure", "passed": "passed", "failed": "failed"}
_REASONS: dict[e.Reason, str] = {
    "past zero": "past 0 HP",
    "wounded": "wounded",
    "regeneration": "Regeneration",
    "scar": "off the full maximum for good",
    "rest": "rested",
    "treated": "treated",
    "expired": "ran out",
}


def lines(reader: Reader, event: e.HarmEvent) -> list[Line]:
    match event:
        case e.Hit():
            return _hit(reader, event)
        case e.DamageRolled():
            return [working(_damage_roll(event))]
        case e.Changed():
            return _turning_points(event)
        case e.AttackRolled():
            return _attack(reader, event)
        case e.AttacksLeft():
            return [
                sentence(
                    f"{counted(event.count, 'attack')} {'is' if event.count == 1 else 'are'} left for someone else."
                )
            ]
        case e.Counted():
            return _counted(event)
        case e.ChecksCalled():
            named = vocabulary.checks_named(event.kind, event.count)
            because = f"{event.damage} damage on a d{event.hit_die} Hit Die: {'1 ' * (event.count == 1)}"
            return [working(because + named if event.hit_die else f"Called for: {named}")]
        case e.CheckRolled():
            return _check(reader, event)
        case e.Saved():
            verb = "passes" if event.passed else "fails"
            return [news(f"{verb} the {vocabulary.save(event.save)} save", Weight.CHECK)]
        case e.Afflicted():
            total, rolls = (
                sum(part.amount for part in event.parts),
                list(filter(None, map(vocabulary.rolled, event.rolls))),
            )
            bleeding = [part.types for part in event.parts] == [("bleed",)]
            amount = total if event.taken is None else event.taken
            text = f"bleeds for {amount}" if bleeding else f"takes {amount} ongoing {_kind(event.parts)}"
            defended = f"{total} before defences" if amount != total else ""
            return [news(text, Weight.HIT), working(" · ".join(filter(None, (*rolls, defended))))]
        case e.Healed():
            return _healed(reader, event)
        case e.TempGranted():
            amount, rolled = max(0, event.roll.total), working(vocabulary.rolled(event.roll))
            if event.kept:
                return [
                    news(f"keeps {event.kept} temporary HP"),
                    sentence(f"That is more than the new {amount}, and they never add up."),
                    rolled,
                ]
            lasting = vocabulary.as_given(reader, event.until) + ", lasting through rests" * event.lasting
            return [news(f"gains {amount} temporary HP{lasting}", general="gains temporary HP"), rolled]
        case e.ConcentrationBroken():
            return [news("loses concentration"), working(f"{event.damage} damage is over HV {event.hv}")]
        case _:
            assert_never(event)


def _kind(parts: Sequence[Part]) -> str:
    kinds = {part.types for part in parts}
    return (vocabulary.types(kinds.pop(), "and") if len(kinds) == 1 else "") or "damage"


def _source(reader: Reader, by: Who | None, ability: str) -> str:
    dealer = capital(vocabulary.name(reader, by)) if by else ""
    return f"{dealer}'s {escape(ability)}" if dealer and ability else dealer or escape(ability)


def _amount(hit: e.Hit) -> int:
    """What it took or, where that is a secret, what it was dealt."""
    if hit.taken is not None:
        return hit.taken
    return sum(step.left for step in hit.steps) if hit.steps else sum(part.amount for part in hit.parts)


def all_hits(hits: Sequence[e.Hit]) -> Line:
    """What one or more hits came to."""
    total, kind = sum(map(_amount, hits)), _kind([part for hit in hits for part in hit.parts])
    steps = {step.kind for hit in hits for step in hit.steps}
    if all(hit.body for hit in hits):
        text = "is burned where it lies" if kind in ("fire", "hellfire") else "is struck where it lies"
        return Line(
            "headline",
            text.replace("it lies", "it lies" if hits[0].who.monster else "they lie"),
            Weight.HIT,
            "is struck",
        )
    if hits[0].taken is None:
        text = f"is hit for {total} {kind}"
    elif total or not steps:
        text = f"takes {total} {kind}"
    else:
        text = (
            "is shielded by temporary HP"
            if "temp" in steps
            else "is immune"
            if "immunity" in steps
            else "shrugs it off"
        )
    return Line("headline", text, Weight.HIT, "is hit")


def _hit(reader: Reader, hit: e.Hit) -> list[Line]:
    source, dealt = _source(reader, hit.by, hit.ability), f"**{vocabulary.damage(hit.parts)}**"
    verb = "strikes the body for" if hit.body else "lands a critical hit for" if hit.critical else "hits for"
    told = f"{source or ('The hazard' if hit.hazard else 'The blow')} {verb} {dealt}."
    changes = []
    for index, part in enumerate(hit.parts):
        if steps := [step for step in hit.steps if step.part == index and step.kind != "temp"]:
            changes.append(
                ", ".join(
                    [vocabulary.damage((part,)), *(f"{_STEPS[step.kind]} {step.left}" for step in steps)]
                )
            )
    changes += [f"{step.left} past Temp" for step in hit.steps if step.kind == "temp"]
    # Weight marks a sentence that says more than the heading would.
    telling = bool(source or hit.critical or hit.body or hit.hazard or len(hit.parts) > 1)
    return [Line("sentence", told, Weight.HIT if telling else Weight.ASIDE), working(" · ".join(changes))]


def _damage_roll(event: e.DamageRolled) -> str:
    shown = [
        f"{vocabulary.rolled(roll) or roll.total} {vocabulary.types(types, 'and')}".strip()
        for roll, types in event.rolls
    ]
    rolled = event.critical or any(roll.dice for roll, _ in event.rolls)
    return " · ".join(
        filter(None, (_CRITICAL[event.critical] + " · ".join(shown) if rolled else "", escape(event.note)))
    )


def _attack(reader: Reader, event: e.AttackRolled) -> list[Line]:
    dice = " and ".join(escape(dice_working(roll)) for roll in event.rolls) or f"{event.natural} (typed)"
    kept = f", so {event.natural}" if len(event.rolls) > 1 else ""
    total = event.natural + event.to_hit + event.bonus
    sum_of = f"{dice}{kept}{added(event.to_hit)}{added(event.bonus) + ' bonus' if event.bonus else ''} = {number(total)}"
    against = "" if event.armour is None else f" vs {event.armour}"
    roll = working(
        f"{escape(event.ability) or 'Attack'}: {sum_of}{against}, {'critical hit' if event.result == 'critical' else event.result}"
    )
    if event.result != "miss":
        return [roll]
    source = _source(reader, event.by, event.ability) or "The attack"
    return [
        Line("headline", "is not hit", Weight.MISS),
        Line("sentence", f"{source} misses.", Weight.HIT),
        roll,
    ]


def _sum(check: e.CheckRolled) -> str:
    return "".join(f"{added(size)}{_MODIFIERS[kind]}" for kind, size in check.modifiers)


def _label(reader: Reader, check: e.CheckRolled) -> str:
    aim = f"{_AIMS.get(check.purpose, '')} {escape(check.subject)}".strip()
    whose = f"{vocabulary.name(reader, check.by)}'s " if check.by else ""
    return f"{aim}{', ' * bool(aim)}{whose}{vocabulary.stat(check.stat)}"


def all_passed(reader: Reader, run: Sequence[e.CheckRolled]) -> Line:
    first, naturals = run[0], ", ".join(str(check.natural) for check in run)
    return working(f"{_label(reader, first)}: {naturals}, each{_sum(first)} vs {first.target}, all passed")


def _check(reader: Reader, check: e.CheckRolled) -> list[Line]:
    several = check.roll and len(check.roll.faces) > 1
    die = (
        escape(dice_working(check.roll))
        if check.roll and several
        else f"{check.natural}{'' if check.roll else ' (typed)'}"
    )
    total = check.natural + sum(size for _, size in check.modifiers)
    sum_of, stat = (
        f"{_label(reader, check)}: {die}{_sum(check)} = {number(total)}",
        vocabulary.stat(check.stat),
    )
    if check.target is None:
        return [
            Line("headline", f"rolls {number(total)} for {stat}", Weight.CHECK, f"rolls for {stat}"),
            working(sum_of),
        ]
    passed, result = check.result == "passed", _RESULTS.get(check.result, check.result.title())
    result += " on the highest roll" * (passed and total < check.target)
    verdict = "passes" if passed else "fumbles" if check.result == "fumbled" else "fails"
    told = (
        "stays up"
        if passed and check.purpose == "prone"
        else f"{verdict} the {stat} {'save' if check.purpose in ('save', 'shake') else 'check'}"
    )
    decisive = check.purpose in ("free", "recovery", "revival") or (
        not passed and check.purpose in ("life", "injury", "bleed")
    )
    roll = (
        Line("decisive", f"{sum_of} vs {check.target}, **{result}**")
        if decisive
        else working(f"{sum_of} vs {check.target}, {result}")
    )
    return [roll] if check.by else [Line("headline", told, Weight.CHECK, f"rolls {stat}"), roll]


def _healed(reader: Reader, event: e.Healed) -> list[Line]:
    amount = max(0, event.roll.total) if event.roll else None
    if event.gained is None:
        told = "is healed" if amount is None else f"is healed for {amount}"
    else:
        told = f"regains {event.gained} HP" if event.gained or not amount else "is at full HP already"
    source = _source(reader, event.by if event.by and event.by.id != event.who.id else None, event.ability)
    spare = f"{amount - event.gained} to spare" if amount and event.gained and event.gained < amount else ""
    return [
        news(told, Weight.HIT, "is healed"),
        sentence(f"{source} heals for **{amount}**." if source and amount is not None else ""),
        working(" · ".join(filter(None, (vocabulary.rolled(event.roll) if event.roll else "", spare)))),
    ]


def _counted(event: e.Counted) -> list[Line]:
    change, rate = abs(event.new - event.old), event.roll.total if event.roll else 0
    label = (
        f"{escape(event.subject)}, boxes" if event.counter == "boxes" else vocabulary.COUNTERS[event.counter]
    )
    numbers = f"{label} {event.old} → {event.new}"
    rolled = vocabulary.rolled(event.roll) if event.roll else ""
    if event.counter == "hp":
        why = {
            "regeneration": f"Regeneration {rate or ''}".strip(),
            "fast-healing": f"Fast Healing {rate}",
            "triggered": f"Regeneration, from {escape(event.subject)}",
        }.get(event.reason, f"Hit Die {rolled}")
        return [news(f"regains {change} HP", Weight.ASIDE, "regains HP"), working(f"{numbers} ({why})")]
    if event.reason == "recovered":
        return [
            news(f"recovers {counted(change, 'wound')}", Weight.HIT, "recovers wounds"),
            working(f"{numbers}{f' ({rolled})' * bool(rolled)}"),
        ]
    because = f" ({_REASONS[event.reason]})" if event.reason in _REASONS else ""
    headline = (
        "is treated"
        if event.reason == "treated"
        else f"has {label.lower()} {event.new}"
        if event.counter != "boxes"
        else "mends"
    )
    return [
        Line("headline", headline, Weight.HIT if event.reason == "treated" else Weight.ASIDE),
        working(numbers + because),
    ]


def _turning_points(change: e.Changed) -> list[Line]:
    before, after = change.before, change.after
    gained = set(after.conditions) - set(before.conditions)
    if "dead" in after.conditions:
        return []
    if "mostly dead" in gained:
        return [Line("headline", "is Mostly Dead", Weight.MOSTLY_DEAD)]
    if "unconscious" in gained:
        return [Line("headline", "falls Unconscious", Weight.FALL)]
    if (before.hp and not after.hp) or (
        not after.maximum and gained & {"impaired", "disabled"} and "hurt" in before.conditions
    ):
        return [Line("headline", "is Disabled" if "disabled" in gained else "drops to 0 HP", Weight.FALL)]
    return [Line("headline", "falls Prone", Weight.PLAIN)] if "prone" in gained else []
