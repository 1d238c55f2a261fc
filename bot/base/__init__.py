"""Limits, errors and text: what every other package may use."""
