"""Changing how much the players see of monsters."""

from collections import Counter

from bot.base.dicts import without
from bot.model.creature import Creature
from bot.model.events import Revealed
from bot.model.fields import Sight
from bot.rules.draft import Draft
from bot.rules.fight import initiative, roster


def reveal(draft: Draft, monsters: list[Creature], sight: Sight, total: int | None = None) -> None:
    """Sets the monsters' sight. One that comes out of hiding joins the fight, at `total` if that is given."""
    arriving = Counter(monster.copy_of for monster in monsters if not monster.introduced)
    for monster in [monster for monster in monsters if monster.sight != sight]:
        was_hidden, monster.sight = monster.sight == "hidden", sight
        if sight != "hidden":
            if not monster.introduced:
                roster.introduce(draft, monster, alone=arriving[monster.copy_of] == 1)
            if monster.id in draft.campaign.last_known:  # it had fled, or its body had been cleared
                draft.campaign.last_known = without(draft.campaign.last_known, monster.id)
        draft.tell(Revealed(monster.who, sight))
        if sight == "hidden":
            monster.order = None
        elif was_hidden:
            initiative.enter(draft, monster, total)
