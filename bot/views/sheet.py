"""A creature's sheet."""

from bot.model.campaign import Campaign
from bot.model.creature import Creature, Death, Warwound
from bot.model.events import Counter
from bot.rules import rulesets, strain
from bot.views import sight, status, terms, wording
from bot.views.markdown import GAP, bar, bold, date, escape, person, signed, told
from bot.views.message import Colour, Message, fit

_COUNTS: tuple[Counter, ...] = ("temp", "wounds", "scars", "strain", "fatigue", "blood_loss")


def render(campaign: Campaign, creature: Creature, *, gm: bool) -> Message:
    exact = sight.exact(creature, gm=gm)
    top = [f"### {escape(creature.name)}"]
    top += _numbers(campaign, creature) if exact else [status.line(campaign, creature, gm=gm)]
    sections = [top, _death(campaign, creature, creature.death, exact=exact) if creature.death else []]
    if exact:
        sections += [status.awaited(campaign, creature, recover=True), _ongoing(campaign, creature)]
    if creature.injuries:
        sections.append(["__Injuries__"])
        for injury in creature.injuries:
            sections[-1] += [terms.injury(injury), told(injury.telling)]
    if creature.marks:
        sections.append(["__Lasting marks__", *(told(mark.telling) for mark in creature.marks)])
    if creature.warwounds:
        sections.append(
            ["__Warwounds__", *(line for held in creature.warwounds for line in _story(held, exact))]
        )

    message = fit([GAP.join("\n".join(section) for section in sections if section)])
    message.colour = Colour.DEATH if creature.death else Colour.PLAIN
    message.buttons = status.buttons(creature, named=False, recover=True) if exact else []
    message.private = exact and creature.sight != "open"
    return message


def _left(campaign: Campaign, until: int | None) -> str:
    return "" if until is None else f" ({terms.span(until - campaign.clock)} left)"


def _numbers(campaign: Campaign, creature: Creature) -> list[str]:
    settings, ruleset = campaign.settings, rulesets.of(campaign.settings)
    full = f" (full {creature.full_hp})" if creature.maximum != creature.full_hp else ""
    untils = {held.name: held.until for held in creature.conditions}
    held = [
        f"**{terms.condition(name)}**{_left(campaign, untils.get(name))}"
        for name in rulesets.conditions_of(settings, creature)
    ]
    counts = status.counts(creature, _COUNTS)
    if creature.temp:
        counts[0] += " (lasting)" * creature.temp_lasting + _left(campaign, creature.temp_until)
    counts += [f"HV\xa0{creature.hv}"] if creature.hv else []
    counts += (
        [f"Stamina\xa0{creature.stamina}/{creature.full_stamina}"]
        if creature.full_stamina is not None
        else []
    )

    stats = []
    if not creature.simple:
        relevant = {*ruleset.stats, *(("sdf", "con") if strain.tracked(settings, creature) else ())}
        relevant |= {"resilience"} if creature.blood_loss else set()
        stats = [
            f"{name}\xa0{signed(getattr(creature, stat))}"
            for stat, name in terms.STATS.items()
            if stat in relevant
        ]
        stats += [f"Hit\xa0Die\xa0d{creature.die}"] if ruleset.uses_hit_die else []
    stats += [f"Initiative\xa0{signed(creature.initiative)}", f"Speed\xa0{creature.speed}"]
    lines = [
        f"{bar(creature.hp, creature.maximum)} **HP {creature.hp}/{creature.maximum}**{full}",
        ", ".join(held),
        " · ".join(counts),
        " · ".join(stats),
        f"Total: {terms.formula(creature.formula, creature.level)}" if creature.formula else "",
        _identity(campaign, creature),
    ]
    return [line for line in lines if line]


def _identity(campaign: Campaign, creature: Creature) -> str:
    if creature.monster:
        return f"{'Simple monster' if creature.simple else 'Monster'}, {creature.sight}"
    user = campaign.user_at(creature.player)
    player = f"played by {person(user)}" if user else "with no player"
    calling = escape(creature.class_name) or "character"
    return f"Level {creature.level} {calling}, {player}{', away' * creature.away}"


def _ongoing(campaign: Campaign, creature: Creature) -> list[str]:
    effects = [terms.effect(effect) + _left(campaign, effect.until) for effect in creature.effects]
    return [*effects, *map(terms.defence, creature.defences)]


def _death(campaign: Campaign, creature: Creature, death: Death, *, exact: bool) -> list[str]:
    lines = [f"💀 Died {date(death.date)}: {wording.CAUSES[death.cause]}"]
    lines += [terms.injury(death.injury)] if death.injury else []
    lines.append(told(death.telling))
    lines += [f"Last words: *“{escape(death.last_words)}”*"] if death.last_words else []
    if exact and (wait := status.returns_in(campaign, creature)):
        lines.append(f"Regenerating: returns in **{wait}**")
    return lines


def _story(warwound: Warwound, exact: bool) -> list[str]:
    lines = [f"{bold(warwound.name)}, {date(warwound.date)}", told(warwound.telling)]
    if warwound.replacement:
        lines += [
            f"Replaced, {date(warwound.fitted)}: {escape(warwound.replacement)}",
            told(warwound.fitting),
        ]
    return [*lines, f"Note: {escape(warwound.note)}"] if warwound.note and exact else lines
