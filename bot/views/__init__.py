"""Events and state as messages. Whatever is secret is taken out by `sight`."""
