"""A draughtsman: a slice of dowel."""

from fabgen.families.board.shapes import PieceShape

SHAPE = PieceShape()
