"""Turns on Auto, each told in one line from the short forms of its events. The rest is behind Rolls."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from bot.base.text import listed
from bot.model import events as e
from bot.model.fields import CreatureRef
from bot.views.markdown import escape, facts, few, in_one_breath, plural, roll_call
from bot.views.visibility.redaction import Audience
from bot.views.wording import creatures, harm, story
from bot.views.wording.line import Weight

_ENDS_A_TURN = ("turn ended", "easy turn ended")
_MISSED = "is missed"
_MOST_MONSTERS_NARRATED = 2


class Turn(NamedTuple):
    actor: CreatureRef
    events: list[e.CreatureEvent]

    def did(self, deed: e.Deed) -> bool:
        return any(type(event) is e.Happened and event.what == deed for event in self.events)


class Split(NamedTuple):
    before: list[e.Event]
    turns: list[Turn]
    between: list[e.Event]  # what happened as turns and rounds ended


def is_marker(event: e.Event) -> bool:
    """Whether the event opens a line: a turn on Auto, or what a boss does between two turns."""
    return (type(event) is e.Happened and event.what == "played") or _is_between_turns(event)


def _is_between_turns(event: e.Event) -> bool:
    return type(event) is e.Used and event.answers == "after turn"


def answers_among(events: Sequence[object]) -> set[str]:
    """The names of the abilities that answered something. Their users' own lines name them."""
    return {event.ability for event in events if type(event) is e.Used and event.answers}


def without_guards(shown: Sequence[e.Event]) -> list[e.Event]:
    """Leaves out the condition that an answer such as Shield is named for, since the answer is told."""
    used = {(each.who.id, each.ability.lower()) for each in shown if type(each) is e.Used and each.answers}
    return [
        each
        for each in shown
        if type(each) is not e.ConditionChanged or (each.who.id, each.name.lower()) not in used
    ]


def _is_routine(event: e.Event) -> bool:
    """Whether the event happens every turn or round, and so is shown only behind Rolls."""
    match event:
        case e.RoundEnded() | e.Counted(counter="strain") | e.ChecksCalled(kind="strain" | "shake"):
            return True
        case e.CheckRolled(purpose="strain", result="passed"):
            return True
    return False


def _turn_of_the_fall(change: e.Changed, turns: Sequence[Turn]) -> Turn | None:
    """Finds the turn whose blow took a creature to 0 HP.

    If it ended Unconscious, that is the last blow, since nobody on Auto attacks the Unconscious.
    """
    hp, last = change.before.hp, None
    for turn in turns:
        for event in (each for each in turn.events if each.who.id == change.who.id):
            if type(event) is e.Healed:
                hp += event.gained or 0
            elif type(event) is e.Hit:
                hp, last = hp - (event.taken or 0), turn
                if event.taken and hp <= 0 and "unconscious" not in change.after.conditions:
                    return turn
    return last


def split(shown: Sequence[e.Event]) -> Split:
    """Sorts events into turns. A fall is reported last, so it is moved to the turn that caused it."""
    found, within = Split([], [], []), False
    for event in without_guards(shown):
        ends = type(event) is e.Happened and event.what in _ENDS_A_TURN
        if within and _is_between_turns(found.turns[-1].events[0]):
            # No event closes such a line, and what ends next is the doing of the turn that begins.
            ends = type(event) is e.EffectsEnded or (type(event) is e.ConditionChanged and not event.held)
        within = within and not ends and isinstance(event, e.CreatureFact)
        if isinstance(event, e.Happened | e.Used) and is_marker(event):
            found.turns.append(Turn(event.who, [event]))
            within = True
        elif not found.turns:
            if not _is_routine(event):
                found.before.append(event)
        elif isinstance(event, e.Changed):
            if any(line.short for line in harm.turning_points(event)):
                turn = _turn_of_the_fall(event, found.turns)
                (turn.events if turn else found.between).extend([event])
        elif within and isinstance(event, e.CreatureFact):
            found.turns[-1].events.append(event)
        elif not _is_routine(event):
            found.between.append(event)
    return found


def _used(turn: Turn) -> tuple[str, ...]:
    if turn.did("revived") or turn.did("not revived"):
        return ("Revive",)
    answered = answers_among(turn.events[1:])
    named = (
        each.ability
        for each in turn.events
        if isinstance(each, e.AttackRolled | e.Hit | e.Saved | e.Healed | e.Used)
        and each.ability not in answered
    )
    added = (term.source for each in turn.events if type(each) is e.DamageRolled for term in each.added)
    return tuple(name for name in dict.fromkeys((*named, *added)) if name)


def _blows(events: Sequence[e.CreatureEvent]) -> str:
    """Gives only the total, since damage types and misses among hits would double the lines on a phone."""
    hits = [each for each in events if type(each) is e.Hit]
    if not hits:
        return _MISSED if {each.result for each in events if type(each) is e.AttackRolled} == {"miss"} else ""
    total = harm.all_hits(hits).short
    return f"{total} (critical)" if any(hit.critical for hit in hits) else total


def _said_of(audience: Audience, events: Sequence[e.CreatureEvent]) -> tuple[str, ...]:
    """What happened to one creature: its save, then its damage, then the rest in order."""
    told = [line for event in events for line in creatures.lines(audience, event)]
    saves = [event.passed for event in events if type(event) is e.Saved]
    if saves:
        told = [line for line in told if line.kind != "save called"]
    if any(line.weight >= Weight.MOSTLY_DEAD for line in told):
        told = [line for line in told if line.kind != "knocked down"]
    said = ("saves" if any(saves) else "", _blows(events), *(line.short for line in told))
    return tuple(filter(None, dict.fromkeys(said)))


def _to_each(audience: Audience, events: Sequence[e.CreatureEvent], *, by_several: bool) -> str:
    """What came of it for each creature. Those of whom the same is said share a phrase."""
    by_target: dict[str, list[e.CreatureEvent]] = defaultdict(list)
    for event in events:
        by_target[event.who.name].append(event)
    alike: dict[tuple[str, ...], list[str]] = defaultdict(list)
    for name, own in by_target.items():
        if said := _said_of(audience, own):
            alike[said].append(name)
    if len(alike) > 1:  # misses are told only when there is nothing else to tell
        alike.pop((_MISSED,), None)
    return "; ".join(
        f"{'miss' if by_several else 'misses'} {few(names)}"
        if said == (_MISSED,)
        else f"{few(names)} {in_one_breath(tuple(map(plural, said)) if names[1:] else said)}"
        for said, names in alike.items()
    )


def _is_standing_up(turn: Turn, event: e.CreatureEvent) -> bool:
    return type(event) is e.ConditionChanged and (event.who.id, event.name, event.held) == (
        turn.actor.id,
        "prone",
        False,
    )


def _own_deeds(turn: Turn) -> tuple[str, ...]:
    """What the actor did that has no target."""
    done = {
        "stands up": any(_is_standing_up(turn, event) for event in turn.events),
        "flees": turn.did("fled"),
        "can't act": turn.did("held back"),
    }
    deeds = tuple(deed for deed, did in done.items() if did)
    if deeds or _used(turn) or e.Stuck in map(type, turn.events):
        return deeds
    return ("has already acted" if turn.did("had acted") else "waits",)


def lines(audience: Audience, turns: Sequence[Turn]) -> list[str]:
    """Copies that do the same thing one after another share a line. A story follows the turn that made it."""
    slain = sum(type(event) is e.Died and event.who.monster for turn in turns for event in turn.events)
    found = []
    for (_, deeds, used), run in groupby(
        turns, lambda t: (t.actor.name.rstrip("0123456789"), _own_deeds(t), _used(t))
    ):
        alike = list(run)
        events = [event for turn in alike for event in turn.events if not _is_standing_up(turn, event)]
        action = facts(listed(map(plural, deeds) if alike[1:] else deeds), " + ".join(map(escape, used)))
        results = _to_each(audience, events, by_several=len(alike) > 1)
        who = ", ".join(roll_call(turn.actor.name for turn in alike))
        found.append(f"**{who}** {action}: {results}" if results else f"**{who}** {action}")
        for event in events:
            if isinstance(event, e.StoryEvent) and (
                slain <= _MOST_MONSTERS_NARRATED or not event.who.monster
            ):
                found += [
                    line.text
                    for line in story.lines(audience, event)
                    if line.role in ("story", "sentence") and not line.repeats
                ]
    return found
