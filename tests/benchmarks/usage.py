"""What the bot's process has used, as Linux tells it."""

import os
import statistics
import time
from contextlib import suppress
from pathlib import Path


def _megabytes(pid, measure):
    status = Path(f"/proc/{pid}/status").read_text()
    return int(status.partition(f"{measure}:")[2].split()[0]) / 1024


def megabytes(bot, measure="VmRSS"):
    """VmRSS is its memory now, and VmHWM its peak."""
    return _megabytes(bot.running.pid, measure)


def megabytes_with_workers(bot):
    total, own_command = megabytes(bot), Path(f"/proc/{bot.running.pid}/cmdline").read_bytes()
    for children in Path(f"/proc/{bot.running.pid}/task").glob("*/children"):
        with suppress(OSError, IndexError):  # it has just ended
            for pid in children.read_text().split():
                if Path(f"/proc/{pid}/cmdline").read_bytes() != own_command:  # until then it shares the bot's
                    total += _megabytes(pid, "VmRSS")
    return total


def cpu_seconds(bot):
    user, system = Path(f"/proc/{bot.running.pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def sync_seconds(bot):
    """How long its disk takes over one sync."""
    with (bot.folder / "probe").open("wb", buffering=0) as file:
        times = []
        for _ in range(200):
            file.write(bytes(4096))
            started = time.perf_counter()
            os.fdatasync(file.fileno())
            times.append(time.perf_counter() - started)
    return statistics.median(times)
