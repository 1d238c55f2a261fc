"""/recap: the last session, as the players know it."""

from collections.abc import Sequence
from itertools import groupby

from bot.base.text import listed
from bot.model import events as e
from bot.views import field, status
from bot.views.buttons import prompts
from bot.views.cards import turn
from bot.views.markdown import bold, capital, counted, date, escape, facts, few, heading, lines, small, told
from bot.views.message import DIVIDER, Block, Colour, Long, Message, in_rows
from bot.views.visibility.redaction import Audience
from bot.views.wording import vocabulary

NOTABLE = (e.FightStarted, e.FightEnded, e.Died, e.Scarred, e.Injured, e.LimbFitted, e.Spoke)
_DEEDS = {"revived": "was revived", "returned": "returned from death", "retired": "retired"}
_MOST_BUTTONS = 8


def is_notable(event: e.Event) -> bool:
    if isinstance(event, e.Changed):
        return not event.who.monster and _fall(event) != ""
    return isinstance(event, NOTABLE) or (isinstance(event, e.Happened) and event.what in _DEEDS)


def _fall(change: e.Changed) -> str:
    gained = set(change.after.conditions) - set(change.before.conditions)
    if "dead" in change.after.conditions:
        return ""
    if "mostly dead" in gained:
        return "was Mostly Dead"
    return "dropped to 0 HP" if change.before.hp and not change.after.hp else ""


def _told(audience: Audience, event: e.CreatureEvent) -> tuple[str, str]:
    """What reads on from a creature's name, and its story. Neither, if it no longer holds."""
    creature, who = audience.campaign.creatures.get(event.who.id), event.who
    match event:
        case e.Died() if not creature or creature.death:
            return "died", vocabulary.story(audience, event.telling, who)
        case e.Changed():
            return _fall(event), ""
        case e.Happened():
            return _DEEDS[event.what], ""
        case e.Scarred() if creature and not creature.monster:
            for held in [held for held in creature.warwounds if held.id == event.warwound.id]:
                marked = f"lost the {held.limb}" if held.limb else f"was marked: {escape(held.title.lower())}"
                return marked, vocabulary.story(audience, held.telling, who)
        case e.Injured(injury=injury) if not who.monster and injury.boxes:
            return f"took a {injury.severity.title()} injury ({escape(injury.name.lower())})", ""
        case e.LimbFitted(warwound=warwound) if warwound.fittings:
            return f"got a new {warwound.limb} ({escape(warwound.fittings[-1].replacement)})", ""
        case e.Spoke():
            return "spoke last words", told(f"“{event.words}”")
    return "", ""


def _scene(audience: Audience, events: Sequence[e.CreatureEvent]) -> list[str]:
    """A sentence for each creature, with its stories below, and then the monsters slain."""
    fates: dict[int, tuple[str, dict[str, None], list[str]]] = {}
    slain = []
    for event in events:
        if isinstance(event, e.Died) and event.who.monster:
            slain.append(event.who.name)
        elif (found := _told(audience, event))[0]:
            _, deeds, stories = fates.setdefault(event.who.id, (event.who.name, {}, []))
            deeds[found[0]] = None
            stories.append(found[1])
    text = []
    for name, deeds, stories in fates.values():
        text += [f"{'💀 ' * ('died' in deeds)}{bold(name)} {listed(deeds, most=len(deeds))}.", *stories]
    return [*text, f"Slain: {few(slain, 40)}."] if slain else text


def _happenings(audience: Audience, events: Sequence[e.Event]) -> list[str]:
    found: list[str] = []
    for of_creatures, run in groupby(events, lambda event: isinstance(event, e.CreatureFact)):
        alike = list(run)
        if of_creatures:
            found += _scene(audience, [event for event in alike if isinstance(event, e.CreatureFact)])
        for event in alike:
            if isinstance(event, e.FightStarted):
                found.append(f"⚔️ **{capital(vocabulary.battle(audience, event.battle)) or 'A fight'}**")
            elif isinstance(event, e.FightEnded):
                found.append(small(f"It ended in round {event.rounds}."))
    return found


def recap(audience: Audience, events: Sequence[e.Event], when: int | None) -> Message:
    """`events` are the visible, notable ones of a session that ended at `when`, oldest first."""
    campaign = audience.campaign
    happenings = _happenings(audience, events)
    blocks: list[Block] = [
        lines(
            heading(f"Last time in {vocabulary.campaign_name(campaign)}"), small(date(when)) if when else ""
        ),
        Long(
            lines(*happenings) or "No blood has been spilled yet.",
            lambda: lines(*(line for line in happenings if not line.startswith(">"))),
        ),
    ]
    party = [creature for creature in campaign.party if not creature.death]
    if party:
        blocks += [DIVIDER, small("**How everyone stands**"), field.block(audience, party)]
    waiting = [line for creature in party for line in status.awaited(audience, creature, named=True)]
    if fight := campaign.fight:
        named = capital(vocabulary.battle(audience, fight.battle)) or "A fight"
        waiting.append(facts(f"⚔️ {named} is under way", f"round {fight.round}", turn.title(campaign)))
    if campaign.petitions:
        waiting.append(f"{counted(len(campaign.petitions), 'request')} to allow or refuse.")
    blocks += [DIVIDER, small("**What waits**"), lines(*waiting)] if waiting else []
    buttons = [
        buttons[0]
        for c in party
        if (buttons := prompts.for_creature(c, named=True, recover=not campaign.fight))
    ]
    return Message(blocks, Colour.STORY, in_rows(buttons[:_MOST_BUTTONS], 4))
