"""A laser's job as DXF: one layer an operation, in millimetres, with true circles and arcs."""

import io

import ezdxf

from fabgen.parts.burns import Job
from fabgen.parts.theme import channels

#: R2004 is the oldest with true colour. Programs that know only the indexed ones get these.
_VERSION = "R2004"
_INDEXED = {"#ff0000": 1, "#ffff00": 2, "#00ff00": 3, "#00ffff": 4, "#0000ff": 5, "#ff00ff": 6}
_BLACK = 7
_MILLIMETRES = 4

ezdxf.options.write_fixed_meta_data_for_testing = True  # no dates or random ids


def dxf(job: Job) -> bytes:
    """Engraved areas are closed outlines, as laser programs fill those and drop hatches."""
    drawing = ezdxf.new(_VERSION, units=_MILLIMETRES)
    space = drawing.modelspace()
    space.reset_limits((0, 0), (job.width, job.height))
    space.reset_extents((0, 0, 0), (job.width, job.height, 0))
    drawing.set_modelspace_vport(job.height * 1.1, (job.width / 2, job.height / 2))
    for operation, groups in job.layers():
        colour = job.style.colours[operation]
        layer = drawing.layers.add(job.style.layers[operation], color=_INDEXED.get(colour, _BLACK))
        if colour not in _INDEXED and colour != "#000000":
            layer.rgb = channels(colour)
        on_layer = {"layer": layer.dxf.name}
        for path in (path for paths in groups for path in paths):
            if round_one := path.as_circle():
                (x, y), diameter = round_one
                space.add_circle((round(x, 5), round(y, 5)), round(diameter / 2, 5), on_layer)
                continue
            bulges = path.bulges or [0.0] * len(path.points)
            corners = zip(path.points, bulges, strict=True)
            points = [(round(x, 5), round(y, 5), round(bulge, 9)) for (x, y), bulge in corners]
            polyline = space.add_lwpolyline((), close=path.closed, dxfattribs=on_layer)
            # Adding points one by one copies the whole array for each.
            polyline.lwpoints.extend([(x, y, 0.0, 0.0, bulge) for x, y, bulge in points])
    # ezdxf would list these classes in the order of a set, which differs from run to run.
    for kind in sorted(drawing.entitydb.dxf_types_in_use()):
        drawing.classes.add_class(kind)
    file = io.StringIO()
    drawing.write(file)
    return drawing.encode(file.getvalue())
