"""Setting a creature's numbers by hand."""

import re
import unicodedata
from collections.abc import Mapping

from msgspec.structs import replace
from rapidfuzz.distance import DamerauLevenshtein

from bot.actions.request import Request
from bot.base import limits
from bot.base.errors import Refusal
from bot.base.text import clean, fold, quote, spelled_like, tidy
from bot.model.creature import HIT_DICE, Creature, Formula
from bot.model.events import Edited
from bot.rules import conditions, death, roster, rulesets

Options = Mapping[str, int | str]

# Each option, and the field that it sets.
STATS = {
    name: name for name in ("level", "hit_die", "lif", "sdf", "con", "resilience", "initiative", "speed")
}
STATS |= {"hv_bonus": "hv_bonus", "stamina": "full_stamina", "class": "class_name", "simple": "simple"}
HARM = {name: name for name in ("wounds", "scars", "fatigue", "blood_loss")}
HARM |= {"hp": "full_hp", "current_hp": "hp", "current_stamina": "stamina"}
_SCORES = {"race_attributes": (2,), "class_attributes": (1, 2)}  # how many each option takes


def _class_name(typed: str, *, has_hit_die: bool) -> str:
    name = clean(typed, "class", limits.NAME_LENGTH)
    if known := spelled_like(name, HIT_DICE):
        return known
    for known in HIT_DICE:
        near = fold(known).startswith(fold(name)) or DamerauLevenshtein.distance(fold(known), fold(name)) == 1
        if near and not has_hit_die:
            raise Refusal(
                f"Did you mean {known}? For a class of your own called {quote(name)}, give hit_die too."
            )
    return name


def attributes(options: Options, what: str) -> tuple[int, ...]:
    typed, counts = str(options[what]), _SCORES[what]
    scores = re.split(r"[\s,;/+]+", unicodedata.normalize("NFKC", tidy(typed[:50])).strip(" ,"))
    if len(scores) not in counts or not all(score.isdecimal() and int(score) <= 1000 for score in scores):
        wanted = "two scores" if counts == (2,) else "one score or two"
        raise Refusal(f"{quote(typed)} won't do: {what} is {wanted} from 0 to 1,000, such as 14 12.")
    return tuple(map(int, scores))


def total_hp(formula: Formula, level: int) -> int:
    total = formula.total(level)
    if not 1 <= total <= limits.HP:
        raise Refusal(f"That works out to {total:,} HP. A total must be from 1 to {limits.HP:,}.")
    return total


def set_stats(creature: Creature, options: Options) -> None:
    spent = (creature.full_stamina or 0) - creature.stamina
    for option in STATS.keys() & options.keys():
        setattr(creature, STATS[option], options[option])
    if "class" in options:
        creature.class_name = _class_name(str(options["class"]), has_hit_die=bool(creature.hit_die))
    creature.stamina = max(0, (creature.full_stamina or 0) - spent)


def edit(request: Request, creature: Creature, options: Options) -> None:
    before = replace(creature)
    if HARM.keys() & options.keys():
        request.require_gm("edit HP and harm")
    if options.get("wounds"):
        rulesets.require(request.draft.settings, "wounds")
    if "name" in options:
        roster.give_name(request.draft, creature, roster.valid_name(str(options["name"])))
        creature.copy_of = ""
    set_stats(creature, options)
    _set_formula(creature, options)
    for option in HARM.keys() & options.keys():
        setattr(creature, HARM[option], options[option])
    if "current_hp" not in options:
        _keep_damage(before, creature)
    _require_possible(creature)

    old, new = _shown(before), _shown(creature)
    if changes := tuple((name, old[name], new[name]) for name in new if old[name] != new[name]):
        formula = creature.formula if creature.full_hp != before.full_hp else None
        request.draft.tell(Edited(creature.who, changes, formula, creature.level))
    _apply_consequences(request, creature)


def _set_formula(creature: Creature, options: Options) -> None:
    for option in _SCORES:
        if option in options:
            if not creature.formula:
                raise Refusal(
                    f"{creature.name} was not made with /character build. A GM can edit hp instead."
                )
            creature.formula = replace(creature.formula, **{option: attributes(options, option)})
    if "hp" in options:
        creature.formula, creature.hp_dice = None, ""
    if creature.formula:
        creature.full_hp = total_hp(creature.formula, creature.level)


def _keep_damage(before: Creature, creature: Creature) -> None:
    if not creature.death and not creature.mostly_dead:
        hp = max(min(1, before.hp), before.hp + creature.full_hp - before.full_hp)
        creature.hp = min(hp, creature.maximum)


def _require_possible(creature: Creature) -> None:
    name = creature.name
    if creature.scars >= creature.full_hp:
        raise Refusal(
            f"{name} would have {creature.scars} scars on {creature.full_hp} HP. Leave at least 1 HP."
        )
    if creature.hp > creature.maximum:
        raise Refusal(f"{name}'s maximum is {creature.maximum}. Give a lower current_hp, or raise hp too.")
    if creature.hp and creature.death:
        raise Refusal(f"{name} is Dead. Lift that first with /condition remove.")
    if creature.stamina > (creature.full_stamina or 0):
        raise Refusal(f"{name}'s full Stamina is {creature.full_stamina or 0}. Raise stamina too.")


def _shown(creature: Creature) -> dict[str, str]:
    values = {option: getattr(creature, field) for option, field in (STATS | HARM).items()}
    values |= {"name": creature.name, "hit_die": f"d{creature.die}"}
    for option in _SCORES:
        values[option] = creature.formula and " ".join(map(str, getattr(creature.formula, option)))
    del values["current_hp"]  # the bar shows it
    return {option: "none" if value in (None, "") else str(value) for option, value in values.items()}


def _apply_consequences(request: Request, creature: Creature) -> None:
    draft = request.draft
    if creature.simple:
        creature.strain = creature.choice = 0
    if creature.hp and creature.mostly_dead:
        conditions.come_round(creature)
    if not creature.death:
        if creature.wounds > death.most_wounds(draft.settings, creature):
            death.kill(draft, creature, "wounds", creature.blow)
        elif creature.simple and not creature.hp:
            death.kill(draft, creature, "gm")
        else:
            death.lose_blood(draft, creature, 0)
    death.review_return(draft, creature)
