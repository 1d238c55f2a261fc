"""The error that is shown to the user as an ordinary reply."""

REFUSED = 3  # the exit status of a worker process whose standard error is a Refusal


class Refusal(Exception):
    """Turns a request down, so that it changes nothing. Its message is plain text that says what to do."""
