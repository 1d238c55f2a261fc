"""The bot's one SQLite connection, which runs on a thread of its own."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from functools import partial
from pathlib import Path
from typing import Any, Concatenate, ParamSpec, TypeVar

import aiosqlite

from bot.storage import copies, schema
from bot.storage.claim import claimed, explained, make_private

P = ParamSpec("P")
T = TypeVar("T")

BUSY_SECONDS = 4.0

_Writes = dict[asyncio.Future[Any], Callable[[], object]]  # each job, by the future that takes its outcome


class Database(aiosqlite.Connection):
    """A job runs from start to finish on the connection's thread, so no other job sees it half done.

    The thread is given one commit at a time. Writes that arrive meanwhile share the next, and reads go
    before it, so a read waits for one sync at most and a write for two.
    """

    epoch: int  # 0 until a restore, and new after each

    def __init__(self, path: Path) -> None:
        super().__init__(lambda: _connect(path), iter_chunk_size=64)
        self._waiting: _Writes = {}
        self._committer: asyncio.Task[None] | None = None  # runs only while there are writes

    async def __aenter__(self) -> "Database":
        try:
            await self
        except Exception:
            self._thread.join()  # otherwise it may report to a closed event loop, and print a traceback
            raise
        return self

    async def call(
        self, job: Callable[Concatenate[sqlite3.Connection, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        result: T = await self._execute(job, self._conn, *args, **kwargs)  # type: ignore[no-untyped-call]
        return result

    async def write(
        self, job: Callable[Concatenate[sqlite3.Connection, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Run a job in a transaction, and return once it is on disk. It may be rolled back and run again."""
        outcome: asyncio.Future[T | Exception] = asyncio.Future()
        self._waiting[outcome] = partial(job, self._conn, *args, **kwargs)
        self._committer = self._committer or asyncio.create_task(self._commit_all())
        if isinstance(result := await outcome, Exception):
            raise result
        return result

    async def _commit_all(self) -> None:
        while self._waiting:
            # A cancelled write is dropped, because its caller may go on to read the database without it.
            batch = {outcome: job for outcome, job in self._waiting.items() if not outcome.cancelled()}
            self._waiting = {}
            try:
                results = await self.call(_commit, batch)
            except ValueError as closed:
                results = dict.fromkeys(batch, closed)
            for outcome, result in results.items():
                if not outcome.cancelled():
                    outcome.set_result(result)
        self._committer = None

    async def close(self) -> None:
        if self._committer:
            await asyncio.wait([self._committer])
        await super().close()


def _commit(connection: sqlite3.Connection, batch: _Writes) -> dict[asyncio.Future[Any], object]:
    """Gives each job's result or error. If a job fails, the transaction is run again without it."""
    errors: dict[asyncio.Future[Any], object] = {}
    while pending := [outcome for outcome in batch if outcome not in errors]:
        at_fault, results = pending, {}
        try:
            with connection:
                connection.execute("BEGIN IMMEDIATE")
                for outcome in pending:
                    at_fault = [outcome]
                    results[outcome] = batch[outcome]()
                at_fault = pending
        except Exception as error:
            errors |= dict.fromkeys(at_fault, error)
        else:
            return results | errors
    return errors


def _connect(path: Path) -> sqlite3.Connection:
    connection = sqlite3.connect(path, timeout=BUSY_SECONDS, isolation_level=None)
    try:
        if connection.execute("PRAGMA journal_mode").fetchone() != ("wal",):
            # A kill while switching to WAL must leave no journal file, or opening read-only would fail.
            connection.execute("PRAGMA journal_mode = MEMORY")
        connection.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;"
            "PRAGMA secure_delete = ON; PRAGMA journal_size_limit = 8388608;"
        )
        if 0 < (version := schema.version_of(path)) < len(schema.migrations()):
            copies.copy(path, Path(f"{path}.format-{version}.bak"), stem=path)
        schema.migrate(connection, path)
        # SQLite opens an unwritable file with no error, so write to it now to find out.
        connection.executescript(f"PRAGMA application_id = {schema.APPLICATION_ID}")
    except BaseException:
        connection.close()
        raise
    return connection


@asynccontextmanager
async def opened(path: Path) -> AsyncIterator[Database]:
    async with AsyncExitStack() as stack:
        with explained(path):
            database = await stack.enter_async_context(Database(_claim(path, stack)))
            ((database.epoch,),) = await database.execute_fetchall("SELECT value FROM epoch")
        yield database


def _claim(path: Path, stack: AsyncExitStack) -> Path:
    if path.exists():
        schema.version_of(path)  # refuses another program's file before anything is put beside it
    stack.enter_context(claimed(path := path.resolve()))
    make_private(path)
    return path
