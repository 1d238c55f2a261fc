"""Plays as many rehearsed fights as fit before the reply is due.

If one core is too slow, a second process plays some of them. It runs this same module.
"""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from itertools import islice

import msgspec

from bot import tables
from bot.dice.expressions import Dice
from bot.model.campaign import Campaign
from bot.rules.forecast import rehearsal
from bot.rules.forecast.rehearsal import Run
from bot.service.random_dice import RandomDice

MOST_RUNS = 1_000
SECONDS = 1.6  # with its reply, inside the time that Discord waits before a deferral
_TRIAL_RUNS = 20  # these show whether one core is enough
_GRACE_SECONDS = 0.15  # for the other process to hand over its results


def _until(deadline: float, runs: Iterator[Run], most: int) -> list[Run]:
    """Plays fights until the time is up, but at least one if any is wanted."""
    done = []
    for run in islice(runs, most):
        done.append(run)
        if time.monotonic() > deadline:
            break
    return done


def play(staged: Campaign, dice: Dice) -> list[Run]:
    """It blocks, so call it in a thread."""
    runs, started = rehearsal.runs(staged, dice, tables.narration()), time.monotonic()
    deadline = started + SECONDS
    done = _until(started + SECONDS / 20, runs, min(_TRIAL_RUNS, MOST_RUNS))
    left = MOST_RUNS - len(done)
    needs = (time.monotonic() - started) * MOST_RUNS / len(done)
    if needs < 0.8 * SECONDS or (os.cpu_count() or 1) < 2:
        return done + _until(deadline, runs, left)
    elsewhere = left * 45 // 100  # less than half, since the other process starts later
    with tempfile.TemporaryFile() as given, tempfile.TemporaryFile() as output:
        given.write(msgspec.json.encode((staged, deadline, elsewhere)))
        given.seek(0)
        command = [sys.executable, "-P", "-m", __name__]
        with subprocess.Popen(command, stdin=given, stdout=output, start_new_session=True) as process:
            try:
                done += _until(deadline, runs, left - elsewhere)
                process.wait(max(0, deadline - time.monotonic()) + _GRACE_SECONDS)
            except subprocess.TimeoutExpired:  # the machine is busy, and the answer has a wider margin
                pass
            finally:
                process.kill()
        output.seek(0)
        return done + (msgspec.json.decode(output.read(), type=list[Run]) if process.returncode == 0 else [])


def _play_a_share() -> None:
    if hasattr(os, "nice"):
        os.nice(10)  # other tables' commands come first
    staged, deadline, most = msgspec.json.decode(sys.stdin.buffer.read(), type=tuple[Campaign, float, int])
    runs = rehearsal.runs(staged, RandomDice(), tables.narration())
    sys.stdout.buffer.write(msgspec.json.encode(_until(deadline, runs, most)))


if __name__ == "__main__":
    _play_a_share()
