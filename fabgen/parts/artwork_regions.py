"""The areas that artwork covers, as shapely geometry."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

import shapely
from shapely.geometry.base import BaseGeometry

from fabgen.parts.artwork import Mark, Shape, shapes
from fabgen.parts.paths import Bounds, Path, line
from fabgen.parts.tracing import rings


def fill_region(shape: Shape) -> BaseGeometry:
    polygons = [path.polygon for path in shape.paths if len(path.points) > 2 or any(path.bulges)]
    if not polygons:
        return shapely.Polygon()
    areas = list(shapely.make_valid(polygons, method="structure", keep_collapsed=False))
    # In pairs, since one at a time takes quadratic time.
    while len(areas) > 1:
        odd = areas[-1:] * (len(areas) % 2)
        areas = [*shapely.symmetric_difference(areas[0:-1:2], areas[1::2]), *odd]
    return areas[0]


def centre_line(path: Path) -> shapely.LineString:
    points = path.flattened()
    return shapely.LineString(points + points[:1] if path.closed else points)


def inked(marks: Iterable[Mark], thinnest: float = 0.0) -> BaseGeometry:
    """All that the marks cover, whatever their colour, with no stroke under ``thinnest`` wide."""
    areas = []
    for shape in shapes(marks):
        if shape.fill:
            areas.append(fill_region(shape))
        if shape.stroke:
            reach = max(shape.width, thinnest) / 2
            areas += [centre_line(path).buffer(reach, quad_segs=3) for path in shape.paths]
    return shapely.union_all(areas)


def clipped(shape: Shape, window: BaseGeometry) -> Iterator[Shape]:
    """What is left of a shape inside a window."""
    box = Bounds(*window.bounds)
    shape = replace(shape, paths=tuple(path for path in shape.paths if path.bounds.meets(box)))
    lines = [centre_line(path) for path in shape.paths]
    if all(window.covers(path.convex_hull if shape.fill else path) for path in lines):
        yield from [shape] * bool(lines)
        return
    if shape.fill and (inside := rings(fill_region(shape) & window)):
        yield Shape(inside, shape.fill)
    if shape.stroke:
        pieces = shapely.get_parts([path & window for path in lines])
        kept = [p for p in pieces if isinstance(p, shapely.LineString) and p.length]
        if paths := tuple(line(*((x, y) for x, y in piece.coords)) for piece in kept):
            yield replace(shape, paths=paths, fill=None)
