"""Dying, and the ways back."""

from msgspec.structs import replace

from bot.rules import conditions
from bot.rules.creature import (
    DIE_AT_BLOOD_LOSS,
    FAINT_AT_BLOOD_LOSS,
    UNKNOWN_BLOW,
    Blow,
    Cause,
    Creature,
    Death,
    Injury,
)
from bot.rules.data import ROUNDS_AN_HOUR
from bot.rules.events import Died, Happened, Noted, ReturnDue
from bot.rules.lore import DeathKind
from bot.rules.scene import Scene
from bot.rules.settings import Settings

BLEED = Blow(type="bleed", hazard=True)


def kill(
    scene: Scene, creature: Creature, cause: Cause, blow: Blow = UNKNOWN_BLOW, injury: Injury | None = None
) -> None:
    faded = cause == "gm" or (blow.hazard and blow.type in ("", "bleed"))
    kind: DeathKind = "fading" if faded else "monster" if creature.monster else "blow"
    telling = scene.narrate(scene.lore.deaths[kind], creature, blow)
    creature.death = Death(cause, telling, scene.now, blow.type, injury)
    creature.hp = creature.choice = 0
    creature.checks = ()
    conditions.come_round(creature)
    conditions.set_temp(creature, 0)
    conditions.remove(creature, "concentrating")
    conditions.end_effect(creature, "bleed")
    conditions.end_effect(creature, "blood-loss")
    scene.tell(Died(creature.who, cause, telling))
    review_return(scene, creature)


def lose_blood(scene: Scene, creature: Creature, levels: int) -> None:
    scene.count(creature, "blood_loss", creature.blood_loss + levels)
    if creature.blood_loss >= DIE_AT_BLOOD_LOSS:
        kill(scene, creature, "blood loss", BLEED)
    elif creature.blood_loss >= FAINT_AT_BLOOD_LOSS:
        conditions.remove(creature, "concentrating")


def most_wounds(settings: Settings, creature: Creature) -> int:
    """One more wound than this kills."""
    unwounded = creature.full_hp - creature.scars
    return unwounded if settings.death_limit == "full" else unwounded // 2


def can_return(settings: Settings, creature: Creature) -> bool:
    death = creature.death
    if not death or not creature.effects or creature.has("destroyed"):
        return False
    if death.type in settings.unhealable_types:
        return False
    if death.injury and death.injury.keyword != "Physical" and not creature.simple:
        return False
    suffered = {death.type, *death.ruined_by}
    return any(
        effect.kind == "regeneration" and not effect.trigger and suffered.isdisjoint(effect.overcome_by)
        for effect in creature.effects
    )


def review_return(scene: Scene, creature: Creature) -> None:
    """Start or stop a dead creature's clock, after anything that bears on its Regeneration."""
    death = creature.death
    if not death:
        return
    returning = death.cause != "blood loss" and can_return(scene.settings, creature)
    if returning and death.returns_at is None:
        hours = scene.dice.roll(4)
        creature.death = replace(death, returns_at=scene.campaign.clock + hours * ROUNDS_AN_HOUR)
        scene.tell(ReturnDue(creature.who, hours))
    elif not returning and death.returns_at is not None:
        creature.death = replace(death, returns_at=None)
        scene.tell(Noted(creature.who, "return stopped"))


def strike_body(scene: Scene, creature: Creature, death: Death, damage: int, blow: Blow) -> None:
    scene.tell(Happened(creature.who, "body struck"))
    overcomes = any(blow.type in effect.overcome_by for effect in creature.effects)
    if damage and overcomes and blow.type not in death.ruined_by:
        creature.death = replace(death, ruined_by=(*death.ruined_by, blow.type))
        review_return(scene, creature)


def come_back(scene: Scene, creature: Creature) -> None:
    creature.death = None
    creature.hp = creature.maximum
    scene.tell(Happened(creature.who, "returned"))


def lift(scene: Scene, creature: Creature) -> None:
    """The GM takes a death back, and its cause with it."""
    creature.death = None
    conditions.remove(creature, "destroyed")
    scene.count(creature, "wounds", min(creature.wounds, most_wounds(scene.settings, creature)))
    scene.count(creature, "blood_loss", min(creature.blood_loss, DIE_AT_BLOOD_LOSS - 1))
    if creature.simple:  # it cannot be alive at 0 HP
        creature.hp = min(1, creature.maximum)
