"""Two properties of what people are shown: it leads on, and none of its buttons would be refused.

A button of a private message must work for its reader. A public message is read by everyone, so each of its
buttons must work for the person it is meant for: see `_meant_for`.
"""

from unittest.mock import patch

from msgspec.structs import replace

from bot.base.errors import Refusal
from bot.chat.components import read_custom_id
from bot.rules.rolls import modifiers
from bot.rules.stories import falls
from bot.service import next_steps
from bot.service.invocation import Invocation
from bot.views.buttons import presses as p
from bot.views.message import Message
from cogs.buttons.routes import ROUTES, Filled, Tap
from tests.support import discord_limits

# These change more than one campaign's state, so they can't be tried without effect.
_NOT_TRIED = (
    p.Start, p.Delete, p.Erase, p.MoveHere, p.MoveBack, p.Link, p.Unlink, p.KeepBlock, p.KeepSheet, p.Reunite,
)  # fmt: skip
_FOR_ANYONE = (p.More, p.Rolls, p.Sheet, p.Saga, p.NewCharacter, p.ReadyMade)
_FOR_THE_ACTOR = (p.Next, p.Auto, p.Attack, p.Heal)
# A message with one of these asks something, and the next step is to answer.
_QUESTIONS = (
    p.Allow, p.UndoSince, p.Delete, p.Erase, p.KeepBlock, p.PasteBlock, p.PickColumns, p.GiveHp, p.KeepSheet,
    p.StartAgainst, p.StartQuickFight,
)  # fmt: skip
_PRIVATE_QUESTIONS = (p.Use, p.Attack, p.Revive, p.ReviveByDie)


def _controls(campaign, user, creature):
    return user in campaign.gm_users or campaign.user_at(creature.player) == user


def _to_end(campaign):
    """Those who must end this turn."""
    return [c for c in campaign.actors if not c.death] or campaign.actors


def _awaited_from(campaign, user, private):
    """The kinds of press that play is waiting for from this person."""
    own = [c for c in campaign.creatures.values() if _controls(campaign, user, c)]
    own = [c for c in own if c.sight == "open" and not c.absent]
    kinds = {p.React if c.question else p.Roll for c in own if c.queue}
    if campaign.fight:
        is_theirs = user in campaign.gm_users or any(_controls(campaign, user, c) for c in _to_end(campaign))
        is_theirs = is_theirs and not any(c.question for c in _to_end(campaign))
        return kinds | ({p.Next, p.EndFight} if is_theirs else set())
    owes = any(c.choice and campaign.user_at(c.player) in (user, None) for c in own)
    return kinds | ({p.Warwound} if owes and private else set())


def _meant_for(campaign, press, people):
    """Those of `people` for whom a public button must work."""
    if isinstance(press, _FOR_ANYONE):
        return people
    if press == p.KeepMark():  # one button for all who fell
        fallen = {campaign.user_at(each.player) for each in falls.owed_a_mark(campaign)}
        return [user for user in people if user in fallen]
    creature = campaign.creatures.get(getattr(press, "creature", 0))
    if isinstance(press, p.Revive):  # for anyone's friend, and a GM can play them all
        subjects = []
    elif creature or not isinstance(press, _FOR_THE_ACTOR):
        subjects = [creature] if creature else []
    elif isinstance(press, p.Next | p.Auto):
        subjects = _to_end(campaign)
    else:
        subjects = [c for c in campaign.actors if modifiers.is_free(campaign, c) and not c.question]
    players = {campaign.user_at(each.player) for each in subjects}
    return [user for user in people if user in players or user in campaign.gm_users]


def _hides_a_secret(campaign, refusal):
    """A public button stays if only a secret stands in its way, since its absence would give that away."""
    for creature in [c for c in campaign.creatures.values() if c.sight != "open" and c.name in str(refusal)]:
        source = modifiers.stopped_by(campaign, creature)
        is_spent = any(a.when == "after turn" for a in creature.abilities) and " left. " in str(refusal)
        if "all that time" in str(refusal) or (source and source.secret) or is_spent:
            return True
    return False


def _presses(message):
    parts = [part for part in discord_limits.walk(message.components) if "custom_id" in part]
    return [read_custom_id(part["custom_id"])[1] for part in parts if "options" not in part]


class Inspector:
    def __init__(self, table, people):
        self.env, self.guild, self.people = table.env, table.guild, people
        self.game = table.env.bot.game

    async def inspect(self, messages, *, is_a_setting):
        """`messages` are those that one interaction has just posted or edited, oldest first."""
        for message in messages:
            if stored := await self.game.store.at(message.channel_id):
                await self._require_working_buttons(stored, message)
        for user in self.people:
            posted = [each for each in messages if each.visible_to(user) and not each.edited_timestamp]
            newest = posted[-1] if posted else None
            stored = newest and await self.game.store.at(newest.channel_id)
            if stored and not (is_a_setting and not newest.is_ephemeral):
                text = discord_limits.texts(newest.components)
                self._require_a_next_step(
                    stored.campaign, user, _presses(newest), text, private=newest.is_ephemeral
                )

    def _require_a_next_step(self, campaign, user, presses, text, *, private):
        if kinds := _awaited_from(campaign, user, private):
            leading = (*kinds, p.More, *_QUESTIONS, *(_PRIVATE_QUESTIONS if private else ()))
            assert any(isinstance(press, leading) for press in presses), (
                f"a dead end: {list(text)[:1]} {presses} lacks {kinds}"
            )

    async def _require_working_buttons(self, stored, message):
        readers, private = [user for user in self.people if message.visible_to(user)], message.is_ephemeral
        tried = set()
        for press in _presses(message):
            for user in readers if private else _meant_for(stored.campaign, press, readers):
                here = Invocation(0, user, self.guild.id, message.channel_id, campaign=stored.id)
                await self._try(stored.campaign, here, press, tried, private=private)

    async def _try(self, campaign, invocation, press, tried, *, private):
        """Presses it, but saves nothing. If that only opens a note, the note is held to the same rules."""
        if isinstance(press, _NOT_TRIED) or (invocation.user, press) in tried:
            return
        tried.add((invocation.user, press))
        route = ROUTES[type(press), False]
        invocation = replace(invocation, command=route.command)
        saved = []

        async def commit(*change):
            saved.append(change)

        with patch.object(self.game.store, "commit", commit):
            try:
                answer = await route.handle(Tap(self.env.bot, invocation, Filled()), press)
            except Refusal as refusal:
                who = "a GM" if invocation.user in campaign.gm_users else "a player"
                assert not private and _hides_a_secret(campaign, refusal), (
                    f"{press} was offered to {who}{' in private' * private}, and refused: {refusal}"
                )
                return
        note = answer.reply
        if not saved and isinstance(note, Message) and note.private and not isinstance(press, p.Log):
            await next_steps.add(self.game, invocation, answer)
            offered = [button.press for button in note.buttons]
            self._require_a_next_step(campaign, invocation.user, offered, note.blocks, private=True)
            for each in offered:
                await self._try(campaign, invocation, each, tried, private=True)
