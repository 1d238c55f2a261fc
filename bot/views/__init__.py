"""Events and state as messages and pictures. `visibility` decides who sees what."""
