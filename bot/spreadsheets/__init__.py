"""Creatures in spreadsheets and stat blocks."""
