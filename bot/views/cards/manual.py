"""/help and /rules."""

from typing import NamedTuple

from bot import tables
from bot.model.settings import RulesName
from bot.views.markdown import escape, heading, small
from bot.views.message import DIVIDER, Colour, Message, note

ORIGINS = "**book**: on the two rule pages. **game**: elsewhere in the same game. **house**: our ruling."

HELP = {
    "start": """### Your first hit, in three commands
1. `/campaign start` makes you this channel's GM.
2. `/character create name:Wren hp:20`
3. `/damage target:Wren amount:2d6+3`

The bot rolls all that follows and shows its working. Made a mistake? Press **Undo**.
-# More under `/help`: playing, attacking, running, prep, stories, secrets, undoing, typing, \
or any command's name.""",
    "playing": """### Playing
`/character create` makes your character, and `/sheet` shows it.
On your turn, tap an ability or **Attack**, then **Next**. **More** has the rest, such as **Delay**.
`/damage`, `/heal` and `/temp` change HP at any time.
`/check` rolls a check that waits for you.
{mending}
`/condition add` and `/effect add` track what else is going on.
`/odds` tells what a hit would do, and `/log` how you got here.
-# What would harm another player's character is asked of them first.""",
    "attacking": """### Attacks and abilities
`/ability add` saves an attack, an area effect or healing. It is then a button on your turn.
`/attack` rolls to hit against armour. Give it `with` one ability or several, or `to_hit` and `amount`.
`/damage` with `save`, such as `sdf 14`, rolls once and has each target save.
`until` ends a condition on a turn, a save, someone's concentration or the fight's end.
`/summon` calls up an ally, `/delay` puts off a turn, and `/stat` sets any modifier.""",
    "running": """### Running a game
`/monster add` brings in monsters. With `mob`, copies share one turn.
`/effect add` and `/defence add` give Regeneration, Bleed or resistance.
`/fight start` rolls initiative and posts the tracker. `/fight end` gives the recap.
`/rest`, `/time` and `/downtime` move the clock.
{harming}
`/campaign settings` explains the house rules, and `/campaign export` saves everything.
`/campaign move` and `/campaign link` take the game to another channel.""",
    "prep": """### Prep
`/monster import` reads a spreadsheet, a pasted stat block, or another campaign's templates.
`/monster export` gives the templates as a spreadsheet, or a blank one to fill in.
`/monster add` with a `group` prepares an encounter, and `/monster save` keeps a template.
`/rehearse` plays the party against a group many times, and tells you how it tends to go.""",
    "stories": """### Stories
`/saga` shows a veteran's body map and the story of each mark.
`/warwound retell` asks for another telling, or takes your own words.
`/recap` opens a session with the last one.
`/character export` and `/character import` carry a veteran to another campaign.
`/character retire` ends the road, and keeps the saga.""",
    "secrets": """### Secrets
A monster is **hidden** (players know nothing of it), **seen** (a name, a health word and conditions) \
or **open**. `/monster reveal` changes that.
Monsters added with a `group` stay hidden until `/fight start` or `/fight join` names the group.
A seen monster's armour, notes and unused abilities are the GM's.
A command that holds a secret is answered privately. Elsewhere, **GM view** shows you the numbers.
`/roll` has a `private` option.""",
    "undoing": """### Undo
**Undo** or `/undo` takes back the latest action, and **Redo** restores it without rolling again.
A GM can undo the last 100 actions. An older Undo button offers to go back that far.
A player can undo their own latest action, unless it rolled an attack, a check or a warwound.
Every undo stays in `/log`.""",
    "typing": """### What you can type
**Amounts:** `7`, `2d6+3 fire`, `1d8 slashing + 2d6 fire`, `10 magical fire`, `2d6 crit`, `4d6 drop lowest`, \
`2d6!`. Healing also takes `2hv+1d6`.
**Names:** the start of a name is enough, in any letter case.
**Several targets:** `Wren, Tam`, `Goblin 1-4`, `party`, `monsters`, `all`, or a group.
Where `target` is optional, it means your own character.""",
}

_MENDING: dict[RulesName, str] = {
    "wounds": "`/revive` wakes the Mostly Dead, and `/recover` heals wounds.",
    "injuries": "`/injury treat` mends an injury.",
}
_HARMING: dict[RulesName, str] = {
    "wounds": "`/warwound roll` marks someone for life.",
    "injuries": "`/injury add` and `/warwound roll` deal lasting harm.",
}


class Usage(NamedTuple):
    name: str
    purpose: str
    options: tuple[tuple[str, bool, str], ...]  # name, whether required, hint


def help_page(topic: str, rules: RulesName) -> Message:
    return note(HELP[topic].format(mending=_MENDING[rules], harming=_HARMING[rules]))


def command_page(usages: list[Usage]) -> Message:
    """One command with its options, or a group's commands."""
    lines = [f"`/{usage.name}` {escape(usage.purpose)}" for usage in usages]
    for name, required, hint in usages[0].options if len(usages) == 1 else ():
        lines.append(f"- `{name}`{' (required)' * required}: {escape(hint)}")
    return note("\n".join(lines))


def rules_index(names: list[str]) -> Message:
    lines = [f"`{name}` {tables.topics()[name].title}" for name in names]
    return note(
        "\n".join(
            [heading("Rules"), "Give `/rules` one of these topics, or any word:", *lines, small(ORIGINS)]
        )
    )


def rules_page(name: str, playing: RulesName | None) -> Message:
    topic = tables.topics()[name]
    lines = [heading(topic.title)]
    if playing and topic.only_under not in (None, playing):
        lines.append(f"*This campaign plays the {playing} rules, so these do not apply here.*")
    lines += [f"{escape(rule.text)}\n{small(f'`{rule.command}` · {rule.origin}')}" for rule in topic.rules]
    return Message([*lines, DIVIDER, small(ORIGINS)], Colour.STORY, links_commands=True)
