"""Events and state as messages. `sight` is the one place that decides who sees what."""
