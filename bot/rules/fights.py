"""Initiative, turns and rounds.

The next turn goes to the first in order who has not acted this round. So nobody is skipped and nobody acts
twice, however the order changes meanwhile.
"""

from msgspec.structs import replace

from bot.dice import expressions, notation
from bot.model.campaign import Campaign, Chronicle, Fight
from bot.model.creature import Creature
from bot.model.events import Cleared, FightEnded, FightStarted, Happened, Joined, RoundEnded, TurnBegan
from bot.rules import changes, chronicle, clock, death, queue, strain
from bot.rules.draft import Draft


def start(draft: Draft, creatures: list[Creature], place: int) -> None:
    draft.campaign.fight = Fight(draft.campaign.new_id(), place)
    draft.tell(FightStarted())
    rolls = [_roll_initiative(draft, creature) for creature in creatures]
    position = {creature.id: index for index, creature in enumerate(draft.campaign.fighters)}
    for joined in sorted(rolls, key=lambda joined: position[joined.who.id]):
        draft.tell(joined)
    chronicle.tally(draft, 0)


def _roll_initiative(draft: Draft, creature: Creature) -> Joined:
    rolled = expressions.roll(notation.parse(draft.settings.initiative_dice).node, draft.dice)
    modifier = creature.initiative
    creature.order = rolled.total + modifier
    added = f" {'−' if modifier < 0 else '+'} {abs(modifier)}" if modifier else ""
    return Joined(creature.who, creature.order, rolled.working + added)


def join(draft: Draft, creature: Creature, total: int | None = None) -> None:
    creature.order = total
    draft.tell(_roll_initiative(draft, creature) if total is None else Joined(creature.who, total))


def leave(draft: Draft, creature: Creature) -> None:
    if creature.order is not None:
        creature.order = None
        draft.tell(Happened(creature.who, "left fight"))


def yet_to_act(campaign: Campaign, fight: Fight) -> list[Creature]:
    done = {*fight.acted, *fight.acting}
    return [c for c in campaign.fighters if c.id not in done and not c.death]


def one_turn_of(campaign: Campaign, waiting: list[Creature]) -> list[Creature]:
    if campaign.settings.turns == "sides":
        return [creature for creature in waiting if creature.monster == waiting[0].monster]
    return waiting[:1]


def end_turn(draft: Draft, fight: Fight, creatures: list[Creature], *, strenuous: bool) -> None:
    for creature in creatures:
        if not creature.death:
            draft.tell(Happened(creature.who, "turn ended" if strenuous else "easy turn ended"))
        if strenuous:
            strain.end_strenuous_turn(draft, creature)
            queue.roll_unless_asked(draft, creature)
    ended = {creature.id for creature in creatures}
    ended |= {key for key in fight.acting if draft.campaign.creatures[key].death}
    acting = tuple(key for key in fight.acting if key not in ended)
    fight = draft.campaign.fight = replace(fight, acting=acting, acted=(*fight.acted, *sorted(ended)))
    if not acting:
        _pass_turn(draft, fight)


def _pass_turn(draft: Draft, fight: Fight) -> None:
    campaign = draft.campaign
    waiting = yet_to_act(campaign, fight)
    if not waiting:
        draft.tell(RoundEnded(fight.round))
        clock.end_round(draft)
        chronicle.tally(draft, fight.round)
        fight = replace(fight, round=fight.round + 1, acted=())
        waiting = yet_to_act(campaign, fight)
    actors = one_turn_of(campaign, waiting)
    campaign.fight = replace(fight, turn=campaign.new_id(), acting=tuple(actor.id for actor in actors))
    draft.tell(TurnBegan(fight.round, tuple(actor.who for actor in actors)))


def keep_order(draft: Draft) -> None:
    """After any action: pass a turn whose owner has gone, and give one to whoever can now take it."""
    campaign = draft.campaign
    fight = campaign.fight
    if not fight:
        return
    creatures = campaign.creatures
    present = [
        creatures[key] for key in fight.acting if key in creatures and creatures[key].order is not None
    ]
    if present and campaign.settings.turns == "sides":
        present += [c for c in yet_to_act(campaign, fight) if c.monster == present[0].monster]
    acting = tuple(creature.id for creature in present)
    campaign.fight = updated = replace(fight, acting=acting)
    if not acting and (fight.acting or yet_to_act(campaign, updated)):
        _pass_turn(draft, updated)


def end(draft: Draft, fight: Fight) -> None:
    campaign = draft.campaign
    for creature in campaign.creatures.values():
        queue.roll_all(draft, creature)
    chronicle.note(draft, fight.round, changes.between(draft.before, campaign))
    chronicle.tally(draft, fight.round)
    charted = {key for tally in campaign.chronicle.tallies for key in tally.hp}
    party = [creature.who for creature in campaign.creatures.values() if creature.id in charted]
    draft.tell(FightEnded(fight.round, tuple(party), campaign.chronicle))
    campaign.fight, campaign.chronicle = None, Chronicle()
    for creature in list(campaign.creatures.values()):
        creature.order = None
        creature.strain = 0
        if creature.monster and creature.death and not death.can_return(draft.settings, creature):
            del campaign.creatures[creature.id]
            draft.tell(Cleared(creature.who))


def conclude(draft: Draft) -> None:
    """The last step of every action."""
    keep_order(draft)
    changed = changes.between(draft.before, draft.campaign)
    if draft.before.fight and draft.campaign.fight:
        chronicle.note(draft, draft.before.fight.round, changed)
    draft.events += changed
