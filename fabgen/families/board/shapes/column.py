"""A length of thick dowel that stands on a flat board."""

from fabgen.families.board.options import PieceOptions
from fabgen.families.board.shapes import PieceShape
from fabgen.families.board.shapes.peg import Peg


class Column(Peg):
    noun = "column"
    needs = "flat"
    site = "square"
    share = 0.55

    def usual_pitch(self, options: PieceOptions) -> float:
        return PieceShape.usual_pitch(self, options)

    def length(self, diameter: float, head: float, given: float | None) -> float:
        return super().length(diameter, head, given or round(max(2 * diameter, 2 * head)))


SHAPE = Column()
