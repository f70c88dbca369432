"""Crossing a board from corner to corner, by steps and chains of jumps that never go back."""

from collections.abc import Collection, Iterator
from typing import Any

from fabgen.layout.sites import Run
from fabgen.rules.mechanisms.position import SiteGame
from fabgen.rules.mechanisms.stepping import Jumps, Steps, corner, jumps_towards, steps_towards

#: As seen from the bottom left corner, the ways that do not lower a peg's level.
ONWARDS = ((1, 0), (0, 1), (1, 1), (1, -1), (-1, 1))
#: Past so many chains for one peg, which takes a field of obstacles, those that differ only in
#: their way are left out. Their number can grow exponentially.
MOST_CHAINS = 500


class Course:
    """One seat's way across the board."""

    def __init__(self, game: SiteGame[Any], side: int, right: bool, top: bool) -> None:
        layout = game.layout
        columns, rows = layout.extent
        self.home = corner(game, side, right, top)
        self.camp = corner(game, side, not right, not top)
        ways = [(-x if right else x, -y if top else y) for x, y in ONWARDS]
        self.steps = Steps(game, steps_towards(layout, ways))
        self.jumps = Jumps(game, jumps_towards(layout, ways))
        left = [(c if right else columns - 1 - c, r if top else rows - 1 - r) for c, r in layout.at]
        #: Levels still to climb from each hole.
        self.below = [across + up for across, up in left]
        #: Past the camp's nearest hole, from where there is no way back to it.
        self.beyond = [levels < 2 * (side - 1) for levels in self.below]
        #: A guide for search: stragglers count for more, and so does straying from the diagonal.
        self.cost = [(x + y) * (1 + (x + y) / 40) + abs(x - y) / 3 for x, y in left]

    def chains(self, cells: bytearray, start: int, prey: Collection[int]) -> Iterator[Run]:
        """A shortest chain of jumps to each hole, or every chain if there is prey to take."""
        queue: list[tuple[Run, int]] = [((start,), 0)]
        seen = {(start, 0)}
        for path, taken in queue:
            for over, end, _ in self.jumps.table[path[-1]]:
                if cells[over] and not cells[end] and end not in path:
                    now = taken | 1 << over if cells[over] in prey else taken
                    if (end, now) not in seen or (prey and len(queue) < MOST_CHAINS):
                        seen.add((end, now))
                        queue.append(((*path, end), now))
                        yield (*path, end)
