"""Slash commands and buttons: read options, name an action, show the result."""
