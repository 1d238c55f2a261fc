import random

from hypothesis import settings
from hypothesis import strategies as st

quick = settings(max_examples=300, derandomize=True, deadline=None, database=None)

_PIECES = """0 1 2 3 8 19 20 999999 d d1 d6 2d6 4d6 d20 d% 200d2 hv + - * / x ( ) [ ] " # , . ! kh kl3
    dl1 ro<3 min2 /19-20 /x3 − ２ é ٣ İ ½ fire cold void fier silver magic iron damage and or plus to
    from the not crit half adv drop lowest temp all"""
_piece = st.sampled_from(_PIECES.split())
typing = st.text(max_size=20) | st.lists(st.tuples(_piece, st.sampled_from(["", " "])), max_size=9).map(
    lambda pieces: "".join(piece + gap for piece, gap in pieces)
)

_leaf = st.sampled_from(
    ["1", "3", "12", "d4", "2d6", "4d6kh3", "3d4kl1", "2d2!", "2d4ro<3", "3d3!ro1min2kh2"]
)
arithmetic = st.recursive(
    _leaf,
    lambda inner: (
        st.tuples(inner, st.sampled_from(["+", "-", "*", "/", "+-", " - "]), inner).map("".join)
        | inner.map("({})".format)
    ),
    max_leaves=5,
)


class Seeded:
    def __init__(self, seed):
        self.random = random.Random(seed)

    def roll(self, sides):
        return self.random.randint(1, sides)
