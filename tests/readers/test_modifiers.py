from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.base.errors import Refusal
from bot.model.modifiers import written
from bot.readers.modifiers import Known, read

AS_PEOPLE_WRITE = {
    "+2 AC": "armour +2",
    "AC+2": "armour +2",
    "+2 to armor.": "armour +2",
    "−2 to hit": "attacks -2",
    "attacks: + d4": "attacks +1d4",
    "+1d4 to attack rolls and saving throws": "attacks +1d4, saves +1d4",
    "+1 to attack and damage rolls": "attacks +1, damage +1",
    "attacks, saves disadvantage, speed half": "attacks disadvantage, saves disadvantage, speed half",
    "disadvantage on attacks, checks": "attacks disadvantage, checks disadvantage",
    "disadvantage on Dexterity saving throws": "dex saves disadvantage",
    "advantage on strength checks and saves": "str checks advantage",
    "+1 to checks and saves": "checks +1",
    "attacks against it have advantage": "attacked advantage",
    "extra 1d6 fire damage": "damage +1d6 fire",
    "damage -1d4": "damage -1d4",
    "half speed": "speed half",
    "speed 0": "speed 0",
    "init +2; lif adv": "initiative +2, lif advantage",
    "resistant to fire and cold": "resistance fire, resistance cold",
    "armour +2, resistance fire, cold": "armour +2, resistance fire, resistance cold",
    "resistance nonmagical slashing": "resistance slashing unless magical",
    "immune to poison, poisoned": "immunity poison, immunity poisoned",
    "DR 3": "reduction all 3",
    "can't act": "no actions",
    "None": "none",
}
REFUSED = {
    "atacks +1": "Did you mean attacks",
    "attacks advantge": "Did you mean advantage",
    "attacks 2": "a sign",
    "attacks": "by how much",
    "+2": "what it modifies",
    "armour +1d4": "takes a number",
    "armour advantage": "takes a number",
    "damage half": "takes a number",
    "speed -10 ft": "squares",
    "hp +5": "can't modify “hp”",
    "perception +5": "/stat first",
    "not attacks +1": "not attacks",
    "attacks +1 against undead": "against undead",
    "melee damage +2": "melee",
    "resistance fire, attacks": "“attacks”",
    "resistance fier": "fire",
    "resistance stunned": "only an immunity",
    "resist fire 5": "Reduction takes one amount",
    "attacks +2000": "+2000",
    "attacks +1, " * 11: "at most 10",
    "a" * 301: "at most 300",
}

_WORDS = [word for phrase in (*AS_PEOPLE_WRITE, *list(REFUSED)[:-2]) for word in phrase.split()]
phrases = st.lists(st.sampled_from([*_WORDS, ",", "and", "1d0", "+", "(", "٣", "²"]), max_size=6).map(
    " ".join
)


@pytest.mark.parametrize("typed", AS_PEOPLE_WRITE)
def test_a_phrase_is_read_as_it_is_meant(typed):
    assert written(read(typed)) == AS_PEOPLE_WRITE[typed]


@pytest.mark.parametrize("typed", REFUSED, ids=lambda typed: typed[:30])
def test_a_phrase_that_cannot_be_wholly_read_is_refused_with_the_cause(typed):
    with pytest.raises(Refusal) as refusal:
        read(typed)
    assert REFUSED[typed] in str(refusal.value)


def test_a_campaigns_own_stats_and_conditions_are_known():
    known = Known(stats=("perception",), conditions=("hexed",))
    assert written(read("perception +5, immune hexed", known)) == "perception +5, immunity hexed"


@settings(max_examples=settings().max_examples * 10)
@given(phrases | st.text(max_size=30))
def test_any_text_is_refused_or_reads_back_the_same(typed):
    try:
        found = read(typed)
    except Refusal:
        return
    assert read(written(found)) == found


@pytest.mark.parametrize("stray", ["zorblax", "7", "+7"])
def test_no_word_is_dropped(stray):
    for typed, meant in AS_PEOPLE_WRITE.items():
        words = typed.split()
        for place in range(len(words) + 1):
            with suppress(Refusal):
                found = written(read(" ".join([*words[:place], stray, *words[place:]])))
                assert stray.lstrip("+") in found, (typed, place, meant)
