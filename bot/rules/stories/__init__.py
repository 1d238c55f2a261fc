"""Warwounds, their tellings, and what is remembered of a fight."""
