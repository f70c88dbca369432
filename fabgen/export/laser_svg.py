"""A laser's job as SVG: one layer an operation, in millimetres, with no transform or text."""

from xml.etree.ElementTree import Element, SubElement, indent, tostring

from fabgen.export.picture import path_data
from fabgen.lengths import figure
from fabgen.parts.burns import Job
from fabgen.parts.paths import Path, Transform

_INKSCAPE = "http://www.inkscape.org/namespaces/inkscape"


def laser_svg(job: Job, title: str) -> bytes:
    width, height = figure(job.width, 3), figure(job.height, 3)
    page = Element("svg", {"xmlns": "http://www.w3.org/2000/svg", "xmlns:inkscape": _INKSCAPE})
    page.attrib |= {"width": f"{width}mm", "height": f"{height}mm", "version": "1.1"}
    page.set("viewBox", f"0 0 {width} {height}")
    SubElement(page, "title").text = "".join(c if c.isprintable() else " " for c in title)
    y_down = Transform(0, job.height, 180, mirrored=True)
    for operation, groups in job.layers():
        colour = job.style.colours[operation]
        # On each shape, since some laser programs do not pass a group's style down.
        if operation == "engrave":
            style = {"fill": colour, "fill-rule": "evenodd", "stroke": "none"}
        else:
            style = {"fill": "none", "stroke": colour, "stroke-width": figure(job.style.stroke, 4)}
        names = {"id": operation, "inkscape:groupmode": "layer", "inkscape:label": operation}
        layer = SubElement(page, "g", names)
        for paths in groups:
            layer.append(_element([path.transformed(y_down) for path in paths], style))
    indent(page, "")
    return f'<?xml version="1.0" encoding="utf-8"?>\n{tostring(page, "unicode")}\n'.encode()


def _element(paths: list[Path], style: dict[str, str]) -> Element:
    if len(paths) == 1 and (round_one := paths[0].as_circle()):
        (x, y), diameter = round_one
        return Element("circle", style, cx=figure(x, 4), cy=figure(y, 4), r=figure(diameter / 2, 4))
    return Element("path", style, d=" ".join(path_data(path, 4) for path in paths))
