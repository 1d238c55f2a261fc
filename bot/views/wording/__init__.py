"""The words for each event. An event that has none fails the type check."""
