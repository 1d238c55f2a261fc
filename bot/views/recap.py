"""The recap at the end of a fight."""

from bot.model.campaign import Low
from bot.model.events import FightEnded
from bot.views.markdown import bold, counted, few
from bot.views.message import Series

_MOST_CLOSE_CALLS = 10


def _close_call(low: Low) -> str:
    state = "was Mostly Dead" if low.mostly_dead else f"fell to {low.hp} HP"
    return f"{bold(low.who.name)} {state} in round {low.round}"


def lines(event: FightEnded) -> list[str]:
    chronicle = event.chronicle
    text = [f"### 🏁 The fight ends in round {event.rounds}", "__Close calls__"]
    text += [_close_call(low) for low in chronicle.close_calls[:_MOST_CLOSE_CALLS]] or ["None"]
    if rest := chronicle.close_calls[_MOST_CLOSE_CALLS:]:
        text.append(f"and {counted(len(rest), 'other')}")
    by_round: dict[int, list[str]] = {}
    for death in chronicle.deaths:
        by_round.setdefault(death.round, []).append(death.who.name)
    deaths = [f"💀 Round {number}: **{few(names)}**" for number, names in by_round.items()]
    return [*text, "__Deaths__", *(deaths or ["None"])]


def chart(event: FightEnded) -> list[Series]:
    series = []
    for who in event.party:
        tallies = [tally for tally in event.chronicle.tallies if who.id in tally.hp]
        series.append(Series(who.name, [t.round for t in tallies], [t.hp[who.id] for t in tallies]))
    return series
