"""Slash commands and buttons: each reads its options, names an action, and shows the result."""

from discord.ext import commands

from cogs import (
    abilities,
    buttons,
    campaigns,
    characters,
    checks,
    conditions,
    exertion,
    fights,
    harm,
    history,
    injuries,
    lookups,
    manual,
    monsters,
    warwounds,
)

COGS: tuple[type[commands.Cog], ...] = (
    harm.Harm,
    checks.Checks,
    exertion.Exertion,
    fights.Turns,
    fights.Fights,
    history.History,
    lookups.Lookups,
    characters.Characters,
    monsters.MonsterCommands,
    monsters.Encounters,
    abilities.Abilities,
    abilities.Using,
    abilities.Stats,
    conditions.Conditions,
    conditions.Effects,
    conditions.Defences,
    warwounds.Warwounds,
    injuries.Injuries,
    campaigns.Campaigns,
    campaigns.Privacy,
    manual.Manual,
    buttons.Buttons,
)
MENUS = (lookups.member_sheet, lookups.member_saga)  # discord.py allows no context menu in a cog
