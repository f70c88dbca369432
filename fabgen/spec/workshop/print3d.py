"""The ``[print3d]`` table."""

from fabgen.tables import Length, Offset, Table, key


class PrintFit(Table):
    """Clearances on the whole width of a slot or hole."""

    press: Offset = key(0.1, "For joints that hold without glue.")
    glue: Offset = key(0.2, "For glued joints.")
    sliding: Offset = key(0.5, "For lids, drawers and puzzle pieces.")
    hole: Offset = key(0.0, "Added to every peg hole.")


class Print3d(Table):
    bed: tuple[Length, Length, Length] = key((220.0, 220.0, 250.0), "The build volume.")
    nozzle: Length = key(0.4, "The nozzle's diameter.", le=2)
    fit: PrintFit = key(PrintFit(), "Clearances.")
