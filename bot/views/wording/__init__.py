"""Each event in words. An event with none fails the type check."""
