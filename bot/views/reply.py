"""The message that answers an action: its report, what now waits, and the next turn."""

from collections.abc import Sequence

from bot.model import events as e
from bot.model.campaign import Campaign
from bot.model.creature import Creature
from bot.views import recap, sight, status, turn
from bot.views.message import MOST_BUTTONS, Button, Colour, Message, length
from bot.views.report import CROWD, Report

_COLOURS = {
    e.Died: Colour.DEATH,
    e.Reverted: Colour.PLAIN,
    e.Scarred: Colour.LORE,
    e.LimbFitted: Colour.LORE,
    e.TurnBegan: Colour.TURN,
    e.FightEnded: Colour.TURN,
    e.Hit: Colour.HARM,
    e.Injured: Colour.HARM,
    e.Healed: Colour.HEALING,
    e.Rested: Colour.HEALING,
    e.TempGranted: Colour.HEALING,
}  # gravest first


def render(campaign: Campaign, shown: Sequence[e.Event], controls: Sequence[Button], *, gm: bool) -> Message:
    """`shown` has been through `sight`. `controls` are the buttons that act on the action itself."""
    kinds = {type(event) for event in shown}
    fight = campaign.fight if e.TurnBegan in kinds or any(map(_ends_a_turn, shown)) else None
    report = Report(campaign, [event for event in shown if not isinstance(event, e.TurnBegan)], gm=gm)
    involved = [campaign.creatures[key] for key in report.latest if key in campaign.creatures]
    rested = {event.who.id for event in shown if isinstance(event, e.Rested) and event.long}
    footnotes = {
        c.id: _footnotes(campaign, c, shown, gm=gm, rested=c.id in rested) for c in involved[: 4 * CROWD]
    }

    card, buttons = "", []
    if fight:
        unmentioned = [actor for actor in campaign.actors if actor.id not in report.latest]
        involved += unmentioned
        alone = len(fight.acting) == len(unmentioned) == 1 and sight.exact(unmentioned[0], gm=gm)
        awaited = status.awaited(campaign, unmentioned[0]) if alone else []
        card = "\n".join(["", turn.card(campaign, fight, gm=gm), *awaited])
        buttons = turn.buttons(campaign, fight)
    for creature in involved:
        if sight.exact(creature, gm=gm):
            buttons += status.buttons(creature, named=len(involved) > 1, recover=creature.id in rested)

    message = report.message(reserved=length(card), footnotes=footnotes)
    message.text = (message.text + card).strip()
    message.colour = next((colour for kind, colour in _COLOURS.items() if kind in kinds), Colour.PLAIN)
    message.buttons = [*buttons[: MOST_BUTTONS - len(controls)], *controls]
    if fight and e.TurnBegan in kinds and not gm:
        message.pings = turn.pings(campaign)
    if e.FightEnded in kinds and not gm:
        message.chart = recap.chart(next(event for event in shown if isinstance(event, e.FightEnded)))
    return message


def _ends_a_turn(event: e.Event) -> bool:
    return isinstance(event, e.Happened) and event.what.endswith("turn ended")


def _footnotes(
    campaign: Campaign, creature: Creature, shown: Sequence[e.Event], *, gm: bool, rested: bool
) -> list[str]:
    if sight.exact(creature, gm=gm):
        return status.awaited(campaign, creature, recover=rested)
    kinds = {type(event) for event in shown if isinstance(event, e.Sighting) and event.who.id == creature.id}
    if kinds & {e.Hit, e.Healed} and e.Changed not in kinds:
        return [f"Still {status.line(campaign, creature, gm=gm)}"]
    return []
