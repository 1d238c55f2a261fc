"""All that one action did to one creature."""

from collections.abc import Iterator
from itertools import groupby

from bot.model import events as e
from bot.model.campaign import Campaign
from bot.model.fields import Who
from bot.views import rolls, sight, terms, wording
from bot.views.markdown import bar, escape, told

_LONG_RUN = 5  # this many like checks passed in a row share a line


class Block:
    def __init__(self, who: Who) -> None:
        self.who = who
        self.events: list[e.CreatureEvent] = []
        self.change: e.Changed | None = None

    def add(self, event: e.CreatureEvent) -> None:
        self.who = event.who
        if isinstance(event, e.Changed):
            self.change = event
        else:
            self.events.append(event)

    def lines(self, campaign: Campaign, *, gm: bool, narrated: bool) -> list[str]:
        exact = sight.exact(self.who, gm=gm)
        body: list[str] = []
        bar_at = None  # right under the hit or the healing; otherwise last, but never after a death
        for run in _runs(_each_reason_by_its_roll(self.events)):
            event = run[0]
            if isinstance(event, e.Died):
                bar_at = len(body) if bar_at is None else bar_at
                body += _death(event) if narrated else ["💀 **Dead**"]
            elif isinstance(event, e.CheckRolled) and len(run) >= _LONG_RUN:
                body.append(rolls.all_passed([each for each in run if isinstance(each, e.CheckRolled)]))
            elif isinstance(event, e.Bled) and len(run) > 1:
                body.append(f"bleeds for **{event.taken}**, {len(run)} times")
            else:
                body += [line for each in run for line in wording.lines(campaign, each, exact=exact)]
            if isinstance(event, e.Hit | e.Healed) and bar_at is None:
                bar_at = len(body)
        if self.change:
            bar_at = len(body) if bar_at is None else bar_at
            body[bar_at:bar_at] = self._numbers(self.change)
            body += _conditions(self.change, self._conditions_told())
        return body

    def summary(self, campaign: Campaign, *, gm: bool) -> list[str]:
        facts = []
        if self.change:
            before, after = self.change.before, self.change.after
            if (before.hp, before.maximum) != (after.hp, after.maximum):
                facts.append(f"HP {before.hp} → **{after.hp}/{after.maximum}**")
            facts += _conditions(self.change, set())
        return [" · ".join(facts)] if facts else self.lines(campaign, gm=gm, narrated=False)[:1]

    def _numbers(self, change: e.Changed) -> list[str]:
        before, after = change.before, change.after
        lines = [_bars(change)] if (before.hp, before.maximum) != (after.hp, after.maximum) else []
        counted = any(isinstance(event, e.Counted) and event.counter == "temp" for event in self.events)
        return (
            lines
            if before.temp == after.temp or counted
            else [*lines, f"Temp {before.temp} → **{after.temp}**"]
        )

    def _conditions_told(self) -> set[str]:
        names = {event.name for event in self.events if isinstance(event, e.ConditionChanged)}
        fate = any(
            isinstance(event, e.Died) or event == e.Happened(event.who, "returned") for event in self.events
        )
        return names | {"dead"} if fate else names


def _each_reason_by_its_roll(events: list[e.CreatureEvent]) -> list[e.CreatureEvent]:
    """A hit calls for all its checks before any is rolled, but they read better in pairs."""
    ordered: list[e.CreatureEvent] = []
    unrolled: list[e.ChecksCalled] = []
    for event in events:
        if isinstance(event, e.ChecksCalled):
            unrolled.append(event)
            continue
        if isinstance(event, e.CheckRolled) and unrolled and unrolled[0].kind == event.purpose:
            ordered.append(unrolled.pop(0))
        ordered.append(event)
    return [*ordered, *unrolled]


def _runs(events: list[e.CreatureEvent]) -> Iterator[list[e.CreatureEvent]]:
    def likeness(event: e.CreatureEvent) -> object:
        if isinstance(event, e.CheckRolled) and event.result == "passed" and event.faces:
            return event.stat, event.modifiers, event.target
        return event if isinstance(event, e.Bled) else object()

    return (list(run) for _, run in groupby(events, likeness))


def _death(event: e.Died) -> list[str]:
    cause = [] if event.cause in ("slain", "injury") else [f"Cause: {wording.CAUSES[event.cause]}"]
    return [f"### 💀 {escape(event.who.name)} is Dead", told(event.telling), *cause]


def _bars(change: e.Changed) -> str:
    old, new = change.before, change.after
    was = f"{bar(old.hp, old.maximum)}\xa0{old.hp}/{old.maximum}"
    return f"{was} → {bar(new.hp, new.maximum)}\xa0**{new.hp}/{new.maximum}**"


def _conditions(change: e.Changed, already_told: set[str]) -> list[str]:
    before, after = change.before.conditions, change.after.conditions
    if "dead" in after and "dead" in already_told:
        return []
    gained = [
        f"**{terms.condition(name)}**" for name in after if name not in before and name not in already_told
    ]
    quiet = {*after, *already_told, *sight.HEALTH_WORDS}
    lost = [] if "dead" in after else [terms.condition(name) for name in before if name not in quiet]
    return [
        f"{opening} {', '.join(names)}" for opening, names in (("Now", gained), ("No longer", lost)) if names
    ]
