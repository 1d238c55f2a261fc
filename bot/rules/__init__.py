"""The game's rules, one file for each. They use no Discord, SQL, real clock or randomness of their own."""
