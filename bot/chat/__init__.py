"""Talking to Discord: responding, delivery, the tracker and pacing."""
