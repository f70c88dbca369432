"""The ``[paper]`` table."""

from typing import Literal, Self

from pydantic import model_validator

from fabgen.errors import BadValue
from fabgen.tables import Gap, Length, Offset, Table, key

SIZES = {
    "A5": (148.0, 210.0),
    "A4": (210.0, 297.0),
    "A3": (297.0, 420.0),
    "A2": (420.0, 594.0),
    "A1": (594.0, 841.0),
    "Letter": (215.9, 279.4),
    "Legal": (215.9, 355.6),
    "Tabloid": (279.4, 431.8),
}
SizeName = Literal["A5", "A4", "A3", "A2", "A1", "Letter", "Legal", "Tabloid"]
#: The 4 in scale bar and its label must fit between the margins.
NARROWEST_PRINT = 120.0


class Paper(Table):
    size: SizeName | tuple[Length, Length] = key("A4", "A named size, or [width, height].")
    margin: Gap = key(10.0, "The edge that the printer leaves blank.")
    overlap: Gap = key(10.0, "How far neighbouring tiles repeat each other.", le=50)
    card: Length = key(0.3, "The thickness of the card that is printed on.", le=2)
    mount: Length = key(2.0, "The thickness of the mounting board under a paper board.", le=10)
    scale: tuple[float, float] = key(
        (1.0, 1.0), "How large the printer prints, across and down: 0.99 if 100 mm comes out as 99."
    )
    duplex_offset: tuple[Offset, Offset] = key(
        (0.0, 0.0), "How far to move the backs, right and up, so that they meet the fronts."
    )

    @property
    def page(self) -> tuple[float, float]:
        """Width and height, upright."""
        sides = SIZES[self.size] if isinstance(self.size, str) else self.size
        return min(sides), max(sides)

    @model_validator(mode="after")
    def _leaves_room(self) -> Self:
        if self.page[0] - 2 * self.margin < NARROWEST_PRINT:
            raise BadValue(
                "margin" if self.page[0] >= NARROWEST_PRINT else "size",
                f"leaves less than {NARROWEST_PRINT:g} mm to print on. "
                "Choose a larger size or a smaller margin.",
            )
        if not all(0.9 <= scale <= 1.1 for scale in self.scale):
            raise BadValue("scale", "must lie between 0.9 and 1.1. Print at 100 % and measure.")
        return self
