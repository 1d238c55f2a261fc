"""Returns freed memory to the operating system."""

import ctypes
import gc
import sys

_MMAP_THRESHOLD, _ARENA_MAX = -3, -8  # from glibc's malloc.h
_LARGE_BYTES = 512 * 1024  # above the event loop's read buffers, which come and go with each request


def _glibc() -> ctypes.CDLL | None:
    library = ctypes.CDLL(None) if sys.platform == "linux" else None
    return library if hasattr(library, "malloc_trim") else None


def give_back_promptly() -> None:
    """By default glibc keeps the memory of the largest upload so far, and a heap for each thread."""
    if glibc := _glibc():
        glibc.mallopt(_MMAP_THRESHOLD, _LARGE_BYTES)
        glibc.mallopt(_ARENA_MAX, 1)


def settle() -> None:
    """Call after startup. It frees what loading left, and stops the collector from scanning the rest."""
    gc.collect()
    gc.freeze()
    if glibc := _glibc():
        glibc.malloc_trim(0)
