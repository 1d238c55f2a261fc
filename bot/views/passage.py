"""All that one action did to one creature."""

from collections.abc import Iterator
from functools import cached_property
from itertools import groupby

from bot.model import events as e
from bot.model.fields import Who
from bot.views import status
from bot.views.markdown import capital, escape, facts, small
from bot.views.secrecy import Reader
from bot.views.wording import harm, sheet, story
from bot.views.wording.line import Line, Weight

_LONG_RUN = 5  # this many like checks passed in a row share a line


def worded(reader: Reader, event: e.CreatureEvent) -> list[Line]:
    if isinstance(event, e.HarmEvent):
        return harm.lines(reader, event)
    return story.lines(reader, event) if isinstance(event, e.StoryEvent) else sheet.lines(reader, event)


class Passage:
    def __init__(self, reader: Reader, who: Who) -> None:
        self.reader = reader
        self.who = who
        self.events: list[e.CreatureEvent] = []
        self.change: e.Changed | None = None
        self.awaited: list[str] = []  # what now waits for its player

    def add(self, event: e.CreatureEvent) -> None:
        self.who = event.who
        self.events.append(event)
        if isinstance(event, e.Changed):
            self.change = event

    @cached_property
    def lines(self) -> list[Line]:
        found: list[Line] = []
        for run in _runs(_each_reason_by_its_roll(self.events)):
            first = run[0]
            if len(run) >= _LONG_RUN and isinstance(first, e.CheckRolled):
                passed = harm.all_passed(
                    self.reader, [each for each in run if isinstance(each, e.CheckRolled)]
                )
                found += [*worded(self.reader, first)[:-1], passed]
            elif len(run) > 1 and isinstance(first, e.Afflicted):
                told, *rest = worded(self.reader, first)
                found += [told._replace(text=f"{told.text}, {len(run)} times"), *rest]
            else:
                found += [line for each in run for line in worded(self.reader, each)]
        if hits := [event for event in self.events if isinstance(event, e.Hit)]:
            found.append(harm.all_hits(hits))
        return [line for line in found if line.text]

    @cached_property
    def headline(self) -> Line | None:
        """Its weightiest news; of equals, the last."""
        candidates = [line for line in self.lines if line.role in ("news", "headline")]
        return max(reversed(candidates), key=lambda line: line.weight, default=None)

    def state(self, *, live: bool) -> status.State | None:
        """`live` shows how it stands now, where the action changed nothing that the reader can see."""
        if self.change:
            return status.changed(self.change, exact=self.reader.exact(self.who))
        creature = self.reader.campaign.creatures.get(self.who.id) if live else None
        if creature and any(isinstance(event, e.Hit | e.Healed | e.AttackRolled) for event in self.events):
            now = self.reader.vitals(creature)
            return status.changed(e.Changed(self.who, now, now), exact=self.reader.exact(creature))
        return None

    def _rolls(self) -> list[str]:
        return [
            small(line.text) if line.role == "working" else line.text
            for line in self.lines
            if line.role in ("working", "decisive")
        ]

    def under_its_heading(self, *, live: bool) -> list[str]:
        """One plain sentence, the state, the story, and then the working."""
        headline, name, sentences = self.headline, escape(self.who.name), []
        hits = sum(isinstance(event, e.Hit) for event in self.events)
        is_the_heading = (
            hits == 1
            and headline is not None
            and headline.text.startswith(("takes ", "is hit for"))
            and headline.weight == Weight.HIT
        )
        for line in self.lines:
            if line.role == "news" and line is not headline:
                sentences.append(f"{name} {line.text}.")
            elif line.role == "sentence" and not (line.weight == Weight.ASIDE and is_the_heading):
                sentences.append(line.text)
        state, dead = self.state(live=live), any(isinstance(event, e.Died) for event in self.events)
        standing = (
            [facts(f"{state.bar} {state.numbers}".strip(), *state.notes)]
            if state and not (dead and not state.bar)
            else []
        )
        stories = [line.text for line in self.lines if line.role == "story"]
        return [*sentences, *standing, *stories, *self._rolls(), *self.awaited]

    def among_others(
        self, *, live: bool, narrated: bool, brief: bool
    ) -> tuple[str, tuple[str, ...], tuple[str, ...]]:
        """Its bar, what is said of it on one line, and the lines below."""
        state = self.state(live=live)
        hits = [line for line in self.lines if line.general in ("is hit", "is struck")]
        told = [
            line
            for line in self.lines
            if line.role == "news" or line in hits or (line is self.headline and not self.change)
        ]
        if (
            self.headline
            and self.headline not in told
            and self.headline.weight in (Weight.INJURY, Weight.WARWOUND)
        ):
            told.append(self.headline)
        told = told or ([self.headline] if self.headline and not state else [])
        if brief:
            told = sorted(told, key=lambda line: line.weight)[-1:]
        said = [line.text for line in sorted(told, key=lambda line: line.weight > Weight.HIT)]
        notes = (
            [note for note in state.notes if not any(note.strip("*") in text for text in said)]
            if state
            else []
        )
        below = [line.text for line in self.lines if line.role == "story" and narrated]
        below += [
            capital(line.text)
            for line in self.lines
            if line.role == "sentence" and line.weight == Weight.NONE
        ]
        line = (state.numbers if state else "", *said, *notes)
        return state.bar if state else "", line, () if brief else (*below, *self._rolls(), *self.awaited)


def _each_reason_by_its_roll(events: list[e.CreatureEvent]) -> list[e.CreatureEvent]:
    """A hit calls for all its checks before any is rolled. A roll says what it is for, but not why so many."""
    ordered: list[e.CreatureEvent] = []
    unrolled: list[e.ChecksCalled] = []
    for event in events:
        if isinstance(event, e.ChecksCalled):
            unrolled.append(event)
            continue
        if isinstance(event, e.CheckRolled) and unrolled and unrolled[0].kind == event.purpose:
            called = unrolled.pop(0)
            ordered += [called] if called.hit_die else []
        ordered.append(event)
    return [*ordered, *(called for called in unrolled if called.hit_die)]


def _runs(events: list[e.CreatureEvent]) -> Iterator[list[e.CreatureEvent]]:
    def likeness(event: e.CreatureEvent) -> object:
        if isinstance(event, e.CheckRolled) and event.result == "passed" and event.roll:
            return event.purpose, event.stat, event.modifiers, event.target, event.subject, event.by
        return event if isinstance(event, e.Afflicted) else object()

    return (list(run) for _, run in groupby(events, likeness))
