"""What a reader finds in a cut file. Nothing here comes from fabgen."""

from dataclasses import dataclass
from functools import cached_property, reduce

import numpy as np
import shapely


@dataclass
class Line:
    operation: str
    points: list
    closed: bool
    #: Drawn with true arcs.
    curved: bool

    @cached_property
    def polygon(self):
        return shapely.Polygon(self.points)

    @cached_property
    def track(self):
        return shapely.LineString(self.points)

    @property
    def size(self):
        return tuple(np.ptp(self.points, axis=0).tolist())

    @property
    def centre(self):
        return self.polygon.centroid.coords[0]

    @cached_property
    def diameter(self):
        """None unless this is a circle."""
        if not self.closed or len(self.points) < 12:
            return None
        radii = np.hypot(*(np.array(self.points) - self.centre).T)
        return 2 * float(radii.mean()) if np.ptp(radii) < 0.01 + 0.001 * radii.mean() else None


@dataclass
class Sheet:
    width: float
    height: float
    #: In the order of the file.
    lines: list

    def doing(self, operation):
        return [line for line in self.lines if line.operation == operation]

    @cached_property
    def cuts(self):
        return self.doing("cut")

    @cached_property
    def around(self):
        """For each cut, the numbers of the cuts that enclose it."""
        areas = [cut.polygon for cut in self.cuts]
        found = [[] for _ in areas]
        for outer, inner in shapely.STRtree(areas).query(areas, "contains_properly").T.tolist():
            found[inner].append(outer)
        return found

    @property
    def outlines(self):
        return [cut for cut, by in zip(self.cuts, self.around, strict=True) if len(by) % 2 == 0]

    @property
    def holes(self):
        return [cut for cut, by in zip(self.cuts, self.around, strict=True) if len(by) % 2]

    def holes_in(self, outline):
        return [hole for hole in self.holes if outline.polygon.contains(hole.polygon)]

    @property
    def cut_length(self):
        return sum(cut.track.length for cut in self.cuts)

    @property
    def engraved(self):
        """The area that a program burns if it fills the whole layer by the even-odd rule."""
        areas = [shapely.make_valid(line.polygon) for line in self.doing("engrave")]
        return reduce(shapely.symmetric_difference, areas, shapely.Polygon())

    def faults(self):
        """All that would spoil a job, for a sheet without holding tabs."""
        bed = shapely.box(0, 0, self.width, self.height)
        found = [f"a {x.operation} is off the bed" for x in self.lines if not bed.covers(x.track)]
        found += ["a cut is open" for cut in self.cuts if not cut.closed]
        found += ["a cut crosses itself" for cut in self.cuts if not cut.polygon.is_valid]
        tracks = [cut.track for cut in self.cuts]
        ones, others = shapely.STRtree(tracks).query(tracks, "intersects")
        if (ones != others).any():
            found.append("two cuts meet, or one is drawn twice")
        if any(outer < inner for inner, by in enumerate(self.around) for outer in by):
            found.append("an outline is cut before something inside it")
        return found
