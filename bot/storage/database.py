"""The one connection, on its own thread."""

import sqlite3
from collections import deque
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path
from typing import Any, Concatenate, ParamSpec, TypeVar

import aiosqlite
import filelock

from bot.storage import schema
from bot.storage.schema import Unusable

P = ParamSpec("P")
T = TypeVar("T")

BUSY_SECONDS = 4.0


class _Write:
    def __init__(self, job: Callable[[sqlite3.Connection], Any]) -> None:
        self.job = job
        self.result: Any = None
        self.error: Exception | None = None


class Database(aiosqlite.Connection):
    """A job runs whole in one hop to the thread, so no other job sees it half done."""

    epoch: int  # 0 until a restore, and new after each

    def __init__(self, path: Path) -> None:
        super().__init__(lambda: _connect(path), iter_chunk_size=64)
        self._writes: deque[_Write] = deque()

    async def call(
        self, job: Callable[Concatenate[sqlite3.Connection, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        result: T = await self._execute(job, self._conn, *args, **kwargs)  # type: ignore[no-untyped-call]
        return result

    async def write(
        self, job: Callable[Concatenate[sqlite3.Connection, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Run a job in a transaction, and return once it is on disk. Waiting jobs share a commit."""
        write = _Write(lambda connection: job(connection, *args, **kwargs))
        self._writes.append(write)
        await self.call(self._commit_waiting)
        if write.error:
            raise write.error
        result: T = write.result
        return result

    def _commit_waiting(self, connection: sqlite3.Connection) -> None:
        if batch := [self._writes.popleft() for _ in range(len(self._writes))]:
            _commit(connection, batch)


def _commit(connection: sqlite3.Connection, batch: list[_Write]) -> None:
    began = False
    try:
        with connection:
            connection.execute("BEGIN IMMEDIATE")
            began = True
            for write in batch:
                write.result = write.job(connection)
    except Exception as error:
        for write in batch:
            if began and len(batch) > 1:  # one job's fault must not fail the others
                _commit(connection, [write])
            else:
                write.error = error


def _connect(path: Path) -> sqlite3.Connection:
    connection = sqlite3.connect(path, timeout=BUSY_SECONDS, isolation_level=None)
    try:
        connection.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;"
            "PRAGMA secure_delete = ON; PRAGMA journal_size_limit = 8388608;"
        )
        if 0 < (version := schema.version_of(path)) < len(schema.migrations()):
            schema.copy(path, path.with_name(f"{path.name}.format-{version}.bak"))
        schema.migrate(connection, path)
        # SQLite opens an unwritable file without a word, so find out now.
        connection.executescript(f"PRAGMA application_id = {schema.APPLICATION_ID}")
    except BaseException:
        connection.close()
        raise
    return connection


@contextmanager
def explained(path: Path) -> Iterator[None]:
    try:
        yield
    except filelock.Timeout:
        raise Unusable(f"{path} is in use by another Warwounds process. Stop that one first.") from None
    except (OSError, sqlite3.Error) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        raise Unusable(f"{path} can't be written: {cause}.") from None


def lock_of(path: Path) -> filelock.BaseFileLock:
    return filelock.FileLock(f"{path.resolve()}.lock", blocking=False, mode=0o600)


def _claim(path: Path) -> filelock.BaseFileLock:
    """Make the file ours alone: no other process, and no other user."""
    if path.exists():
        schema.version_of(path)
    else:
        path.touch(0o600)
    lock = lock_of(path)
    lock.acquire()
    for suffix in ("", "-wal", "-shm"):
        if (file := Path(f"{path.resolve()}{suffix}")).exists():
            file.chmod(file.stat().st_mode & 0o700)
    return lock


@asynccontextmanager
async def opened(path: Path) -> AsyncIterator[Database]:
    with explained(path):
        lock = _claim(path)
    database = Database(path)
    try:
        with explained(path):
            await database
            ((database.epoch,),) = await database.execute_fetchall("SELECT value FROM epoch")
        yield database
    finally:
        await database.close()
        lock.release()
