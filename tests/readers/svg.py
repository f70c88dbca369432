"""A laser's SVG as svgelements reads it, in millimetres with y up from the bottom left."""

import io
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import svgelements as se

from tests.readers.sheet import Line, Sheet

MM_PER_PX = 25.4 / 96
OPERATIONS = {"#ff0000": "cut", "#0000ff": "score"}


def read_svg(file, only=None):
    """``file`` is a path or the bytes. Red strokes are cuts, blue ones scores, fills engraving.

    ``only`` names a layer, and spares the time that the others would take.
    """
    data = file if isinstance(file, bytes) else Path(file).read_bytes()
    if only:
        page = ElementTree.fromstring(data)
        page[:] = [layer for layer in page if layer.get("id") == only]
        data = ElementTree.tostring(page)
    root = se.SVG.parse(io.BytesIO(data), ppi=96)
    width, height = root.width * MM_PER_PX, root.height * MM_PER_PX
    lines = []
    for element in root.elements():
        assert not isinstance(element, se.Text | se.Image), "a laser needs outlines"
        if not isinstance(element, se.Shape):
            continue
        filled = element.fill is not None and element.fill.value is not None
        colour = (element.fill if filled else element.stroke).hexrgb
        operation = "engrave" if filled else OPERATIONS.get(colour, colour)
        for subpath in abs(se.Path(element)).as_subpaths():
            points = [(x * MM_PER_PX, height - y * MM_PER_PX) for x, y in _points(subpath)]
            closed = isinstance(subpath[-1], se.Close)
            curved = any(isinstance(segment, se.Arc) for segment in subpath)
            lines.append(Line(operation, points, closed, curved))
    return Sheet(width, height, lines)


def _points(subpath):
    points = []
    for segment in subpath:
        if isinstance(segment, se.Move | se.Line | se.Close):
            points.append(tuple(segment.end))
        else:
            points += np.asarray(segment.npoint(np.linspace(0, 1, 33)[1:])).tolist()
    return points
