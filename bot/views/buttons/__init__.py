"""Buttons and forms: what each asks for, and which are offered."""
