"""Whether a reply is private. Anyone can read the options of a command whose reply is public."""

from collections.abc import Collection, Sequence

from bot.model import events as e
from bot.model.fields import Who

_STORY = {"target", "by", "type", "warwound", "telling"}

# What a GM may type about a monster in front of the players. Anything else is taken for a secret.
OPEN_OPTIONS: dict[str, set[str]] = {
    "damage": {"target", "amount", "type", "half", "hazard", "by", "save", "crit"},
    "attack": {"target", "with", "by", "to_hit", "amount", "edge", "bonus", "die"},
    "heal": {"target", "amount", "with", "by"},
    "finish": {"target", "by", "type"},
    "revive": {"target", "healer"},
    "last-words": {"target", "text"},
    "condition add": {"target", "condition"},
    "condition remove": {"target", "condition"},
    "move": {"target", "pace"},
    "next": {"target", "strenuous"},
    "delay": {"target"},
    "rest": {"target", "kind"},
    "time": {"amount", "unit"},
    "downtime": {"days", "target", "healer"},
    "fight start": {"name"},
    "fight join": {"target"},
    "fight leave": {"target"},
    "campaign set": {"setting", "value"},
    "warwound roll": _STORY,
    "warwound add": _STORY,
    "warwound retell": _STORY,
    "warwound remove": _STORY,
    "warwound limb": {"target", "replacement", "limb"},
    "injury add": {"target", "severity", "type", "by"},
    "injury treat": {"target", "boxes", "injury"},
    "injury remove": {"target", "injury"},
    "saga": {"target"},
}


def is_private(
    command: str,
    options: Collection[str],
    *,
    gm: bool,
    named: Sequence[Who],
    groups_named: Sequence[str],
    events: Sequence[e.Event] = (),
    shown: Sequence[e.Event] = (),
) -> bool:
    """`options` names those typed; a button has none. `shown` is the players' share of `events`."""
    if (events and not shown) or "file" in options or (shown and isinstance(shown[0], e.Petitioned)):
        return True
    if not gm or not options:
        return False
    if groups_named or "group" in options or any(who.sight == "hidden" for who in named):
        return True
    if OPEN_OPTIONS.get(command, set()).issuperset(options):
        return False
    return len(shown) < len(events) or any(who.sight != "open" for who in (*named, *e.subjects(events)))


def gm_should_hear_more(named: Sequence[Who], events: Sequence[e.Event]) -> bool:
    """Whether a GM's action did something that the public reply leaves out, beyond a monster's running HP."""
    concealed = {who.id for who in named if who.sight != "open"}
    for event in events:
        if isinstance(event, e.Reverted):
            if event.unseen or not event.public:
                return True
        elif isinstance(event, e.Hit):
            if event.who.id in concealed and any(step.kind != "half" for step in event.steps):
                return True
        elif isinstance(event, e.Noted | e.ReturnDue | e.ConcentrationBroken | e.CheckRolled | e.Counted):
            if event.who.id in concealed:
                return True
        elif (isinstance(event, e.Cleared) and event.will_return) or (
            isinstance(event, e.Happened) and event.what == "returned" and event.who.sight == "hidden"
        ):
            return True
    return False
