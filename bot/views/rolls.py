"""Checks in words: why each is made, and how it fell."""

from bot.model import events as e
from bot.model.creature import CheckKind
from bot.views import terms
from bot.views.markdown import escape, number, signed

_REASONS: dict[CheckKind, str] = {
    "prone": "At 0 HP",
    "life": "Hit at 0 HP",
    "strain": "Acting while strained",
    "sprint": "Sprinting",
    "injury": "Hit at 0 HP",
    "bleed": "Bleeding at 0 HP",
    "clot": "Resting",
    "mend": "Resting",
}
_RESULTS = {"passed": "**passed**", "failed": "**failed**", "fumbled": "**critical failure**"}


def called(event: e.ChecksCalled) -> str:
    checks = terms.checks_named(event.kind, event.count)
    if event.hit_die:
        return f"{event.damage} damage on a d{event.hit_die} Hit Die: {'1 ' * (event.count == 1)}{checks}"
    return f"{_REASONS[event.kind]}: {checks}"


def _modifiers(check: e.CheckRolled) -> str:
    return "".join(f" {signed(size)} {escape(why)}".rstrip() for why, size in check.modifiers)


def all_passed(run: list[e.CheckRolled]) -> str:
    first, naturals = run[0], ", ".join(str(check.natural) for check in run)
    against = f"each{_modifiers(first)} vs {first.target}"
    return f"🎲 {terms.STATS[first.stat]} {naturals}, {against}: **{len(run)} passed**"


def rolled(check: e.CheckRolled) -> str:
    die = (
        f"{check.natural}"
        if check.faces == str(check.natural)
        else f"{check.natural} ({escape(check.faces) or 'typed'})"
    )
    total = check.natural + sum(size for _, size in check.modifiers)
    aim = {"recovery": " to recover", "revival": " to revive"}.get(check.purpose, "")
    sum_of = f"🎲 {terms.STATS[check.stat]}{aim} {die}{_modifiers(check)} = "
    if check.target is None:
        return f"{sum_of}**{number(total)}**"
    result = _RESULTS.get(check.result, f"**{check.result.title()}**")
    lucky = " on the highest roll" if check.result == "passed" and total < check.target else ""
    return f"{sum_of}{number(total)} vs {check.target}: {result}{lucky}"
