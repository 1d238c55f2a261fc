"""Buttons that ask for something before they act: a form, or a choice if there is more than one."""

from msgspec.structs import replace

from bot.actions import allowing, names
from bot.actions.abilities import turn_buttons
from bot.actions.fight import monsters
from bot.actions.request import Caller
from bot.actions.rolls import checks
from bot.actions.rulesets import recovery
from bot.actions.stories import warwounds
from bot.base.errors import Refusal
from bot.model.events import AttackTyped
from bot.rules.abilities import aims, use
from bot.rules.rolls import queue
from bot.rules.rolls.checks import of_stat
from bot.service.game import Game
from bot.service.invocation import Answer, Invocation
from bot.storage import log
from bot.views.buttons import forms, presses, prompts
from bot.views.markdown import capital, escape, small
from bot.views.message import Form, Message
from bot.views.visibility.redaction import Audience

_MOST_OBSTACLES = 3


def new_monster(caller: Caller) -> Form:
    caller.require_gm(monsters.MANAGING)
    return forms.new_monster()


def more(caller: Caller, press: presses.More) -> Message:
    reader = Audience(caller.campaign, gm=caller.is_gm, controls=caller.controls)
    return forms.more(prompts.everything(reader, press, names.own(caller)))


def attack(caller: Caller, creature_id: int) -> Form | Message:
    if not creature_id and len(able := turn_buttons.possible_attackers(caller)) > 1:
        return forms.choose_attacker(able)
    attacker = turn_buttons.actor(caller, creature_id)
    foes = turn_buttons.foes(caller, attacker)
    saved = aims.attacks(caller.campaign, attacker) if attacker else []
    obvious = len(foes) == 1 or bool(attacker and foes and foes[0].id == attacker.last_target)
    return forms.attack(attacker, saved, turn_buttons.anyone(caller, attacker), obvious)


def heal(caller: Caller) -> Form:
    return forms.heal(turn_buttons.patients(caller, turn_buttons.actor(caller)))


async def save_attack(game: Game, invocation: Invocation, press: presses.SaveAttack) -> Answer:
    stored = await game.store.read(invocation)
    creature = names.one_controlled(invocation.caller(stored.campaign), press.creature)
    entry = await game.store.database.call(log.entry, stored.id, press.number)
    for event in entry.events if entry else ():
        if isinstance(event, AttackTyped):
            return Answer(forms.save_attack(creature, event.ability), stored.id)
    raise Refusal("That attack is no longer kept. Use /ability add.")


def new_abilities(caller: Caller, creature_id: int) -> Form:
    return forms.new_abilities(names.one_controlled(caller, creature_id))


def revival_die(caller: Caller, press: presses.ReviveByDie) -> Form:
    recovery.revivers(caller, press.creature, press.fatigue)
    healer = names.one_controlled(caller, press.healer)
    return forms.real_die(press, healer, of_stat(caller.campaign, healer, "lif"))


def real_die(caller: Caller, press: presses.RealDie) -> Form:
    creature = checks.waiting_for(caller, press.creature, press.check)
    challenge = queue.next_challenge(caller.campaign, creature)
    assert challenge  # a step with no roll never waits
    return forms.real_die(press, creature, challenge)


def own_words(caller: Caller, press: presses.OwnWords) -> Form:
    creature, warwound = warwounds.own_warwound(caller, press.creature, press.warwound)
    return forms.own_words(Audience(caller.campaign, gm=False), creature, warwound)


def last_words(caller: Caller, creature_id: int) -> Form:
    return forms.last_words(recovery.speaker(caller, creature_id))


async def _caller(game: Game, invocation: Invocation) -> Caller:
    return invocation.caller((await game.store.read(invocation)).campaign)


def _with_its_carrier(caller: Caller, press: presses.Use, tap: turn_buttons.Tapped) -> presses.Use | Message:
    """Extra damage needs an attack to join. With only one to choose from, that is the one."""
    carriers = aims.carriers(caller.campaign, tap.user)
    if not carriers:
        raise Refusal(f"{tap.ability.name} adds to a hit, and {tap.user.name} has no attack to add it to.")
    if len(carriers) > 1:
        foes = turn_buttons.candidates(caller, tap.user, carriers[0])
        is_obvious = len(foes) == 1 or foes[0].id == tap.user.last_target
        return forms.choose_carrier(
            press, tap.ability, carriers, foes[0] if is_obvious else None, others=len(foes) > 1
        )
    return replace(press, ability=carriers[0].key, extra=tap.ability.key)


async def use_ability(game: Game, invocation: Invocation, press: presses.Use, chosen: list[int]) -> Answer:
    caller = await _caller(game, invocation)
    tap = turn_buttons.tapped(
        caller, press.turn, press.creature, press.ability, press.extra, reaction=press.reaction
    )
    if tap.ability.on == "hit":
        carried = _with_its_carrier(caller, press, tap)
        if isinstance(carried, Message):
            return Answer(carried, invocation.campaign)
        return await use_ability(game, invocation, carried, chosen)
    user, ability, used = tap
    targets = [press.target] if press.target else chosen
    if not targets:
        likely = turn_buttons.candidates(caller, user, ability)
        is_area = ability.is_area and bool(ability.damage.terms)
        everyone = turn_buttons.anyone_for(caller, ability, likely)
        if len(likely) > 1 or (is_area and ability.on != "self" and len(everyone) > 2):
            obstacles = {
                c.id: why for c in likely if (why := turn_buttons.obstacle(caller, user, ability, c))
            }
            likely, everyone = ([c for c in each if c.id not in obstacles] for each in (likely, everyone))
            several = user.mob or all(part.to_hit is None for part in use.parts(user, ability))
            helps = use.only_helps(caller.campaign, user, ability)
            title = capital(used.replace(", ", " + "))
            choice = forms.choose_target(press, title, likely, everyone, helps=helps, several=several)
            choice.blocks += [small(escape(why)) for why in list(obstacles.values())[:_MOST_OBSTACLES]]
            return Answer(choice, invocation.campaign)
        targets = [likely[0].id]
    if invocation.doubled:  # unlike other buttons, this one would work twice in a turn
        raise Refusal("That looked like a double tap, so it counts once. To use it again, press it again.")
    command = (
        "heal" if ability.heals else "attack" if use.can_carry(user, ability) or ability.strikes else "use"
    )
    pressed = press.turn, press.creature, press.ability, press.extra, press.reaction
    return await game.act(replace(invocation, command=command), turn_buttons.use_ability, *pressed, targets)


async def revive(game: Game, invocation: Invocation, press: presses.Revive) -> Answer:
    """Asks who tries, unless a player has only one who can. With checks on ask, shows the chances too."""
    caller, healer = await _caller(game, invocation), press.healer
    if not healer:
        able = recovery.revivers(caller, press.creature, press.fatigue)
        if caller.is_gm or len(able) > 1:
            patient = names.one(caller, press.creature)
            return Answer(forms.choose_reviver(press, patient, able), invocation.campaign)
        healer = able[0].id
    helper = names.one_controlled(caller, healer)
    if caller.campaign.settings.checks == "ask" and not helper.monster and not press.rolls:
        recovery.revivers(caller, press.creature, press.fatigue)
        challenge = of_stat(caller.campaign, helper, "lif")
        return Answer(
            forms.revival(press, names.one(caller, press.creature), helper, challenge), invocation.campaign
        )
    return await game.act(invocation, recovery.revive_button, press.creature, press.fatigue, healer)


async def answer_petition(game: Game, invocation: Invocation, press: presses.Allow) -> Answer:
    """Answers a request. The log records that under the command that was asked for."""
    petitions = (await _caller(game, invocation)).campaign.petitions
    command = next((each.command for each in petitions if each.id == press.petition), "")
    invocation = replace(invocation, command=command)
    return await game.act(invocation, allowing.answer, press.petition, allow=press.allow)
