"""The veteran: a cloaked statue, lit from the viewer's left."""

from collections.abc import Mapping
from typing import NamedTuple

from bot.views.pictures import replacements
from bot.views.pictures.anatomy import BACK_VIEW, CUFF, END, EXTREMITIES, LIMBS, STUMP, Limb
from bot.views.pictures.canvas import GOLD, INK, IVORY, Canvas
from bot.views.pictures.curves import curve, mirrored, oval, placed, smooth, star, symmetric, tapered
from bot.views.pictures.replacements import band, solid


class Palette(NamedTuple):
    skin: str = IVORY
    shade: str = "#d5c6a8"
    cloth: str = "#e6dbc2"
    leather: str = "#7d6248"
    worn: str = "#5f4835"
    trim: str = GOLD
    tarnish: str = "#ad8540"
    hood: str = "#8c2836"
    cloak: str = "#641b28"
    fold: str = "#42131d"
    sky: str = "#212b3f"
    ray: str = "#263349"
    halo: str = "#3a4a68"


LIVING = Palette()
DEAD = Palette(
    skin="#dfe2e6",
    shade="#b3b9c3",
    cloth="#cdd1d8",
    leather="#6f7683",
    worn="#565c69",
    trim="#aab1bd",
    tarnish="#838a98",
    hood="#4d5363",
    cloak="#373c49",
    fold="#282b36",
    sky="#20232e",
    ray="#20232e",
    halo="#20232e",
)


def draw(canvas: Canvas, palette: Palette, lost: Mapping[str, str], dead: bool) -> None:
    _cloak(canvas, palette)
    for name, limb in LIMBS.items():
        # A lost arm takes its hand with it, whatever had replaced the hand.
        if name in lost:
            _limb(canvas, palette, limb, STUMP, lost[name])
        elif EXTREMITIES[name] in lost:
            _limb(canvas, palette, limb, CUFF, lost[EXTREMITIES[name]])
        else:
            _limb(canvas, palette, limb, END, "")
    _tunic(canvas, palette)
    _shoulders(canvas, palette)
    _head(canvas, palette, dead)


def _cloak(canvas: Canvas, palette: Palette) -> None:
    right = "0,190! 66,200 100,290 128,400 160,510 196,596! 160,606 128,632! 84,626 40,646! 0,638"
    left = " -44,644! -84,624 -122,628! -146,606 -174,600! -146,500 -122,400 -98,290 -66,200"
    canvas.fill(palette.cloak, curve(right + left))
    canvas.fill(
        palette.fold,
        curve("60,240! 84,400 112,540 128,632! 84,626 40,646! 0,638 -44,644! -52,450 -60,240"),
        curve("-70,300! -98,480 -122,628! -104,624 -84,624! -76,460 -70,300"),
        curve("104,380! 134,510 170,602! 160,606 152,611! 124,500 104,380"),
    )


def _limb(canvas: Canvas, palette: Palette, limb: Limb, end: float, replacement: str) -> None:
    at = limb.skin.at
    if end < END:
        replacements.draw(canvas, limb, end, replacement)
    solid(canvas, limb, 0, end, palette.skin, palette.shade)
    if end > STUMP and not limb.fingers:
        knee = smooth([at(2.85, -0.6), at(3.2, -0.35), at(3.3, 0.1), at(3, 0.55)])
        canvas.fill(palette.shade, tapered(knee, 0, 5, 0))
    if end < END:
        canvas.outlined(palette.cloth, band(limb, end - 0.35, end, 1.1))
        canvas.stroke(palette.leather, 1.5, [at(end - 0.25, -1), at(end + 0.05, 0.6)])
    elif limb.fingers:
        _guard(canvas, palette, limb, 4.2, 5.8)
    else:
        _boot(canvas, palette, limb)


def _boot(canvas: Canvas, palette: Palette, limb: Limb) -> None:
    sole = curve("54,700! 55,706! 76,708 98,708 104,704 98,696!")
    toe = sole if limb.outward > 0 else mirrored(sole)
    canvas.stroke(INK, 3, toe)
    solid(canvas, limb, 4.2, END, palette.leather, palette.worn)
    canvas.fill(palette.worn if limb.outward > 0 else palette.leather, toe)
    canvas.outlined(palette.worn, band(limb, 5.9, 6.2, 1.08))
    _guard(canvas, palette, limb, 3.85, 4.3)


def _guard(canvas: Canvas, palette: Palette, limb: Limb, top: float, bottom: float) -> None:
    canvas.outlined(palette.trim, band(limb, top, bottom, 1.12))
    canvas.fill(palette.tarnish, limb.skin.patch(top + 0.1, bottom + 0.02, 0.4, 1.06))


def _tunic(canvas: Canvas, palette: Palette) -> None:
    canvas.outlined(palette.cloth, symmetric("0,340! 46,340! 60,380 75,436! 40,451 0,454"))
    canvas.fill(palette.shade, curve("28,350! 47,347! 59,381 73,435! 60,442 46,448! 39,396 28,350"))
    canvas.fill(palette.shade, tapered(curve("-34,356 -43,392 -48,436"), 0, 5, 0))
    canvas.stroke(palette.tarnish, 3, *_both("70,427 40,441 0,444"))
    canvas.outlined(palette.hood, symmetric("0,350! 19,350! 21,420 22,484! 0,506"))
    canvas.stroke(palette.trim, 2, *_both("13,352 15,420 16,481! 0,497"))
    canvas.outlined(palette.cloth, symmetric("0,190! 22,190! 64,206! 63,250 53,292 45,324 46,344! 0,344"))
    canvas.fill(palette.skin, curve("0,200! -60,208! -61,250 -51,292! -24,284 0,270!"))
    canvas.fill(
        palette.shade, curve("40,206! 63,208! 62,250 52,292 44,324 45,343! 25,343! 31,296 41,250 40,206")
    )
    canvas.stroke(palette.tarnish, 2, *_both("51,293 24,284 0,270"))
    canvas.outlined(palette.leather, symmetric("0,339 24,337 46,332! 50,349! 26,355 0,357"))
    canvas.outlined(palette.trim, star(348j, (16,), 4))
    canvas.fill(palette.tarnish, star(348j, (7,), 4))


def _shoulders(canvas: Canvas, palette: Palette) -> None:
    lower, upper = (
        "60,222! 95,214! 103,230 107,247! 85,242 64,248!",
        "44,197! 68,192 91,203 105,230! 78,225 54,232! 46,216 44,197",
    )
    canvas.outlined(palette.tarnish, *_both(lower))
    canvas.outlined(palette.trim, *_both(upper))
    canvas.fill(palette.skin, *(tapered(gleam, 0, 4, 0) for gleam in _both("64,199 81,203 93,216")))


def _head(canvas: Canvas, palette: Palette, dead: bool) -> None:
    """Draws the head, hooded so that it could be anybody's."""
    hood = "0,82! 22,90 37,112 43,148 40,177! 54,186 66,195! 52,211 26,224 0,228"
    canvas.outlined(palette.hood, symmetric(hood))
    shadow = "12,86! 23,92 36,113 42,148 39,178! 53,187 64,195! 51,210 26,223 4,227! 24,200 28,140 12,86"
    canvas.fill(palette.cloak, curve(shadow))
    canvas.stroke(palette.fold, 2, *_both("40,177 28,197 6,213"))
    opening = symmetric("0,111! 17,116 29,129 32,156 22,187 0,212!")
    canvas.fill(palette.fold, opening)
    canvas.outlined(palette.skin, symmetric("0,156! 14,156! 14,178 17,192! 10,202 0,211"))
    canvas.fill(palette.shade, curve("-13,160! 13,160! 13,178 16,192! 7,204! 3,186 -13,172"))
    _face(canvas, palette, dead)
    canvas.stroke(palette.trim, 2.5, opening)
    canvas.outlined(palette.trim, oval(214j, 8, 8))


def _face(canvas: Canvas, palette: Palette, dead: bool) -> None:
    canvas.outlined(palette.skin, symmetric("0,113! 16,117 25,126! 25,146 19,162 8,172 0,174"))
    shadow = "0,113! 16,118 24,126! 24,146 18,162 6,172! 14,156 16,133! 0,124! -24,135! -24,126! -16,118"
    canvas.fill(palette.shade, curve(shadow), curve("1,134! 6,152! 0,155! -4,153! 2,151"))
    canvas.fill(palette.worn, *(tapered(brow, 2.5, 2.5, 1) for brow in _both("5,133 12,131 20,132")))
    eye = "6,139 12,142 19,139" if dead else "6,139.5 12,138.5 18,139.5"
    canvas.fill(INK, *(tapered(lid, 1, 2.5 if dead else 4.5, 1) for lid in _both(eye)))
    canvas.fill(palette.leather, tapered(curve("-7,161 0,162 7,160.5"), 1, 2.4, 1))


def from_behind(canvas: Canvas, palette: Palette) -> None:
    def moved(*paths: list[complex]) -> list[list[complex]]:
        return [placed(path, BACK_VIEW) for path in paths]

    torso = "0,-34! 8,-34! 10,-25 32,-18 43,-8 50,18 53,36! 40,50! 35,24 30,10! 24,36 24,59! 12,63 0,64"
    canvas.outlined(palette.cloth, *moved(symmetric(torso)))
    canvas.stroke(palette.shade, 2.5, *moved(curve("0,-20 0,56"), *_both("9,-10 10,6 22,10")))
    canvas.outlined(palette.trim, *moved(*_both("22,-22! 37,-19 48,-2! 37,-4 27,-2! 22,-22")))
    canvas.outlined(palette.hood, *moved(symmetric("0,-62! 11,-56 17,-43 16,-29! 27,-22! 14,-15 0,-9!")))


def _both(text: str) -> tuple[list[complex], list[complex]]:
    path = curve(text)
    return path, mirrored(path)
