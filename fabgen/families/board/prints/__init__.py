"""The pictures on the track boards. Each draws in pitches, from the track that is played on."""

import math
from dataclasses import dataclass

from fabgen.layout.tracks import Space, Track
from fabgen.parts.ornament.press import Press
from fabgen.parts.paths import Bounds, Point


@dataclass(frozen=True)
class Plate:
    """All that a print is made from."""

    track: Track
    #: The whole face, and the width of the border that fits round the spaces.
    box: Bounds
    border: float
    press: Press
    title: str
    #: One for each corner or side.
    colours: tuple[str, ...]

    @property
    def field(self) -> Bounds:
        return self.box.grown(-self.border)

    def spaces(self, region: str) -> list[Space]:
        return [self.track.spaces[site] for site in self.track.regions[region]]


def bearing(start: Point, end: Point) -> float:
    return math.degrees(math.atan2(end[1] - start[1], end[0] - start[0]))
