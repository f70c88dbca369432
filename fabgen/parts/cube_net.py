"""A cube unfolded into a cross: to cut from card, or to show all six faces at once."""

from collections.abc import Sequence

from fabgen.layout.cube_faces import FACES
from fabgen.parts.artwork import Artwork, Mark, filled, moved
from fabgen.parts.blocks import BACK, FRONT, LEFT, RIGHT
from fabgen.parts.nets import Net, base
from fabgen.parts.paths import centred

#: A glue tab's width, as a share of the cube's edge, and the most that is any use.
_TAB, _WIDEST_TAB = 0.25, 8.0


def unfolded(faces: Sequence[Artwork], size: float, ground: str, edge: str) -> Artwork:
    """``faces`` are in the order of ``FACES``, each centred on (0, 0)."""
    marks: list[Mark] = []
    square = centred((0, 0), size, size)
    for face, artwork in zip(FACES, faces, strict=True):
        column, row = face.in_net
        drawn = (filled(square, ground), *artwork, filled(square, None, edge, size / 60))
        marks.append(moved(drawn, (column + 0.5) * size, (row + 0.5) * size))
    return tuple(marks)


def cube_net(size: float, card: float, faces: Sequence[Artwork], ground: str) -> Net:
    """It folds to ``size`` over the card, below its leaf "front"."""
    side = size - 2 * card
    net = base("front", side, side, card)
    for edge, name in ((LEFT, "left"), (RIGHT, "right"), (BACK, "top"), (FRONT, "bottom")):
        net = net.flap("front", edge, name, side)
    net = net.flap("right", RIGHT, "back", side)
    for face, artwork in zip(FACES, faces, strict=True):
        drawn = (filled(centred((0, 0), size, size), ground), *artwork)
        net = net.printed(face.name, (moved(drawn, *net.bounds(face.name).centre, 0, side / size),))
    tab = min(_TAB * size, _WIDEST_TAB)
    for name in ("left", "right", "back"):
        net = net.tab(name, BACK, tab).tab(name, FRONT, tab)
    return net.tab("back", RIGHT, tab)
