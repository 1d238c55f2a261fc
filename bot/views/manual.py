"""/help and /rules."""

from typing import NamedTuple

from bot import tables
from bot.model.settings import RulesName
from bot.views.markdown import escape
from bot.views.message import Colour, Message

ORIGINS = "**book**: on the two rule pages. **game**: elsewhere in the same game. **house**: our ruling."

HELP = {
    "start": """### Your first hit, in three commands
1. `/campaign start` makes you this channel's GM.
2. `/character create name:Wren hp:12`
3. `/damage target:Wren amount:2d6+3`

The bot rolls everything that follows and shows its working. Made a mistake? Press **Undo**.

More under `/help`: **playing**, **running**, **secrets**, **undoing**, **typing**, or any command's name.""",
    "playing": """### Playing
`/character create` makes your character, and `/sheet` shows it.
On your turn, use the buttons: **Attack**, **Heal**, then **Next**.
`/damage`, `/heal` and `/temp` change HP at any time.
`/check` rolls a check that waits for you.
{mending}
`/condition` and `/effect` track what else ails you.
`/odds` tells what a hit would do, and `/log` how you got here.""",
    "running": """### Running a game
`/monster add` brings in monsters; `/monster save` keeps one as a template.
`/effect add` and `/defence add` give Regeneration, Bleed or resistance.
`/fight start` rolls initiative and posts the tracker. `/fight end` gives the recap.
`/rest` and `/time` move the clock.
{harming}
`/campaign settings` explains the house rules, and `/campaign export` saves everything.""",
    "secrets": """### Secrets
A monster is **hidden** (players know nothing of it), **seen** (a name, a health word and conditions) \
or **open**. `/monster reveal` changes that.
Monsters added with a `group` stay hidden until `/fight start` or `/fight join` names the group.
A command that holds a secret is answered privately. Elsewhere, **GM view** shows you the numbers.
`/roll` has a `private` option.""",
    "undoing": """### Undo
**Undo** or `/undo` takes back the latest action, and **Redo** restores it without rolling again.
A GM can undo the last 100 actions. An older Undo button offers to go back that far.
A player can undo their own latest action, unless it rolled a check or a warwound.
Every undo stays in `/log`.""",
    "typing": """### What you can type
**Amounts:** `7`, `2d6+3`, `d%`, `4d6kh3`, `(2d6+1)*2`, `2d6 fire`. Healing also takes `2hv+1d6`.
**Names:** the start of a name is enough, in any letter case.
**Several targets:** `Wren, Tam`, `party`, `monsters`, `all`, or a group.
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
    return Message(HELP[topic].format(mending=_MENDING[rules], harming=_HARMING[rules]), private=True)


def command_page(usages: list[Usage]) -> Message:
    """One command with its options, or a group's commands."""
    lines = [f"`/{usage.name}` {escape(usage.purpose)}" for usage in usages]
    for name, required, hint in usages[0].options if len(usages) == 1 else ():
        lines.append(f"- `{name}`{' (required)' * required}: {escape(hint)}")
    return Message("\n".join(lines), private=True)


def rules_index(names: list[str]) -> Message:
    lines = [f"`{name}` {tables.topics()[name].title}" for name in names]
    return Message(
        "\n".join(["### Rules", "Give `/rules` one of these topics:", *lines, "", ORIGINS]), private=True
    )


def rules_page(name: str, playing: RulesName | None) -> Message:
    topic = tables.topics()[name]
    lines = [f"### {topic.title}"]
    if playing and topic.only_under not in (None, playing):
        lines.append(f"*This campaign plays the {playing} rules, so these do not apply here.*")
    lines += [f"- {escape(rule.text)} `{rule.command}` · **{rule.origin}**" for rule in topic.rules]
    return Message("\n".join([*lines, "", ORIGINS]), Colour.LORE)
