"""The pictures on the track boards. Each draws in pitches, from the track that is played on."""

import math
from dataclasses import dataclass
from typing import TYPE_CHECKING

from fabgen.layout.tracks import Space, Track
from fabgen.parts.ornament.press import Press
from fabgen.parts.paths import Bounds, Path, Point, line
from fabgen.parts.spaces import outline

if TYPE_CHECKING:
    from shapely.geometry.base import BaseGeometry

#: Spaces nearer than this, in pitches, need no line to join them.
TOUCHING = 0.03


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

    def bridges(self) -> list[Path]:
        """A line for each link between spaces that do not touch, from edge to edge."""
        from shapely import LineString

        spaces, found = self.track.spaces, []
        for pair in ((spaces[a], spaces[b]) for a, b in self.track.links):
            gap: BaseGeometry = LineString([space.centre for space in pair])
            for space in pair:
                gap -= outline(space).polygon
            if isinstance(gap, LineString) and gap.length > TOUCHING:
                found.append(line(*((x, y) for x, y in gap.coords)))
        return found


def bearing(start: Point, end: Point) -> float:
    return math.degrees(math.atan2(end[1] - start[1], end[0] - start[0]))
