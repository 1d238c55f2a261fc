"""A creature as it stands now, in a line, and what it waits for."""

from bot.model.campaign import Campaign
from bot.model.creature import Creature
from bot.model.events import Counter
from bot.rules import queue, recovery, regeneration
from bot.views import sight, terms
from bot.views.markdown import bar, counted
from bot.views.message import Button

_SHOWN: tuple[Counter, ...] = ("temp", "wounds", "strain", "blood_loss")


def counts(creature: Creature, counters: tuple[Counter, ...]) -> list[str]:
    """Those that are not zero."""
    return [f"{terms.COUNTERS[name]}\xa0{value}" for name in counters if (value := getattr(creature, name))]


def returns_in(campaign: Campaign, creature: Creature) -> str | None:
    due = regeneration.returns_at(campaign.settings, creature, campaign.clock)
    return None if due is None else terms.span(due - campaign.clock)


def line(campaign: Campaign, creature: Creature, *, gm: bool, with_bar: bool = True) -> str:
    vitals = sight.vitals_of(campaign, creature, gm=gm)
    parts = [", ".join(map(terms.condition, vitals.conditions))]
    if creature.death:
        return f"💀 {parts[0]}"
    if creature.injuries:
        parts.append(counted(len(creature.injuries), "injury", "injuries"))
    if sight.exact(creature, gm=gm):
        hp = f"{vitals.hp}/{vitals.maximum}"
        parts.insert(0, f"{bar(vitals.hp, vitals.maximum)}\xa0{hp}" if with_bar else hp)
        parts += counts(creature, _SHOWN)
        parts += [f"Bleed\xa0{bleed}"] if (bleed := creature.greatest("bleed")) else []
        parts += ["Losing blood"] if creature.greatest("blood-loss") else []
        parts += [f"⏳\xa0{counted(creature.checks_waiting, 'check')} waiting"] if creature.checks else []
    return " · ".join(filter(None, parts))


def awaited(campaign: Campaign, creature: Creature, *, recover: bool = False) -> list[str]:
    """The checks and the choice that wait for its player. `recover` offers a natural recovery too."""
    lines = []
    if creature.checks:
        first = creature.checks[0]
        later = creature.checks_waiting - first.count
        queued = terms.checks_named(first.kind, first.count) + (f", then {later} more" if later else "")
        chances = terms.chances(queue.next_terms(campaign.settings, creature))
        lines += [f"⏳ **Waiting:** {queued}", f"Next roll: {chances}"]
    if creature.choice:
        scar = "a scar (1 HP lost for good) or " if recovery.can_scar(creature) else ""
        lines.append(f"⏳ **Choose:** {scar}a warwound roll")
    if recover and _may_recover(creature):
        chances = terms.chances(recovery.recovery_terms(campaign.settings, creature, creature))
        lines.append(f"Natural recovery: {chances}")
    return lines


def _may_recover(creature: Creature) -> bool:
    return bool(creature.wounds) and not (
        creature.tried_recovery or creature.choice or creature.death or creature.mostly_dead
    )


def buttons(creature: Creature, *, named: bool, recover: bool = False) -> list[Button]:
    """What its state invites. `named` tells one creature's buttons from another's."""
    found = []
    if creature.checks:
        found.append(Button("Roll", "roll", creature.id, creature.checks[0].id, "primary"))
        if creature.checks_waiting > 1:
            found.append(Button("Roll all", "roll-all", creature.id, creature.checks[0].id))
    if creature.choice:
        if recovery.can_scar(creature):
            found.append(Button("Scar", "scar", creature.id, creature.choice, "primary"))
        found.append(Button("Warwound", "warwound", creature.id, creature.choice, "primary"))
    if creature.mostly_dead and not creature.checks:
        found.append(Button("Revive", "revive", creature.id, creature.fatigue))
    if recover and _may_recover(creature):
        found.append(Button("Recover", "recover", creature.id, style="primary"))
    if creature.death and not creature.monster and not creature.death.last_words:
        found.append(Button("Last words", "last-words", creature.id))
    return [button._replace(label=f"{button.label}: {creature.name}") for button in found] if named else found
