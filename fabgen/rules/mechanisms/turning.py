"""Turning the straight runs of enemy pieces that a newly placed piece shuts in."""

from collections.abc import Iterable
from typing import Any, TypeVar

from fabgen.layout.sites import Run
from fabgen.rules.engine import OptionsT, Piece, Seat
from fabgen.rules.mechanisms.lines import LineBits, ones
from fabgen.rules.mechanisms.position import Position, SiteGame

#: The fewest sites in a line on which anything can be turned.
SHORTEST_LINE = 3


class TurningGame(SiteGame[OptionsT]):
    def turn_along(self, lines: Iterable[Run]) -> None:
        lines = [line for line in lines if len(line) >= SHORTEST_LINE]
        if not lines:
            raise self.unsuited(f"at least {SHORTEST_LINE} sites in a straight line")
        self.bits = LineBits([*lines, *(line[::-1] for line in lines)], len(self.layout))


TurningT = TypeVar("TurningT", bound=TurningGame[Any])


class TurningPosition(Position[TurningT]):
    def __init__(self, game: TurningT, pieces: Iterable[Piece] = (), hand: Iterable[int] = ()):
        super().__init__(game, pieces, tuple(hand))
        #: Each seat's pieces, as line bits.
        self.held = [game.bits.of_sites(self.sites_of(s + 1)) for s in range(game.players)]

    def closers(self, seat: Seat, enemy: Seat) -> int:
        """The bit just beyond each run of the enemy's that starts next to one of the seat's.

        Adding a run's first bit to the run carries along it, and comes to rest one step past it.
        """
        theirs = self.held[enemy]
        return ((self.held[seat] << 1 & theirs) + theirs) & ~theirs & self.game.bits.all

    def runs(self, site: int, enemy: Seat) -> list[list[int]]:
        """The enemy's runs that the player would shut in by placing here, each from here out."""
        bits, cells, code = self.game.bits, self.cells, enemy + 1
        site_at, runs = bits.site_at, []
        for bit in ones(self.closers(self.player, enemy) & bits.of_site[site]):
            run = []
            while cells[near := site_at[bit := bit - 1]] == code:
                run.append(near)
            runs.append(run)
        return runs

    def put(self, site: int, runs: Iterable[Iterable[int]]) -> None:
        """Place the player's piece, and turn these runs to the player's colour."""
        of_site, cells, code = self.game.bits.of_site, self.cells, self.player + 1
        gained = of_site[site]
        cells[site] = code
        for run in runs:
            for turned in run:
                cells[turned] = code
                gained |= of_site[turned]
        lost = ~gained
        self.held = held = [bits & lost for bits in self.held]
        held[self.player] |= gained

    def counts(self) -> list[int]:
        return [self.cells.count(seat + 1) for seat in range(self.game.players)]

    def progress(self, seat: Seat) -> float:
        counts = self.counts()
        return counts.pop(seat) - max(counts)
