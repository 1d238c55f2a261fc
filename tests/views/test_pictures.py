import io
import subprocess
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from itertools import combinations, pairwise

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from PIL import Image, ImageChops, ImageColor

from bot.views.pictures import badges, body, chart
from bot.views.pictures.anatomy import BACK_RADIUS, BACK_VIEW
from bot.views.pictures.canvas import BLOOD, Canvas
from bot.views.pictures.specs import MARKERS, BodyMap, Chart, Line

# A box inside each place, in pixels. The figure's left is the viewer's right.
LEFT = {
    "arm": (385, 270, 445, 350),
    "hand": (450, 415, 495, 475),
    "leg": (335, 490, 400, 580),
    "foot": (365, 670, 425, 718),
}
LIMBS = {f"left {part}": box for part, box in LEFT.items()} | {
    f"right {part}": (640 - right, top, 640 - left, bottom)
    for part, (left, top, right, bottom) in LEFT.items()
}
PLACES = LIMBS | {
    "": (300, 65, 340, 92),
    "head": (295, 100, 345, 140),
    "face": (320, 150, 348, 178),
    "neck": (305, 188, 335, 212),
    "chest": (275, 245, 365, 295),
    "belly": (285, 302, 355, 342),
    "back": (530, 700, 590, 770),
}
GOLEMS = [f"stitch golem {stuff}" for stuff in ("flesh", "clay", "stone", "iron")]
REPLACEMENTS = ["", "spectral", "psionic", "clockwork", "mandrake", *GOLEMS, "oak"]


def opened(png):
    return Image.open(io.BytesIO(png), formats=["PNG"]).convert("RGB")


@cache
def figure(*places, limbs=(), dead=False):
    return opened(body.draw(BodyMap(tuple(enumerate(places, 1)), limbs, dead)))


def plot(*lines):
    return opened(chart.draw(Chart(lines)))


def line(*hp, start=0):
    return Line(tuple(range(start, start + len(hp))), hp)


def changed(before, after, box=None):
    """How many pixels plainly differ to someone who sees no colour."""
    difference = ImageChops.difference(before.crop(box).convert("L"), after.crop(box).convert("L"))
    return sum(difference.histogram()[40:])


def coloured(image, colour, box=None):
    image = image.crop(box)
    flat = Image.new("RGB", image.size, ImageColor.getrgb(colour))
    return sum(ImageChops.difference(image, flat).convert("L").histogram()[:8])


@pytest.fixture
def written(monkeypatch):
    """Each text that is drawn, having checked that it lies inside the picture."""
    texts, draw = [], Canvas.text

    def record(canvas, colour, at, text, size, anchor="m"):
        left, _, right, _ = canvas.font(size).getbbox(text, anchor=f"{anchor}s")
        x = (at + canvas.origin).real
        assert 0 <= x + left < x + right <= canvas.image.width
        texts.append(text)
        draw(canvas, colour, at, text, size, anchor)

    monkeypatch.setattr(Canvas, "text", record)
    return texts


def test_describing_a_picture_does_not_load_pillow():
    code = "import sys, bot.views.pictures.specs; sys.exit('PIL' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)


def test_the_body_map_is_no_taller_than_four_by_five():
    assert figure().width == 640
    assert 640 <= figure().height <= 800


@pytest.mark.parametrize("place", PLACES)
def test_a_mark_is_drawn_in_its_place_and_no_other(place):
    assert changed(figure(), figure(place), PLACES[place]) > 30
    scarred = {
        name
        for name, box in PLACES.items()
        if coloured(figure(place), BLOOD, box) > coloured(figure(), BLOOD, box) + 15
    }
    assert scarred == {place} - {""}  # the mind's marks are stars


def test_each_mark_in_a_place_has_a_scar_of_its_own():
    for count in range(1, 6):
        assert changed(figure(*["chest"] * count), figure(*["chest"] * (count + 1)), PLACES["chest"]) > 100


@pytest.mark.parametrize("limb", LIMBS)
def test_a_lost_limb_goes_from_its_own_side_and_leaves_no_scar_in_the_air(limb):
    side, part = limb.split()
    other = LIMBS[f"{'right' if side == 'left' else 'left'} {part}"]
    assert changed(figure(), figure(limbs=((limb, ""),)), LIMBS[limb]) > 500
    assert changed(figure(), figure(limbs=((limb, ""),)), other) == 0
    assert coloured(figure(limb, limbs=((limb, ""),)), BLOOD, LIMBS[limb]) < 5


@pytest.mark.parametrize("limbs", [("left arm", "right leg"), ("right hand", "left foot")])
def test_replacements_differ_from_each_other_and_from_flesh_without_colour(limbs):
    drawn = {kind: figure(limbs=tuple((limb, kind) for limb in limbs)) for kind in REPLACEMENTS}
    for (one, first), (another, second) in combinations([*drawn.items(), ("whole", figure())], 2):
        for limb in limbs:
            assert changed(first, second, LIMBS[limb]) > 200, (one, another, limb)


def test_a_lost_arm_takes_its_replaced_hand():
    arm, hand = ("left arm", ""), ("left hand", "clockwork")
    assert figure(limbs=(hand, arm)) == figure(limbs=(arm, hand)) == figure(limbs=(arm,))


def test_the_dead_are_told_apart_without_colour():
    assert changed(figure(), figure(dead=True), (20, 650, 110, 740)) > 2000


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.dictionaries(st.sampled_from(list(PLACES)), st.integers(1, 4) | st.integers(1, 100)))
@example(dict.fromkeys(PLACES, 100))
@example({"left foot": 100, "back": 100})
def test_badges_keep_apart_stay_in_the_picture_and_count_every_mark(counts):
    runs = badges.arrange({place: range(1, count + 1) for place, count in counts.items()})
    for place, count in counts.items():
        *labels, last = [badge.label for badge in runs[place]]
        assert labels == [str(number) for number in range(1, len(labels) + 1)]
        rest = count - len(labels)
        assert last == (str(count) if rest == 1 else f"+{rest}")
    centres = [badge.at for run in runs.values() for badge in run]
    assert all(abs(one - another) >= 2 * badges.RADIUS for one, another in combinations(centres, 2))
    for at in centres:
        assert abs(at - BACK_VIEW) >= BACK_RADIUS + badges.RADIUS
        at += body.ORIGIN
        assert badges.RADIUS <= at.real <= body.WIDTH - badges.RADIUS
        assert badges.RADIUS <= at.imag <= body.HEIGHT - badges.RADIUS


def test_thirty_marks_all_show_their_numbers(written):
    body.draw(BodyMap(tuple(enumerate([*PLACES, *PLACES], 1)), ()))
    assert Counter(written) == Counter(["L", "R", *map(str, range(1, 31))])


@pytest.mark.parametrize("place", ["", "face", "back", "left foot"])
def test_a_hundred_marks_in_one_place_are_all_counted(place, written):
    body.draw(BodyMap(tuple((number, place) for number in range(1, 101)), ()))
    assert sum(map(str.isdigit, written)) + int(written[-1].removeprefix("+")) == 100


def test_threads_draw_the_same_picture():
    veteran = BodyMap(((1, "face"), (2, "left arm")), (("left arm", "clockwork"),))
    with ThreadPoolExecutor(3) as pool:
        assert set(pool.map(body.draw, [veteran] * 3)) == {body.draw(veteran)}


@pytest.mark.parametrize("count", [1, 2, 8, 10])
def test_lines_that_coincide_each_have_a_strip_and_a_marker(count, written):
    image = plot(*[line(40, 30, 20)] * count)
    assert image.width == 640
    assert image.height <= 800
    assert written[: 3 * count] == [text for marker in MARKERS[:count] for text in (marker, "40", "20")]
    column = [coloured(image, chart.TRACE, (200, y, 201, y + 1)) for y in range(image.height)]
    assert list(pairwise(column)).count((0, 1)) == count


def test_a_line_is_as_high_as_its_hp():
    full, half = (coloured(plot(line(40, hp, hp)), chart.AREA, (400, 0, 420, 240)) for hp in (40, 20))
    assert half / full == pytest.approx(0.5, abs=0.03)


def test_a_line_covers_only_its_own_rounds():
    image = plot(line(9, 9, start=2), line(9, 9), line(9, start=3))
    inked = [
        [coloured(image, chart.TRACE, (x, y, x + 9, y + 100)) > 0 for x in (180, 500)] for y in (12, 125)
    ]
    assert inked == [[False, True], [True, False]]


def test_a_fall_to_nothing_stands_out_from_a_near_thing():
    near, fall = plot(line(900, 1, 900)), plot(line(900, 0, 900))
    assert coloured(near, chart.FALLEN) == 0
    assert coloured(fall, chart.FALLEN) > 250
    assert changed(near, fall) > 250


def test_the_closest_call_is_numbered(written):
    plot(line(26, 12, 7, 19))
    assert written == ["1", "7", "26", "19", "0", "1", "2", "3"]


@pytest.mark.parametrize("hp", [(0,), (5,), (0, 0), (100_000, 99_999, 100_000), (100_000, 0) * 50 + (1,)])
def test_extreme_lines_keep_their_numbers_in_the_picture(hp, written):
    plot(*[line(*hp)] * 10)
    assert written.count(str(hp[-1])) >= 10
    assert written[-1] == str(max(1, len(hp) - 1))


def test_round_numbers_never_touch():
    for last in range(1, 1001):
        axis = chart.Axis(180, 510, last)
        ticks = axis.ticks()
        assert (ticks[0], ticks[-1]) == (0, last)
        assert all(axis.x(b) - axis.x(a) > chart.DIGIT * len(str(b)) for a, b in pairwise(ticks))
