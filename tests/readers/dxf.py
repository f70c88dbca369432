"""A laser's DXF as ezdxf reads it, after an audit."""

import io
from pathlib import Path

import ezdxf.path
import ezdxf.recover

from tests.readers.sheet import Line, Sheet

MILLIMETRES = 4
OPERATIONS = {1: "cut", 5: "score", 7: "engrave"}


def read_dxf(file):
    """``file`` is a path or the bytes. A line's operation goes by its layer's colour."""
    data = file if isinstance(file, bytes) else Path(file).read_bytes()
    drawing, auditor = ezdxf.recover.read(io.BytesIO(data))
    assert not auditor.has_errors and not auditor.has_fixes
    assert drawing.units == MILLIMETRES
    lines = []
    for entity in drawing.modelspace():
        path = ezdxf.path.make_path(entity)
        points = [(point.x, point.y) for point in path.flattening(0.002, segments=8)]
        closed = entity.dxftype() == "CIRCLE" or entity.closed
        operation = OPERATIONS[drawing.layers.get(entity.dxf.layer).color]
        lines.append(Line(operation, points, closed, path.has_curves))
    width, height = drawing.header["$LIMMAX"]
    return Sheet(width, height, lines)
