"""Who sees what. What the table may not know is taken out here, before anything is put into words."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from bot.model import events as e
from bot.model.campaign import Campaign
from bot.model.creature import Creature
from bot.model.fields import Sight, Who
from bot.rules import rulesets

HEALTH_WORDS = ("unhurt", "hurt")  # past those, the conditions say it
_ORDER: tuple[Sight, ...] = ("hidden", "seen", "open")


def exact(creature: Creature | Who, *, gm: bool) -> bool:
    """Whether its numbers may be shown."""
    return gm or creature.sight == "open"


def among(creatures: Iterable[Creature], *, gm: bool) -> list[Creature]:
    return [creature for creature in creatures if gm or creature.sight != "hidden"]


def looks(vitals: e.Vitals) -> e.Vitals:
    """A health word and conditions, with no numbers."""
    obvious = "bloodied" in vitals.conditions or "dead" in vitals.conditions
    word = () if obvious else (HEALTH_WORDS[vitals.hp < vitals.maximum],)
    return e.Vitals(0, 0, 0, (*word, *vitals.conditions))


def vitals_of(campaign: Campaign, creature: Creature, *, gm: bool) -> e.Vitals:
    vitals = rulesets.vitals(campaign.settings, creature)
    return vitals if exact(creature, gm=gm) else looks(vitals)


def _as_known(campaign: Campaign, who: Who) -> Who:
    """The table knows no more than it did then, and no more than it does now."""
    now = campaign.creatures.get(who.id)
    if now is None or now.sight == who.sight:
        return who
    return replace(who, sight=min(who.sight, now.sight, key=_ORDER.index))


def _known(campaign: Campaign, subjects: Iterable[Who]) -> tuple[Who, ...]:
    return tuple(who for who in subjects if _as_known(campaign, who).sight != "hidden")


def _without_numbers(event: e.CreatureEvent) -> e.Event | None:
    match event:
        case e.Hit():
            halved = tuple(step for step in event.steps if step[0] == "half")
            return replace(event, steps=halved, taken=halved[0][1] if halved else event.amount)
        case e.Changed():
            before, after = looks(event.before), looks(event.after)
            return None if before == after else replace(event, before=before, after=after)
        case e.Healed():
            return (
                replace(event, amount=0, working="", gained=0) if event.uses_hv else replace(event, gained=0)
            )
        case e.Added():
            return e.Added(event.who, 0)
        case e.Joined():
            return e.Joined(event.who, 0)
        case e.Moved():
            return replace(event, squares=0)
        case e.ConditionChanged():
            return replace(event, rounds=None)
        case e.Scarred() | e.LimbFitted():
            return replace(event, warwound=replace(event.warwound, note=""))
    return event


def _for_players(campaign: Campaign, event: e.Event) -> e.Event | None:
    if event.audience == "gm":
        return None
    if isinstance(event, e.Sighting):
        who = _as_known(campaign, event.who)
        if who.sight == "open":
            return event
        if who.sight == "hidden" or event.audience == "open":
            return None
        return _without_numbers(event if who is event.who else replace(event, who=who))
    match event:
        case e.TurnBegan():
            actors = _known(campaign, event.actors)
            return replace(event, actors=actors) if actors or not event.actors else None
        case e.Reverted():
            return replace(event, subjects=_known(campaign, event.subjects)) if event.public else None
        case e.FightEnded():
            deaths = tuple(low for low in event.chronicle.deaths if _known(campaign, [low.who]))
            return replace(event, chronicle=replace(event.chronicle, deaths=deaths))
    return event


def visible(campaign: Campaign, events: Sequence[e.Event], *, gm: bool) -> list[e.Event]:
    if gm:
        return list(events)
    shown = [seen for event in events if (seen := _for_players(campaign, event))]
    if len(shown) == len(events):
        return shown
    # These two say nothing of a concealed creature by name, and would give it away all the same.
    struck = any(isinstance(event, e.Hit | e.Happened) for event in shown)
    return [
        event
        for event in shown
        if (struck or not isinstance(event, e.DamageRolled))
        and not (
            isinstance(event, e.CheckRolled) and event.purpose == "recovery" and _concealed(campaign, events)
        )
    ]


def _concealed(campaign: Campaign, events: Iterable[e.Event]) -> bool:
    return any(_as_known(campaign, who).sight != "open" for who in subjects(events))


def subjects(events: Iterable[e.Event]) -> list[Who]:
    """The creatures that something happened to."""
    found = {}
    for event in events:
        if isinstance(event, e.Sighting):
            found[event.who.id] = event.who
        elif isinstance(event, e.Reverted):
            found |= {who.id: who for who in event.subjects}
    return list(found.values())


def gm_may_know_more(shown: Sequence[e.Event]) -> bool:
    """Judged only by what the table sees, so that the GM's button gives nothing away."""
    return any(
        event.who.sight != "open"
        if isinstance(event, e.Sighting)
        else isinstance(event, e.RoundEnded | e.TimePassed | e.FightEnded)
        for event in shown
    )


def reverted(campaign: Campaign, entry: e.Entry, *, redo: bool) -> e.Reverted:
    """An undo shows the table no more than the action did."""
    shown = visible(campaign, entry.events, gm=False)
    seen = {who.id for who in subjects(shown)}
    involved = tuple(
        who if who.id in seen else replace(who, sight="hidden") for who in subjects(entry.events)
    )
    return e.Reverted(entry.command, redo, involved, bool(shown))
