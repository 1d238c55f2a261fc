"""What goes into a roll, and the queue of checks that wait."""
