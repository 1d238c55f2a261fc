"""Comparing dictionaries."""

from collections.abc import Iterator, Mapping
from itertools import compress
from operator import ne
from typing import TypeVar

Key = TypeVar("Key")


def changed_keys(old: Mapping[Key, object], new: Mapping[Key, object]) -> Iterator[Key]:
    """Those whose value is new or different. Every action asks this of every creature, so it loops in C."""
    return compress(new, map(ne, map(old.get, new), new.values()))
