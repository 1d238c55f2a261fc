"""Turns format 1, which the first release wrote, into format 2."""
