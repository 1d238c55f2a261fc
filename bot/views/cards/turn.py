"""A turn's message, and the tracker."""

from collections import defaultdict
from typing import NamedTuple

from bot.model import timespans
from bot.model.campaign import Campaign, Fight, Timer
from bot.model.creature import Creature
from bot.rules.fight import deadlines, turns
from bot.views import field
from bot.views.buttons import for_turns, presses
from bot.views.markdown import capital, escape, facts, few, from_now, heading, lines, person, roll_call, small
from bot.views.message import DIVIDER, Block, Button, Colour, Message
from bot.views.visibility.redaction import Audience
from bot.views.wording import abilities, vocabulary

_MOST_PINGS = 25
_MOST_SOURCES = 8
_PAUSED = small("⏸️ The timer is paused until somebody acts")


class Reminder(NamedTuple):
    users: list[int]
    text: str
    timer: Timer  # as the reminder left it


def title(campaign: Campaign) -> str:
    acting = campaign.actors
    if not acting:
        return "Nobody is left alive"
    living = [creature for creature in acting if not creature.death]
    if not living:
        return f"{few(creature.name for creature in acting)} died this turn"
    if len(acting) > 1 and campaign.settings.turns == "sides":
        return "The monsters' turn" if acting[0].foe else "The party's turn"
    if len(living) == 1:
        return f"{escape(living[0].name)}'s turn"
    return f"{', '.join(roll_call(creature.name for creature in living))} act"


def _where(audience: Audience, fight: Fight) -> str:
    campaign = audience.campaign
    this_round = turns.yet_to_act(campaign, fight)
    coming = turns.one_turn_of(campaign, fight, this_round or [c for c in campaign.fighters if not c.death])
    by_side = bool(coming) and campaign.settings.turns == "sides"
    same_side = by_side and any(actor.foe == coming[0].foe for actor in campaign.actors)
    following = few((creature.name for creature in coming), 3)
    if not this_round and (same_side or any(creature.id in fight.acting for creature in coming)):
        following = f"round\xa0{fight.round + 1}"
    elif coming[1:] and by_side and not same_side:
        following = "the monsters" if coming[0].foe else "the party"
    elif coming[1:] and not by_side and coming[0].copy_of:
        following = f"{escape(coming[0].copy_of)}\xa0mob"
    named = vocabulary.battle(audience, fight.battle) if fight.battle.name else ""
    return capital(facts(named, f"round {fight.round}", f"next: {following}" if following else ""))


def players(campaign: Campaign, creatures: list[Creature]) -> list[int]:
    users = (campaign.user_at(creature.player) for creature in creatures if creature.player)
    return [user for user in dict.fromkeys(users) if user][:_MOST_PINGS]


def pings(campaign: Campaign) -> list[int]:
    return players(campaign, campaign.actors) if campaign.settings.pings else []


def _deadline(timer: Timer | None) -> str:
    return small(f"⏱️ Lapses {from_now(timer.lapses_at)}") if timer and timer.lapses_at else ""


def _timed_turn(campaign: Campaign) -> str:
    names = [creature.name for creature in deadlines.awaited(campaign)]
    return f"The turn of {few(names)}" if names[1:] else f"{few(names)}'s turn"


def new_deadline(campaign: Campaign, timer: Timer) -> str:
    return small(f"⏱️ {_timed_turn(campaign)} lapses {from_now(timer.lapses_at)}")


def reminder(campaign: Campaign, timer: Timer, now: int) -> Reminder:
    """The halfway reminder. The time left is in words, since a push notification may show a raw timestamp."""
    text = f"{_timed_turn(campaign)} lapses in {timespans.roughly(timer.lapses_at - now)}"
    users = players(campaign, deadlines.awaited(campaign))
    return Reminder(users, f"{text}.\n{small(f'<t:{timer.lapses_at}:f>')}", timer)


def _on_the_actors(audience: Audience) -> list[str]:
    """A line for each condition or warwound that modifies those whose turn it is."""
    actors, holders = audience.campaign.actors, defaultdict(list)
    for actor in actors:
        for source in audience.sources(actor) if not actor.death else ():
            holders[abilities.source(source)].append(actor.name)
    told = [text if len(who) == len(actors) else f"{text} ({few(who, 3)})" for text, who in holders.items()]
    return [small(text) for text in told[:_MOST_SOURCES]]


def top(audience: Audience, fight: Fight, pinged: list[int]) -> str:
    where = small(facts(_where(audience, fight), " ".join(map(person, pinged))))
    campaign = audience.campaign
    return lines(heading(title(campaign)), where, _deadline(campaign.timer), *_on_the_actors(audience))


def battlefield(audience: Audience, *, totals: bool = False, tight: bool = False) -> list[Block]:
    fighters = audience.among(audience.campaign.fighters)
    return (
        [DIVIDER, field.block(audience, fighters, in_order=True, totals=totals, tight=tight)]
        if fighters
        else []
    )


def tracker(audience: Audience, fight: Fight, *, private: bool = False) -> Message:
    campaign = audience.campaign
    timer = _PAUSED if campaign.timer and campaign.timer.paused else _deadline(campaign.timer)
    top = lines(heading(f"📌 {title(campaign)}"), small(_where(audience, fight)), timer)
    blocks = [top, *battlefield(audience, totals=audience.gm)]
    if hidden := [c for c in campaign.creatures.values() if audience.gm and c.sight == "hidden"]:
        blocks += [DIVIDER, "**Not yet in the fight**", field.block(audience, hidden)]
    if private:
        return Message(blocks, Colour.TURN, private=True)  # service/next_steps.py adds its buttons
    buttons = [Button("GM view", presses.Numbers()), Button("More", presses.More(0))]
    return Message(blocks, Colour.TURN, [[*for_turns.onward(audience, fight)[:2], *buttons]])


def closed_tracker() -> Message:
    return Message(["This fight is over."])
