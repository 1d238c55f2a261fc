"""Turns that creatures played themselves, in a line for each. The working is behind the Rolls button."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from bot.base.text import listed
from bot.model import events as e
from bot.model.fields import CreatureRef
from bot.views.markdown import escape, facts, plural, roll_call
from bot.views.wording import abilities, harm, vocabulary

_ENDS_A_TURN = ("turn ended", "easy turn ended")
_DEEDS: dict[e.Deed, str] = {"revived": "is revived", "not revived": "does not wake"}


class Turn(NamedTuple):
    actor: CreatureRef
    events: list[e.CreatureEvent]


class Split(NamedTuple):
    before: list[e.Event]
    turns: list[Turn]
    after: list[e.Event]  # what the lines leave unsaid: falls, stories, and all that happened between turns


def is_marker(event: e.Event) -> bool:
    return type(event) is e.Happened and event.what == "played"


def split(shown: Sequence[e.Event]) -> Split:
    found = Split([], [], [])
    within = False
    for event in shown:
        if isinstance(event, e.Happened) and is_marker(event):
            found.turns.append(Turn(event.who, []))
            within = True
            continue
        ends = not isinstance(event, e.CreatureFact) or (
            type(event) is e.Happened and event.what in _ENDS_A_TURN
        )
        within = within and not ends
        if not found.turns:
            found.before.append(event)
        elif isinstance(event, e.Changed):  # the field below shows the rest of it
            found.after.extend([event] if harm.is_a_fall(event) else [])
        elif within and isinstance(event, e.HarmEvent | e.SheetEvent):
            found.turns[-1].events.append(event)
        else:
            found.after.append(event)
    return found


def _used(turn: Turn) -> tuple[str, ...]:
    named = (
        each.ability for each in turn.events if isinstance(each, e.AttackRolled | e.Hit | e.Healed | e.Used)
    )
    saves = any(type(each) is e.CheckRolled and each.purpose == "revival" for each in turn.events)
    return ("Revive",) if saves else tuple(name for name in dict.fromkeys(named) if name)


def _blows(events: Sequence[e.CreatureEvent]) -> str:
    hits = [each for each in events if type(each) is e.Hit]
    results = Counter(each.result for each in events if type(each) is e.AttackRolled)
    if not hits:
        return (
            "is missed" + f" ×{results['miss']}" * (results["miss"] > 1)
            if results["miss"] == results.total() > 0
            else ""
        )
    misses = f"{len(hits)} of {len(hits) + results['miss']} hit" if results["miss"] else ""
    asides = ", ".join(filter(None, (misses, "critical" * any(hit.critical for hit in hits))))
    return harm.all_hits(hits).text.removesuffix(" damage") + f" ({asides})" * bool(asides)


def _news(event: e.CreatureEvent) -> str:
    match event:
        case e.Saved():
            return "saves" * event.passed
        case e.ChecksCalled(kind="save"):
            return "must save"
        case e.Healed(gained=None):
            return "is healed"
        case e.Healed():
            return f"regains {event.gained} HP"
        case e.TempGranted():
            return f"gains {max(0, event.roll.total)} temporary HP"
        case e.ConditionChanged(name="concentrating", held=True):
            return ""
        case e.ConditionChanged():
            return f"is {'no longer ' * (not event.held)}{abilities.state(event.name, own=event.own)}"
        case e.Unaffected() if event.name != "ongoing":
            return f"is not {vocabulary.condition(event.name)}"
        case e.EffectChanged():
            verb = ("suffers" if event.effect.harmful else "gains") if event.held else "is rid of"
            return f"{verb} {vocabulary.effect(event.effect).replace('Ongoing', 'ongoing')}"
        case e.ConcentrationBroken():
            return "loses concentration"
        case e.Happened():
            return _DEEDS.get(event.what, "")
    return ""


def _to_each(events: Sequence[e.CreatureEvent]) -> list[str]:
    """What came of it for each creature. Those of whom the same is said share a phrase."""
    by_target: dict[CreatureRef, list[e.CreatureEvent]] = defaultdict(list)
    for event in events:
        by_target[event.who].append(event)
    alike: dict[tuple[str, ...], list[str]] = defaultdict(list)
    for who, own in by_target.items():
        news = [text for text in dict.fromkeys(map(_news, own)) if text]
        if "must save" in news and any(type(each) is e.Saved for each in own):
            news.remove("must save")
        saved = ["saves"] * ("saves" in news)
        if said := tuple(filter(None, (*saved, _blows(own), *(text for text in news if text != "saves")))):
            alike[said].append(who.name)
    return [
        f"{', '.join(roll_call(names))} {listed(map(plural, said) if names[1:] else said)}"
        for said, names in alike.items()
    ]


def _own_deed(turn: Turn) -> tuple[str, ...]:
    """What it did that needs no target."""
    stood = any(map(_is_standing_up, turn.events))
    fled = any(type(each) is e.Happened and each.what == "fled" for each in turn.events)
    idle = not stood and not fled and not _used(turn)
    return (*["stands up"] * stood, *["flees"] * fled, *["does nothing"] * idle)


def _is_standing_up(event: e.CreatureEvent) -> bool:
    return type(event) is e.ConditionChanged and event.name == "prone" and not event.held


def lines(turns: Sequence[Turn]) -> list[str]:
    """Copies that do the same thing one after another share a line."""

    def likeness(turn: Turn) -> tuple[str, tuple[str, ...], tuple[str, ...]]:
        return turn.actor.name.rstrip("0123456789"), _own_deed(turn), _used(turn)

    found = []
    for (_, deeds, used), run in groupby(turns, likeness):
        alike = list(run)
        who = ", ".join(roll_call(turn.actor.name for turn in alike))
        did = [plural(deed) if alike[1:] else deed for deed in deeds]
        events = [event for turn in alike for event in turn.events if not _is_standing_up(event)]
        action = ", ".join([*[listed(did)] * bool(did), *map(escape, used)])
        results = facts(*_to_each(events))
        found.append(f"**{who}** {action}{f': {results}' * bool(results)}")
    return found
