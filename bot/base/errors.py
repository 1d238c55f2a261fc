class Refusal(Exception):
    """A request that changes nothing. The message is plain text that says what to do instead."""
