"""A veteran's body map: the figure in an oval frame, with each mark's number tied to its place."""

from collections.abc import Mapping

from bot.views.pictures import badges, figure, marks
from bot.views.pictures.anatomy import (
    BACK_RADIUS,
    BACK_VIEW,
    EXTREMITIES,
    HALO,
    HALO_RADIUS,
    LIMBS,
    STUMP,
    WRIST,
)
from bot.views.pictures.badges import CENTRE, FRAME_HEIGHT, FRAME_WIDTH, RADIUS, Badge
from bot.views.pictures.canvas import BLOOD, INK, IVORY, NIGHT, Canvas
from bot.views.pictures.curves import curve, oval, placed, star, symmetric, unit
from bot.views.pictures.figure import Palette
from bot.views.pictures.specs import BodyMap

WIDTH, HEIGHT = 640, 790
ORIGIN = WIDTH // 2 + 12j


def draw(body: BodyMap) -> bytes:
    canvas = Canvas(WIDTH, HEIGHT, ORIGIN)
    palette = figure.DEAD if body.dead else figure.LIVING
    lost = dict(body.limbs)
    numbers: dict[str, list[int]] = {}
    for number, place in sorted(body.marks):
        numbers.setdefault(place, []).append(number)

    _setting(canvas, palette)
    if body.dead:
        _skull(canvas, palette)
    figure.draw(canvas, palette, lost, body.dead)
    if "back" in numbers:
        canvas.disc(palette.sky, BACK_VIEW, BACK_RADIUS)
        figure.from_behind(canvas, palette)
        canvas.stroke(palette.trim, 3, oval(BACK_VIEW, BACK_RADIUS, BACK_RADIUS))
    runs, stumps = badges.arrange(numbers), _stumps(lost)
    for place, run in runs.items():
        count = len(numbers[place])
        if place in stumps:
            spots = [stumps[place]]
        else:
            spots = marks.scars(canvas, place, count) if place else marks.stars(canvas, count)
        _tie(canvas, palette, spots, run)
    for run in runs.values():
        _run(canvas, palette, run)
    return canvas.png()


def _stumps(lost: Mapping[str, str]) -> dict[str, complex]:
    """For each lost part of the body, the point that its badge's line leads to."""
    found = {}
    for name, limb in LIMBS.items():
        if name in lost:
            found[name] = limb.skin.at(STUMP - 0.15, limb.outward)
        if name in lost or EXTREMITIES[name] in lost:
            found[EXTREMITIES[name]] = limb.skin.at(WRIST, limb.outward * 0.6)
    return found


def _setting(canvas: Canvas, palette: Palette) -> None:
    frame = oval(CENTRE, FRAME_WIDTH, FRAME_HEIGHT)
    canvas.wash(palette.sky, frame)
    canvas.wash(palette.ray, *([HALO, *frame[start : start + 4]] for start in range(2, len(frame) - 3, 6)))
    for start in range(0, len(frame) - 1, 10):  # short arcs are far quicker than the whole
        canvas.stroke(palette.trim, 2.5, frame[start : start + 11])
    canvas.disc(palette.halo, HALO, HALO_RADIUS)
    canvas.stroke(palette.trim, 2, oval(HALO, HALO_RADIUS, HALO_RADIUS))
    canvas.fill("#323644", oval(710j, 150, 17))
    canvas.fill("#525869", oval(700j, 150, 17))
    for letter, corner in (("R", -272 + 36j), ("L", 272 + 36j)):  # the figure's own sides
        canvas.stroke(palette.trim, 1.5, [*star(corner, (30,), 4), corner - 30j])
        canvas.text(palette.trim, corner, letter, 26)


def _skull(canvas: Canvas, palette: Palette) -> None:
    at = -256 + 680j
    canvas.fill(palette.skin, placed(symmetric("0,-34 20,-28 30,-10 27,8 28,16 17,22! 15,34! 0,35"), at))
    eyes = (oval(at + x, 8.5, 9) for x in (-12.5, 12.5))
    canvas.fill(NIGHT, *eyes, placed(curve("0,9! 4.5,19! -4.5,19"), at))
    canvas.stroke(NIGHT, 2, *([at + x + 26j, at + x + 36j] for x in (-8, 0, 8)))


def _tie(canvas: Canvas, palette: Palette, spots: list[complex], run: list[Badge]) -> None:
    """A line from a run of badges to the nearest of its marks."""
    start, end = min(
        ((badge.at, spot) for badge in run for spot in spots), key=lambda ends: abs(ends[0] - ends[1])
    )
    end -= unit(end - start) * 4
    canvas.stroke(INK, 4, [start, end], opacity=0.6)
    canvas.disc(INK, end, 4)
    canvas.stroke(palette.trim, 2, [start, end])
    canvas.disc(palette.trim, end, 2.8)


def _run(canvas: Canvas, palette: Palette, run: list[Badge]) -> None:
    path = [badge.at for badge in run]
    for colour, width in ((NIGHT, 2 * RADIUS + 8), (palette.trim, 2 * RADIUS + 2)):
        for start in range(0, len(path), 3):
            canvas.stroke(colour, width, path[start : start + 4])
    for label, at in run:
        more = label.startswith("+")
        canvas.disc(IVORY if more else BLOOD, at, RADIUS - 1)
        canvas.text(INK if more else "#ffffff", at, label, min(25, 56 // len(label)))
