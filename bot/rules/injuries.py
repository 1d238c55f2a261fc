"""At 0 HP under the injuries rules, and how injuries mend."""

from msgspec.structs import replace

from bot.rules import checks, death, limits
from bot.rules.checks import Terms
from bot.rules.creature import Blow, Cause, Check, Creature, Injury, Keyword, Mark
from bot.rules.data import Severity
from bot.rules.events import Counted, Injured, InjuryHealed, Noted, Result
from bot.rules.scene import Scene
from bot.rules.settings import Settings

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


def at_zero(scene: Scene, creature: Creature, damage: int, hp_before: int, blow: Blow) -> None:
    already_disabled = hp_before == 0
    if damage >= 2 * creature.maximum:
        injure(scene, creature, "lethal", blow, "massive")
    elif blow.type == "bleed":
        checks.call_for(scene, creature, "bleed", blow)
    elif already_disabled or scene.settings.check_on_drop:
        checks.call_for(scene, creature, "injury", blow, heavy=already_disabled and damage > creature.hv)


def injury_terms(settings: Settings, creature: Creature, check: Check) -> Terms:
    terms = checks.resilience_terms(creature, UNHARMED_AT)
    terms = replace(terms, highest_passes=True, failures=LADDER, worst="lethal")
    return terms.plus("injuries", PENALTY * len(creature.injuries)).plus("hit over HV", PENALTY * check.heavy)


def after_injury_check(scene: Scene, creature: Creature, check: Check, result: Result) -> None:
    if result in ("moderate", "severe", "critical", "lethal"):
        injure(scene, creature, result, check.blow)


def bleed_terms(settings: Settings, creature: Creature, check: Check) -> Terms:
    return replace(checks.resilience_terms(creature, UNHARMED_AT), highest_passes=True)


def after_bleed_check(scene: Scene, creature: Creature, check: Check, result: Result) -> None:
    if result != "passed":
        death.lose_blood(scene, creature, 1)


def injure(scene: Scene, creature: Creature, severity: Severity, blow: Blow, cause: Cause = "injury") -> None:
    rows = scene.lore.injuries_from(blow.type).rows[severity]
    held = {injury.name for injury in creature.injuries}
    row = scene.dice.pick([row for row in rows if row.name not in held] or rows)
    injury = Injury(
        scene.campaign.new_id(),
        row.name,
        "" if cause == "slain" else scene.lore.fill(row.telling, creature.name, blow),  # its death is told
        KEYWORDS.get(blow.type, "Physical"),
        BOXES[severity],
        blow.type,
        scene.lore.fill(row.mark, creature.name, blow),
    )
    scene.tell(Injured(creature.who, injury))
    if severity == "lethal":
        death.kill(scene, creature, cause, blow, injury)
    else:
        creature.injuries += (injury,)


def finish(scene: Scene, creature: Creature, blow: Blow) -> None:
    injure(scene, creature, "lethal", blow, "finished")


def mend(scene: Scene, creature: Creature, injury: Injury, boxes: int, reason: str, clock: int) -> None:
    """Take boxes off an injury. `clock` is when it heals, if it does."""
    left = max(0, injury.boxes - boxes)
    scene.tell_running(Counted(creature.who, "boxes", injury.boxes, left, reason, injury.name), injury.id)
    if left:
        creature.injuries = tuple(
            replace(i, boxes=left) if i.id == injury.id else i for i in creature.injuries
        )
        return
    remove(creature, injury)
    if injury.mark:
        marks = (*creature.marks, Mark(injury.name, injury.mark, clock, injury.type))
        creature.marks = tuple(sorted(marks, key=lambda mark: mark.healed_at))[-limits.WARWOUNDS :]
    scene.tell(InjuryHealed(creature.who, injury.name, injury.mark))


def remove(creature: Creature, injury: Injury) -> None:
    creature.injuries = tuple(held for held in creature.injuries if held.id != injury.id)
    creature.checks = tuple(check for check in creature.checks if check.injury != injury.id)


def short_rest(scene: Scene, creature: Creature) -> None:
    if creature.hp == creature.maximum:
        return
    if creature.full_stamina is not None:
        if not creature.stamina:
            scene.tell(Noted(creature.who, "no stamina"))
            return
        scene.count(creature, "stamina", creature.stamina - 1)
    creature.hp = creature.maximum


def long_rest(scene: Scene, creature: Creature) -> None:
    for injury in creature.injuries:
        checks.call_for(scene, creature, "mend", injury=injury.id)


def _injury_of(creature: Creature, check: Check) -> Injury:
    return next(injury for injury in creature.injuries if injury.id == check.injury)


def mend_terms(settings: Settings, creature: Creature, check: Check) -> Terms:
    return checks.resilience_terms(creature, MEND_TARGETS[_injury_of(creature, check).severity])


def after_mend_check(scene: Scene, creature: Creature, check: Check, result: Result) -> None:
    if result == "passed":
        mend(scene, creature, _injury_of(creature, check), 1, "rest", scene.campaign.clock)
