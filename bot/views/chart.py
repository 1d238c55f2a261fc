"""Draws the party's HP by round: JSON on standard input, PNG on standard output.

This runs as a worker process, because Matplotlib would nearly double the bot's memory for good.
"""

import itertools
import json
import sys

from matplotlib import style
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from bot.views.message import Series


def draw(party: list[Series]) -> Figure:
    figure = Figure(figsize=(4.8, 3.4), dpi=150, layout="constrained")
    axes = figure.subplots()
    # Each line has its own marker, so that colour is not the only way to tell them apart.
    lines = [
        axes.plot(series.rounds, series.hp, marker=marker, linewidth=2, clip_on=False)[0]
        for series, marker in zip(party, itertools.cycle("os^DvPX*<>"))
    ]
    axes.set(title="Party HP", xlabel="End of round (0 is the start)", ylim=(0, None))
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(axis="y", alpha=0.25)
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_locator(MaxNLocator(6, integer=True, min_n_ticks=1))
    labels = [series.name if len(series.name) <= 14 else f"{series.name[:13]}…" for series in party]
    figure.legend(lines, labels, loc="outside lower center", ncols=3, frameon=False, columnspacing=1)
    return figure


if __name__ == "__main__":
    background = dict.fromkeys(("figure.facecolor", "axes.facecolor", "savefig.facecolor"), "#2b2d31")
    style.use(["dark_background", {**background, "font.size": 11, "text.parse_math": False}])
    draw([Series(*series) for series in json.load(sys.stdin)]).savefig(sys.stdout.buffer, format="png")
