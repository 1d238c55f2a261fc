"""The buttons that offer the likely next step."""

from collections.abc import Sequence
from itertools import zip_longest

from bot.model import events as e
from bot.model.campaign import Campaign, Fight
from bot.model.creature import Creature
from bot.model.effects import Effect
from bot.model.fields import ROUNDS_A_PHASE
from bot.rules import rulesets
from bot.rules.abilities import use
from bot.rules.fight import auto, strain, turns
from bot.rules.harm.healing import can_be_healed
from bot.rules.rolls import modifiers
from bot.rules.rulesets import recovery
from bot.views.buttons import abilities, layout, presses
from bot.views.message import Button, Menu, Style
from bot.views.visibility.redaction import Audience

_FIRST_ROW = 4
_CHOICES = (presses.Scar, presses.Warwound)


def _can_be_revived(audience: Audience, patient: Creature) -> bool:
    """Whether the audience has a friend of the patient's in sight who is able to try."""
    campaign = audience.campaign
    return any(
        c.foe == patient.foe and c.sight != "hidden" and not c.simple and audience.controls(c)
        for c in _free(audience, campaign.fighters if campaign.fight else campaign.present)
    )


def for_creature(
    audience: Audience, creature: Creature, *, named: bool, recover: bool = False
) -> list[Button]:
    """What the audience can do about its state. With `named`, each label has its name."""
    if creature.gone_to or not audience.exact(creature):
        return []
    found = _for_its_player(creature, recover=recover) if audience.controls(creature) else []
    if creature.mostly_dead and not creature.checks and _can_be_revived(audience, creature):
        found.append(Button("Revive", presses.Revive(creature.id, creature.fatigue), "success"))
    return [button._replace(label=f"{button.label}: {creature.name}") for button in found] if named else found


def _for_its_player(creature: Creature, *, recover: bool) -> list[Button]:
    key, found = creature.id, []
    if creature.checks:
        check = creature.checks[0].id
        found.append(Button("Roll", presses.Roll(key, check), "primary"))
        found += [Button("Roll all", presses.RollAll(key, check))] * (creature.checks_waiting > 1)
        found.append(Button("Real die", presses.RealDie(key, check)))
    if creature.choice:
        found += [Button("Scar", presses.Scar(key, creature.choice), "primary")] * recovery.can_scar(creature)
        found.append(Button("Warwound", presses.Warwound(key, creature.choice), "primary"))
    if recover and recovery.may_recover_naturally(creature):
        found.append(Button("Recover", presses.Recover(key), "success"))
    if creature.death and not creature.monster and not creature.death.last_words:
        found.append(Button("Last words", presses.LastWords(key)))
    return found


def _free(audience: Audience, creatures: Sequence[Creature]) -> list[Creature]:
    """Those who can act. The players are not told that a monster has secretly lost its actions."""

    def seems_free(creature: Creature) -> bool:
        source = modifiers.stopped_by(audience.campaign, creature)
        return not source or (source.secret and not audience.gm)

    return [creature for creature in creatures if creature.can_act and seems_free(creature)]


def _able(audience: Audience) -> list[Creature]:
    """The audience's creatures whose turn it is, and who can act."""
    return _free(audience, [c for c in audience.campaign.actors if audience.controls(c)])


def sole_actor(audience: Audience) -> Creature | None:
    """The one creature, or the first of the one mob, that the audience has to play now."""
    able = _able(audience)
    return able[0] if able and all(creature.in_mob_with(able[0]) for creature in able[1:]) else None


def new_ability(creature: Creature) -> Button:
    return Button("Add abilities", presses.NewAbility(creature.id))


def _stands(campaign: Campaign, *, foe: bool) -> bool:
    return any(c.order is not None and c.foe == foe and c.can_act for c in campaign.creatures.values())


def is_won(campaign: Campaign, fight: Fight) -> bool:
    """No foe stands. A fight that never had one is the GM's to end when they like."""
    had_foes = any(
        c.foe and (c.order is not None or c.id in campaign.last_known) for c in campaign.creatures.values()
    )
    return not _stands(campaign, foe=True) and bool(fight.battle.foe or had_foes)


def _for_the_turn(audience: Audience, fight: Fight, *, is_turn: bool) -> list[Button]:
    campaign, able = audience.campaign, _able(audience)
    if is_won(campaign, fight) or not able or not campaign.fighters[1:]:
        return []
    actor = sole_actor(audience)
    saved = abilities.on_its_turn(audience, fight, actor) if actor else []
    if not is_turn:  # a monster may have no used ability to offer, as when it has only stood up
        return saved[:3] or [Button("Attack", presses.Attack(), "danger")] * bool(actor and actor.foe)
    stand = [Button("Stand up", presses.Stand(c.id)) for c in able if actor and c.has("prone")][:1]
    if actor and actor.foe:  # always the same, so that it does not tell whether any ability is left unused
        attack = Button("Attack", presses.Attack(), "secondary" if saved else "danger")
        return [*saved[:3], attack, *stand, *saved[3:]]
    saved = [*abilities.again(audience, fight, actor), *saved] if actor else saved
    by_hand = [Button("Attack", presses.Attack(), "danger"), Button("Heal", presses.Heal())]
    return [*saved[:3], *stand, *saved[3:]] if saved else [*by_hand, *stand]


def onward(
    audience: Audience, fight: Fight, *, with_auto: bool | None = None, ends_fights: bool = True
) -> list[Button]:
    """End fight, Next and Auto. Unless `with_auto` says, Auto is offered only on a monster's turn."""
    campaign = audience.campaign
    over = is_won(campaign, fight) or not _stands(campaign, foe=False)
    found = [Button("End fight", presses.EndFight(fight.id), "primary")] * (over and ends_fights)
    living = [
        creature for creature in campaign.actors if not creature.death
    ]  # a side does not wait for its dead
    if actors := list(filter(audience.controls, living or campaign.actors)):
        is_likely = not over and with_auto is not False and all(map(auto.has_no_player, actors))
        found.append(
            Button("Next", presses.Next(fight.turn), "secondary" if over or is_likely else "primary")
        )
        if is_likely or (with_auto and not over):
            found.append(Button("Auto", presses.Auto(fight.turn), "primary" if is_likely else "secondary"))
    return found


def awaited(audience: Audience, *, ends_fights: bool) -> list[Button]:
    """What play is waiting for from this audience: their checks and choices, and the end of their turn."""
    campaign, found = audience.campaign, []
    for creature in [c for c in campaign.creatures.values() if c.checks or c.choice]:
        is_a_choice = not creature.checks  # which must not be offered by half
        if not creature.absent and audience.controls(creature) and not (is_a_choice and campaign.fight):
            buttons = for_creature(audience, creature, named=True)
            found += [b for b in buttons if isinstance(b.press, _CHOICES if is_a_choice else presses.Roll)]
    return [*found, *(onward(audience, campaign.fight, ends_fights=ends_fights) if campaign.fight else ())]


def first_steps() -> list[Button]:
    return [
        Button("New character", presses.NewCharacter(), "primary"),
        Button("Add monster", presses.NewMonster()),
        Button("Start fight", presses.StartFight(), "danger"),
    ]


def _is_setting_up(campaign: Campaign, event: e.Started | e.Added) -> bool:
    """Until its first fight. A hidden monster would not be in the fight that the button starts."""
    fought = campaign.fight or any(creature.record.fights for creature in campaign.creatures.values())
    if not rulesets.of(campaign.settings).needs_hp:  # such a table may never fight with the bot
        return False
    return not fought and (isinstance(event, e.Started) or event.who.sight != "hidden")


def _saga_of_the_marked(campaign: Campaign, ended: e.FightEnded) -> list[Button]:
    """For the first character who took a warwound in this fight, or else who had one avenged in it."""
    held = [(c, w.avenged, w.telling.blow) for c in campaign.party for w in c.warwounds]
    marked = [c for c, _, blow in held if blow.battle and blow.battle.id == ended.battle.id]
    # Bodies are cleared when a fight starts, so a foe who still lies here fell in this one.
    marked += [c for c, avenged, blow in held if avenged and blow.by and blow.by.id in campaign.creatures]
    return [Button(f"Saga: {c.name}", presses.Saga(c.id), "primary") for c in marked[:1]]


def too_hurt_to_rest(audience: Audience) -> list[Creature]:
    """Those who would bleed or burn all through a rest, which is therefore refused."""
    soon = audience.campaign.clock + ROUNDS_A_PHASE

    def lasts(effect: Effect) -> bool:
        return not effect.until or effect.until.kind != "rounds" or effect.until.ends_at >= soon

    living = [c for c in audience.among(audience.campaign.present) if not c.death]
    return [c for c in living if any(each.harmful and lasts(each) for each in audience.effects(c))]


def _can_rest(audience: Audience) -> bool:
    needy = [c for c in audience.campaign.party if not c.death and (not c.hp_elsewhere or c.spent)]
    return bool(needy) and not too_hurt_to_rest(audience)


def _felled(audience: Audience, key: int) -> Creature | None:
    """A character at 0 HP, under rules that leave it to the table whether that marks them."""
    creature = audience.campaign.creatures.get(key)
    down = creature and creature.faints and not (creature.hp or creature.death or creature.monster)
    return creature if down else None


def _from_events(audience: Audience, shown: Sequence[e.Event], entry: e.Entry) -> list[Button]:
    campaign, found, command = audience.campaign, [], entry.command
    is_typed = command == "attack" and any(type(event) is e.AttackTyped for event in entry.events)
    for event in shown:
        if isinstance(event, e.Petitioned):
            key = event.petition.id
            return [
                Button("Allow", presses.Allow(key, True), "success"),
                Button("Refuse", presses.Allow(key, False), "danger"),
            ]
        if isinstance(event, e.Scarred | e.Retold) and not event.who.monster:
            key, warwound = event.who.id, event.warwound.id
            found = [
                Button("Another telling", presses.Retell(key, warwound)),
                Button("Own words", presses.OwnWords(key, warwound)),
            ]
        elif isinstance(event, e.FightEnded):
            found = _saga_of_the_marked(campaign, event) + [
                Button(f"{kind} rest", presses.Rest(kind == "Long", campaign.clock), "success")
                for kind in ("Short", "Long")
                if _can_rest(audience)
            ]
            if any(c.split_from and not c.gone_to for c in campaign.creatures.values()):
                found.insert(0, Button("Bring them back", presses.Reunite(), "primary"))
        elif isinstance(event, e.Hit | e.Afflicted) and (fallen := _felled(audience, event.who.id)):
            label = "Warwound" + f": {fallen.name}" * (len(e.subjects(shown)) > 1)
            offer = Button(label, presses.RollWarwound(fallen.id, len(fallen.warwounds)), "primary")
            found = [*(button for button in found if button != offer), offer]
        elif isinstance(event, e.Started | e.Added) and _is_setting_up(campaign, event):
            found = first_steps()
            newcomer = campaign.creatures.get(event.who.id) if isinstance(event, e.Added) else None
            found += [new_ability(newcomer)] if newcomer and not newcomer.monster else []
        elif isinstance(event, e.AbilityChanged) and (owner := campaign.creatures.get(event.who.id)):
            is_joinable = event.change == "saved" and event.ability in use.joinable(owner)
            joining = [Button("Join as Multiattack", presses.JoinAttacks(owner.id))] * is_joinable
            found = joining if command == "ability add" else found
        elif is_typed and isinstance(event, e.AttackRolled | e.Hit) and not event.ability:
            typist = campaign.creatures.get(event.by.id) if event.by else None
            found = [Button("Save attack", presses.SaveAttack(typist.id, entry.number))] if typist else found
    return found


def _interleaved(each: list[list[Button]]) -> list[Button]:
    """Each creature's first button comes before anyone's second."""
    return [button for rank in zip_longest(*each) for button in rank if button]


def rows(
    audience: Audience,
    shown: Sequence[e.Event],
    entry: e.Entry,
    involved: list[Creature],
    controls: list[Button],
    *,
    is_turn: bool,
    recover: bool,
) -> list[list[Button] | Menu]:
    """Two rows at most: what to do, and then moving on or taking it back. The rest are behind More."""
    campaign, fight = audience.campaign, audience.campaign.fight
    kinds = set(map(type, shown))
    steps = _from_events(audience, shown, entry)
    if steps and isinstance(steps[0].press, presses.Allow):
        return [[*steps, *controls[:1]]] if audience.gm else [steps]
    if e.SettingChanged in kinds and not is_turn and not involved:
        return [[*controls]]
    others = [c for c in campaign.creatures.values() if (c.mostly_dead or c.checks) and c.order is not None]
    others = [creature for creature in others if creature not in involved and audience.exact(creature)]
    named = is_turn or len(involved) != 1 or bool(others) or e.FightEnded in kinds
    own = [for_creature(audience, c, named=named, recover=recover) for c in involved]
    urgent = _interleaved([*own, *(for_creature(audience, creature, named=True)[:1] for creature in others)])
    if is_turn and e.Died not in kinds:  # the turn comes before last words that have waited
        urgent = [button for button in urgent if not isinstance(button.press, presses.LastWords)]
    first = [*urgent, *steps] if fight or len(urgent) > 2 else [*steps, *urgent]
    if fight and is_turn:
        turn = _for_the_turn(audience, fight, is_turn=True)
        first = [
            *first[:2],
            *turn[:2],
            *_stepping_in(audience, fight, "secondary")[:1],
            *turn[2:],
            *first[2:],
        ]
    elif fight and not steps and not any(own):  # another's check does not crowd out the actor's next attack
        # After an undo, the actor starts over, and a monster may have no used ability left to offer.
        first = [
            *first[:2],
            *_for_the_turn(audience, fight, is_turn=e.Reverted in kinds)[: 3 - bool(first)],
            *first[2:],
        ]
    second = [
        *(onward(audience, fight, with_auto=is_turn or e.Reverted in kinds) if fight else []),
        *controls,
    ]
    if is_turn or len(first) > _FIRST_ROW:
        second = [button for button in second if not isinstance(button.press, presses.GmView)]
    spare: list[Button] = []
    if is_turn or len(first) > _FIRST_ROW or (fight and kinds & {e.AttackRolled, e.Hit, e.Used}):
        rolls = [button for button in second if isinstance(button.press, presses.Rolls)]
        gm_view = [button for button in second if isinstance(button.press, presses.GmView)]
        spare = [*gm_view, *abilities.repeats(campaign, first), *rolls]
        second.append(Button("More", presses.More(entry.number, bool(rolls))))  # it has everyone's reactions
    return layout.two_rows(first[:_FIRST_ROW], second, spare)


def everything(audience: Audience, press: presses.More, own: Creature | None) -> list[Button]:
    """What is behind More for one person, whose usual character is `own`."""
    campaign, fight, controls, found = audience.campaign, audience.campaign.fight, audience.controls, []
    if fight:
        acting = [creature for creature in campaign.actors if controls(creature)]
        able = _able(audience)
        if actor := sole_actor(audience):
            found += abilities.on_its_turn(audience, fight, actor)
        if able or (not acting and (audience.gm or (own and _free(audience, [own])))):
            found += [Button("Attack", presses.Attack(), "danger")] * (len(campaign.fighters) > 1)
            found += [Button("Heal", presses.Heal(), "success")] * any(map(can_be_healed, campaign.fighters))
        found += [Button("Stand up", presses.Stand(c.id)) for c in able[:1] if c.has("prone")]
        can_wait = len(acting) < len(campaign.actors) or turns.yet_to_act(campaign, fight)
        found += onward(audience, fight, with_auto=True, ends_fights=False)
        found += [Button("Delay", presses.Delay(fight.turn))] * bool(able and can_wait)
        if any(strain.tracked(campaign.settings, creature) for creature in able):
            found.append(Button("Next, no strain", presses.Next(fight.turn, False)))
        found += _stepping_in(audience, fight, "primary")
        plays_itself = campaign.settings.monsters == "auto"  # its reactions would give its abilities away
        for creature in [c for c in campaign.fighters if controls(c) and not (plays_itself and c.foe)]:
            found += abilities.out_of_turn(audience, fight, creature)
        if subject := acting[0] if len(acting) == 1 else own:
            found.append(Button("Sheet", presses.Sheet(subject.id)))
    found += [Button("Rolls", presses.Rolls(press.number))] * press.has_rolls
    if audience.gm and (press.number or fight):
        found.append(Button("GM view", presses.GmView(press.number) if press.number else presses.Numbers()))
        found += [Button("End fight", presses.EndFight(fight.id))] if fight else []
    for creature in audience.among(campaign.creatures.values()):
        found += for_creature(audience, creature, named=True, recover=not fight)
    return found


def _stepping_in(audience: Audience, fight: Fight, style: Style) -> list[Button]:
    waiting = turns.yet_to_act(audience.campaign, fight) if fight.delayed else []
    able = [c for c in waiting if c.id in fight.delayed and c.can_act and audience.controls(c)]
    return [Button(f"Step in: {c.name}", presses.StepIn(c.id, fight.turn), style) for c in able]
