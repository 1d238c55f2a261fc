"""Dead monsters after a fight. They all look alike, so that none is known to be coming back."""

from bot.model.events import Cleared
from bot.model.fields import ROUNDS_AN_HOUR
from bot.rules.draft import Draft
from bot.rules.fight import roster
from bot.rules.harm import death


def leave_lying(draft: Draft) -> None:
    for creature in draft.campaign.creatures.values():
        if creature.monster and creature.death and creature.introduced:
            creature.left_lying = True


def age(draft: Draft, rounds: int) -> int | None:
    """Adds rounds to the time that the bodies have lain.

    Returns the clock at which their hour ends, if it ends within those rounds.
    """
    campaign = draft.campaign
    if not any(creature.left_lying for creature in campaign.creatures.values()):
        return None
    left = ROUNDS_AN_HOUR - campaign.bodies_age
    campaign.bodies_age += rounds
    return campaign.clock + left if rounds >= left else None


def leave_behind(draft: Draft) -> None:
    """Clears the bodies away. One that will return is hidden instead, which looks the same to the players."""
    campaign = draft.campaign
    campaign.bodies_age = 0
    for creature in [c for c in campaign.creatures.values() if c.left_lying and c.order is None]:
        will_return = death.can_return(draft.settings, creature)
        draft.tell(Cleared(creature.who, will_return))
        if will_return:
            roster.remember_as_seen(draft, creature)
            creature.sight, creature.introduced, creature.left_lying = "hidden", False, False
            roster.set_name_aside(draft, creature)
        else:
            roster.remove(draft, creature)
