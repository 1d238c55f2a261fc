"""A real SIGKILL before each line of the code that backs up and restores."""

import itertools
import os
import shutil
import signal
import sys

from bot.storage import atomic_files, backups, copies
from tests.storage.test_backups import EARLY, LATE, crashed, marks, start
from tests.support.forked import FORKS

__all__ = ["crashed"]

_WATCHED = {module.__file__ for module in (backups, copies, atomic_files)}


def _killed_at(step, job, *arguments):
    lines = itertools.count()

    def trace(frame, event, _):
        if frame.f_code.co_filename not in _WATCHED:
            return None
        if event == "line" and next(lines) == step:
            os.kill(os.getpid(), signal.SIGKILL)
        return trace

    sys.settrace(trace)
    job(*arguments)


def after_each_kill(database, job, other):
    """Runs `job(database, other)` in a process, killed one line later each time, until it finishes.

    It yields after each run, and the caller must leave no partial file behind.
    """
    folder = database.parent
    original = shutil.copytree(folder, folder.with_name("original"))
    for step in itertools.count():
        shutil.rmtree(folder)
        shutil.copytree(original, folder)
        process = FORKS.Process(target=_killed_at, args=(step, job, database, database.with_name(other)))
        process.start()
        process.join()
        assert process.exitcode in (0, -signal.SIGKILL)
        yield
        assert not list(folder.glob("*partial*"))
        if not process.exitcode:
            return


def test_a_killed_restore_leaves_the_old_database_or_the_new(crashed):
    outcomes, aside = [], crashed.with_name("db.replaced")
    for _ in after_each_kill(crashed, backups.restore, "early"):
        epoch = start(crashed)
        assert marks(crashed) == (EARLY if epoch else LATE)
        if epoch or aside.exists():
            assert marks(aside) == LATE
        outcomes.append((bool(epoch), aside.exists()))
    assert list(dict.fromkeys(outcomes)) == [(False, False), (False, True), (True, True)]


def test_a_killed_backup_leaves_a_whole_one_or_none_and_the_next_tidies_up(crashed):
    made, copy = set(), crashed.with_name("copy")
    for _ in after_each_kill(crashed, backups.back_up, "copy"):
        made.add(copy.exists())
        assert not copy.exists() or marks(copy) == LATE
        backups.back_up(crashed, crashed.with_name("next"))
        assert marks(crashed.with_name("next")) == LATE
    assert made == {False, True}
