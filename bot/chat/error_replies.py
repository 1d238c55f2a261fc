"""What a user is told when something goes wrong. Commands, buttons and autocomplete all come here."""

import logging
import sqlite3

from discord import app_commands

from bot.base.errors import Refusal
from bot.service.invocation import NoCampaign, NotJoined
from bot.views.cards import notices
from bot.views.message import Message

logger = logging.getLogger(__name__)

_STORAGE = {
    sqlite3.SQLITE_FULL: "its disk is full",
    sqlite3.SQLITE_BUSY: "its database is locked by another program",
    sqlite3.SQLITE_READONLY: "its database is read-only",
    sqlite3.SQLITE_IOERR: "its disk is failing or full",
}


def explain(error: BaseException) -> Message:
    match error:
        case Refusal():
            return notices.refusal(str(error))
        case NoCampaign():
            return notices.no_campaign()
        case NotJoined():
            return notices.not_joined(str(error))
        case app_commands.CommandNotFound() | app_commands.CommandSignatureMismatch():
            return notices.refusal("That command has just changed. Reload Discord, then type it again.")
        case sqlite3.OperationalError() if cause := _STORAGE.get(error.sqlite_errorcode & 0xFF):
            logger.warning("The database refused an action: %s", error)
            return notices.refusal(
                f"The bot can't save, because {cause}. Nothing changed. Try again, or tell whoever hosts it."
            )
    logger.error("An action failed", exc_info=error)
    return notices.refusal("Something went wrong in the bot, and nothing changed. Tell whoever hosts it.")
