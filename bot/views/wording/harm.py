"""Attacks, hits, healing and checks."""

from collections.abc import Sequence
from typing import assert_never

from bot.dice.working import working as dice_working
from bot.model import events as e
from bot.model.fields import Who
from bot.model.strikes import Part
from bot.views import vocabulary
from bot.views.markdown import added, capital, counted, escape, facts, number
from bot.views.secrecy import Reader
from bot.views.wording.line import Line, Weight, news, sentence, working

IS_HIT = "is hit"

_STEPS: dict[e.StepKind, str] = {
    "half": "halved to",
    "reduction": "reduced to",
    "resistance": "resisted to",
    "immunity": "immune, so",
    "vulnerability": "vulnerable, so",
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
            left = f"{counted(event.count, 'attack')} {'is' if event.count == 1 else 'are'} left"
            return [sentence(f"{left} for someone else.")]
        case e.Counted():
            return _counted(event)
        case e.ChecksCalled(kind="save"):
            return [Line("headline", "must save", Weight.CHECK)]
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
            return _afflicted(event)
        case e.Healed():
            return _healed(reader, event)
        case e.TempGranted():
            return _temp(reader, event)
        case e.ConcentrationBroken():
            return [news("loses concentration"), working(f"{event.damage} damage is over HV {event.hv}")]
        case _:
            assert_never(event)


def _kind(parts: Sequence[Part]) -> str:
    kinds = {part.types for part in parts}
    return (vocabulary.types(kinds.pop(), "and") if len(kinds) == 1 else "") or "damage"


def _deed(reader: Reader, by: Who | None, verb: str, ability: str, nobody: str) -> str:
    dealer = capital(vocabulary.name(reader, by)) if by else nobody
    return f"{dealer} {verb}" + f" with {escape(ability)}" * bool(ability)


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
        verb = "burned" if kind in ("fire", "hellfire") else "struck"
        text = f"is {verb} where {'it lies' if hits[0].who.monster else 'they lie'}"
    elif hits[0].taken is None:
        text = f"is hit for {total} {kind}"
    elif total or not steps:
        text = f"takes {total} {kind}"
    elif "temp" in steps:
        text = "is shielded by temporary HP"
    else:
        text = "is immune" if "immunity" in steps else "shrugs it off"
    return Line("headline", text, Weight.HIT, IS_HIT)


def _hit(reader: Reader, hit: e.Hit) -> list[Line]:
    dealt, verb = f"**{vocabulary.damage(hit.parts)}**", "lands a critical hit" if hit.critical else "hits"
    deed = _deed(reader, hit.by, verb, hit.ability, "The hazard" if hit.hazard else "The blow")
    told = f"{deed} for {dealt}." if hit.by or hit.critical else f"{deed.removesuffix(verb)}deals {dealt}."
    told = f"The body takes {dealt}." if hit.body else told
    changes = []
    for index, part in enumerate(hit.parts):
        steps = [f"{_STEPS[s.kind]} {s.left}" for s in hit.steps if s.part == index and s.kind != "temp"]
        changes += [", ".join([vocabulary.damage((part,)), *steps])] if steps else []
    changes += [f"{step.left} past Temp" for step in hit.steps if step.kind == "temp"]
    plain = not (hit.by or hit.critical or hit.body or hit.hazard or hit.steps or hit.parts[1:])
    return [Line("deed", told, repeats=Weight.HIT if plain else None), working(facts(*changes))]


def _afflicted(event: e.Afflicted) -> list[Line]:
    total = sum(part.amount for part in event.parts)
    amount = total if event.taken is None else event.taken
    bleeding = [part.types for part in event.parts] == [("bleed",)]
    text = f"bleeds for {amount}" if bleeding else f"takes {amount} ongoing {_kind(event.parts)}"
    defended = f"{total} before defences" * (amount != total)
    return [news(text, Weight.HIT), working(facts(*map(vocabulary.rolled, event.rolls), defended))]


def _temp(reader: Reader, event: e.TempGranted) -> list[Line]:
    amount, rolled = max(0, event.roll.total), working(vocabulary.rolled(event.roll))
    if event.kept:
        why = sentence(f"That is more than the new {amount}, and they never add up.")
        return [news(f"keeps {event.kept} temporary HP"), why, rolled]
    lasting = vocabulary.as_given(reader, event.until) + ", lasting through rests" * event.lasting
    return [news(f"gains {amount} temporary HP{lasting}", general="gains temporary HP"), rolled]


def _damage_roll(event: e.DamageRolled) -> str:
    shown = [
        f"{vocabulary.rolled(roll) or roll.total} {vocabulary.types(types, 'and')}".strip()
        for roll, types in event.rolls
    ]
    rolled = event.critical or any(roll.dice for roll, _ in event.rolls)
    return facts(_CRITICAL[event.critical] + facts(*shown) if rolled else "", escape(event.note))


def _attack(reader: Reader, event: e.AttackRolled) -> list[Line]:
    dice = " and ".join(escape(dice_working(roll)) for roll in event.rolls) or f"{event.natural} (typed)"
    kept = f", so {event.natural}" * (len(event.rolls) > 1)
    modifiers = added(event.to_hit) + f"{added(event.bonus)} bonus" * bool(event.bonus)
    total = number(event.natural + event.to_hit + event.bonus)
    against = "" if event.armour is None else f" vs {event.armour}"
    roll = f"{escape(event.ability) or 'Attack'}: {dice}{kept}{modifiers} = {total}{against}, {event.result}"
    if event.result != "miss":
        return [working(roll)]
    missed = Line("deed", f"{_deed(reader, event.by, 'misses', event.ability, 'The attack')}.")
    return [Line("headline", "avoids the blow", Weight.MISS), missed, working(roll)]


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
    die = f"{check.natural}{'' if check.roll else ' (typed)'}"
    if check.roll and len(check.roll.faces) > 1:
        die = escape(dice_working(check.roll))
    total, stat = check.natural + sum(size for _, size in check.modifiers), vocabulary.stat(check.stat)
    sum_of = f"{_label(reader, check)}: {die}{_sum(check)} = {number(total)}"
    if check.target is None:
        return [
            Line("headline", f"rolls {number(total)} for {stat}", Weight.CHECK, f"rolls for {stat}"),
            working(sum_of),
        ]
    passed, result = check.result == "passed", _RESULTS.get(check.result, check.result.title())
    result += " on the highest roll" * (passed and total < check.target)
    verdict = "passes" if passed else "fumbles" if check.result == "fumbled" else "fails"
    told = f"{verdict} the {stat} {'save' if check.purpose in ('save', 'shake') else 'check'}"
    told = "stays up" if passed and check.purpose == "prone" else told
    grave = not passed and check.purpose in ("life", "injury", "bleed")
    if grave or check.purpose in ("free", "recovery", "revival"):
        roll = Line("decisive", f"{sum_of} vs {check.target}, **{result}**")
    else:
        roll = working(f"{sum_of} vs {check.target}, {result}")
    return [roll] if check.by else [Line("headline", told, Weight.CHECK, f"rolls {stat}"), roll]


def _healed(reader: Reader, event: e.Healed) -> list[Line]:
    amount = max(0, event.roll.total) if event.roll else None
    if event.gained is None:
        told = "is healed" if amount is None else f"is healed for {amount}"
    else:
        told = f"regains {event.gained} HP" if event.gained or not amount else "is at full HP already"
    healer = event.by if event.by and (event.ability or event.by.id != event.who.id) else None
    deed = f"{_deed(reader, healer, 'heals', event.ability, '')} for **{amount}**."
    spare = f"{amount - event.gained} to spare" if amount and event.gained and event.gained < amount else ""
    return [
        news(told, Weight.HIT, "is healed"),
        Line("deed", deed if healer and amount is not None else ""),
        working(facts(vocabulary.rolled(event.roll) if event.roll else "", spare)),
    ]


def many_recoveries(events: Sequence[e.CreatureEvent], told: list[Line]) -> list[Line]:
    """Days of tries come to one piece of news, and no roll among them stands out."""
    total = sum(
        each.old - each.new for each in events if isinstance(each, e.Counted) and each.reason == "recovered"
    )
    rest = [line for line in told if not (line.role == "news" and line.text.startswith("recovers "))]
    summed = news(
        f"recovers {counted(total, 'wound') if total else 'no wounds'}", Weight.HIT, "recovers wounds"
    )
    return [summed, *(working(line.text) if line.role == "decisive" else line for line in rest)]


def _counted(event: e.Counted) -> list[Line]:
    change, rate = abs(event.new - event.old), event.roll.total if event.roll else 0
    is_boxes = event.counter == "boxes"
    label = f"{escape(event.subject)}, boxes" if is_boxes else vocabulary.COUNTERS[event.counter]
    numbers = f"{label} {event.old} → {event.new}"
    rolled = vocabulary.rolled(event.roll) if event.roll else ""
    if event.counter == "hp":
        why = {
            "regeneration": f"Regeneration {rate or ''}".strip(),
            "fast-healing": f"Fast Healing {rate}",
            "triggered": f"Regeneration, from {escape(event.subject)}",
        }.get(event.reason, f"Hit Die {rolled}")
        return [news(f"regains {change} HP", Weight.ASIDE, "regains HP"), working(why)]
    if event.reason == "recovered":
        return [
            news(f"recovers {counted(change, 'wound')}", Weight.HIT, "recovers wounds"),
            working(f"{numbers}{f' ({rolled})' * bool(rolled)}"),
        ]
    because = f" ({_REASONS[event.reason]})" if event.reason in _REASONS else ""
    headline = Line("headline", "mends" if is_boxes else f"has {label.lower()} {event.new}", Weight.ASIDE)
    if is_boxes and event.reason != "regeneration":
        headline = Line(
            "headline", "is treated" if event.reason == "treated" else "is on the mend", Weight.PLAIN
        )
    return [headline, working(numbers + because)]


def _turning_points(change: e.Changed) -> list[Line]:
    before, after = change.before, change.after
    gained = set(after.conditions) - set(before.conditions)
    if "dead" in after.conditions:
        return []
    if "mostly dead" in gained:
        return [Line("headline", "is Mostly Dead", Weight.MOSTLY_DEAD)]
    if "unconscious" in gained:
        return [Line("headline", "falls Unconscious", Weight.FALL)]
    if gained & {"impaired", "disabled"} and (before.hp or not before.maximum):
        return [Line("headline", "is Disabled" if "disabled" in gained else "drops to 0 HP", Weight.FALL)]
    return [Line("headline", "falls Prone", Weight.PLAIN)] if "prone" in gained else []
