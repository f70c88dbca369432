"""From shapely's polygons back to paths."""

import shapely
from shapely.geometry.base import BaseGeometry

from fabgen.parts.paths import Path


def polygons(region: BaseGeometry) -> list[shapely.Polygon]:
    """The separate areas of any geometry."""
    pieces = shapely.get_parts(shapely.get_parts(region))
    return [piece for piece in pieces if isinstance(piece, shapely.Polygon) and piece.area > 1e-9]


def trace(polygon: shapely.Polygon) -> tuple[Path, tuple[Path, ...]]:
    """The outline and the holes, all anticlockwise."""
    outline, *holes = (
        Path(tuple((x, y) for x, y in ring.coords[:-1])).anticlockwise()
        for ring in (polygon.exterior, *polygon.interiors)
    )
    return outline, tuple(holes)


def rings(region: BaseGeometry) -> tuple[Path, ...]:
    """Every outline and hole of a region, as a filled ``Shape`` takes them."""
    traced = map(trace, polygons(region))
    return tuple(path for outline, holes in traced for path in (outline, *holes))
