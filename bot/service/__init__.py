"""Locks, the cache, undo, transfer, erasure and throttling. It imports no discord."""
