"""Reviving the Mostly Dead, and recovering wounds."""

from bot.rules import checks, conditions, dice, harm, warwounds
from bot.rules.checks import Terms
from bot.rules.creature import Creature
from bot.rules.dice import Node, Pool
from bot.rules.events import Happened, Noted
from bot.rules.scene import Scene
from bot.rules.settings import Settings


def revive(scene: Scene, patient: Creature, healer: Creature, bonus: int = 0, die: int | None = None) -> None:
    if not harm.survives_waiting_checks(scene, patient, if_mostly_dead=True):
        return
    terms = checks.stat_terms(scene.settings, healer, "lif").plus("bonus", bonus)
    revived = checks.roll(scene, healer, "revival", terms, die) == "passed"
    scene.tell(Happened(patient.who, "revived" if revived else "not revived"))
    scene.count(patient, "fatigue", patient.fatigue + 1)
    if revived:
        conditions.come_round(patient)
        conditions.end_bleed(scene, patient)


def recovery_terms(settings: Settings, patient: Creature, healer: Creature) -> Terms:
    return checks.stat_terms(settings, healer, "lif").plus("wounds", -patient.wounds)


def recover(
    scene: Scene,
    patient: Creature,
    healer: Creature | None = None,
    amount: Node | None = None,
    bonus: int = 0,
    die: int | None = None,
) -> None:
    if not harm.survives_waiting_checks(scene, patient, if_mostly_dead=healer not in (None, patient)):
        return
    roller = healer or patient
    terms = recovery_terms(scene.settings, patient, roller).plus("bonus", bonus)
    match checks.roll(scene, roller, "recovery", terms, die):
        case "passed":
            rolled = dice.roll(amount or Pool(1, patient.die, 1), scene.dice)
            left = max(0, patient.wounds - max(0, rolled.total))
            if left == patient.wounds:
                scene.tell(Noted(patient.who, "not recovered"))
            scene.count(patient, "wounds", left, f"recovered {rolled.working}")
        case "fumbled":
            patient.choice = scene.campaign.new_id()
            scene.tell(Noted(patient.who, "choice owed"))
        case _:
            scene.tell(Noted(patient.who, "not recovered"))


def can_scar(creature: Creature) -> bool:
    return creature.full_hp - creature.scars > 1


def choose(scene: Scene, creature: Creature, *, scar: bool) -> None:
    creature.choice = 0
    if scar:
        warwounds.add_scar(scene, creature)
    else:
        warwounds.roll(scene, creature, creature.blow)
