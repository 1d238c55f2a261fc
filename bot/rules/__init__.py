"""What happens: one file for each rule that a GM would look up. No Discord, SQL, clock or global chance."""
