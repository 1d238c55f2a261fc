"""Saving abilities, and using them by command or by button."""
