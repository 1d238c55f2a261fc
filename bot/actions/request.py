"""Who is asking, and what they may see and do."""

from collections.abc import Callable, Iterable

from bot.base.errors import Refusal
from bot.model.campaign import Campaign, Fight
from bot.model.creature import Creature
from bot.rules import fights
from bot.rules.draft import Draft


class Caller:
    def __init__(self, campaign: Campaign, user: int, *, manager: bool = False) -> None:
        self.campaign = campaign
        self.user = user
        self.manager = manager  # has Manage Server
        self.seat = campaign.seats.get(user, 0)
        self.is_gm = user in campaign.seats and self.seat in campaign.gms
        # Anyone can read the options behind a public reply, so a secret among them makes the reply private.
        self.secret = False

    def owns(self, creature: Creature) -> bool:
        return creature.player == self.seat != 0

    def controls(self, creature: Creature) -> bool:
        return self.is_gm or self.owns(creature)

    def sees(self, creature: Creature) -> bool:
        return self.is_gm or creature.sight != "hidden"

    def require_gm(self, doing: str) -> None:
        if not self.is_gm:
            raise Refusal(f"Only a GM can {doing}. /campaign settings shows who that is.")

    def require_control(self, *creatures: Creature) -> None:
        for creature in creatures:
            if not self.controls(creature):
                who = "a GM" if creature.monster else "their player or a GM"
                raise Refusal(f"Only {who} can do that for {creature.name}.")

    def require_fight(self) -> Fight:
        if not self.campaign.fight:
            raise Refusal("No fight is under way. A GM begins one with /fight start.")
        return self.campaign.fight

    def conceal(self, creatures: Iterable[Creature]) -> None:
        """The options hold numbers of these creatures."""
        self.secret |= any(creature.sight != "open" for creature in creatures)


class Request(Caller):
    """A caller who is changing a draft of the campaign."""

    def __init__(self, draft: Draft, user: int, place: int, *, manager: bool = False) -> None:
        draft.campaign.seat_for(user)
        super().__init__(draft.campaign, user, manager=manager)
        self.draft = draft
        self.place = place

    def perform(self, action: "Action") -> None:
        action(self)
        fights.conclude(self.draft)
        if not self.draft.events:
            raise Refusal("That is how things stand already, so nothing changed.")

    def allow_die(self, die: int | None) -> None:
        if die is not None and not self.is_gm and self.draft.settings.checks != "ask":
            raise Refusal(
                "The bot rolls the dice in this campaign, so leave out die. A GM can set checks to ask."
            )


Action = Callable[[Request], None]


def require_alive(creature: Creature) -> None:
    if creature.death:
        raise Refusal(f"{creature.name} is Dead. A GM can lift that with /condition remove.")


def require_awake(creature: Creature) -> None:
    require_alive(creature)
    if creature.unconscious:
        raise Refusal(f"{creature.name} is Unconscious and can't act.")
