"""The ``[wood]`` table."""

from typing import Literal

from fabgen.lengths import INCH, figure, inches, rounded_up
from fabgen.tables import Gap, Length, Offset, Table, key

#: A board within this share of the thickness asked for stands in for it.
NEAR_ENOUGH = 0.25


class WoodFit(Table):
    """Clearances on the whole width of a groove or hole."""

    press: Offset = key(0.0, "For joints that hold without glue.")
    glue: Offset = key(0.1, "For glued joints.")
    sliding: Offset = key(0.8, "For lids and drawers.")
    hole: Offset = key(0.0, "Added to every peg hole before a bit is chosen.")


class Wood(Table):
    units: Literal["mm", "in"] = key("mm", "The units of templates, cut lists and bits.")
    stock: tuple[Length, ...] = key((), "The measured thicknesses of the boards on hand.")
    saw_kerf: Gap = key(3.0, "What a saw cut takes away.", le=10)
    fit: WoodFit = key(WoodFit(), "Clearances.")

    def thickness(self, asked: float) -> float:
        """The board on hand that stands in for a thickness, or else that thickness, to buy."""
        nearest = min(self.stock, key=lambda on_hand: abs(on_hand - asked), default=asked)
        return nearest if abs(nearest - asked) <= NEAR_ENOUGH * asked else asked

    def dowel(self, asked: float) -> float:
        """The diameter of the dowel that is used where one of ``asked`` is wanted."""
        return asked

    def bit(self, hole: float) -> float:
        """The diameter of the smallest bit that makes a hole at least this wide."""
        if self.units == "in":
            return rounded_up(hole, INCH / (64 if hole <= INCH / 2 else 16))
        return rounded_up(hole, 0.1 if hole <= 13 else 0.5 if hole <= 25 else 1.0)

    def show(self, length: float) -> str:
        """A length with its unit, as this workshop measures."""
        return f"{inches(length, 64)} in" if self.units == "in" else f"{figure(length)} mm"
