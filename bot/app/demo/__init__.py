"""`warwounds demo`: the real cogs on a simulated Discord, in a local browser page."""

from bot.app.demo.page import run

__all__ = ["run"]
