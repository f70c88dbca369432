"""The line boards of the jumping games: a square core with two or four triangular wings."""

import math
from dataclasses import replace
from itertools import pairwise

from fabgen.layout.grids import column_name
from fabgen.layout.sites import Cell, Layout, Site

#: The core reaches this far from the centre, and a wing as far again.
REACH = 2
#: A quarter of the 45° that each link of a wing's row turns through, as a bulge.
_BULGE = math.tan(math.radians(45 / 4))


def winged(wings: int = 2, arcs: bool = False) -> Layout:
    """Two wings lie above and below the core. With ``arcs``, their rows curve round the apex."""
    outwards = [(0, 1), (0, -1), (1, 0), (-1, 0)][:wings]
    core = range(-REACH, REACH + 1)
    places = {(x, y): (float(x), float(y)) for x in core for y in core}
    rows = []
    for across, up in outwards:
        for out in range(1, REACH + 1):
            far = REACH + out
            row = [(across * far + up * s, up * far - across * s) for s in (out, 0, -out)]
            places |= {cell: (float(cell[0]), float(cell[1])) for cell in row}
            if arcs:
                radius = REACH + out * math.sqrt(2)
                places[row[1]] = (across * radius, up * radius)
            rows.append(row)
    cells = sorted(places, key=lambda cell: cell[::-1])
    left, bottom = min(x for x, _ in cells), cells[0][1]
    x0, y0 = (min(place[axis] for place in places.values()) for axis in (0, 1))
    sites = tuple(
        Site(
            f"{column_name(x - left)}{y - bottom + 1}",
            places[x, y][0] - x0,
            places[x, y][1] - y0,
            (x - left, y - bottom),
        )
        for x, y in cells
    )
    index = {cell: site for site, cell in enumerate(cells)}
    lines = [tuple(index[cell] for cell in line) for line in _through_core(set(cells)) + rows]
    layout = Layout(sites, tuple(lines))
    bends = {(index[a], index[b]): _BULGE for row in rows for a, b in pairwise(row)}
    return replace(layout, bends=bends) if arcs else layout


def _through_core(cells: set[Cell]) -> list[list[Cell]]:
    """The core's lines. Those through an apex carry straight on into its wing, if it has one."""
    core, whole = range(-REACH, REACH + 1), range(-2 * REACH, 2 * REACH + 1)
    lines = [[(s, at) for s in (core if at else whole)] for at in core]
    lines += [[(y, x) for x, y in line] for line in lines]
    for slope in (1, -1):
        lines += [[(s, slope * s + at) for s in (whole if at else core)] for at in core[::REACH]]
    return [[cell for cell in line if cell in cells] for line in lines]
