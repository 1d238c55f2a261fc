"""The files that carry a campaign or a character elsewhere."""
