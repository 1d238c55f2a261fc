"""Durations, rests and the clock."""
