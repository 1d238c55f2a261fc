"""Converts what earlier releases stored. Each package here turns its own format into the next one.

The conversions work on plain JSON and import nothing else of the bot, so they stay right however the model
changes. Whatever a conversion does not mention is the same in both formats.
"""
