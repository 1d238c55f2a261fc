"""The GM's bestiary: templates, and the encounters that a spreadsheet prepares."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.actions import names
from bot.actions.fight import monsters
from bot.actions.request import Request
from bot.base import limits
from bot.base.errors import Refusal
from bot.base.text import choose, fold_name, spelled_like
from bot.model.creature import Creature
from bot.model.events import TemplateChanged, TemplatesImported
from bot.rules.fight import roster

Encounter = tuple[str, str, int]  # a group, a template's name, and how many


def _store(request: Request, new: Sequence[Creature]) -> int:
    """Each takes the place of one with the same name. Returns how many did."""
    held = request.campaign.templates
    arriving = {fold_name(template.name): template for template in new}
    kept = {name: template for name, template in held.items() if fold_name(name) not in arriving}
    if len(kept) + len(arriving) > limits.TEMPLATES:
        raise Refusal(f"A campaign holds at most {limits.TEMPLATES:,} templates. Use /monster forget first.")
    request.campaign.templates = kept | {template.name: template for template in arriving.values()}
    return len(held) - len(kept)


def save(request: Request, target: str, name: str | None = None) -> None:
    monster, *others = monsters.meant(request, target)
    if others:
        raise Refusal("Save one monster at a time.")
    kept = (
        "simple",
        "ally",
        "mob",
        "note",
        "hp_dice",
        "class_name",
        "stats",
        "defences",
        "left_out",
        "picks",
        "flees",
    )
    template = Creature(
        0,
        roster.valid_name(name or monster.copy_of or monster.name),
        monster.full_hp,
        monster.full_hp,
        monster=True,
        sight="hidden" if monster.sight == "hidden" else "open",
        abilities=tuple(replace(ability, used=False) for ability in monster.abilities),
        effects=tuple(effect for effect in monster.effects if not effect.until and not effect.harmful),
        **{field: getattr(monster, field) for field in kept},
    )
    replaced = _store(request, [template])
    request.draft.tell(TemplateChanged(template.name, "replaced" if replaced else "saved"))


def forget(request: Request, target: str) -> None:
    request.require_gm(monsters.MANAGING)
    templates = request.campaign.templates
    name = choose(target, templates, "template")
    request.campaign.templates = {key: saved for key, saved in templates.items() if key != name}
    request.draft.tell(TemplateChanged(name, "forgotten"))


def bring_in(
    request: Request, new: Sequence[Creature], encounters: Sequence[Encounter], left_out: dict[str, str]
) -> None:
    """`left_out` gains each group that could not be prepared, with the cause."""
    request.require_gm(monsters.MANAGING)
    # A spreadsheet does not say which templates are the GM's alone, so an import never gives one away.
    secret = {fold_name(name) for name, held in request.campaign.templates.items() if held.sight == "hidden"}
    secret |= {fold_name(name) for _, name, _ in encounters}
    new = [replace(t, sight="hidden") if t.ally and fold_name(t.name) in secret else t for t in new]
    replaced = _store(request, new)
    request.draft.tell(TemplatesImported(len({fold_name(each.name) for each in new}) - replaced, replaced))
    groups: dict[str, list[Encounter]] = {}
    for encounter in encounters:
        groups.setdefault(spelled_like(encounter[0], groups) or encounter[0], []).append(encounter)
    room = limits.CREATURES - len(request.campaign.creatures)
    crowded = sum(count for _, _, count in encounters) > room
    for group, members in groups.items():
        if crowded:
            left_out[group] = f"the groups would pass the limit of {limits.CREATURES} creatures"
        elif spelled_like(group, names.groups(request)):
            left_out[group] = "it is here already"
        else:
            _prepare(request, group, members, left_out)


def _prepare(request: Request, group: str, members: list[Encounter], left_out: dict[str, str]) -> None:
    templates = request.campaign.templates
    loners = [name for _, name, count in members if count == 1]
    try:
        group = monsters.group_named(request, group, spelled_like(group, loners) or "")
    except Refusal as refusal:
        left_out[group] = str(refusal)
        return
    for _, name, count in members:
        template = templates[spelled_like(name, templates) or name]
        model = replace(template, copy_of=template.name, group=group, sight="hidden")
        monsters.add_copies(request, model, count)
