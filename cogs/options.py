"""The kinds of option, and what each shared option's hint says."""

import inspect
from collections.abc import Callable
from typing import Any, TypeVar

from discord import app_commands
from discord.app_commands import Range, Transform

from bot.actions import stats, suggest
from bot.base import limits
from bot.chat import faults
from bot.chat.game_client import GameClient
from bot.chat.responder import invocation_of
from bot.storage.parts import BLANK
from cogs.calls import Interaction

Callback = TypeVar("Callback", bound=Callable[..., Any])


class Suggested(app_commands.Transformer[GameClient]):
    """Text with autocomplete. Anything can still be submitted, so actions check it again."""

    def __init__(self, source: suggest.Source, *, several: bool = False) -> None:
        self.source = source
        self.several = several

    async def transform(self, interaction: Interaction, value: str, /) -> str:
        return value

    async def autocomplete(
        self, interaction: Interaction, value: int | float | str, /
    ) -> list[app_commands.Choice[Any]]:
        invocation = invocation_of(interaction)
        try:
            stored = await interaction.client.game.store.find(invocation)
            typed = {name: text for name, text in interaction.namespace if isinstance(text, str)}
            options = self.source(invocation.caller(stored.campaign if stored else BLANK), typed)
            found = suggest.matching(options, str(value), several=self.several)
        except Exception as error:
            faults.explain(error)  # logs a fault; a list of suggestions has nowhere to show it
            return []
        return [app_commands.Choice(name=text, value=text) for text in found]


Target = Transform[str, Suggested(suggest.creatures)]
Targets = Transform[str, Suggested(suggest.targets, several=True)]
Character = Transform[str, Suggested(suggest.characters)]
Monsters = Transform[str, Suggested(suggest.monsters, several=True)]
Group = Transform[str, Suggested(suggest.groups)]
Template = Transform[str, Suggested(suggest.templates)]
DamageType = Transform[str, Suggested(suggest.damage_types)]
DamageTypes = Transform[str, Suggested(suggest.damage_types, several=True)]
Class = Transform[str, Suggested(suggest.classes)]
NewCondition = Transform[str, Suggested(suggest.new_conditions)]
HeldCondition = Transform[str, Suggested(suggest.held_conditions)]
NewWarwound = Transform[str, Suggested(suggest.new_warwounds)]
HeldWarwound = Transform[str, Suggested(suggest.held_warwounds)]
Stump = Transform[str, Suggested(suggest.stumps)]
Replacement = Transform[str, Suggested(suggest.replacements)]
HeldInjury = Transform[str, Suggested(suggest.injuries)]
SettingName = Transform[str, Suggested(suggest.setting_names)]
SettingValue = Transform[str, Suggested(suggest.setting_values)]
RuleTopic = Transform[str, Suggested(suggest.rule_topics)]

FullHp = Range[int, 1, limits.HP]
Tally = Range[int, 0, limits.HP]
Small = Range[int, 0, limits.LEVEL]
Modifier = Range[int, -limits.MODIFIER, limits.MODIFIER]
Sides = Range[int, 1, limits.SIDES]
Rounds = Range[int, 1, limits.ROUNDS]
Steps = Range[int, 1, limits.UNDO_DEPTH]

OWN = "Who; your own character if left out"
SEVERAL = "A name, several with commas, party, monsters or a group"

_HINTS = {
    "target": SEVERAL,
    "amount": "A number or dice, such as 7 or 2d6+3 fire",
    "type": "The damage type, such as slashing or fire",
    "by": "Who or what dealt the blow, for the telling",
    "hazard": "There is no attacker: a fall, a trap, bleeding",
    "rounds": "How many rounds it lasts",
    "die": "The natural roll of a real die, without modifiers",
    "bonus": "Added to this check",
    "private": "Show it only to you",
    "note": "What it does in play",
    "name": "The name",
    "player": "Who plays them; only a GM can name someone else",
    "class": "Sets the Hit Die: Knave, Mage, Varlock, Zealot, Avowed or Warwager",
    "level": "The level; 1 unless set",
    "hit_die": "The Hit Die's sides, in place of the class's",
    "lif": "LIF modifier, for death and recovery checks",
    "sdf": "SDF modifier, for staying upright and sprinting",
    "con": "CON modifier, for saves against strain",
    "resilience": "Resilience modifier, for checks against injury",
    "stamina": "Full Stamina; not tracked unless set",
    "initiative": "Initiative modifier",
    "speed": "Squares in a move; 6 unless set",
    "hv_bonus": "Added to the Healing Value",
    "simple": "Rolls no checks and dies at 0 HP; True unless set",
    "race_attributes": "The race's two attribute scores, such as 14 12",
    "class_attributes": "The class's one or two attribute scores",
    "current_hp": "GM: current HP",
    "current_stamina": "GM: Stamina left",
    "wounds": "GM: wounds",
    "scars": "GM: HP lost for good to scars",
    "fatigue": "GM: Fatigue",
    "blood_loss": "GM: levels of Blood Loss",
}


def hints(**own: str) -> Callable[[Callback], Callback]:
    """Describe each option, by the shared hint unless given another. `class_` is shown as `class`."""

    def decorate(callback: Callback) -> Callback:
        shown = {name: name.rstrip("_") for name in list(inspect.signature(callback).parameters)[2:]}
        app_commands.describe(**{name: (_HINTS | own)[public] for name, public in shown.items()})(callback)
        app_commands.rename(**{name: public for name, public in shown.items() if name != public})(callback)
        return callback

    return decorate


def given(interaction: Interaction) -> stats.Options:
    """The plain options that were filled in, for commands that take many."""
    return {name: value for name, value in interaction.namespace if isinstance(value, int | str)}
