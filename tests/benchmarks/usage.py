"""What the bot's process has used, as Linux tells it."""

import os
from pathlib import Path


def megabytes(bot, measure):
    """VmRSS is its memory now, and VmHWM its peak."""
    status = Path(f"/proc/{bot.running.pid}/status").read_text()
    return int(status.partition(f"{measure}:")[2].split()[0]) / 1024


def cpu_seconds(bot):
    user, system = Path(f"/proc/{bot.running.pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")
