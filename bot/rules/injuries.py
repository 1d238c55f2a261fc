"""At 0 HP under the injuries rules, and how injuries mend."""

from msgspec.structs import replace

from bot.base import limits
from bot.model.creature import Blow, Cause, Check, Creature, Injury, Keyword, Mark
from bot.model.events import Counted, Injured, InjuryHealed, Noted, Result
from bot.model.fields import Severity
from bot.model.settings import Settings
from bot.rules import checks, death
from bot.rules.checks import Terms
from bot.rules.draft import Draft

BOXES: dict[Severity, int] = {"moderate": 3, "severe": 6, "critical": 9, "lethal": 0}
MEND_TARGETS: dict[Severity, int] = {"moderate": 10, "severe": 15, "critical": 20}
KEYWORDS: dict[str, Keyword] = {
    "psychic": "Mental",
    "holy": "Spiritual",
    "vile": "Spiritual",
    "entropic": "Spiritual",
    "entaxic": "Spiritual",
}
UNHARMED_AT = 20
LADDER: tuple[tuple[int, Result], ...] = ((10, "moderate"), (0, "severe"), (-10, "critical"))
PENALTY = -10


def at_zero(draft: Draft, creature: Creature, damage: int, hp_before: int, blow: Blow) -> None:
    already_disabled = hp_before == 0
    if damage >= 2 * creature.maximum:
        injure(draft, creature, "lethal", blow, "massive")
    elif blow.type == "bleed":
        checks.call_for(draft, creature, "bleed", blow)
    elif already_disabled or draft.settings.check_on_drop:
        checks.call_for(draft, creature, "injury", blow, heavy=already_disabled and damage > creature.hv)


def injury_terms(settings: Settings, creature: Creature, check: Check) -> Terms:
    terms = checks.resilience_terms(creature, UNHARMED_AT)
    terms = replace(terms, highest_passes=True, failures=LADDER, worst="lethal")
    return terms.plus("injuries", PENALTY * len(creature.injuries)).plus("hit over HV", PENALTY * check.heavy)


def after_injury_check(draft: Draft, creature: Creature, check: Check, result: Result) -> None:
    if result in ("moderate", "severe", "critical", "lethal"):
        injure(draft, creature, result, check.blow)


def bleed_terms(settings: Settings, creature: Creature, check: Check) -> Terms:
    return replace(checks.resilience_terms(creature, UNHARMED_AT), highest_passes=True)


def after_bleed_check(draft: Draft, creature: Creature, check: Check, result: Result) -> None:
    if result != "passed":
        death.lose_blood(draft, creature, 1)


def injure(draft: Draft, creature: Creature, severity: Severity, blow: Blow, cause: Cause = "injury") -> None:
    rows = draft.narration.injuries_from(blow.type).rows[severity]
    held = {injury.name for injury in creature.injuries}
    row = draft.dice.pick([row for row in rows if row.name not in held] or rows)
    injury = Injury(
        draft.campaign.new_id(),
        row.name,
        ""
        if cause == "slain"
        else draft.narration.fill(row.telling, creature.name, blow),  # its death is told
        KEYWORDS.get(blow.type, "Physical"),
        BOXES[severity],
        blow.type,
        draft.narration.fill(row.mark, creature.name, blow),
    )
    draft.tell(Injured(creature.who, injury))
    if severity == "lethal":
        death.kill(draft, creature, cause, blow, injury)
    else:
        creature.injuries += (injury,)


def finish(draft: Draft, creature: Creature, blow: Blow) -> None:
    injure(draft, creature, "lethal", blow, "finished")


def mend(draft: Draft, creature: Creature, injury: Injury, boxes: int, reason: str, clock: int) -> None:
    """Take boxes off an injury. `clock` is when it heals, if it does."""
    left = max(0, injury.boxes - boxes)
    draft.tell_running(Counted(creature.who, "boxes", injury.boxes, left, reason, injury.name), injury.id)
    if left:
        creature.injuries = tuple(
            replace(i, boxes=left) if i.id == injury.id else i for i in creature.injuries
        )
        return
    remove(creature, injury)
    if injury.mark:
        marks = (*creature.marks, Mark(injury.name, injury.mark, clock, injury.type))
        creature.marks = tuple(sorted(marks, key=lambda mark: mark.healed_at))[-limits.WARWOUNDS :]
    draft.tell(InjuryHealed(creature.who, injury.name, injury.mark))


def remove(creature: Creature, injury: Injury) -> None:
    creature.injuries = tuple(held for held in creature.injuries if held.id != injury.id)
    creature.checks = tuple(check for check in creature.checks if check.injury != injury.id)


def short_rest(draft: Draft, creature: Creature) -> None:
    if creature.hp == creature.maximum:
        return
    if creature.full_stamina is not None:
        if not creature.stamina:
            draft.tell(Noted(creature.who, "no stamina"))
            return
        draft.count(creature, "stamina", creature.stamina - 1)
    creature.hp = creature.maximum


def long_rest(draft: Draft, creature: Creature) -> None:
    for injury in creature.injuries:
        checks.call_for(draft, creature, "mend", injury=injury.id)


def _injury_of(creature: Creature, check: Check) -> Injury:
    return next(injury for injury in creature.injuries if injury.id == check.injury)


def mend_terms(settings: Settings, creature: Creature, check: Check) -> Terms:
    return checks.resilience_terms(creature, MEND_TARGETS[_injury_of(creature, check).severity])


def after_mend_check(draft: Draft, creature: Creature, check: Check, result: Result) -> None:
    if result == "passed":
        mend(draft, creature, _injury_of(creature, check), 1, "rest", draft.campaign.clock)
