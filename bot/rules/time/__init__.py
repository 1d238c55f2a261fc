"""The clock, durations, rests and downtime."""
