"""Keeping the process no larger than what it holds."""

import ctypes
import gc
import sys

_MMAP_THRESHOLD, _ARENA_MAX = -3, -8  # from glibc's malloc.h
_LARGE_BYTES = 512 * 1024  # above the event loop's read buffers, which come and go with each request


def _glibc() -> ctypes.CDLL | None:
    library = ctypes.CDLL(None) if sys.platform == "linux" else None
    return library if hasattr(library, "malloc_trim") else None


def give_back_promptly() -> None:
    """Left alone, glibc keeps the space of the largest file that it has seen, and a heap for each thread."""
    if glibc := _glibc():
        glibc.mallopt(_MMAP_THRESHOLD, _LARGE_BYTES)
        glibc.mallopt(_ARENA_MAX, 1)


def settle() -> None:
    """What is loaded by now lives for good, so collections need not walk it. What loading left can go."""
    gc.collect()
    gc.freeze()
    if glibc := _glibc():
        glibc.malloc_trim(0)
