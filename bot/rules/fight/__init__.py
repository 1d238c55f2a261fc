"""Fights, turns, and the creatures who take part."""
