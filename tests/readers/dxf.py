"""A laser's DXF as ezdxf reads it, after an audit."""

import io
from pathlib import Path

import ezdxf.path
import ezdxf.recover

from tests.readers.sheet import Line, Sheet

MILLIMETRES = 4


def read_dxf(file):
    """``file`` is a path or the bytes. Each line's operation is the name of its layer."""
    data = file if isinstance(file, bytes) else Path(file).read_bytes()
    drawing, auditor = ezdxf.recover.read(io.BytesIO(data))
    assert not auditor.has_errors and not auditor.has_fixes
    assert drawing.units == MILLIMETRES
    lines = []
    for entity in drawing.modelspace():
        path = ezdxf.path.make_path(entity)
        points = [(point.x, point.y) for point in path.flattening(0.002, segments=8)]
        closed = entity.dxftype() == "CIRCLE" or entity.closed
        lines.append(Line(entity.dxf.layer.lower(), points, closed, path.has_curves))
    width, height = drawing.header["$LIMMAX"]
    return Sheet(width, height, lines)
