"""Warwounds and their tellings."""
