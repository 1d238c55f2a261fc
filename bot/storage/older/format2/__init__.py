"""Turns format 2 into format 3. `shapes` says what changed, and the other modules find each place for it."""
