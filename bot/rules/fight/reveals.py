"""Changing how much the players see of monsters."""

from collections import Counter

from bot.model.creature import Creature
from bot.model.events import Revealed
from bot.model.fields import Sight
from bot.rules.draft import Draft
from bot.rules.fight import initiative, roster


def reveal(draft: Draft, monsters: list[Creature], sight: Sight, total: int | None = None) -> None:
    """One that comes out of hiding joins the fight, at initiative `total` if that is given."""
    arriving = Counter(monster.copy_of for monster in monsters if not monster.introduced)
    for monster in [monster for monster in monsters if monster.sight != sight]:
        was_hidden, monster.sight = monster.sight == "hidden", sight
        if sight != "hidden" and not monster.introduced:
            roster.introduce(draft, monster, alone=arriving[monster.copy_of] == 1)
        if sight != "hidden" and monster.id in (known := draft.campaign.last_known):  # it had fled
            draft.campaign.last_known = {key: who for key, who in known.items() if key != monster.id}
        draft.tell(Revealed(monster.who, sight))
        if sight == "hidden":
            monster.order = None
        elif was_hidden:
            initiative.enter(draft, monster, total)
