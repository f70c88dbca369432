import io

from PIL import Image
from pytest import approx

from fabgen.parts.artwork import filled
from fabgen.parts.features import Engraving, Paint
from fabgen.parts.part import Part, Slab, Stock
from fabgen.parts.pose import at
from fabgen.parts.render import Camera, render
from fabgen.parts.theme import channels
from tests.specimens import BLUE, RED, SPECIMENS, block, square

MARKS = Paint((filled(square(5, 5, 20), RED),)), Engraving((filled(square(70, 5, 20), RED),))
BOARD = [(block(100, 100, 5, *MARKS, colour="#c8c8c8"), at())]


def colour_at(placed, point, **options):
    camera = Camera.framing(placed, (240, 180))
    picture = Image.open(io.BytesIO(render(placed, camera=camera, **options)))
    return picture.getpixel(tuple(map(int, camera.project(point))))


def test_paint_and_engraving_show_where_they_are():
    assert colour_at(BOARD, (15, 15, 5)) == approx(channels(RED), abs=12)
    assert colour_at(BOARD, (15, 85, 5)) == approx((200, 200, 200), abs=12)
    assert max(colour_at(BOARD, (80, 15, 5))) < 140


def test_a_cover_hides_the_paint_unless_it_is_clear():
    for clear in (False, True):
        cover = Part("cover", Slab(square(0, 0, 100), 1), Stock("sheet", clear=clear), colour=BLUE)
        red, _, blue = colour_at([*BOARD, (cover, at(z=5))], (15, 15, 5))
        assert (red > blue) == clear


def test_parts_are_highlighted_and_faded():
    red, _, blue = colour_at(BOARD, (50, 50, 5), highlighted=[0])
    assert red > blue + 60
    assert min(colour_at(BOARD, (50, 50, 5), faded=[0])) > 220


def test_any_parts_give_the_same_picture_twice():
    placed = [(part, at(60 * i)) for i, part in enumerate(SPECIMENS.values())]
    assert render(placed, (200, 100)) == render(placed, (200, 100)) != render([], (200, 100))
