"""What a creature does, and changes to its sheet."""

from collections.abc import Sequence
from typing import assert_never

from bot.model import events as e
from bot.model.abilities import Ability
from bot.model.effects import EFFECTS
from bot.model.outcomes import Strain
from bot.model.stats import STATS
from bot.rules.abilities import outcomes
from bot.rules.fight import strain
from bot.views.markdown import capital, counted, escape, facts, number, person
from bot.views.visibility.redaction import Audience
from bot.views.wording import abilities, travel, vocabulary
from bot.views.wording.line import Line, Weight, news, sentence, working

DEEDS: dict[e.Deed, Line] = {
    "removed": news("is gone"),
    "left fight": news("leaves the fight"),
    "turn ended": Line("headline", "ends the turn", Weight.ASIDE),
    "easy turn ended": news("ends the turn without strain", Weight.ASIDE),
    "delayed": news("delays"),
    "stepped in": news("steps back in"),
    "helpless": working(
        "Unconscious: a quick attack is a critical hit and a telling blow, and provokes threat"
    ),
    "finished": news("is finished off: a full-round action, which provokes threat"),
    "too late": sentence("Help comes too late."),
    "revived": news("is revived", Weight.RESCUE, short="is revived"),
    "not revived": news("does not wake", Weight.FALL, short="does not wake"),
    "returned": news("has returned from death", Weight.DEATH),
    "first aid": news("gets first aid", Weight.HIT),
    "dismissed": news("is gone, its time up"),
    "lapsed": news("is out of time, and the turn passes"),
    "played": Line("headline", "takes a turn on Auto", Weight.ASIDE),
    "asked": Line("headline", "may answer", Weight.OCCASION, short="may answer"),
    "declined": Line("headline", "takes it", Weight.PLAIN),
    "survived": news("comes round, against the odds", Weight.RESCUE),
    "fled": news("flees", Weight.HIT),
    "held back": news("can't act, and is left out", Weight.ASIDE),
    "had acted": news("has already acted", Weight.ASIDE),
    "avenged": news("settles a score", Weight.INJURY),
    "retired": news("retires", Weight.INJURY),
    "unretired": news("takes to the road again", Weight.INJURY),
}
NOTES: dict[e.Note, Line] = {
    "return stopped": news("will stay dead", Weight.ABOVE_ALL),
    "hp elsewhere": working("The bot keeps no HP for them, so note it on their own sheet."),
    "no stamina": news("has no Stamina to burn, and so no HP back"),
    "no rest": news("gains nothing while Mostly Dead"),
    "choice owed": news("heals badly", Weight.FALL),
    "not recovered": news("recovers no wounds", kind="recovery"),
    "downtime paused": news("must choose before recovering further"),  # only in old logs
}
_LABELS = {
    "hp": "Full HP",
    "current_stamina": "Stamina left",
    "blood_loss": "Blood Loss",
    "order": "Initiative total",
}
_FLAGS = {
    "away": ("is back", "is away"),
    "simple": ("takes harm as a character does", "is a simple monster now"),
    "mob": ("acts alone now", "acts with its mob now"),
}
_ABILITIES = {
    "saved": "has a new ability:",
    "replaced": "has a changed ability:",
    "forgotten": "loses the ability",
}
_STILL_RETIRED = "They are retired. `/character retire` puts them back in the party."
_SIGHTS = {"hidden": "is hidden now", "seen": "is in sight", "open": "is an open book"}


def lines(audience: Audience, event: e.SheetEvent) -> list[Line]:
    match event:
        case e.Happened():
            return [DEEDS[event.what]]
        case e.Noted():
            return [NOTES[event.what]]
        case e.ConditionChanged():
            return _condition(audience, event)
        case e.Unaffected(name="ongoing"):
            return [news("has worse ongoing damage of that type already", Weight.CHECK)]
        case e.Unaffected():
            name = vocabulary.condition(event.name)
            short = f"is not {name}"
            return [news(f"is immune to being {name}" if event.immune else short, Weight.MISS, short=short)]
        case e.Used(answers="hit" | "failed save" | "hurt"):
            told = f"answers with {escape(event.ability)}"
            return [news(told, Weight.PLAIN if event.answers == "hurt" else Weight.CHECK, short=told)]
        case e.ActedAgain():
            nth = {2: "a second", 3: "a third"}.get(event.count, "yet another")
            return [working(f"{escape(event.who.name)} takes {nth} {event.takes} this turn.")]
        case e.Used():
            return [news(f"uses {escape(event.ability)}", Weight.OCCASION)]
        case e.Stuck():
            told = "could not play itself, and its turn passes"
            return [news(told, short=told), sentence(escape(event.cause))]
        case e.UsesChanged():
            return _uses(event)
        case e.EffectChanged():
            return [_effect(audience, event)]
        case e.EffectsEnded():
            name = EFFECTS[event.kind].name.replace("Ongoing", "ongoing")
            return [news(f"is rid of {name}", Weight.ASIDE, kind="ending")]
        case e.DefenceChanged():
            return defences([event])
        case e.AbilityChanged(ability=ability):
            change = f"{_ABILITIES[event.change]} {escape(ability.name)}"
            if event.change == "forgotten":
                return [news(change, kind="ending")]
            details = sentence(f"{capital(abilities.described(audience, ability))}.")
            return [
                news(change),
                details,
                working(_whom_it_helps(audience, ability)),
                working(_untracked(audience, event)),
            ]
        case e.Rested():
            return [news(f"takes a {'long' if event.long else 'short'} rest", Weight.OCCASION)]
        case e.Moved():
            verb = "hustles" if event.pace == "hustle" else "sprints"
            far = "" if event.squares is None else f" up to {counted(event.squares, 'square')}"
            causes = facts(*(escape(capital(name)) for name in event.hindered_by))
            return [news(verb + far, general=verb), working(causes and f"Speed is changed by: {causes}")]
        case e.Joined():
            rolled = vocabulary.rolled(event.roll) if event.roll else ""
            total = "" if event.total is None else f"Initiative {rolled or number(event.total)}"
            total += abilities.edges(event.terms) + abilities.summed(event.terms)
            return [news("joins the fight", Weight.CHECK), working(total)]
        case e.Added():
            return _added(audience, event)
        case e.Arrived(table=""):
            return [news("is brought up to date", Weight.OCCASION), *travel.relieved(event)]
        case e.Arrived():
            came = f"{'is back' if event.again else 'arrives'} from {escape(event.table)}"
            arrived = audience.campaign.creatures.get(event.who.id)
            return [
                news(came, Weight.ABOVE_ALL),
                *travel.relieved(event),
                working(f"HP {event.hp}/{event.maximum}" if event.maximum else ""),
                sentence(_STILL_RETIRED if arrived and arrived.retired else ""),
            ]
        case e.Departed():
            return [news(f"leaves for {escape(event.table)}", Weight.OCCASION)]
        case e.Edited():
            changes = [_edit(*change) for change in event.changes]
            return [*changes, Line("headline", "is changed", Weight.CHECK), *_formula(event)]
        case e.Assigned():
            player = person(audience.campaign.user_at(event.seat))
            told = (
                f"Commands from {player} now mean this character." if event.active else f"Played by {player}."
            )
            return [
                Line("headline", "is chosen" if event.active else "has a new player", Weight.PLAIN),
                sentence(told),
            ]
        case e.Revealed():
            return [news(_SIGHTS[event.sight])]
        case e.Renumbered():
            return [working(f"It was called {escape(event.old)}.")]
        case e.Cleared():
            fate = "is left behind, hidden and regenerating" if event.will_return else "is cleared away"
            return [news(fate, Weight.ASIDE)]
        case _:
            assert_never(event)


def defences(changes: Sequence[e.DefenceChanged]) -> list[Line]:
    """Lines for defences that were all gained or all lost."""
    named = vocabulary.defences(tuple(each.defence for each in changes))
    return [
        news(f"gains {each}") if changes[0].held else news(f"loses {each}", kind="ending") for each in named
    ]


def _condition(audience: Audience, event: e.ConditionChanged) -> list[Line]:
    state = abilities.state(event.name, own=event.own)
    if event.name == "dead":
        return [news("is alive after all", Weight.RESCUE)]
    told = f"is {state}" if event.held else f"is no longer {state}"
    short = "" if event.name == "concentrating" else told
    if not event.held:
        return [news(told, Weight.MISS, kind="ending", short=short)]
    does = "" if event.modifies is None else abilities.what_it_does(event.name, event.modifies)
    name = vocabulary.condition(event.name)
    weight = Weight.PLAIN if event.name == "concentrating" else Weight.MISS  # the spell is the greater news
    return [
        news(told + vocabulary.as_given(audience, event.until), weight, short=short),
        working(
            f"{name} is {does}, and changes no roll"
            if does == abilities.ONLY_A_LABEL
            else does and f"{name}: {does}"
        ),
    ]


def _uses(event: e.UsesChanged) -> list[Line]:
    name, left = escape(event.ability), f"{event.new}/{event.most} left"
    if event.roll:
        roll = working(f"{name}: 1d6 ({event.roll}), {'recharged' if event.new else 'not recharged'}")
        return [news(f"recharges {name}", Weight.ASIDE), roll] if event.new else [roll]
    return [
        Line("headline", f"has {name} at {event.new}/{event.most}", Weight.ASIDE),
        working(f"{name}: {left}"),
    ]


def _whom_it_helps(audience: Audience, ability: Ability) -> str:
    """Says where an attack's helpful rider goes, as in a touch that drains life."""
    if ability.strikes and outcomes.for_its_user(audience.campaign, ability):
        return "What helps goes to its user."
    return ""


def _untracked(audience: Audience, event: e.AbilityChanged) -> str:
    """A warning if the ability uses Stamina or strain where that is not tracked, and so has no effect."""
    campaign, ability = audience.campaign, event.ability
    if not (owner := campaign.creatures.get(event.who.id)):
        return ""
    paid = {cost.of for cost in ability.costs}
    if "stamina" in paid and owner.stamina is None:
        return f"{escape(owner.name)} has no Stamina score, so that cost is nothing until one is set."
    if "strain" in paid and not strain.tracked(campaign.settings, owner):
        return f"{escape(owner.name)} has no strain here, so that cost is nothing."
    if any(isinstance(each, Strain) for each in ability.outcomes) and not campaign.settings.in_force(
        "strain"
    ):
        return "This campaign does not track strain, so that part changes nothing."
    return ""


def _effect(audience: Audience, event: e.EffectChanged) -> Line:
    effect = event.effect
    named = vocabulary.effect(effect).replace("Ongoing", "ongoing", 1)
    if effect.kind == "blood-loss":
        begins, ends = f"is {named.lower()}", "stops losing blood"
    elif effect.harmful:
        begins, ends = f"suffers {named}", f"is rid of {named}"
    else:
        begins, ends = f"gains {named}", f"loses {named}"
    if event.held:
        return news(begins + vocabulary.as_given(audience, effect.until), short=begins)
    return news(ends, kind="ending", short=ends)


def _added(audience: Audience, event: e.Added) -> list[Line]:
    character = None if event.who.monster else audience.campaign.creatures.get(event.who.id)
    arrives = "appears" if event.who.monster else "joins the party"
    if event.who.sight == "hidden":
        arrives = "is hidden and ready"
    newcomer = audience.campaign.creatures.get(event.who.id)
    if retired := bool(newcomer and newcomer.retired):
        arrives = "joins the roll of veterans"
    if event.summoner:
        arrives = f"is summoned by {vocabulary.name(audience, event.summoner)}"
    with_hp = f" with {event.hp} HP" if event.hp else ""
    told = news(arrives if event.summoner else arrives + with_hp, Weight.HIT, arrives)
    stay = with_hp + vocabulary.as_given(audience, event.until)
    rolled = f"HP {vocabulary.rolled(event.roll)}" if event.roll and event.roll.dice else ""
    return [
        told,
        sentence(f"It is here{stay}." if event.summoner and stay else ""),
        sentence(_STILL_RETIRED if retired else ""),
        working(rolled),
        working(escape(character.note) if character else ""),  # only a ready-made one has a note
        *_formula(event),
    ]


def _formula(event: e.Added | e.Edited) -> list[Line]:
    return [working(f"Total HP: {vocabulary.formula(event.formula, event.level)}")] if event.formula else []


def _edit(field: str, old: e.Value, new: e.Value) -> Line:
    if field in _FLAGS:
        return news(_FLAGS[field][new is True])
    if field == "order" and old is None:  # the players are not told what it was
        return sentence(f"{_LABELS[field]} **{vocabulary.value(new)}**")
    is_stat = field in STATS or len(field) <= 3
    own = vocabulary.stat(field) if is_stat else escape(capital(field.replace("_", " ")))
    return sentence(f"{_LABELS.get(field, own)} {vocabulary.value(old)} → **{vocabulary.value(new)}**")
