"""The fields of a campaign that changed, other than its creatures."""

from msgspec.structs import replace

from bot.model.campaign import Campaign
from bot.storage.format1 import creatures
from bot.storage.format1.cast import Cast, Json


def meet(cast: Cast, creature: Json) -> None:
    """Call this after the log, for each creature that is still there: the log may have been cut short."""
    if creature["name"] not in cast.names:
        cast.sighted(cast.who({key: creature[key] for key in ("id", "name", "sight") if key in creature}))


def field(cast: Cast, name: str, old: Json) -> Json:
    if name == "chronicle":
        return creatures.lows(cast, old)
    if name == "fight" and old is not None:
        old.pop("place", None)
        old["battle"] = {"id": old.pop("id")}
    return old


def complete(cast: Cast, campaign: Campaign, before: int) -> Campaign:
    """Adds what follows from the other fields, and from the log before the entry of that number."""
    last_known = {
        who.id: who for number, who in cast.last_known if number < before and who.id not in campaign.creatures
    }
    if fight := campaign.fight:
        fighters = [creature for creature in campaign.creatures.values() if creature.order is not None]
        fighters.sort(key=lambda c: (-(c.order or 0), -c.stat("initiative"), c.id))
        # No duration waits on an earlier turn, so any id before this turn's will do for those.
        came_up = dict.fromkeys(fight.acted, fight.id) | dict.fromkeys(fight.acting, fight.turn)
        fight = replace(fight, lineup=tuple(creature.id for creature in fighters), came_up=came_up)
    return replace(campaign, fight=fight, last_known=last_known)
