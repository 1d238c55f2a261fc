"""Lays out an action's events: a line for each that concerns the table, and a block for each creature."""

from collections.abc import Sequence

from bot.rules import events as e
from bot.rules.campaign import Campaign
from bot.rules.data import Who
from bot.views import recap, sight, terms, wording
from bot.views.markdown import GAP, bold, escape, few, person, roll_call, told
from bot.views.message import EMBED_LENGTH, MESSAGE_LENGTH, Message, fit, length

CROWD = 8  # with more creatures than this, monsters are not narrated and like results share a block


class _Block:
    def __init__(self, who: Who) -> None:
        self.who = who
        self.events: list[e.CreatureEvent] = []
        self.change: e.Changed | None = None


class Report:
    def __init__(self, campaign: Campaign, shown: Sequence[e.Event], *, gm: bool) -> None:
        self.campaign = campaign
        self.gm = gm
        self.parts: list[e.TableEvent | _Block] = []
        self.latest: dict[int, _Block] = {}
        this_section: dict[int, _Block] = {}
        for event in shown:
            if isinstance(event, e.TimePassed):  # it heads a rest, rather than splitting it
                self.parts.insert(0, event)
                continue
            if not isinstance(event, e.Sighting):
                self.parts.append(event)
                this_section = {}
                continue
            block = (self.latest if isinstance(event, e.Changed) else this_section).get(event.who.id)
            if block is None:
                block = this_section[event.who.id] = self.latest[event.who.id] = _Block(event.who)
                self.parts.append(block)
            block.who = event.who
            if isinstance(event, e.Changed):
                block.change = event
            else:
                block.events.append(event)

    def text(
        self, *, brief: bool = False, spaced: bool = True, footnotes: dict[int, list[str]] | None = None
    ) -> str:
        crowd = len(self.latest) > CROWD
        paragraphs: list[tuple[list[str], tuple[str, ...]]] = []  # names, and what is said of them
        alike: dict[tuple[str, ...], list[str]] = {}
        for part in self.parts:
            if not isinstance(part, _Block):
                paragraphs.append(([], tuple(_table_lines(self.campaign, part))))
                alike = {}
                continue
            body = self._summary(part) if brief else self._body(part, crowd=crowd)
            if footnotes and self.latest[part.who.id] is part:
                body += footnotes.get(part.who.id, ())
            name = part.who.name + (" (hidden)" if part.who.sight == "hidden" and not crowd else "")
            if crowd and (names := alike.get(tuple(body))):
                names.append(name)
            else:
                alike[tuple(body)] = names = [name]
                paragraphs.append((names, tuple(body)))
        blocks = [_named(names, body) for names, body in paragraphs if body]
        roomy = spaced and len(self.latest) > 1 and any("\n" in block for block in blocks)
        return (GAP if roomy else "\n").join(blocks).replace(f"{GAP}#", "\n#")

    def message(self, *, reserved: int = 0, footnotes: dict[int, list[str]] | None = None) -> Message:
        """In full if that fits, and otherwise in brief with the full text attached."""
        text = self.text(footnotes=footnotes)
        if length(text) <= EMBED_LENGTH - reserved:
            return Message(text)
        return fit([self.text(brief=True, spaced=False)], room=MESSAGE_LENGTH - reserved, whole=text)

    def _body(self, block: _Block, *, crowd: bool) -> list[str]:
        exact = sight.exact(block.who, gm=self.gm)
        creature = self.campaign.creatures.get(block.who.id)
        narrated = not crowd or (creature is not None and not creature.monster)
        body: list[str] = []
        told_of: set[str] = set()
        for event in _each_reason_by_its_roll(block.events):
            if isinstance(event, e.Died):
                told_of.add("dead")
                body += _death(event) if narrated else ["💀 **Dead**"]
            else:
                told_of.update(["dead"] if event == e.Happened(event.who, "returned") else [])
                told_of.update([event.name] if isinstance(event, e.ConditionChanged) else [])
                body += wording.lines(self.campaign, event, exact=exact)
        if not (change := block.change):
            return body
        before, after = change.before, change.after
        numbers = [wording.bars(change)] if (before.hp, before.maximum) != (after.hp, after.maximum) else []
        if before.temp != after.temp and not any(line.startswith("Temp ") for line in body):
            numbers.append(f"Temp {before.temp} → **{after.temp}**")
        # Right under the hit or the healing; otherwise last, but never after a death.
        under = [
            n + 1 for n, line in enumerate(body) if line.startswith(("takes **", "is healed for", "bleeds"))
        ]
        ends = [n for n, line in enumerate(body) if line.startswith("###")]
        position = under[0] if len(under) == 1 else ends[0] if ends else len(body)
        body[position:position] = numbers
        return body + wording.conditions(change, told_of)

    def _summary(self, block: _Block) -> list[str]:
        if not (change := block.change):
            return self._body(block, crowd=True)[:1]
        before, after = change.before, change.after
        hp = [f"HP {before.hp} → **{after.hp}**"] if before.hp != after.hp else []
        return [" · ".join([*hp, *wording.conditions(change, set())]) or "changed"]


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


def _named(names: list[str], body: tuple[str, ...]) -> str:
    first, *rest = body
    if names and not first.startswith("#"):
        who = bold(names[0]) if len(names) == 1 else f"**{', '.join(roll_call(names))}**"
        if first[0].islower():
            first = f"{who}{' each' * (len(names) > 1)} {first}"
        else:
            first = who + ("\n" if ":" in first or first.startswith("`") else ": ") + first
    return "\n".join([first, *(line[0].upper() + line[1:] for line in rest)])


def _death(event: e.Died) -> list[str]:
    cause = [] if event.cause in ("slain", "injury") else [f"Cause: {wording.CAUSES[event.cause]}"]
    return [f"### 💀 {escape(event.who.name)} is Dead", told(event.telling), *cause]


def _table_lines(campaign: Campaign, event: e.TableEvent) -> list[str]:
    match event:
        case e.DamageRolled():
            return (
                []
                if event.working == str(event.total)
                else [f"🎲 {escape(event.working)} = **{event.total}**"]
            )
        case e.RoundEnded():
            return [f"__End of round {event.round}__"]
        case e.TurnBegan():
            return [f"Round {event.round}: the turn of {few(who.name for who in event.actors) or 'nobody'}"]
        case e.TimePassed():
            return [f"⏳ **Time passes: {terms.span(event.rounds)}**"]
        case e.FightStarted():
            return ["### ⚔️ Roll for initiative"]
        case e.FightEnded():
            return recap.lines(event)
        case e.Reverted():
            whom = f" for {few(who.name for who in event.subjects)}" if event.subjects else ""
            return [f"{'↪️ **Redid**' if event.redo else '↩️ **Undid**'} /{escape(event.command)}{whom}"]
        case e.Started():
            verb = "was imported" if event.imported else "begins"
            return [f"{bold(event.name)} {verb}, under the {bold(event.rules)} rules."]
        case e.SettingChanged():
            return [f"Setting {bold(event.name)}: {escape(event.old)} → {bold(event.new)}"]
        case e.GmChanged():
            return [
                f"{person(campaign.user_at(event.seat))} is {'now' if event.added else 'no longer'} a GM."
            ]
        case e.TableChanged():
            whose = "this campaign's own" if event.custom else "the built-in"
            return [f"Warwounds are now told from {whose} table."]
        case e.TemplateChanged():
            fate = "saved: give its name to `/monster add`" if event.saved else "forgotten"
            return [f"Template {bold(event.name)} is {fate}."]
