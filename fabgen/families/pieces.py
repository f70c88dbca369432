"""The ``[pieces]`` table, which is read with the boards."""

from fabgen.families import Family
from fabgen.families.board import add_boards
from fabgen.families.board.options import PieceOptions

FAMILY = Family(PieceOptions, add_boards, repeats=True)
