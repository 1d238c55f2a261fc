"""Warwounds: harm and healing for tabletop games, on Discord."""
