"""The ``[laser]`` and ``[[material]]`` tables."""

from fabgen.tables import Gap, Length, Offset, Table, Words, key


class LaserFit(Table):
    """Clearances on the whole width of a slot or hole. A negative one is tight."""

    press: Offset = key(-0.05, "For joints that hold without glue.")
    glue: Offset = key(0.05, "For glued joints.")
    sliding: Offset = key(0.4, "For lids and drawers.")
    hole: Offset = key(0.0, "Added to every peg hole.")


class Laser(Table):
    machine: Words = key("default", "A preset for the bed and the colours.")
    bed: tuple[Length, Length] = key((600.0, 400.0), "The largest sheet, across and deep.")
    material: Words = key("plywood", "What the main sheet is.")
    thickness: Length = key(3.0, "The main sheet's measured thickness.", ge=0.2, le=25)
    kerf: Gap = key(0.15, "The cut's whole width.", le=2)
    fit: LaserFit = key(LaserFit(), "Clearances.")


class Material(Table):
    name: Words = key(..., "What the sheet is, such as acrylic or card.")
    thickness: Length | None = key(None, "Its measured thickness.")
    kerf: Gap | None = key(None, "The cut's whole width in it.")
    size: tuple[Length, Length] | None = key(None, "The size of a sheet.")
    colour: Words | None = key(None, "Its colour, or clear.")

    def on(self, laser: Laser) -> "Material":
        defaults = {"thickness": laser.thickness, "kerf": laser.kerf, "size": laser.bed}
        return self.model_copy(update=defaults | self.model_dump(exclude_none=True))
