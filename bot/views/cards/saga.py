"""A veteran's card, and the roll of veterans."""

from bot.base.text import listed
from bot.model.creature import Creature
from bot.model.lasting_harm import Death
from bot.model.stories import Blow
from bot.rules.stories import anatomy
from bot.views.buttons import presses
from bot.views.cards import sheet
from bot.views.markdown import bold, capital, counted, escape, facts, heading, lines, small, told
from bot.views.message import DIVIDER, Block, Button, Colour, Long, Message, Picture, in_rows
from bot.views.pictures.specs import BodyMap
from bot.views.visibility.redaction import Audience
from bot.views.wording import tellings, vocabulary

_MOST_BUTTONS = 6


def _fight(audience: Audience, blow: Blow) -> str:
    return vocabulary.battle(audience, blow.battle) if blow.battle and blow.battle.name else ""


def _circumstances(audience: Audience, blow: Blow) -> str:
    return facts(capital(vocabulary.name(audience, blow.by)) if blow.by else "", _fight(audience, blow))


def _fell(audience: Audience, death: Death) -> str:
    by = death.telling.blow.by
    return f"Fell to {escape(tellings.called(audience.known(by)))}" if by else "Fell"


def _summary(creature: Creature) -> str:
    marks = len(creature.warwounds) + len(creature.marks)
    fights = creature.record.fights
    return facts(
        f"{counted(fights, 'fight')} survived" if fights else "",
        counted(marks, "mark").replace(" ", "\xa0") if marks else "",
    )


def _stories(audience: Audience, creature: Creature) -> tuple[list[str], BodyMap]:
    text, marks = [], []
    for number, warwound in enumerate(creature.warwounds, 1):
        where = facts(sheet.place_of(creature, warwound), _circumstances(audience, warwound.telling.blow))
        text += [f"**{number}\\. {escape(warwound.title)}**", small(where)]
        text += sheet.warwound_lines(audience, creature, warwound)
        marks.append((number, str(warwound.place)))
    others = [(f"Mark of {mark.name}", mark.telling) for mark in creature.marks]
    others += [(f"{injury.name}, still healing", injury.telling) for injury in creature.injuries]
    for number, (name, telling) in enumerate(others, len(marks) + 1):
        gone = "gone with the limb" * (telling.place not in ("", *anatomy.parts_left(creature)))
        where = facts(capital(telling.place), gone, _circumstances(audience, telling.blow))
        text += [
            f"**{number}\\. {escape(name)}**",
            small(where),
            vocabulary.story(audience, telling, creature.who),
        ]
        marks.append((number, str(telling.place)))
    limbs = [
        (str(w.limb), w.fittings[-1].replacement if w.fittings else "") for w in anatomy.stumps(creature)
    ]
    return text, BodyMap(tuple(marks), tuple(limbs), bool(creature.death))


def _deeds(audience: Audience, creature: Creature) -> list[str]:
    record, death, found = creature.record, creature.death, []
    if low := record.closest_call:
        fight = vocabulary.battle(audience, record.closest_in) or "a fight"
        point = vocabulary.low_point(low).removeprefix("was ")
        found.append(f"**Closest call:** {point} in round {low.round} of {fight}")
    if record.rescuers:
        names = [
            vocabulary.name(audience, each.who) + f" ({each.times} times)" * (each.times > 1)
            for each in record.rescuers
        ]
        found.append(f"**Saved by** {listed(names)}")
    if death:
        found += [
            facts(f"💀 **{_fell(audience, death)}**", _fight(audience, death.telling.blow)),
            vocabulary.story(audience, death.telling, creature.who),
        ]
        found += ["**Last words**", told(f"“{death.last_words}”")] if death.last_words else []
    return found


def card(audience: Audience, creature: Creature) -> Message:
    stories, body_map = _stories(audience, creature)
    calling = (
        "" if creature.monster else f"Level {creature.stat('level')} {escape(creature.class_name)}".strip()
    )
    places = ", ".join(f"{number} {place or 'mind or spirit'}" for number, place in body_map.marks[:40])
    blocks: list[Block] = [
        lines(
            heading(f"The saga of {escape(creature.name)}", grave=True),
            small(facts(calling, _summary(creature), "retired" * creature.retired)),
        ),
        Picture(
            "saga.png",
            f"A figure of {creature.name}, with {f'marks numbered: {places}' if places else 'no marks'}.",
            body_map,
        ),
        Long(
            lines(*stories) or "Not a mark yet. The story is still to come." * (not creature.death),
            lambda: lines(*(line for line in stories if line.startswith("**"))),
        ),
    ]
    if deeds := _deeds(audience, creature):
        blocks += [DIVIDER, lines(*deeds)]
    return Message(blocks, Colour.DEATH if creature.death else Colour.STORY)


def roll_of_veterans(audience: Audience) -> Message:
    everyone = sorted(
        (c for c in audience.campaign.creatures.values() if not c.monster), key=lambda c: -c.record.fights
    )
    sections = {
        "Veterans": [c for c in everyone if not c.death and not c.retired],
        "Retired": [c for c in everyone if not c.death and c.retired],
        "The fallen": [c for c in everyone if c.death],
    }
    blocks: list[Block] = [heading(f"The roll of {vocabulary.campaign_name(audience.campaign)}", grave=True)]
    for title, members in sections.items():
        text = [heading(title)]
        for creature in members:
            death = creature.death
            end = facts(_fell(audience, death), _fight(audience, death.telling.blow)) if death else ""
            text += [bold(creature.name), small(facts(_summary(creature), end) or "Untested")]
            text += [told(f"“{death.last_words}”")] if death and death.last_words else []
        blocks += [DIVIDER, lines(*text)] if members else []
    buttons = [Button(creature.name, presses.Saga(creature.id)) for creature in everyone[:_MOST_BUTTONS]]
    return Message(
        blocks if everyone else [*blocks, "Nobody has a character yet."], Colour.STORY, in_rows(buttons, 3)
    )
