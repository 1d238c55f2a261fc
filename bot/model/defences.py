"""Reductions, resistances, immunities and vulnerabilities."""

from typing import Literal

from bot.model.fields import Count, Data, Word, Words

DefenceKind = Literal["reduction", "resistance", "immunity", "vulnerability"]

ANY_TYPE = "all"


class Defence(Data, frozen=True):
    kind: DefenceKind
    type: Word  # a damage type or, for an immunity, a condition
    amount: Count = 0
    unless: Words = ()  # qualities of a blow, any of which gets past it
