"""/recap: the last session, as the players know it."""

from collections.abc import Sequence

from bot.model import events as e
from bot.views import field, prompts, status, turn, vocabulary
from bot.views.markdown import bold, capital, counted, date, escape, facts, few, heading, lines, small
from bot.views.message import DIVIDER, Block, Colour, Long, Message, in_rows
from bot.views.secrecy import Reader

NOTABLE = (e.FightStarted, e.FightEnded, e.Died, e.Scarred, e.Injured, e.LimbFitted, e.Spoke)
_MOST_BUTTONS = 8


def is_notable(event: e.Event) -> bool:
    if isinstance(event, e.Changed):
        return not event.who.monster and _fall(event) != ""
    return isinstance(event, NOTABLE) or (
        isinstance(event, e.Happened) and event.what in ("revived", "returned", "retired")
    )


def _fall(change: e.Changed) -> str:
    gained = set(change.after.conditions) - set(change.before.conditions)
    if "dead" in change.after.conditions:
        return ""
    return (
        "was Mostly Dead"
        if "mostly dead" in gained
        else "dropped to 0 HP"
        if change.before.hp and not change.after.hp
        else ""
    )


def _happenings(reader: Reader, events: Sequence[e.Event]) -> list[str]:
    found: list[str] = []
    slain: list[str] = []
    fallen: dict[int, str] = {}

    def close() -> None:
        found.extend([f"Slain: {few(slain, 40)}."] * bool(slain))
        slain.clear()
        fallen.clear()

    for event in events:
        name = bold(event.who.name) if isinstance(event, e.CreatureFact) else ""
        match event:
            case e.FightStarted():
                close()
                found.append(f"⚔️ **{capital(vocabulary.battle(reader, event.battle)) or 'A fight'}**")
            case e.FightEnded():
                close()
                found.append(small(f"It ended in round {event.rounds}."))
            case e.Died() if event.who.monster:
                slain.append(event.who.name)
            case e.Died() if (c := reader.campaign.creatures.get(event.who.id)) is None or c.death:
                found += [f"💀 {name} died.", vocabulary.story(reader, event.telling, event.who)]
            case e.Changed() if fallen.get(event.who.id) not in (_fall(event), "was Mostly Dead"):
                fallen[event.who.id] = _fall(event)
                found.append(f"{name} {_fall(event)}.")
            case e.Happened():
                found.append(
                    f"{name} {({'revived': 'was revived', 'returned': 'returned from death'}).get(event.what, 'retired')}."
                )
            case e.Scarred() if (c := reader.campaign.creatures.get(event.who.id)) and not c.monster:
                for held in [held for held in c.warwounds if held.id == event.warwound.id]:
                    found += [
                        f"{name}: {escape(held.title)}",
                        vocabulary.story(reader, held.telling, event.who),
                    ]
            case e.Injured() if not event.who.monster and event.injury.boxes:
                found.append(
                    f"{name} took a {event.injury.severity.title()} injury: {escape(event.injury.name)}."
                )
            case e.LimbFitted() if event.warwound.fittings:
                found.append(
                    f"{name} has a new {event.warwound.limb}: {escape(event.warwound.fittings[-1].replacement)}."
                )
            case e.Spoke():
                found.append(f"{name}'s last words: “{escape(event.words)}”")
    close()
    return found


def recap(reader: Reader, events: Sequence[e.Event], when: int | None) -> Message:
    """`events` are the reader's share of the notable ones of a session that ended at `when`, oldest first."""
    campaign = reader.campaign
    happenings = _happenings(reader, events)
    blocks: list[Block] = [
        lines(heading(f"Last time in {escape(campaign.name)}"), small(date(when)) if when else ""),
        Long(
            lines(*happenings) or "No blood has been spilled yet.",
            lambda: lines(*(line for line in happenings if not line.startswith(">"))),
        ),
    ]
    party = [creature for creature in campaign.party if not creature.death]
    if party:
        blocks += [DIVIDER, small("**How everyone stands**"), field.block(reader, party)]
    waiting = [
        f"{bold(c.name)} {line}"
        for c in party
        for line in status.awaited(reader, c)
        if not line.startswith("-#")
    ]
    if fight := campaign.fight:
        named = capital(vocabulary.battle(reader, fight.battle)) or "A fight"
        waiting.append(facts(f"⚔️ {named} is under way", f"round {fight.round}", turn.title(campaign)))
    waiting += [f"{counted(len(campaign.petitions), 'request')} to allow or refuse."] * bool(
        campaign.petitions
    )
    blocks += [DIVIDER, small("**What waits**"), lines(*waiting)] if waiting else []
    buttons = [
        buttons[0]
        for c in party
        if (buttons := prompts.for_creature(c, named=True, recover=not campaign.fight))
    ]
    return Message(blocks, Colour.STORY, in_rows(buttons[:_MOST_BUTTONS], 4))
