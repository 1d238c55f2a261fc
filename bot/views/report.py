"""Lays out an action's events: the outcome as the heading, then a passage for each creature."""

from collections.abc import Sequence

from bot.model import events as e
from bot.views import markdown
from bot.views.markdown import capital, escape, facts, few, plural, roll_call, small
from bot.views.message import Colour, Long
from bot.views.passage import Passage, worded
from bot.views.secrecy import Reader
from bot.views.wording import campaign
from bot.views.wording.line import Line, Weight

_MOST_NARRATED = 3  # with more monsters than this in one action, their deaths are not told
_GRAVE = (Weight.MOSTLY_DEAD, Weight.WARWOUND, Weight.DEATH)
_COLOURS: dict[type, Colour] = {
    e.Reverted: Colour.PLAIN,
    e.Petitioned: Colour.REFUSAL,
    e.FightEnded: Colour.TURN,
    e.Died: Colour.DEATH,
    e.Scarred: Colour.STORY,
    e.Retold: Colour.STORY,
    e.LimbFitted: Colour.STORY,
    e.Spoke: Colour.STORY,
    e.TurnBegan: Colour.TURN,
    e.Hit: Colour.HARM,
    e.Injured: Colour.HARM,
    e.Healed: Colour.HEALING,
    e.Rested: Colour.HEALING,
    e.TempGranted: Colour.HEALING,
}  # gravest first


class Report:
    def __init__(self, reader: Reader, shown: Sequence[e.Event], *, live: bool = False) -> None:
        """`shown` has been through the reader. A `live` report answers the action; the log's do not."""
        self.reader, self.live = reader, live
        self.kinds = {type(event) for event in shown}
        self.parts: list[Line | Passage] = []
        self.latest: dict[int, Passage] = {}
        section: dict[int, Passage] = {}
        creatures = {event.who.id for event in shown if isinstance(event, e.CreatureFact)}
        one_roll_for_all = len(creatures) > 1 and e.AttackRolled not in self.kinds
        for event in shown:
            if not isinstance(event, e.CreatureFact):
                self.parts += [line for line in campaign.lines(reader, event) if line.text]
                section = {}
            elif isinstance(event, e.DamageRolled) and one_roll_for_all:
                self.parts += [line for line in worded(reader, event) if line.text]
            else:
                passage = (self.latest if isinstance(event, e.Changed) else section).get(event.who.id)
                if passage is None:
                    passage = section[event.who.id] = self.latest[event.who.id] = Passage(reader, event.who)
                    self.parts.append(passage)
                passage.add(event)
        self.passages = [part for part in self.parts if isinstance(part, Passage)]
        titles = [part for part in self.parts if isinstance(part, Line) and part.role == "title"]
        headlines = [passage.headline for passage in self.passages if passage.headline]
        # A rest is headed by who rests, not by the time that it takes.
        ranked = [*headlines, *titles] if e.Rested in self.kinds else [*titles, *headlines]
        self.top = max(ranked, key=lambda line: line.weight, default=None)

    @property
    def weight(self) -> Weight:
        return self.top.weight if self.top else Weight.NONE

    @property
    def colour(self) -> Colour:
        if self.weight == Weight.MOSTLY_DEAD:
            return Colour.DEATH
        if self.weight == Weight.RESCUE:
            return Colour.HEALING
        return next((colour for kind, colour in _COLOURS.items() if kind in self.kinds), Colour.PLAIN)

    def outcome(self) -> str:
        if not self.top or self.top.role == "title":
            return self.top.text if self.top else ""
        alike = [p for p in self.passages if p.headline and p.headline.weight == self.top.weight]
        same = [p for p in alike if p.headline and p.headline.text == self.top.text]
        general = self.top.general if len(same) < len(alike) else ""
        subjects = [p for p in alike if p.headline and p.headline.general == general] if general else same
        names = list(dict.fromkeys(passage.who.name for passage in subjects))
        who = few(names) if len(roll_call(names)) <= 3 else f"{len(names)} creatures"
        predicate = general or self.top.text
        skull = "💀 " * (predicate == "is Dead")
        return f"{skull}{who} {plural(predicate) if len(names) > 1 else predicate}"

    def heading(self) -> str:
        """A character's fall, death or warwound is headed larger."""
        grave = self.weight in _GRAVE and any(
            p.headline is self.top and not p.who.monster for p in self.passages
        )
        return markdown.heading(outcome, grave=grave) if (outcome := self.outcome()) else ""

    def block(self, *, headed: bool = True) -> Long:
        return Long(self.body(headed=headed), lambda: self.body(headed=headed, brief=True))

    def body(self, *, headed: bool = True, brief: bool = False) -> str:
        """All but the heading. Without one above it, each passage names its creature."""
        alone = headed and len(self.passages) == 1 and self.passages[0].headline is self.top is not None
        monsters = sum(passage.who.monster for passage in self.latest.values())
        paragraphs: list[str | tuple[list[str], tuple[str, tuple[str, ...], tuple[str, ...]]]] = []
        alike: dict[object, list[str]] = {}
        for part in self.parts:
            if isinstance(part, Line):
                paragraphs.append(self._line(part, headed=headed))
                alike = {}
            elif alone:
                lines = part.under_its_heading(live=self.live)
                paragraphs += [line for line in lines if not (brief and line.startswith("-#"))]
            else:
                narrated = not part.who.monster or monsters <= _MOST_NARRATED
                said = part.among_others(live=self.live, narrated=narrated, brief=brief)
                if said not in alike:
                    paragraphs.append((alike.setdefault(said, []), said))
                alike[said].append(part.who.name)
        return markdown.lines(*(p if isinstance(p, str) else _named(p[0], *p[1]) for p in paragraphs))

    def _line(self, line: Line, *, headed: bool) -> str:
        if line.role == "title":
            return "" if headed and line is self.top else f"**{line.text}**"
        return small(line.text) if line.role == "working" else line.text


def _named(names: list[str], bar: str, said: tuple[str, ...], below: tuple[str, ...]) -> str:
    numbers, *told = said
    who = escape(names[0]) if len(names) == 1 else ", ".join(roll_call(names))
    told = [plural(text) if len(names) > 1 and text[:1].islower() else text for text in told]
    if not numbers and not told:
        first, *rest = below or ("",)
        if first.startswith("-# "):
            return markdown.lines(small(f"{who}: {first[3:]}"), *rest)
        return markdown.lines(f"**{who}**", *below) if below else ""
    reads_on = not numbers and told[0][:1].islower()
    opening = f"{bar} **{who}** {numbers}".strip() + (f" {told.pop(0)}" if reads_on else "")
    return markdown.lines(facts(opening, *told), *map(capital, below))
