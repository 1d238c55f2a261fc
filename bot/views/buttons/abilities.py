"""The buttons for a creature's abilities."""

from bot.model.abilities import ATTACKS_LEFT_KEY, Ability, Uses
from bot.model.campaign import Fight
from bot.model.creature import Creature
from bot.rules.abilities import aims, costs, use
from bot.rules.rolls import modifiers
from bot.views.buttons import presses
from bot.views.markdown import counted
from bot.views.message import Button, Style
from bot.views.visibility.redaction import Audience
from bot.views.wording import abilities as wording


def _offered(audience: Audience, creature: Creature) -> list[Ability]:
    """Its usual action first, and counters last.

    Of a seen monster, players are offered only what they have seen it use, and nothing that can run out:
    a button that came and went would tell them its uses.
    """
    paying = {cost.counter for ability in creature.abilities for cost in ability.costs}
    found = [a for a in creature.abilities if not (a.is_counter and a.name in paying)]
    if not audience.exact(creature):
        found = [a for a in found if a.used and not any(p.is_limited for p in (a, *use.parts(creature, a)))]
    found = [a for a in found if aims.can_be_used(audience.campaign, creature, a)]
    return sorted(found, key=lambda ability: (not ability.makes, ability.is_counter))


def _button(
    audience: Audience, fight: Fight, creature: Creature, ability: Ability, *, reaction: bool
) -> Button:
    helps = use.only_helps(audience.campaign, creature, ability)
    style: Style = "secondary" if ability.is_counter else "success" if helps else "danger"
    # "Axe 1/1" would read as a last use, when all that it costs is this turn's action.
    costs_an_action = not ability.uses and all(
        counter.uses == Uses(1, "turn") for counter, _ in costs.counters(creature, ability)
    )
    left = "" if costs_an_action else wording.left(creature, ability)
    label = f"{'+ ' * (ability.on == 'hit')}{ability.name} {left}".strip()
    press = presses.Use(fight.turn, creature.id, ability.key, reaction=reaction)
    return Button(f"{creature.name[:20]}: {label}" if reaction and audience.gm else label, press, style)


def on_its_turn(audience: Audience, fight: Fight, actor: Creature) -> list[Button]:
    found = [_button(audience, fight, actor, each, reaction=False) for each in _offered(audience, actor)]
    mob = [c for c in audience.campaign.actors if c is actor or c.in_mob_with(actor)]
    for creature in [creature for creature in mob if creature.attacks_left and creature.can_act][:1]:
        label = f"{counted(sum(len(c.attacks_left) for c in mob), 'attack')} left"
        found.insert(0, Button(label, presses.Use(fight.turn, creature.id, ATTACKS_LEFT_KEY), "danger"))
    return found


def again(audience: Audience, fight: Fight, actor: Creature) -> list[Button]:
    """Its usual action on its last target, which saves choosing among several foes."""
    campaign = audience.campaign
    foes = [c for c in campaign.fighters if c.foe != actor.foe and c.can_act]
    target = next((c for c in foes if c.id == actor.last_target), None)
    usual = use.usual(campaign, actor)
    if len(foes) < 2 or not target or not usual or actor.mob or usual not in _offered(audience, actor):
        return []
    press = presses.Use(fight.turn, actor.id, usual.key, target.id)
    return (
        [Button(f"{usual.name[:30]} → {target.name}", press, "danger")] if use.can_carry(actor, usual) else []
    )


def is_a_reaction(ability: Ability) -> bool:
    return bool(ability.uses and ability.uses.span == "round" and ability.on != "hit") or ability.is_counter


def out_of_turn(audience: Audience, fight: Fight, creature: Creature) -> list[Button]:
    """Reactions first. A GM has too many creatures to be offered anything else."""
    if creature.id in fight.acting or not modifiers.is_free(audience.campaign, creature):
        return []
    found = [each for each in _offered(audience, creature) if is_a_reaction(each) or not audience.gm]
    found.sort(key=lambda ability: not is_a_reaction(ability))
    return [_button(audience, fight, creature, each, reaction=True) for each in found]
