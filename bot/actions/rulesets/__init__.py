"""Commands that belong to one rule set."""
