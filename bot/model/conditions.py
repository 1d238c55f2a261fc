"""The names of conditions."""

from functools import lru_cache

from bot.base.text import fold

# These are known to harm even where a campaign defines nothing for them.
HARMFUL = (
    *("prone", "unconscious", "stunned", "blinded", "charmed", "confused", "cursed", "dazed", "deafened"),
    *("frightened", "grappled", "immobilised", "paralysed", "petrified", "poisoned", "restrained", "slowed"),
    *("weakened", "asleep", "sleeping", "dominated", "entangled", "exhausted", "helpless", "incapacitated"),
    *("sickened", "silenced", "staggered", "shaken"),
)
_SPELLINGS = {"paralyzed": "paralysed", "immobilized": "immobilised", "exhaustion": "exhausted"}


@lru_cache(maxsize=1024)
def key(name: str) -> str:
    """The spelling under which a condition's definition, and immunities to it, are looked up."""
    folded = fold(name)
    return _SPELLINGS.get(folded, folded)


@lru_cache(maxsize=1024)
def sounds_harmful(name: str) -> bool:
    """Whether the name starts like a known harmful condition, so that "stun" and "blind" count too."""
    return len(name) > 3 and any(word.startswith(key(name)[:5]) for word in HARMFUL)
