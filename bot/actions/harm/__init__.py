"""Damage, healing, conditions, effects and defences."""
