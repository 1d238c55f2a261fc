"""Dice expressions: reading, rolling and counting them."""
