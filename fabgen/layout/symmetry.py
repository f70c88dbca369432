"""The turns and reflections that map a layout onto itself."""

import cmath
import math
from itertools import product

from fabgen.layout.sites import Layout, Run

#: Every turn of a square or a triangular lattice is a multiple of a twelfth.
_TURNS = 12
#: Points are compared on a fine grid. An irrational one puts no lattice point half-way between.
_FINE = 1000 * math.e


def symmetries(layout: Layout) -> list[Run]:
    """Each as the site that every site goes to. The first leaves all in place."""
    points = [complex(site.x, site.y) for site in layout.sites]
    middle = sum(points) / len(points)

    def spot(point: complex) -> tuple[int, int]:
        return round(point.real * _FINE), round(point.imag * _FINE)

    at = {spot(point - middle): site for site, point in enumerate(points)}
    lines = {frozenset(line) for line in layout.lines}
    found = []
    for mirrored, step in product((False, True), range(_TURNS)):
        turn = cmath.rect(1, math.tau * step / _TURNS)
        offsets = ((point - middle).conjugate() if mirrored else point - middle for point in points)
        image = tuple(at.get(spot(offset * turn), -1) for offset in offsets)
        if -1 not in image and {frozenset(image[s] for s in line) for line in lines} == lines:
            found.append(image)
    return list(dict.fromkeys(found))
