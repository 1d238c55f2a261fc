"""A channel on simcord, played through the real cogs. Every answer is held to Discord's limits."""

import math
from contextlib import asynccontextmanager, nullcontext
from unittest.mock import patch

import discord
import simcord
from simcord.backend.models import Overwrite
from simcord.builders import ChannelHandle
from simcord.enums import OverwriteType

from bot.app.client import Warwounds
from bot.rules.harm import vitals
from bot.service import throttle
from bot.storage.database import opened
from tests.support import discord_limits, typed
from tests.support.dice import Script


class Said:
    """A message from the bot."""

    def __init__(self, message, private=False):
        self.message, self.private = message, private
        components = [component.to_dict() for component in message.components]
        assert not message.content
        assert not message.embeds
        discord_limits.check_message(components)
        self.markdown = "\n".join(discord_limits.texts(components))
        self.text = typed.plain(self.markdown)
        lines = self.text.split("\n")
        self.heading = next((each for each in lines if each.startswith("##")), lines[0]).lstrip("# ")
        self.buttons = [button["label"] for button in discord_limits.buttons(components)]
        self.menus = discord_limits.menus(components)

    def __contains__(self, text):
        return text in self.text

    def __repr__(self):
        return f"<{'private' if self.private else 'public'} {self.text!r} {self.buttons}>"

    async def file(self):
        (attachment,) = self.message.attachments
        return attachment.filename, await attachment.read()


def fields(form):
    return {label["component"]["custom_id"]: label["component"] for label in form.modal["components"]}


def offered(form, name):
    return [option["label"] for option in fields(form)[name]["options"]]


def as_filled(form):
    """What each field holds when the form opens."""
    return {
        name: [option["label"] for option in field["options"] if option.get("default")]
        if "options" in field
        else field.get("value") or ""
        for name, field in fields(form).items()
    }


class Person:
    def __init__(self, table, actor):
        self.table, self.actor, self.id = table, actor, actor.id

    async def __call__(self, line, *rolls, **more):
        """Type a command. `rolls` are the dice that it must use, in order."""
        command, options = typed.parse(line)
        declared = typed.declared(self.table.commands, command)
        options = {name: typed.convert(declared[name], value) for name, value in (options | more).items()}
        options = {
            name: value.actor if isinstance(value, Person) else value for name, value in options.items()
        }
        return await self._answer(self.actor.slash(self.table.channel, command, **options), rolls)

    async def click(self, said, label, *rolls, after=2):
        """`after` is how many seconds they take to find the button."""
        self.table.env.backend.advance_clock(after)
        return await self._answer(self.actor.click(said.message, label=label), rolls)

    async def choose(self, said, labels, *rolls):
        """From the message's menu."""
        (menu,) = said.menus
        values = [option["value"] for option in menu["options"] if option["label"] in labels]
        assert len(values) == len(labels), menu
        return await self._answer(self.actor.select(said.message, values, custom_id=menu["custom_id"]), rolls)

    async def submit(self, form, *rolls, **values):
        return await self._answer(self.actor.submit_modal(form, values), rolls)

    async def fill(self, form, *rolls, **changes):
        """Submit a form as it stands but for `changes`, in which a menu's options go by their labels."""
        values = as_filled(form) | changes
        for name, field in fields(form).items():
            if "options" in field:
                by_label = {option["label"]: option["value"] for option in field["options"]}
                values[name] = [by_label[label] for label in values[name]]
        return await self.submit(form, *rolls, **values)

    async def more(self, said, label, *rolls):
        """Press a button that is behind More."""
        return await self.click(await self.click(said, "More"), label, *rolls)

    async def refused(self, request, *because, **more):
        """A command, a (message, label) click or a form must get a private refusal and change nothing."""
        before = await self.table.stored()
        if isinstance(request, tuple):
            said = await self.click(*request)
        else:
            said = await (self if isinstance(request, str) else self.fill)(request, **more)
        assert said.private, said
        assert all(words in said for words in because), said
        assert await self.table.stored() == before
        return said

    async def asks(self, line):
        """A command must change no creature, and get the table a request, which this returns."""
        before = (await self.table.campaign()).creatures
        said = await self(line)
        assert said.private, said
        assert (await self.table.campaign()).creatures == before
        request = self.table.public()[-1]
        assert request.buttons == ["Allow", "Refuse"], request
        return request

    async def suggestions(self, line, option, text=""):
        command, filled = typed.parse(line)
        choices = await self.actor.autocomplete(self.table.channel, command, option, text, **filled)
        discord_limits.check_choices(choices)
        return [choice["name"] for choice in choices]

    async def _answer(self, sending, rolls):
        dice = self.table.env.bot.game.dice
        with dice.exactly(rolls) if rolls else nullcontext():
            result = await sending
        assert result.acknowledged
        if result.modal:
            discord_limits.check_modal(result.modal)
            return result
        said = Said(result.response.message, result.ephemeral)
        said.followups = [Said(each.message, each.ephemeral) for each in result.followups]
        return said


class Table:
    def __init__(self, env, guild, channel, actors):
        self.env, self.guild, self.channel, self.actors = env, guild, channel, actors
        self.gm, self.player, self.other, self.admin = (Person(self, actor) for actor in actors)
        self.commands = [command.to_dict(env.bot.tree) for command in env.bot.tree.get_commands()]

    @property
    def database(self):
        return self.env.bot.game.store.database

    def at(self, channel):
        return Table(self.env, self.guild, channel, self.actors)

    def elsewhere(self):
        return self.at(self.guild.create_text_channel("elsewhere"))

    def thread(self):
        """Or, at a forum, a post."""
        thread = self.env.backend.create_thread(self.channel.id, "aside", self.gm.id)
        return self.at(ChannelHandle(self.env, self.guild, thread))

    def deny(self, *permissions, to=None):
        """The bot, or the person `to`, loses these permissions here, and gets back any others."""
        backend, denied = self.env.backend, discord.Permissions(**dict.fromkeys(permissions, True))
        backend.set_overwrite(
            self.channel.id, Overwrite((to or backend.bot_user).id, OverwriteType.MEMBER, 0, denied.value)
        )

    async def restart(self):
        await self.env.restart_bot(Warwounds(self.database, self.env.bot.game.dice, tracker_interval=0))

    async def dispatch(self, event, *arguments):
        """For a client event that simcord never sends, such as a lost connection."""
        with self.env._bot_scope():
            self.env.bot.dispatch(event, *arguments)
        await self.env.settle()

    async def stored(self):
        return await self.env.bot.game.store.at(self.channel.id)

    async def campaign(self):
        return (await self.stored()).campaign

    async def names(self):
        return [creature.name for creature in (await self.campaign()).creatures.values()]

    async def acting(self):
        """The round, and whose turn it is."""
        campaign = await self.campaign()
        return campaign.fight.round, *(creature.name for creature in campaign.actors)

    async def pass_turns(self, count):
        """Returns each turn that begins."""
        begun = []
        for _ in range(count):
            await self.gm("/next")
            begun.append(await self.acting())
        return begun

    async def creature(self, name):
        return next(c for c in (await self.campaign()).creatures.values() if c.name == name)

    async def has(self, name, **expected):
        creature = await self.creature(name)
        assert {field: getattr(creature, field) for field in expected} == expected

    async def conditions(self, name):
        return set(vitals.conditions_of((await self.campaign()).settings, await self.creature(name)))

    async def setup(self, *lines):
        """The GM types commands, none of which may be refused."""
        for line in lines:
            before = await self.stored()
            said = await self.gm(line)
            assert await self.stored() != before, said
        return said

    def _posted(self):
        posted = self.channel.history(viewer=self.admin.actor)
        return [message for message in posted if not message.flags.ephemeral and not message.is_system()]

    def public(self):
        """All but the plain pings, which `pings` has."""
        return [Said(message) for message in self._posted() if not message.content.startswith("<@")]

    def pings(self):
        """The text of each plain ping, and whom it notifies."""
        sent = [self.env.backend.get_message(self.channel.id, each.id) for each in self._posted()]
        return [(each.content, list(each.ping_user_ids)) for each in sent if each.content]

    def pinged(self, said):
        """Those who are notified, and not merely named."""
        return self.env.backend.get_message(self.channel.id, said.message.id).ping_user_ids

    def trackers(self):
        return [said for said in self.public() if said.heading.startswith("📌")]


class _Env(simcord.Env):
    async def _settle_internal(self, *, idle=0.001, **more):
        """By default it sleeps 50 ms whenever only a callback is left to wait for."""
        await super()._settle_internal(idle=idle, **more)


@asynccontextmanager
async def simulated(path, dice=None):
    async with opened(path) as database:
        bot = Warwounds(database, dice or Script(), tracker_interval=0)
        # Not simcord.run, which must end in the task where it began; a fixture does not.
        env = _Env(bot, shard_count=1, settle_timeout=60)
        await env.start()
        try:
            guild = env.create_guild()
            actors = [guild.add_member(env.create_user(name)) for name in ("GM", "Player", "Other")]
            managers = guild.create_role("Managers", permissions=discord.Permissions(manage_guild=True))
            actors.append(guild.add_member(env.create_user("Admin"), roles=[managers]))
            # Otherwise a pause of the test process would be charged to whoever was typing.
            with patch.object(throttle, "COSTLY_SECONDS", math.inf):
                yield Table(env, guild, guild.create_text_channel("table"), actors)
        finally:
            await env.shutdown()
        env.raise_errors()
