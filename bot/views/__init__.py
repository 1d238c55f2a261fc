"""Events and state as messages and pictures. `secrecy` and `privacy` decide who sees what."""
