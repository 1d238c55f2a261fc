"""Reads the game's phrases as people type them. Options, forms and spreadsheets share these readers."""
