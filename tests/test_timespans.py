import pytest
from hypothesis import given, strategies

from bot.base.errors import Refusal
from bot.model import timespans


@pytest.mark.parametrize(
    ("seconds", "spellings"),
    [
        (0, ["off", " OFF ", "none", "0"]),
        (10, ["10s", "10 sec", "１０ｓ"]),
        (1_800, ["half an hour", "30 mins.", ".5h"]),
        (5_400, ["90 minutes", "90m", "1.5h", "1,5 h", "1h30m", "an hour and 30 min"]),
        (86_400, ["a day", "one day", "24hrs", "24-hour", "1D"]),
        (129_600, ["1d 12h", "1d12h", "1 day, 12 hours", "1 day and 12 hours"]),
        (1_209_600, ["14d", "two weeks"]),
    ],
)
def test_a_deadline_is_read_as_people_type_it(seconds, spellings):
    assert [timespans.read_deadline(typed) for typed in spellings] == [seconds] * len(spellings)


@pytest.mark.parametrize(
    ("because", "spellings"),
    [
        ("each number a unit", ["12", "1h30", "1:30", "1d6", "1,000 minutes"]),
        ("from 10 seconds to 14 days", ["9s", "14d 1s", "0m", "999999999w"]),
        ("a time such as", ["", "soon", "-1h", "2 rounds", "1 month", "1h or 2h", "a day and a half"]),
    ],
)
def test_anything_else_is_refused_with_its_cause(because, spellings):
    for typed in spellings:
        with pytest.raises(Refusal, match=because):
            timespans.read_deadline(typed)


@given(strategies.integers(timespans.SHORTEST_DEADLINE, timespans.LONGEST_DEADLINE))
def test_what_is_shown_can_be_typed(seconds):
    assert timespans.read_deadline(timespans.written(seconds)) == seconds


def test_it_is_shown_in_words():
    assert list(map(timespans.written, (0, 60, 129_600))) == ["off", "1 minute", "1 day 12 hours"]
    assert list(map(timespans.roughly, (43_198, 86_390, 90))) == ["12 hours", "1 day", "1 minute 30 seconds"]
