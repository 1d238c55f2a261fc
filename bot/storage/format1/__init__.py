"""Turns what the first release stored into format 2. Nothing outside this package knows format 1.

The conversion changes plain JSON values in place. What it does not mention is the same in both formats.
"""

from bot.storage.format1.database import migrate

__all__ = ["migrate"]
