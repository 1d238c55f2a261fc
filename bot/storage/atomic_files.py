"""Files that appear whole or not at all, even if the process or the machine dies."""

import os
import secrets
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


def sweep(stem: Path) -> None:
    """Delete the drafts that a killed process left, with whatever SQLite put beside them."""
    for file in stem.parent.iterdir():
        if file.name.startswith(f"{stem.name}.partial"):
            file.unlink(missing_ok=True)


@contextmanager
def draft(stem: Path) -> Iterator[Path]:
    """An empty, private file, which is deleted unless it is published."""
    path = Path(f"{stem}.partial-{secrets.token_hex(4)}")
    try:
        path.touch(0o600, exist_ok=False)
        yield path
    finally:
        for suffix in ("", "-wal", "-shm"):
            Path(f"{path}{suffix}").unlink(missing_ok=True)


def publish(path: Path, target: Path) -> None:
    _sync(path, os.O_RDWR)
    path.replace(target)
    sync_folder(target.parent)


def sync_folder(folder: Path) -> None:
    """Creating, renaming or deleting a file survives a power cut only once its folder is synced."""
    if sys.platform != "win32":  # Windows cannot open a folder to sync it
        _sync(folder, os.O_RDONLY)


def _sync(path: Path, flags: int) -> None:
    handle = os.open(path, flags)
    try:
        os.fsync(handle)
    finally:
        os.close(handle)
