"""STEP as CadQuery reads it."""

from typing import NamedTuple


class Cylinder(NamedTuple):
    centre: tuple
    diameter: float
    bottom: float
    top: float


class Solid(NamedTuple):
    """One copy of a part, or of one colour of it, where it stands."""

    name: str
    colour: str
    shape: object

    @property
    def holes(self):
        """The upright faces that are whole, true cylinders and face their axis."""
        from OCP.BRepAdaptor import BRepAdaptor_Surface

        found = []
        for face in self.shape.Faces():
            if face.geomType() != "CYLINDER":
                continue
            cylinder, box = BRepAdaptor_Surface(face.wrapped).Cylinder(), face.BoundingBox()
            x, y, diameter = cylinder.Location().X(), cylinder.Location().Y(), 2 * cylinder.Radius()
            point = face.positionAt(0.5, 0.5)
            normal = face.normalAt(point)
            hollow = normal.x * (x - point.x) + normal.y * (y - point.y) > 0
            if hollow and max(abs(box.xlen - diameter), abs(box.ylen - diameter)) < 1e-3:
                found.append(Cylinder((x, y), diameter, box.zmin, box.zmax))
        return found


def read_step(path):
    import cadquery

    solids = []
    for shape, name, place, paint in cadquery.Assembly.importStep(str(path)):
        colour = "#" + "".join(f"{round(255 * v):02x}" for v in paint.toTuple()[:3])
        solids.append(Solid(name.split("/")[-1], colour, shape.moved(place)))
    return solids
