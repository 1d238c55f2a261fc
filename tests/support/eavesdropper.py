"""Searches what the players can read for secrets that random play has made easy to spot."""

import re

from tests.support.repertoire import is_guarded

_SECRET_WORD = re.compile(r"zq[a-z]{3}x")
# Round thousands are the blows that a guarded monster takes, and the bot's limits.
_SECRET_NUMBER = re.compile(r"(?<![\d,.])(?:\d\d,?(?!000)\d{3}|7[6-9]\d)(?!,?\d|\.\d)")
_NOT_PROSE = re.compile(r'<[@#t/].*?>|https?://\S+|"\w+": "[0-9a-f]{16,}"')  # the last is an identity
_READABLE = ("content", "label", "description", "placeholder", "title", "value")


def readable(payload):
    """Every text in a message's components or a form: labels, menus, defaults and alt text too."""
    if isinstance(payload, list):
        return [text for each in payload for text in readable(each)]
    if not isinstance(payload, dict):
        return []
    is_an_id = "label" in payload  # as a menu option's value is
    own = [payload.get(key) for key in _READABLE if not (key == "value" and is_an_id)]
    return [text for text in own if isinstance(text, str)] + readable(list(payload.values()))


class Eavesdropper:
    def __init__(self):
        self._known = set()
        self._heard = []
        self._numbers_are_out = False

    def hear(self, *texts):
        self._heard += texts

    def learn(self, campaign):
        """What the GM has shown by now is no secret any more."""
        shown = [
            name
            for name, template in campaign.templates.items()
            if template.ally and template.sight != "hidden"
        ]
        shown += [campaign.fight.battle.name] if campaign.fight else []
        shown += campaign.definitions
        for creature in campaign.creatures.values():
            if creature.sight != "hidden":  # a condition's name is public, even when it is an ability's
                shown += [held.name for held in creature.conditions]
            if creature.sight == "seen":
                shown += [creature.name, *(ability.name for ability in creature.abilities if ability.used)]
            elif creature.sight == "open":
                shown += [creature.name, creature.note, *(ability.name for ability in creature.abilities)]
                shown += [warwound.note for warwound in creature.warwounds]
                self._numbers_are_out |= is_guarded(creature)  # as when a GM summons one
        self._known.update(_SECRET_WORD.findall(" ".join(shown).lower()))

    def learn_from_a_player(self, text):
        self._known.update(_SECRET_WORD.findall(text.lower()))

    def require_no_leak(self):
        text = _NOT_PROSE.sub("", "\n".join(self._heard)).lower()
        self._heard.clear()
        leaked = set(_SECRET_WORD.findall(text)) - self._known
        leaked |= set() if self._numbers_are_out else set(_SECRET_NUMBER.findall(text))
        assert not leaked, f"{leaked} in {text}"
