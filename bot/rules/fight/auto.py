"""Creatures that play themselves: carries out what their tactics choose, turn after turn."""

from collections.abc import Mapping, Sequence

from bot.base import limits
from bot.base.errors import Refusal
from bot.model.campaign import Campaign
from bot.model.creature import Creature
from bot.model.effects import Condition
from bot.model.events import Happened, Stuck
from bot.rules.abilities import series, tactics, use
from bot.rules.abilities.series import Use
from bot.rules.draft import Draft
from bot.rules.fight import roster, turns
from bot.rules.fight.after_turn import has_no_player as has_no_player
from bot.rules.harm import conditions
from bot.rules.rolls import modifiers
from bot.rules.rulesets import recovery
from bot.rules.time import durations

_ROOM_FOR_A_TURN = limits.EVENTS * 3 // 4


def _flee(draft: Draft, creature: Creature) -> None:
    """Takes the creature out of the fight and hides it. The log still shows it as the players saw it."""
    draft.tell(Happened(creature.who, "fled"))
    conditions.remove(creature, "concentrating")
    creature.effects = tuple(e for e in creature.effects if not e.harmful)  # or it would bleed to death
    roster.remember_as_seen(draft, creature)
    creature.sight, creature.order = "hidden", None
    creature.flees = "never"  # or it would run again at once whenever it came back


def act(draft: Draft, actor: Creature, plan: list[tactics.Repertoire]) -> None:
    """Plays one creature's turn, without ending it."""
    campaign = draft.campaign
    if not use.is_still_free(draft, actor):
        return
    if actor.conditions and actor.has("prone"):
        conditions.end(draft, actor, Condition("prone"))
    if actor.flees == "bloodied" and actor.bloodied and modifiers.number(campaign, actor, "speed"):
        _flee(draft, actor)
        return

    if actor.conditions:
        durations.end_idle_concentration(draft)
    for position, repertoire in enumerate(plan):
        if position and not use.is_still_free(draft, actor):
            return
        choice = tactics.choose(draft, actor, repertoire)
        if choice.abilities:
            made = Use(actor, actor.who, choice.abilities)
            use.play(draft, series.begin(draft, made, choice.targets, picks_anew=True))
        elif choice.targets:
            recovery.revive(draft, choice.targets[0], actor)


def _play_what_is_left(draft: Draft, actor: Creature) -> None:
    """Plays each kind of action that was not taken by hand this turn.

    If a monster's action is refused, its turn passes, because nobody else might be able to end it.
    """
    left = [each for each in tactics.plan(draft.campaign, actor) if each.slot not in actor.taken]
    draft.tell(Happened(actor.who, "played"))
    if "action" in actor.taken:
        draft.tell(Happened(actor.who, "had acted"))
    try:
        with draft.attempt():
            act(draft, actor, left)
    except Refusal as refusal:
        if not has_no_player(actor):  # the cause could give a monster's secrets to a player
            raise Refusal(f"{actor.name} could not be played on Auto, so nothing changed.") from None
        draft.tell(Stuck(actor.who, str(refusal)))


def take_turn(
    draft: Draft, actors: Sequence[Creature], known: Mapping[int, list[tactics.Repertoire]] | None = None
) -> None:
    """Plays these creatures and ends their turn. A very large mob may be left partly unplayed.

    A rehearsal gives the `known` plans, so that each is worked out only once.
    """
    played = []
    for actor in () if draft.imagined else actors:  # first, or a foe's blow would be told as their own deed
        use.settle(draft, actor)
    for actor in actors:
        if actor.order is not None and len(draft.events) < _ROOM_FOR_A_TURN:
            if known:
                act(draft, actor, known[actor.id])
            elif not actor.death:
                _play_what_is_left(draft, actor)
            played.append(actor)
    turns.end_turn(draft, draft.fight, [actor for actor in played if actor.order is not None], strenuous=True)
    if not draft.imagined:  # nobody joins a rehearsal, and an empty turn passes when it is played
        durations.end_unsustained(draft)
        turns.keep_order(draft)


def play_monsters(draft: Draft, *, beside_characters: bool) -> None:
    """Plays each monster whose turn comes, until the turn is a person's.

    With turns by side, allies share the characters' turn, and are played only if `beside_characters`.
    """
    played = {event.who.id for event in draft.events if type(event) is Happened and event.what == "played"}
    while len(draft.events) < _ROOM_FOR_A_TURN:
        actors = draft.campaign.actors
        monsters = [actor for actor in actors if has_no_player(actor)]
        if not monsters or (len(monsters) < len(actors) and not beside_characters):
            return
        is_endless = all(c.death or has_no_player(c) for c in draft.campaign.fighters)
        if is_endless and any(actor.id in played for actor in monsters):
            return
        played.update(actor.id for actor in monsters)
        take_turn(draft, monsters)


def is_stalled(campaign: Campaign) -> bool:
    """Whether monsters on auto hold the turn, as when one reply had no room for them all."""
    actors = campaign.actors
    return campaign.settings.monsters == "auto" and bool(actors) and all(map(has_no_player, actors))


def after_an_action(draft: Draft) -> None:
    """When the setting `monsters` is auto, plays them within the action that brought their turn."""
    was, now = draft.before.fight, draft.campaign.fight
    if now and draft.settings.monsters == "auto":
        is_new = not was or was.turn != now.turn or not set(was.acting).issuperset(now.acting)
        if is_new or draft.before.settings.monsters != "auto":
            play_monsters(draft, beside_characters=True)
