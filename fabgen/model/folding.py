"""Where a board folds."""

from dataclasses import dataclass

from fabgen.model.board import Board


@dataclass(frozen=True)
class Crease:
    """It runs up the board, ``x`` millimetres from its left edge."""

    board: Board
    x: float
