"""Adding, changing and removing monsters and summons."""

from msgspec.structs import replace

from bot.actions import dealers, durations, edits, names
from bot.actions.request import Request, require_awake
from bot.base import limits
from bot.base.errors import Refusal
from bot.base.text import choose, fold, quote, spelled_like
from bot.dice import amounts, expressions
from bot.model.abilities import Ability
from bot.model.creature import Creature
from bot.model.events import Added, Edited, Happened
from bot.model.fields import Sight, Who
from bot.rules import initiative, reveals, roster

MANAGING = "manage monsters"


def meant(request: Request, target: str) -> list[Creature]:
    request.require_gm(MANAGING)
    creatures = names.many(request, target, lambda creature: creature.monster)
    for creature in creatures:
        if not creature.monster:
            raise Refusal(f"{creature.name} is a character. Use /character for those.")
    return creatures


def group_named(request: Request, typed: str | None, newcomer: str = "") -> str:
    """In the spelling that the group already has, if it exists."""
    if typed is None or fold(typed) == "none":
        return ""
    name = roster.valid_name(typed, "group's name")
    if taken := spelled_like(name, [newcomer, *(c.name for c in request.campaign.creatures.values())]):
        raise Refusal(
            f"{taken} is a creature's name, and a name must mean one thing. Call the group something else."
        )
    return spelled_like(name, names.groups(request)) or name


def _model(name: str, template: Creature | None, hp: str | None, options: edits.Options) -> Creature:
    if not template and not hp:
        raise Refusal(f"Give hp, as a number or dice. There is no saved template called {quote(name)}.")
    model = replace(template) if template else Creature(0, name, 1, 1, monster=True, simple=True)
    edits.set_stats(model, options)
    model.copy_of = name
    return model


def add_copies(
    request: Request, model: Creature, count: int, hp: str | None = None, summoner: Who | None = None
) -> None:
    draft = request.draft
    roster.make_room(draft, count)
    node, current = amounts.read_hp(hp or model.hp_dice or str(model.full_hp))
    if not 1 <= expressions.bounds(node)[1] <= limits.HP or current == 0:
        raise Refusal(f"A monster has 1 to {limits.HP:,} HP.")
    model.hp_dice, model.introduced = expressions.written(node), model.sight != "hidden"
    for _ in range(count):
        rolled = expressions.roll(node, draft.dice)
        total = max(1, rolled.total)
        monster = replace(model, id=draft.new_id(), name="", full_hp=total, hp=current or total)
        roster.name_copy(draft, monster, alone=count == 1)
        request.campaign.creatures[monster.id] = monster
        draft.tell(Added(monster.who, total, rolled, summoner=summoner, until=monster.leaves))
        initiative.enter(draft, monster)


def add(
    request: Request,
    name: str,
    hp: str | None = None,
    count: int = 1,
    hidden: bool | None = None,
    group: str | None = None,
    template: str | None = None,
    options: edits.Options | None = None,
    abilities: tuple[Ability, ...] = (),
) -> None:
    request.require_gm(MANAGING)
    templates, name = request.campaign.templates, roster.valid_name(name)
    saved = choose(template, templates, "template") if template else spelled_like(name, templates)
    model = _model(
        saved if saved and not template else name, templates[saved] if saved else None, hp, options or {}
    )
    model.abilities = abilities or model.abilities
    model.group = group_named(request, group, name if count == 1 else "")
    if count == 1:
        edits.require_no_group(request, name)
    model.sight = "hidden" if hidden or (model.group and hidden is None) else "seen"
    add_copies(request, model, count, hp)


def summon(
    request: Request,
    name: str,
    hp: str | None = None,
    count: int = 1,
    rounds: int | None = None,
    until: str | None = None,
    by: str | None = None,
    options: edits.Options | None = None,
) -> None:
    summoner = (
        names.one(request, by) if by else next(iter(dealers.actors(request)), None) or names.own(request)
    )
    if not summoner:
        raise Refusal("Say who summons it with by.")
    request.require_control(summoner)
    require_awake(summoner)
    campaign, name = request.campaign, roster.valid_name(name)
    if (
        not request.is_gm
        and sum(c.monster and request.owns(c) for c in campaign.creatures.values()) + count
        > limits.SUMMONS_EACH
    ):
        raise Refusal(f"A player has at most {limits.SUMMONS_EACH} summons at once.")
    offered = {key: saved for key, saved in campaign.templates.items() if saved.ally or request.is_gm}
    saved = spelled_like(name, offered)
    model = _model(saved or name, offered[saved] if saved else None, hp, options or {})
    model.ally, model.player, model.summoner, model.note = not summoner.foe, summoner.player, summoner.id, ""
    model.sight = summoner.sight if summoner.monster else "open"
    model.leaves = durations.begin(request, durations.asked(request, rounds, until, summoner), summoner)
    add_copies(request, model, count, hp, summoner.who)


def edit(request: Request, target: str, options: edits.Options, group: str | None = None) -> None:
    monsters = meant(request, target)
    if "name" in options and len(monsters) > 1:
        raise Refusal("Rename one monster at a time.")
    new_group = group_named(request, group)
    for monster in monsters:
        if group is not None and new_group != monster.group:
            request.draft.tell(Edited(monster.who, (("group", monster.group, new_group),)))
            monster.group = new_group
        edits.edit(request, monster, options)


def reveal(request: Request, target: str, level: Sight = "seen") -> None:
    reveals.reveal(request.draft, meant(request, target), level)


def remove(request: Request, target: str) -> None:
    """A player may send their own summons away."""
    summons = [] if request.is_gm else names.many(request, target, lambda c: c.monster and request.owns(c))
    own = summons and all(creature.monster and request.owns(creature) for creature in summons)
    for monster in summons if own else meant(request, target):
        request.draft.tell(Happened(monster.who, "removed"))
        roster.remove(request.draft, monster)
