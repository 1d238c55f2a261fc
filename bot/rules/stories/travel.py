"""A veteran arrives from another campaign."""

from msgspec.structs import replace

from bot.model.creature import Creature
from bot.rules.draft import Draft
from bot.rules.harm import conditions, death
from bot.rules.rulesets import injuries


def arrive(draft: Draft, creature: Creature) -> None:
    """Gives it this campaign's ids, and heals any harm that these rules lack. The marks of that harm stay."""
    creature.injuries = tuple(replace(injury, id=draft.new_id()) for injury in creature.injuries)
    creature.warwounds = tuple(replace(warwound, id=draft.new_id()) for warwound in creature.warwounds)
    creature.choice = creature.choice and draft.new_id()
    if draft.settings.rules == "wounds":
        for injury in creature.injuries:
            injuries.mend(draft, creature, injury, injury.boxes, "rest", draft.campaign.clock)
        if not creature.death:
            survivable = death.most_wounds(draft.settings, creature)
            draft.count(creature, "wounds", min(creature.wounds, survivable), "rest")
    else:
        draft.count(creature, "wounds", 0, "rest")
        conditions.come_round(creature)
    death.review_return(draft, creature)
