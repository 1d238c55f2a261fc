"""A session's notable events as paragraphs to read aloud, in the order that they happened."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from bot import tables
from bot.base.text import listed
from bot.model import events as e
from bot.model.fields import CreatureRef
from bot.model.lasting_harm import Injury, Loss, Warwound
from bot.rules.stories import grudges
from bot.tables import names
from bot.views.markdown import bold, capital, counted, escape, told
from bot.views.visibility.redaction import Audience
from bot.views.wording import story, tellings, vocabulary

DEEDS = {"fled": "fled", "revived": "was revived", "returned": "returned from death", "retired": "retired"}
_ENDINGS = {"won": "The party won in", "fled": "The party fled after", "fell": "The party fell after"}
_MOST_KINDS = 20


class _Deed(NamedTuple):
    """One clause: who it is about, what is said of them, and any telling to quote after the sentence."""

    who: CreatureRef | None  # None for the unknown killer of a monster
    words: str = ""
    quote: str = ""
    slain: CreatureRef | None = None


def fall(change: e.Changed) -> str:
    """How a character fell, or nothing if this change was no fall."""
    if "dead" in change.after.conditions:
        return ""
    if "mostly dead" in set(change.after.conditions) - set(change.before.conditions):
        return "was left Mostly Dead"
    return "went down" if change.before.hp and not change.after.hp else ""


def paragraphs(audience: Audience, events: Sequence[e.Event]) -> list[str]:
    """The recap, with a heading for each fight.

    Quoted tellings start with ">", so that a long recap can drop them.
    """
    found: list[str] = []
    deeds: list[_Deed] = []
    opening = ""
    for index, event in enumerate(events):
        if isinstance(event, e.FightStarted):
            found += _scene(deeds, opening)
            found.append(f"⚔️ **{capital(vocabulary.battle(audience, event.battle)) or 'A fight'}**")
            deeds, opening = [], ""
        elif isinstance(event, e.FightEnded):
            found += _scene(deeds, opening)
            found.append(
                f"{_ENDINGS.get(event.outcome, 'The fight was over in')} {counted(event.rounds, 'round')}."
            )
            deeds, opening = [], "Afterwards, "
        elif isinstance(event, e.CreatureFact) and _still_holds(audience, event, events, index):
            deeds += _deeds(audience, event)
            if isinstance(event, e.Died):
                deeds += _revenges(audience, event, events[index:])
    return [*found, *_scene(deeds, opening)]


def _still_holds(audience: Audience, event: e.CreatureEvent, events: Sequence[e.Event], index: int) -> bool:
    """Whether to tell an event. A death that the GM lifted and a retirement that has ended are left out."""
    creature = audience.campaign.creatures.get(who := event.who.id)
    later = (each.what for each in events[index + 1 :] if type(each) is e.Happened and each.who.id == who)
    if isinstance(event, e.Died) and creature and not creature.monster:
        return bool(creature.death) or "returned" in later
    if isinstance(event, e.Happened) and event.what == "retired":
        return (not creature or creature.retired) and "retired" not in later
    return True


def _deeds(audience: Audience, event: e.CreatureEvent) -> Iterator[_Deed]:
    who = event.who
    creature = audience.campaign.creatures.get(who.id)
    match event:
        case e.Died(telling=telling) if who.monster:
            killer = telling.blow.by and audience.known(telling.blow.by)
            yield _Deed(killer if killer and names.is_somebody(killer) else None, slain=who)
        case e.Died(telling=telling):
            words = (
                f"was killed by {dealer}" if (dealer := story.called(audience, telling.blow.by)) else "died"
            )
            yield _Deed(who, words, vocabulary.story(audience, telling, who))
        case e.Changed():
            yield _Deed(who, fall(event))
        case e.Happened():
            yield _Deed(who, DEEDS[event.what])
        case e.Scarred() if creature and not creature.monster:
            # As it is now, since it may have been retold or removed.
            for held in creature.warwounds:
                if held.id == event.warwound.id:
                    yield _Deed(who, _marked(audience, held), vocabulary.story(audience, held.telling, who))
        case e.Injured(injury=injury) if not who.monster and injury.boxes:
            yield _Deed(who, _injured(injury))
        case e.LimbFitted(warwound=warwound) if warwound.fittings:
            yield _Deed(who, f"was fitted with {escape(_fitted(warwound))}")
        case e.Echoed() if (debt := event.loss or event.warwound) and debt.blow.by:
            owed = story.owed_for(audience, [debt])
            yield _Deed(who, f"took revenge on {story.called(audience, debt.blow.by)} for {owed}")
        case e.Spoke():
            yield _Deed(who, "spoke for the last time", told(f"“{event.words}”"))


def _revenges(audience: Audience, death: e.Died, later: Sequence[e.Event]) -> list[_Deed]:
    """Those whom this death avenged. A mark that was kept only afterwards had no grudge to settle."""
    too_late = {event.warwound.id for event in later if isinstance(event, e.Scarred)}
    found = []
    for creature in audience.campaign.creatures.values():
        paid = [debt for debt in grudges.debts_of(creature) if debt.revenge == death.telling.blow]
        paid = [debt for debt in paid if grudges.was_dealt_by(debt.blow, death.who, creature.who)]
        found += [_Deed(audience.known(each.friend), "was avenged") for each in paid if type(each) is Loss]
        marks = [debt for debt in paid if type(debt) is Warwound and debt.id not in too_late]
        if marks and not creature.monster:
            found.append(_Deed(creature.who, f"was avenged for {story.owed_for(audience, marks)}"))
    return list(dict.fromkeys(found))


def _marked(audience: Audience, warwound: Warwound) -> str:
    dealer = story.called(audience, warwound.blow.by)
    if warwound.limb:
        return f"lost the {warwound.limb}" + (f" to {dealer}" if dealer else "")
    mark = tellings.indefinite(story.uncapitalised(warwound.name)) if warwound.name else "a lasting scar"
    return f"was left with {escape(mark)}"


def _fitted(warwound: Warwound) -> str:
    """The table's replacements are adjectives, as "clockwork" is. Any other may be a noun, as "hook" is."""
    worn = warwound.fittings[-1].replacement
    if worn in tables.narration().replacements:
        return tellings.indefinite(f"{worn} {warwound.limb}")
    return f"a new {warwound.limb} ({worn})"


def _injured(injury: Injury) -> str:
    place = injury.telling.place or {"Mental": "mind", "Spiritual": "spirit"}.get(injury.keyword)
    return f"took a {injury.severity} injury" + (f" to the {place}" if place else "")


def _scene(deeds: list[_Deed], opening: str) -> Iterator[str]:
    """Yields paragraphs. Sentences run on in one until a sentence has a telling to quote."""
    sentences: list[str] = []
    previous: CreatureRef | None = None
    for run in _runs(_by_killer(deeds)):
        who = run[0].who
        sentence = _sentence(run)
        if who and who == previous:
            opening = "Then "
        sentences.append(opening + sentence if opening else capital(sentence))
        opening, previous = "", who
        if quote := run[-1].quote:
            yield from (" ".join(sentences), quote)
            sentences = []
    if sentences:
        yield " ".join(sentences)


def _by_killer(deeds: list[_Deed]) -> Iterator[_Deed]:
    """Gathers each killer's share of kills in a row. The last stays last, as a revenge may follow it."""
    for are_kills, alike in groupby(deeds, lambda deed: bool(deed.slain)):
        run = list(alike)
        latest = {deed.who: place for place, deed in enumerate(run)}
        yield from sorted(run, key=lambda deed: latest[deed.who]) if are_kills else run


def _runs(deeds: Iterable[_Deed]) -> Iterator[list[_Deed]]:
    """The deeds of each sentence: up to three clauses about one creature, ending at any quote."""
    for _, alike in groupby(deeds, lambda deed: deed.who and (deed.who.id, deed.who.name)):
        run: list[_Deed] = []
        for deed in alike:
            if run and (run[-1].quote or (len(_clauses(run)) == 3 and not (deed.slain and run[-1].slain))):
                yield run
                run = []
            run.append(deed)
        yield run


def _clauses(run: list[_Deed]) -> list[list[_Deed]]:
    """Kills in a row share a clause, and so does the same thing happening twice in a row."""
    return [list(alike) for _, alike in groupby(run, lambda deed: deed.words)]


def _sentence(run: list[_Deed]) -> str:
    who = run[0].who
    if who is None:
        return f"{_slain(run)} fell."
    said: list[str] = []
    for clause in _clauses(run):
        words = clause[0].words or f"killed {_slain(clause)}"
        if clause[0].words and len(clause) > 1:
            words += " twice" if len(clause) == 2 else f" {len(clause)} times"
        said.append(f"{words} again" if words in said else words)
    subject = bold(who.name) if who.id and not who.monster else escape(tellings.called(who))
    return f"{subject} {listed(said)}."


def _slain(deeds: list[_Deed]) -> str:
    """The fallen, with copies counted: "the troll and 3 goblins"."""
    fallen = {deed.slain.id: deed.slain for deed in deeds if deed.slain}
    kinds = Counter(tellings.called(who) for who in fallen.values())
    named = (name if count == 1 else f"{count} {names.plural_of(name)}" for name, count in kinds.items())
    return listed(map(escape, named), most=_MOST_KINDS)
