"""Lays out an action's events: a line for each that concerns the table, and a block for each creature."""

from collections.abc import Mapping, Sequence

from bot.model import events as e
from bot.model.campaign import Campaign
from bot.views import headlines
from bot.views.block import Block
from bot.views.markdown import GAP, bold, roll_call
from bot.views.message import Message, abridged

CROWD = 8  # with more creatures than this, monsters are not narrated and like results share a block

Footnotes = Mapping[int, list[str]]


class Report:
    def __init__(self, campaign: Campaign, shown: Sequence[e.Event], *, gm: bool) -> None:
        self.campaign = campaign
        self.gm = gm
        self.parts: list[e.TableEvent | Block] = []
        self.latest: dict[int, Block] = {}
        this_section: dict[int, Block] = {}
        for event in shown:
            if isinstance(event, e.TimePassed):  # it heads a rest, rather than splitting it
                self.parts.insert(0, event)
            elif not isinstance(event, e.Sighting):
                self.parts.append(event)
                this_section = {}
            else:
                block = (self.latest if isinstance(event, e.Changed) else this_section).get(event.who.id)
                if block is None:
                    block = this_section[event.who.id] = self.latest[event.who.id] = Block(event.who)
                    self.parts.append(block)
                block.add(event)

    def message(self, *, reserved: int = 0, footnotes: Footnotes | None = None) -> Message:
        full = self.text(footnotes=footnotes)
        return abridged(full, lambda: self.text(brief=True, spaced=False), reserved=reserved)

    def text(self, *, brief: bool = False, spaced: bool = True, footnotes: Footnotes | None = None) -> str:
        crowd = len(self.latest) > CROWD
        paragraphs: list[tuple[list[str], tuple[str, ...]]] = []  # names, and what is said of them
        alike: dict[tuple[str, ...], list[str]] = {}
        for part in self.parts:
            if not isinstance(part, Block):
                paragraphs.append(([], tuple(headlines.lines(self.campaign, part))))
                alike = {}
                continue
            body = self._body(part, brief=brief, crowd=crowd)
            if footnotes and self.latest[part.who.id] is part:
                body += tuple(footnotes.get(part.who.id, ()))
            name = part.who.name + (" (hidden)" if part.who.sight == "hidden" and not crowd else "")
            if crowd and body in alike:
                alike[body].append(name)
            else:
                alike[body] = [name]
                paragraphs.append((alike[body], body))
        blocks = [_named(names, body) for names, body in paragraphs if body]
        roomy = spaced and len(self.latest) > 1 and any("\n" in block for block in blocks)
        return (GAP if roomy else "\n").join(blocks).replace(f"{GAP}#", "\n#")

    def _body(self, block: Block, *, brief: bool, crowd: bool) -> tuple[str, ...]:
        if brief:
            return tuple(block.summary(self.campaign, gm=self.gm))
        creature = self.campaign.creatures.get(block.who.id)
        narrated = not crowd or (creature is not None and not creature.monster)
        return tuple(block.lines(self.campaign, gm=self.gm, narrated=narrated))


def _named(names: list[str], body: tuple[str, ...]) -> str:
    first, *rest = body
    if names and not first.startswith("#"):
        who = bold(names[0]) if len(names) == 1 else f"**{', '.join(roll_call(names))}**"
        if first[0].islower():
            first = f"{who}{' each' * (len(names) > 1)} {first}"
        else:
            first = who + ("\n" if ":" in first or first.startswith("`") else ": ") + first
    return "\n".join([first, *(line[0].upper() + line[1:] for line in rest)])
