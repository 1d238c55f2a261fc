"""Looking at a campaign without changing it. Each view takes the caller, and gives a message or a form."""

from bot.actions import names
from bot.actions.fight import fights, monsters
from bot.actions.harm import conditions
from bot.actions.request import Caller
from bot.base.text import fold
from bot.dice import expressions, notation
from bot.service.game import Game
from bot.service.invocation import Answer, Invocation
from bot.views.cards import definitions, notices, odds, rosters, saga, sheet, turn
from bot.views.message import Message
from bot.views.visibility.redaction import Audience


def sheet_of(caller: Caller, target: names.Target, *, private: bool) -> Message:
    creature = names.one(caller, target)
    secret = caller.is_gm and creature.sight != "open"
    message = sheet.render(Audience(caller.campaign, gm=secret), creature)
    message.private = private or secret
    return message


def saga_of(caller: Caller, target: names.Target) -> Message:
    if target is None and caller.is_gm and not names.own(caller):
        target = "party"
    if isinstance(target, str) and fold(target) == "party":
        return saga.roll_of_veterans(Audience(caller.campaign, gm=False))
    creature = names.one(caller, target)
    secret = creature.sight == "hidden"
    message = saga.card(Audience(caller.campaign, gm=secret), creature)
    message.private = secret
    return message


def party(caller: Caller) -> Message:
    return rosters.party(Audience(caller.campaign, gm=False))


def monster_list(caller: Caller) -> Message:
    caller.require_gm(monsters.MANAGING)
    return rosters.monsters(Audience(caller.campaign, gm=True))


def settings(caller: Caller) -> Message:
    return notices.overview(caller.campaign)


def condition_list(caller: Caller, name: str | None) -> Message:
    return definitions.listing(caller.campaign, conditions.definable(caller, name) if name else "")


def delete_offer(caller: Caller) -> Message:
    caller.require_gm("delete the campaign")
    return notices.delete_offer(caller.campaign)


def _tracker(caller: Caller, *, gm_only: bool) -> Message:
    if gm_only:
        caller.require_gm("see the hidden numbers")
    message = turn.tracker(Audience(caller.campaign, gm=caller.is_gm), caller.require_fight())
    message.private = True
    return message


async def fight(game: Game, invocation: Invocation, *, gm_only: bool = False) -> Answer:
    answer = await game.show(invocation, _tracker, gm_only=gm_only)
    answer.refresh = answer.find_tracker = True
    return answer


async def start_fight(
    game: Game,
    invocation: Invocation,
    group: str | None = None,
    name: str | None = None,
    party: str | None = None,
) -> Answer:
    """Starts it or, when every foe is in a hidden group, offers the groups."""
    try:
        return await game.act(invocation, fights.start, group, name, party)
    except fights.WhichGroup as question:
        if name or party:  # a button could not carry them
            raise
        return Answer(rosters.groups_on_offer(question.groups), (await game.store.read(invocation)).id)


async def roll(game: Game, invocation: Invocation, dice: str, *, private: bool) -> Answer:
    node, label = notation.read_roll(dice, strict=True)
    message = odds.rolled(expressions.roll(node, game.dice), label)
    message.private = private
    return Answer(message)
