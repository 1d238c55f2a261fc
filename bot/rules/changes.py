"""What an action did to each creature, all told."""

from bot.model.campaign import Campaign
from bot.model.events import Changed
from bot.rules.rulesets import vitals


def between(before: Campaign, after: Campaign) -> list[Changed]:
    found = []
    for key, creature in after.creatures.items():
        earlier = before.creatures.get(key)
        if earlier is not None and earlier != creature:
            old, new = vitals(before.settings, earlier), vitals(after.settings, creature)
            if old != new:
                found.append(Changed(creature.who, old, new))
    return found
