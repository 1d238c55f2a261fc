"""The game: plain data and functions, with no Discord, SQL, clock or global randomness."""
