"""The one error that is an answer."""

REFUSED = 3  # the exit status of a worker process whose standard error is a Refusal


class Refusal(Exception):
    """A request that changes nothing. The message is plain text that says what to do instead."""
