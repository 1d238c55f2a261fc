"""One of each kind of message, for `warwounds check` to try on Discord."""

from bot.views import manual, notices
from bot.views.message import Button, Message, abridged


def samples() -> list[tuple[str, Message]]:
    long = "\n".join(f"Goblin {number} takes 3 fire." for number in range(1, 301))
    return [
        ("a refusal", notices.refusal("There is no creature called “Wern”. Did you mean Wren?")),
        ("a page of help", Message(manual.HELP["start"])),
        ("a result with a button", Message("**Wren** takes 7.", buttons=[Button("Undo", "undo", 1)])),
        ("a result with a file", abridged(long, lambda: "300 goblins take 3 fire each.")),
    ]
