"""/help and /rules."""

from typing import NamedTuple

from bot import tables
from bot.model.settings import RulesName
from bot.rules import rulesets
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
`/campaign move` and `/campaign link` take the game to another channel.
For a split party, use `/fight start` again during a fight.""",
    "prep": """### Prep
`/monster import` reads a spreadsheet, a pasted stat block, or another campaign's templates.
`/monster export` gives the templates as a spreadsheet, or a blank one to fill in.
`/monster add` with a `group` prepares an encounter, and `/monster save` keeps a template.
`/rehearse` plays the party against a group many times, and tells you how it tends to go.""",
    "stories": """### Stories
`/saga` shows a veteran's body map and the story of each mark.
`/warwound retell` asks for another telling, or takes your own words.
`/recap` opens a session with the last one.
`/warwound avenge` settles a grudge whose foe fell elsewhere.
`/character bring` fetches a veteran from another table of this server.
`/character export` and `/character import` carry one anywhere else.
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

_UNDER_STORIES = {
    "start": """### Your first warwound, in one command
`/warwound roll` with a name marks that character for life, and tells how. \
Add `by` for who dealt it, and `type` for what with.
`/saga` shows the body map, every story and the open grudges.
Made a mistake? Press **Undo**.
-# More under `/help`: playing, running, stories, undoing, or any command's name.""",
    "playing": """### Playing
`/warwound roll` or `/warwound add` marks your character, and `/warwound limb` replaces a lost limb.
`/warwound retell` asks for another telling, or takes your own words.
`/warwound avenge` settles a grudge, and `/saga` tells it all.
HP are optional. Add them with `/character edit`, and `/damage` and `/heal` track them. \
At 0 HP you are Unconscious until healed.""",
    "running": """### Running a game
`/warwound roll` marks anyone, and `/warwound table` takes tellings of your own.
`/condition add` with Dead ends a saga, and `/recap` opens a session with the last one.
`/condition define` gives a lost limb an effect; it has none unless you do.
If you want them, `/monster add` and `/fight start` run initiative and HP.
`/campaign settings` explains the house rules, and `/campaign export` saves everything.""",
}
# The commands that serve each feature that some rules lack.
_COMMANDS_OF = {"wounds": "recover", "injuries": "injury", "Mostly Dead": "revive", "strain": "strain"}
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
    if rules == "stories":
        return note((HELP | _UNDER_STORIES)[topic])
    return note(HELP[topic].format(mending=_MENDING[rules], harming=_HARMING[rules]))


def means_something(command: str, rules: RulesName | None) -> bool:
    lacks = rulesets.RULESETS[rules].lacks if rules else {}
    return command.split()[0] not in map(_COMMANDS_OF.get, lacks)


def command_page(usages: list[Usage], rules: RulesName | None = None) -> Message:
    """One command with its options, or a group's commands."""
    lines = [f"`/{usage.name}` {escape(usage.purpose)}" for usage in usages]
    for name, required, hint in usages[0].options if len(usages) == 1 else ():
        lines.append(f"- `{name}`{' (required)' * required}: {escape(hint)}")
    if not means_something(usages[0].name, rules):
        lines.append(f"*This campaign plays the {rules} rules, so that does nothing here.*")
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
