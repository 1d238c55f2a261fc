"""Initiative, turns and rounds.

The next turn goes to the first in order who has not acted this round. So nobody is skipped and nobody acts
twice, however the order changes meanwhile.
"""

from msgspec.structs import replace

from bot.rules import changes, chronicle, clock, death, dice, notation, queue, strain
from bot.rules.campaign import Campaign, Chronicle, Fight
from bot.rules.creature import Creature
from bot.rules.events import Cleared, FightEnded, FightStarted, Happened, Joined, RoundEnded, TurnBegan
from bot.rules.scene import Scene


def start(scene: Scene, creatures: list[Creature], place: int) -> None:
    scene.campaign.fight = Fight(scene.campaign.new_id(), place)
    scene.tell(FightStarted())
    rolls = [_roll_initiative(scene, creature) for creature in creatures]
    position = {creature.id: index for index, creature in enumerate(scene.campaign.fighters)}
    for joined in sorted(rolls, key=lambda joined: position[joined.who.id]):
        scene.tell(joined)
    chronicle.tally(scene, 0)


def _roll_initiative(scene: Scene, creature: Creature) -> Joined:
    rolled = dice.roll(notation.parse(scene.settings.initiative_dice).node, scene.dice)
    modifier = creature.initiative
    creature.order = rolled.total + modifier
    added = f" {'−' if modifier < 0 else '+'} {abs(modifier)}" if modifier else ""
    return Joined(creature.who, creature.order, rolled.working + added)


def join(scene: Scene, creature: Creature, total: int | None = None) -> None:
    creature.order = total
    scene.tell(_roll_initiative(scene, creature) if total is None else Joined(creature.who, total))


def leave(scene: Scene, creature: Creature) -> None:
    if creature.order is not None:
        creature.order = None
        scene.tell(Happened(creature.who, "left fight"))


def yet_to_act(campaign: Campaign, fight: Fight) -> list[Creature]:
    done = {*fight.acted, *fight.acting}
    return [c for c in campaign.fighters if c.id not in done and not c.death]


def one_turn_of(campaign: Campaign, waiting: list[Creature]) -> list[Creature]:
    if campaign.settings.turns == "sides":
        return [creature for creature in waiting if creature.monster == waiting[0].monster]
    return waiting[:1]


def end_turn(scene: Scene, fight: Fight, creatures: list[Creature], *, strenuous: bool) -> None:
    for creature in creatures:
        if not creature.death:
            scene.tell(Happened(creature.who, "turn ended" if strenuous else "easy turn ended"))
        if strenuous:
            strain.end_strenuous_turn(scene, creature)
            queue.roll_unless_asked(scene, creature)
    ended = {creature.id for creature in creatures}
    ended |= {key for key in fight.acting if scene.campaign.creatures[key].death}
    acting = tuple(key for key in fight.acting if key not in ended)
    fight = scene.campaign.fight = replace(fight, acting=acting, acted=(*fight.acted, *sorted(ended)))
    if not acting:
        _pass_turn(scene, fight)


def _pass_turn(scene: Scene, fight: Fight) -> None:
    campaign = scene.campaign
    waiting = yet_to_act(campaign, fight)
    if not waiting:
        scene.tell(RoundEnded(fight.round))
        clock.end_round(scene)
        chronicle.tally(scene, fight.round)
        fight = replace(fight, round=fight.round + 1, acted=())
        waiting = yet_to_act(campaign, fight)
    actors = one_turn_of(campaign, waiting)
    campaign.fight = replace(fight, turn=campaign.new_id(), acting=tuple(actor.id for actor in actors))
    scene.tell(TurnBegan(fight.round, tuple(actor.who for actor in actors)))


def keep_order(scene: Scene) -> None:
    """After any action: pass a turn whose owner has gone, and give one to whoever can now take it."""
    campaign = scene.campaign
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
        _pass_turn(scene, updated)


def end(scene: Scene, fight: Fight) -> None:
    campaign = scene.campaign
    for creature in campaign.creatures.values():
        queue.roll_all(scene, creature)
    chronicle.note(scene, fight.round, changes.between(scene.before, campaign))
    chronicle.tally(scene, fight.round)
    charted = {key for tally in campaign.chronicle.tallies for key in tally.hp}
    party = [creature.who for creature in campaign.creatures.values() if creature.id in charted]
    scene.tell(FightEnded(fight.round, tuple(party), campaign.chronicle))
    campaign.fight, campaign.chronicle = None, Chronicle()
    for creature in list(campaign.creatures.values()):
        creature.order = None
        creature.strain = 0
        if creature.monster and creature.death and not death.can_return(scene.settings, creature):
            del campaign.creatures[creature.id]
            scene.tell(Cleared(creature.who))


def conclude(scene: Scene) -> None:
    """The last step of every action."""
    keep_order(scene)
    changed = changes.between(scene.before, scene.campaign)
    if scene.before.fight and scene.campaign.fight:
        chronicle.note(scene, scene.before.fight.round, changed)
    scene.events += changed
