"""The card that announces a turn."""

from bot.model.campaign import Campaign, Fight
from bot.rules import fights, strain
from bot.views import status
from bot.views.markdown import bold, escape, few
from bot.views.message import Button

_MOST_ACTORS_SHOWN = 8
_MOST_PINGS = 50


def heading(campaign: Campaign, fight: Fight) -> str:
    acting = campaign.actors
    if not acting:
        return f"### Round {fight.round}: nobody is left alive"
    whose = escape(acting[0].name) + "'s"
    if len(acting) > 1:
        whose = "the monsters'" if acting[0].monster else "the party's"
    return f"### Round {fight.round}: {whose} turn"


def up_next(campaign: Campaign, fight: Fight) -> list[str]:
    waiting = fights.yet_to_act(campaign, fight)
    following = fights.one_turn_of(campaign, waiting or [c for c in campaign.fighters if not c.death])
    when = "" if waiting else f", in round {fight.round + 1}"
    return [f"Next: {few(creature.name for creature in following)}{when}"] if following else []


def card(campaign: Campaign, fight: Fight, *, gm: bool) -> str:
    acting = campaign.actors
    lines = [heading(campaign, fight)]
    if len(acting) == 1:
        lines.append(status.line(campaign, acting[0], gm=gm))
    else:
        lines += [
            f"{bold(c.name)} {status.line(campaign, c, gm=gm)[:300]}" for c in acting[:_MOST_ACTORS_SHOWN]
        ]
        if rest := acting[_MOST_ACTORS_SHOWN:]:
            lines.append(f"and {few(creature.name for creature in rest)}")
    return "\n".join([*lines, *up_next(campaign, fight)])


def buttons(campaign: Campaign, fight: Fight) -> list[Button]:
    acting = campaign.actors
    if not acting:
        return []
    found = [Button("Next", "next", fight.turn, 1, "primary")]
    if any(creature.can_act for creature in acting):
        found += [Button("Attack", "attack", style="danger"), Button("Heal", "heal")]
    if any(strain.tracked(campaign.settings, c) and c.can_act and not c.monster for c in acting):
        found.append(Button("Next, no strain", "next", fight.turn, 0))
    if len(acting) == 1 and acting[0].has("prone") and acting[0].can_act:
        found.append(Button("Stand up", "stand", acting[0].id))
    return [*found, Button("Sheet", "sheet", acting[0].id if len(acting) == 1 else 0)]


def pings(campaign: Campaign) -> list[int]:
    users = (campaign.user_at(c.player) for c in campaign.actors if not c.monster and campaign.settings.pings)
    return [user for user in dict.fromkeys(users) if user][:_MOST_PINGS]
