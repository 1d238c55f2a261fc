"""Exact odds and rehearsed fights, which change nothing."""
