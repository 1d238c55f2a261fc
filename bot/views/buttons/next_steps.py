"""Gives any message the buttons that play is waiting for, so that nobody has to scroll back to go on."""

from collections.abc import Container

from bot.rules.fight import sides
from bot.views.buttons import abilities, for_turns, presses, prompts
from bot.views.message import ROW, Button, Message
from bot.views.visibility.redaction import Audience

# A message with one of these buttons gets no more: it asks a question of its own, or has More already.
_COMPLETE = {
    presses.More, presses.Allow, presses.UndoSince, presses.Delete, presses.Erase, presses.KeepBlock,
    presses.PasteBlock, presses.PickColumns, presses.GiveHp, presses.KeepSheet, presses.StartAgainst,
    presses.StartQuickFight,
}  # fmt: skip
# In a private message these are the answers to a question, such as whom to attack, so it gets no more either.
_CHOICES = {presses.Use, presses.Attack, presses.Revive, presses.ReviveByDie}
_MOST_BESIDE_MORE = 3


def _likely(audience: Audience, awaited: list[Button]) -> list[Button]:
    """The buttons for one player: their likeliest ability if it is their turn, then what is awaited."""
    fight, actor = audience.campaign.fight, for_turns.sole_actor(audience)
    if not fight or not actor or sides.is_won(audience.campaign, fight):
        return awaited
    return [*abilities.on_its_turn(audience, fight, actor)[:1], *awaited] if len(awaited) == 1 else awaited


def is_complete(message: Message) -> bool:
    enough = _COMPLETE | _CHOICES if message.private else _COMPLETE
    return not enough.isdisjoint([type(button.press) for button in message.buttons])


def add(message: Message, audience: Audience, choosers: Container[int], *, ends_fights: bool) -> None:
    """Adds a row to a message that has room for one, or else one button. It never makes a third row.

    A choice of scar or warwound can wait for weeks, so it is offered only for the creatures in `choosers`.
    """
    offered = [button.press for button in message.buttons]
    awaited = prompts.awaited(audience, ends_fights=ends_fights)
    choices = [each.press for each in awaited if isinstance(each.press, presses.Scar | presses.Warwound)]
    left_out = [*offered, *(press for press in choices if press.creature not in choosers)]
    missing = [button for button in awaited if button.press not in left_out]
    more = Button("More", presses.More(0))
    if missing and len(message.rows) < 2:
        likely = _likely(audience, missing) if message.private and not audience.gm else missing
        has_more = bool(audience.campaign.fight) or len(likely) > _MOST_BESIDE_MORE
        message.rows = [*message.rows, [*likely[:_MOST_BESIDE_MORE], more] if has_more else likely]
    elif missing and isinstance(last := message.rows[-1], list):
        message.rows = [*message.rows[:-1], [*last[: ROW - 1], more if missing[1:] else missing[0]]]
