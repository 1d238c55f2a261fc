"""Small operations on dictionaries."""

from collections.abc import Iterator, Mapping
from itertools import compress
from operator import ne
from typing import TypeVar

Key = TypeVar("Key")
Value = TypeVar("Value")


def without(held: Mapping[Key, Value], *keys: Key) -> dict[Key, Value]:
    """A copy that lacks these keys. Stored dictionaries are replaced, never changed in place."""
    return {key: value for key, value in held.items() if key not in keys}


def changed_keys(old: Mapping[Key, object], new: Mapping[Key, object]) -> Iterator[Key]:
    """The keys whose value is new or different.

    Every action runs this over every creature, so it uses iterators that loop in C.
    """
    return compress(new, map(ne, map(old.get, new), new.values()))
