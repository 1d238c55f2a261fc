"""Rolling checks."""
