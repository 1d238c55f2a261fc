"""Many creatures at once: the tracker, the party and the GM's monsters."""

from collections.abc import Iterator, Sequence

from bot.model.campaign import Campaign, Fight
from bot.model.creature import Creature
from bot.views import sight, status, turn
from bot.views.markdown import GAP, bold, escape, number, roll_call
from bot.views.message import Button, Colour, Message, fit

_LONGEST_LIST = 40  # past this many lines, creatures in the same state share one
_NAMES_A_LINE = 10


def _state(campaign: Campaign, creature: Creature, *, gm: bool, with_bar: bool = True) -> str:
    state = status.line(campaign, creature, gm=gm, with_bar=with_bar)
    if gm and (wait := status.returns_in(campaign, creature)):
        state += f" · returns in {wait}"
    return (
        f"{state} · hidden" if creature.sight == "hidden" else f"{state} · away" if creature.away else state
    )


def _renderings(
    campaign: Campaign, creatures: Sequence[Creature], *, gm: bool, ordered: bool = False
) -> Iterator[str]:
    if len(creatures) <= _LONGEST_LIST:
        acting = campaign.fight.acting if campaign.fight and ordered else ()
        yield "\n".join(
            f"{'▶ ' * (c.id in acting)}{f'`{number(c.order or 0):>2}` ' * (ordered and gm)}"
            f"{bold(c.name)} {_state(campaign, c, gm=gm)}"
            for c in creatures
        )
    alike: dict[str, list[str]] = {}
    characters = [f"{bold(c.name)} {_state(campaign, c, gm=gm)}" for c in creatures if not c.monster]
    barred = len(characters) <= _NAMES_A_LINE
    for creature in creatures:
        if creature.monster or not barred:
            alike.setdefault(_state(campaign, creature, gm=gm, with_bar=False), []).append(creature.name)
    lines = characters if barred else []
    for state, names in alike.items():
        called = roll_call(names)
        lines += [
            f"**{', '.join(called[n : n + _NAMES_A_LINE])}** {state}"
            for n in range(0, len(called), _NAMES_A_LINE)
        ]
    yield "\n".join(lines)


def tracker(campaign: Campaign, fight: Fight, *, gm: bool) -> Message:
    top = "\n".join([turn.heading(campaign, fight), *turn.up_next(campaign, fight)])
    others = [c for c in campaign.creatures.values() if gm and c.monster and c.order is None]
    aside = f"{GAP}__Not in the fight__\n{next(_renderings(campaign, others, gm=gm))}" if others else ""
    listings = _renderings(campaign, sight.among(campaign.fighters, gm=gm), gm=gm, ordered=True)
    message = fit(f"{top}{GAP}{listing}{aside}" for listing in listings)
    message.colour, message.private = Colour.TURN, gm
    message.buttons = turn.buttons(campaign, fight)[:1] + ([] if gm else [Button("GM view", "numbers")])
    return message


def closed_tracker() -> Message:
    return Message("This fight is over.")


def party(campaign: Campaign) -> Message:
    characters = [creature for creature in campaign.creatures.values() if not creature.monster]
    if not characters:
        return Message("Nobody has a character yet. Make yours with /character create.", private=True)
    return fit(
        f"### {escape(campaign.name)}\n{listing}" for listing in _renderings(campaign, characters, gm=False)
    )


def monsters(campaign: Campaign) -> Message:
    groups: dict[str, list[Creature]] = {}
    for creature in campaign.creatures.values():
        if creature.monster:
            groups.setdefault(creature.group, []).append(creature)
    sections = []
    for group, members in sorted(groups.items()):
        title = f"Group: {escape(group)}" if group else "Monsters"
        sections.append(f"__{title}__\n{next(_renderings(campaign, members, gm=True))}")
    if campaign.templates:
        saved = (
            f"{bold(name)} {escape(t.hp_dice) or t.full_hp} HP" for name, t in campaign.templates.items()
        )
        sections.append("\n".join(["__Templates__", *saved]))
    message = fit([GAP.join(sections) or "There are no monsters or templates yet. Start with /monster add."])
    message.private = True
    return message
