"""The `rounds` and `until` options."""

from bot.actions import attackers, names
from bot.actions.request import Request, require_awake
from bot.base.errors import Refusal
from bot.model.creature import Creature
from bot.model.durations import Duration
from bot.readers import phrases
from bot.rules.time import durations


def asked(
    request: Request, rounds: int | None, until: str | Duration | None, user: Creature | None = None
) -> Duration | None:
    if rounds and until:
        raise Refusal("Give rounds or until, not both.")
    if not until:
        return Duration("rounds", rounds) if rounds else None
    if isinstance(until, Duration):  # from a petition, which stores it already read
        duration = until
    else:
        duration = phrases.read_duration(until, lambda name: names.one(request, name).who)
    if duration.whose == "user":
        user = user or attackers.actor_or_own(request)
        if not user:
            raise Refusal("Say whose turn or concentration it waits on, by name.")
        duration = Duration(duration.kind, of=user.who)
    if duration.kind == "concentration" and duration.of:
        sustainer = names.one(request, duration.of.id)
        request.require_control(sustainer)
        require_awake(sustainer)
    return duration


def begin(request: Request, duration: Duration | None, holder: Creature) -> Duration | None:
    if duration and duration.kind == "concentration" and duration.whose == "target":
        require_awake(holder)
    return duration and durations.begin(request.draft, duration, target=holder)
