"""Buttons that ask for something before they act: a form, or a choice if there is more than one."""

from bot.actions import allowing, names
from bot.actions.abilities import turn_buttons
from bot.actions.fight import monsters
from bot.actions.request import Caller
from bot.actions.rolls import checks
from bot.actions.rulesets import recovery
from bot.actions.stories import warwounds
from bot.base.errors import Refusal
from bot.rules.rolls import queue
from bot.service.game import Game
from bot.service.invocation import Answer, Invocation
from bot.views.buttons import forms, presses, prompts
from bot.views.message import Form, Message
from bot.views.visibility.redaction import Audience


def new_character(caller: Caller) -> Form:
    return forms.new_character(with_classes=caller.campaign.settings.rules == "wounds")


def new_monster(caller: Caller) -> Form:
    caller.require_gm(monsters.MANAGING)
    return forms.new_monster()


def more(caller: Caller, number: int) -> Message:
    return forms.more(prompts.everything(Audience(caller.campaign, gm=caller.is_gm), number, caller.controls))


def attack(caller: Caller, creature_id: int) -> Form | Message:
    if not creature_id and len(able := turn_buttons.possible_attackers(caller)) > 1:
        return forms.choose_attacker(able)
    attacker = turn_buttons.actor(caller, creature_id)
    foes = turn_buttons.foes(caller, attacker)
    obvious = len(foes) == 1 or bool(attacker and foes and foes[0].id == attacker.last_target)
    return forms.attack(attacker, turn_buttons.anyone(caller, attacker), obvious)


def heal(caller: Caller) -> Form:
    return forms.heal(turn_buttons.patients(caller, turn_buttons.actor(caller)))


def save_attack(caller: Caller, creature_id: int) -> Form:
    creature = names.one_controlled(caller, creature_id)
    if not creature.last_attack:
        raise Refusal(f"{creature.name} has no typed attack to save. Use /ability add.")
    return forms.save_attack(creature, creature.last_attack)


def real_die(caller: Caller, press: presses.RealDie) -> Form:
    creature = checks.waiting_for(caller, press.creature, press.check)
    terms = queue.next_terms(caller.campaign.settings, creature)
    assert terms  # a step with no roll never waits
    return forms.real_die(press, creature, terms)


def own_words(caller: Caller, press: presses.OwnWords) -> Form:
    creature, warwound = warwounds.own_warwound(caller, press.creature, press.warwound)
    return forms.own_words(Audience(caller.campaign, gm=False), creature, warwound)


def last_words(caller: Caller, creature_id: int) -> Form:
    return forms.last_words(recovery.speaker(caller, creature_id))


async def _caller(game: Game, invocation: Invocation) -> Caller:
    return invocation.caller((await game.store.read(invocation)).campaign)


async def use_ability(game: Game, invocation: Invocation, press: presses.Use, chosen: list[int]) -> Answer:
    caller = await _caller(game, invocation)
    user, used = turn_buttons.ability_of(caller, press.turn, press.creature, press.ability)
    targets = [press.target] if press.target else chosen
    if not targets:
        candidates = turn_buttons.candidates(caller, user, used)
        if len(candidates) > 1:
            several = user.mob or any(ability.to_hit is None for ability in used)
            return Answer(forms.choose_target(press, used, candidates, several=several), invocation.campaign)
        targets = [candidates[0].id]
    if invocation.doubled:  # any other button's second tap finds its work done, but this would act again
        raise Refusal("That looked like a double tap, so it counts once. To use it again, press it again.")
    invocation = invocation._replace(command="heal" if used[0].heals else "attack")
    return await game.act(
        invocation, turn_buttons.use_ability, press.turn, press.creature, press.ability, targets
    )


async def revive(game: Game, invocation: Invocation, press: presses.Revive) -> Answer:
    """A GM is always asked who tries. So is a player with several who could."""
    caller, healer = await _caller(game, invocation), press.healer
    if not healer:
        able = recovery.revivers(caller, press.creature, press.fatigue)
        if caller.is_gm or len(able) > 1:
            patient = names.one(caller, press.creature)
            return Answer(forms.choose_reviver(press, patient, able), invocation.campaign)
        healer = able[0].id
    return await game.act(invocation, recovery.revive_button, press.creature, press.fatigue, healer)


async def answer_petition(game: Game, invocation: Invocation, press: presses.Allow) -> Answer:
    """The log has it under the command that was asked for."""
    petitions = (await _caller(game, invocation)).campaign.petitions
    command = next((each.command for each in petitions if each.id == press.petition), "")
    invocation = invocation._replace(command=command)
    return await game.act(invocation, allowing.answer, press.petition, allow=press.allow)
