"""The GM's monsters and templates. Every reply is private, since the options hold their numbers."""

from msgspec.structs import replace

from bot.actions import names, stats
from bot.actions.request import Caller, Request
from bot.base import limits
from bot.base.errors import Refusal
from bot.base.text import choose, fold, quote, spelled_like, tidy
from bot.dice import expressions, notation
from bot.model.creature import BLEEDING, Creature
from bot.model.events import Added, Edited, Happened, TemplateChanged
from bot.model.fields import Sight
from bot.rules import roster


def behind_the_screen(caller: Caller) -> None:
    caller.require_gm("manage monsters")
    caller.secret = True


def _monsters(request: Request, target: str) -> list[Creature]:
    behind_the_screen(request)
    creatures = names.many(request, target, lambda creature: creature.monster)
    for creature in creatures:
        if not creature.monster:
            raise Refusal(f"{creature.name} is a character. Use /character for those.")
    return creatures


def _group(request: Request, typed: str | None) -> str:
    """In the spelling that the group already has, if it exists."""
    if typed is None or fold(typed) == "none":
        return ""
    name = roster.valid_name(typed, "group's name")
    return spelled_like(name, names.groups(request)) or name


def add(
    request: Request,
    name: str,
    hp: str | None = None,
    count: int = 1,
    hidden: bool | None = None,
    group: str | None = None,
    template: str | None = None,
    options: stats.Options | None = None,
) -> None:
    behind_the_screen(request)
    draft, templates = request.draft, request.campaign.templates
    name, group = roster.valid_name(name), _group(request, group)
    roster.make_room(draft, count)
    saved = choose(template, templates, "template") if template else spelled_like(name, templates)
    if not saved and not hp:
        raise Refusal(f"Give hp, as a number or dice. There is no saved template called {quote(name)}.")
    model = replace(templates[saved]) if saved else Creature(0, name, 1, 1, monster=True, simple=True)
    stats.set_stats(model, options or {})
    hp = hp or model.hp_dice or str(model.full_hp)
    node = notation.parse_gain(hp, "Give the monster's HP.").node
    if not 1 <= expressions.bounds(node)[1] <= limits.HP:
        raise Refusal(f"A monster has 1 to {limits.HP:,} HP.")
    model.copy_of, model.group, model.hp_dice = saved if saved and not template else name, group, tidy(hp)
    model.sight = "hidden" if hidden or (group and hidden is None) else "seen"

    for _ in range(count):
        rolled = expressions.roll(node, draft.dice)
        total = max(1, rolled.total)
        monster = replace(model, id=request.campaign.new_id(), full_hp=total, hp=total)
        roster.name_copy(draft, monster, alone=count == 1)
        request.campaign.creatures[monster.id] = monster
        draft.tell(Added(monster.who, total, rolled.working))
        roster.enter_fight(draft, monster)


def edit(request: Request, target: str, options: stats.Options, group: str | None = None) -> None:
    monsters = _monsters(request, target)
    if "name" in options and len(monsters) > 1:
        raise Refusal("Rename one monster at a time.")
    new_group = _group(request, group)
    for monster in monsters:
        if group is not None and new_group != monster.group:
            request.draft.tell(
                Edited(monster.who, (("group", monster.group or "none", new_group or "none"),))
            )
            monster.group = new_group
        stats.edit(request, monster, options)


def reveal(request: Request, target: str, level: Sight = "seen") -> None:
    for monster in _monsters(request, target):
        if monster.sight != level:
            roster.reveal(request.draft, monster, level)


def remove(request: Request, target: str) -> None:
    for monster in _monsters(request, target):
        del request.campaign.creatures[monster.id]
        request.draft.tell(Happened(monster.who, "removed"))


def save(request: Request, target: str, name: str | None = None) -> None:
    monster, *others = _monsters(request, target)
    if others:
        raise Refusal("Save one monster at a time.")
    name = roster.valid_name(name or monster.copy_of or monster.name)
    kept = {field: getattr(monster, field) for field in (*stats.STATS.values(), "defences", "hp_dice")}
    lasting = tuple(e for e in monster.effects if e.until is None and e.kind not in BLEEDING)
    template = Creature(0, name, monster.full_hp, monster.full_hp, monster=True, effects=lasting, **kept)
    template.stamina = template.full_stamina or 0
    replaced = spelled_like(name, request.campaign.templates)
    templates = {key: saved for key, saved in request.campaign.templates.items() if key != replaced}
    request.campaign.templates = templates | {name: template}
    request.draft.tell(TemplateChanged(name, saved=True))


def forget(request: Request, target: str) -> None:
    behind_the_screen(request)
    name = choose(target, request.campaign.templates, "template")
    request.campaign.templates = {
        key: saved for key, saved in request.campaign.templates.items() if key != name
    }
    request.draft.tell(TemplateChanged(name, saved=False))
