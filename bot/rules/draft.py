"""One action under way: a draft of the campaign, the dice, and the events so far."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.base import limits
from bot.base.errors import Refusal
from bot.dice.expressions import Dice
from bot.model.campaign import Campaign
from bot.model.creature import Blow, Creature
from bot.model.events import Counted, Counter, Event
from bot.model.narration import Narration
from bot.model.settings import Settings


class Draft:
    def __init__(self, campaign: Campaign, dice: Dice, narration: Narration, now: int) -> None:
        self.before = campaign
        self.campaign = campaign.draft()
        self.dice = dice
        self.narration = narration.under(campaign.warwound_table)
        self.now = now
        self.events: list[Event] = []
        self._running: dict[tuple[int, Counter, int], tuple[int, Counted]] = {}

    @property
    def settings(self) -> Settings:
        return self.campaign.settings

    def tell(self, event: Event) -> None:
        if len(self.events) >= limits.EVENTS:
            raise Refusal(
                f"That would take over {limits.EVENTS:,} steps. Do it in parts: fewer targets, or less time."
            )
        self.events.append(event)

    def count(self, creature: Creature, counter: Counter, new: int, reason: str = "") -> None:
        """Set one of a creature's numbers, and say so if it changed."""
        old = getattr(creature, counter)
        if new != old:
            setattr(creature, counter, new)
            self.tell(Counted(creature.who, counter, old, new, reason))

    def tell_running(self, event: Counted, subject: int = 0) -> None:
        """Tell of a gradual change once, however many stretches of time it took."""
        key = (event.who.id, event.counter, subject)
        position, earlier = self._running.get(key, (0, None))
        if earlier and (earlier.new, earlier.reason) == (event.old, event.reason):
            event = self.events[position] = replace(earlier, new=event.new)
        else:
            position = len(self.events)
            self.tell(event)
        self._running[key] = position, event

    def narrate(self, tellings: Sequence[str], creature: Creature, blow: Blow, limb: str = "") -> str:
        """A telling that this creature's sheet does not hold yet, where there is one."""
        filled = [self.narration.fill(telling, creature.name, blow, limb) for telling in tellings]
        told = {text for held in creature.warwounds for text in (held.telling, held.fitting)}
        return self.dice.pick([text for text in filled if text not in told] or filled)

    def until(self, rounds: int | None) -> int | None:
        return None if rounds is None else self.campaign.clock + rounds
