"""Questions about what would happen."""
