"""What each command and button asks for: who is meant, who may ask, and which rule applies."""
