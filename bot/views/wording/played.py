"""Turns that creatures played themselves, in a line for each. The working is behind the Rolls button."""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from bot.base.text import listed
from bot.model import events as e
from bot.model.fields import CreatureRef
from bot.views.markdown import escape, facts, few, plural, roll_call
from bot.views.visibility.redaction import Audience
from bot.views.wording import abilities, harm, story, vocabulary
from bot.views.wording.line import Weight

_ENDS_A_TURN = ("turn ended", "easy turn ended")
_MISSED, _SAVES, _MUST_SAVE = "is missed", "saves", "must save"
_DEEDS: dict[e.Deed, str] = {"revived": "is revived", "not revived": "does not wake"}
_MOST_MONSTERS_NARRATED = 2
_AFTER_THE_NUMBER = re.compile(r"(?<=\d) .*")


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
    return type(event) is e.Happened and event.what == "played"


def _is_routine(event: e.Event) -> bool:
    """Whether it happens every turn or round, and so is left to Rolls. High strain shows beside HP."""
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
    for event in shown:
        ends = type(event) is e.Happened and event.what in _ENDS_A_TURN
        within = within and not ends and isinstance(event, e.CreatureFact)
        if isinstance(event, e.Happened) and is_marker(event):
            found.turns.append(Turn(event.who, []))
            within = True
        elif not found.turns:
            found.before.extend([event] * (not _is_routine(event)))
        elif isinstance(event, e.Changed):
            if harm.fall(event):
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
    named = (
        each.ability for each in turn.events if isinstance(each, e.AttackRolled | e.Hit | e.Healed | e.Used)
    )
    added = (term.source for each in turn.events if type(each) is e.DamageRolled for term in each.added)
    return tuple(name for name in dict.fromkeys((*named, *added)) if name)


def _blows(events: Sequence[e.CreatureEvent]) -> str:
    """Only the total. Damage types, and misses among hits, would double the lines on a phone."""
    hits = [each for each in events if type(each) is e.Hit]
    if not hits:
        return _MISSED * ({each.result for each in events if type(each) is e.AttackRolled} == {"miss"})
    total = _AFTER_THE_NUMBER.sub("", harm.all_hits(hits).text)
    return total + " (critical)" * any(hit.critical for hit in hits)


def _news(audience: Audience, event: e.CreatureEvent) -> str:
    match event:
        case e.ChecksCalled(kind="save"):
            return _MUST_SAVE
        case e.Healed():
            return "is healed" if event.gained is None else f"regains {event.gained} HP" * bool(event.gained)
        case e.TempGranted():
            return f"gains {max(0, event.roll.total)} temporary HP"
        case e.ConditionChanged() if event.name != "concentrating":
            return f"is {'no longer ' * (not event.held)}{abilities.state(event.name, own=event.own)}"
        case e.Unaffected() if event.name != "ongoing":
            return f"is not {vocabulary.condition(event.name)}"
        case e.EffectChanged():
            verb = ("suffers" if event.effect.harmful else "gains") if event.held else "is rid of"
            return f"{verb} {vocabulary.effect(event.effect).replace('Ongoing', 'ongoing')}"
        case e.CheckRolled(purpose="prone"):
            return "falls Prone" * (event.result != "passed")
        case e.ConcentrationBroken():
            return "loses concentration"
        case e.Happened():
            return _DEEDS.get(event.what, "")
        case e.Changed():
            return harm.fall(event)
        case e.Died():
            return "dies"
        case e.Injured() | e.Scarred():
            return next(
                (line.text for line in story.lines(audience, event) if line.weight >= Weight.FALL), ""
            )
    return ""


def _said_of(audience: Audience, events: Sequence[e.CreatureEvent]) -> tuple[str, ...]:
    news = dict.fromkeys(_news(audience, event) for event in events)
    saves = [event.passed for event in events if type(event) is e.Saved]
    dropped = {_MUST_SAVE} if saves else set()
    dropped |= {"falls Prone"} if "dies" in news or "is Mostly Dead" in news else set()
    said = (_SAVES * any(saves), _blows(events), *(text for text in news if text not in dropped))
    return tuple(filter(None, said))


def _in_one_breath(said: Sequence[str]) -> str:
    """Such as "takes 15 and a warwound, and is Mostly Dead": a verb is not said twice running."""
    clauses = []
    for verb, run in groupby(said, lambda text: text.partition(" ")[0]):
        rests = [text.partition(" ")[2] for text in run]
        clauses.append(f"{verb} {listed(rests)}".strip())
    if len(clauses) == 2 < len(said):
        return ", and ".join(clauses)
    return listed(clauses)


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
        else f"{few(names)} {_in_one_breath(tuple(map(plural, said)) if names[1:] else said)}"
        for said, names in alike.items()
    )


def _is_standing_up(turn: Turn, event: e.CreatureEvent) -> bool:
    return type(event) is e.ConditionChanged and (event.who.id, event.name, event.held) == (
        turn.actor.id,
        "prone",
        False,
    )


def _own_deeds(turn: Turn) -> tuple[str, ...]:
    """What it did that needs no target."""
    deeds = ["stands up"] * any(_is_standing_up(turn, event) for event in turn.events)
    deeds += ["flees"] * turn.did("fled") + ["can't act"] * turn.did("held back")
    return tuple(deeds or ["waits"] * (not _used(turn)))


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
        found.append(f"**{who}** {action}{f': {results}' * bool(results)}")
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
