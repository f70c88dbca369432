"""STL as trimesh reads it, joining equal corners as a slicer does."""

import io
from pathlib import Path
from typing import NamedTuple

import numpy as np
import shapely
import trimesh


class Ring(NamedTuple):
    centre: tuple
    #: The least and the greatest diameter, which differ by how far it is from round.
    narrowest: float
    widest: float


def read_stl(source):
    """From a path or from bytes."""
    data = source if isinstance(source, bytes) else Path(source).read_bytes()
    return trimesh.load_mesh(io.BytesIO(data), file_type="stl")


def section(mesh, z):
    """The material at a height, as shapely geometry."""
    lines = trimesh.intersections.mesh_plane(mesh, (0, 0, 1), (0, 0, z))
    return shapely.build_area(shapely.multilinestrings(np.round(lines[..., :2], 6)))


def holes_at(mesh, z):
    found = []
    for polygon in shapely.get_parts(section(mesh, z)):
        for ring in polygon.interiors:
            centre = shapely.Polygon(ring).centroid
            reach = centre.distance(ring), centre.hausdorff_distance(ring)
            found.append(Ring((centre.x, centre.y), 2 * reach[0], 2 * reach[1]))
    return found
