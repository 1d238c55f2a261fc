"""Plain JSON values, which are all that a conversion knows of."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import msgspec

Json = dict[str, Any]

decode = msgspec.json.Decoder().decode
encode = msgspec.json.Encoder().encode


class Misshapen(Exception):
    """A value that its format does not allow. `missing` is the field that it lacks, if that is the fault."""

    def __init__(self, place: str, missing: object = None) -> None:
        super().__init__(f"{place} is damaged")
        self.place, self.missing = place, missing


@contextmanager
def converting(place: str) -> Iterator[None]:
    """Old data is validated only after it is converted, so a fault in it may trip the conversion first."""
    try:
        yield
    except KeyError as error:
        raise Misshapen(place, error.args[0]) from None
    except (TypeError, AttributeError, ValueError, IndexError, ArithmeticError):
        raise Misshapen(place) from None
