from contextlib import contextmanager


class Script:
    """Dice that roll what a test says, and otherwise `usual`: a pass on a plain check."""

    def __init__(self, usual=10):
        self.usual = usual
        self._rolls = None

    @contextmanager
    def exactly(self, rolls):
        """These dice must be rolled, in this order, and no others."""
        self._rolls = list(rolls)
        try:
            yield
            assert not self._rolls, f"{self._rolls} were never rolled"
        finally:
            self._rolls = None

    def roll(self, sides):
        if self._rolls is None:
            return min(sides, self.usual)
        assert self._rolls, f"a d{sides} was rolled after the script ran out"
        assert 1 <= self._rolls[0] <= sides, f"a d{sides} was rolled where the script has {self._rolls[0]}"
        return self._rolls.pop(0)

    def pick(self, options):
        return options[0]
