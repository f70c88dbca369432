"""The ``[game]`` table, which is read with the boards."""

from fabgen.families import Family
from fabgen.families.board import add_boards
from fabgen.families.board.options import GameKeys

FAMILY = Family(GameKeys, add_boards, repeats=True)
