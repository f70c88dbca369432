"""The labyrinth's chambers: two spirals that lie on overlapping fans of rings, like raked gravel.

Every lane follows an arc. Where one runs under the whorl above it, it tapers out or opens into it.
"""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations
from random import Random

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry
from shapely.ops import substring

from fabgen.layout.mazes import Chamber, Gate, Line, Point, Warren, curve, dig, polar

#: The fewest lanes across that leave room for two spirals.
SMALLEST = 12
#: Half of the narrowest way that counts as open: a lane, less the error of its chords.
_CLEAR = 0.485
#: Lines run this far past those they end on, so that they are sure to cross.
_OVERSHOOT = 0.004
#: The shortest and the longest stretch of lane between two stops.
_STRETCH = (1.9, 3.1)
_QUARTER = math.pi / 2
#: The radius at which a spiral starts.
_EYE = 0.75
#: Arrangements are tried until this share of the tray is lane that can be reached.
_WELL_USED, _TRIES = 0.9, 8


@dataclass(frozen=True)
class _Whorl:
    """A spiral, or a fan of rings. ``stops`` may stand across its lanes."""

    centre: Point
    area: shapely.Polygon
    walls: tuple[Line, ...]
    stops: tuple[Line, ...]
    #: The tone of its innermost lane.
    tone: int
    #: A spiral's innermost wall, which has the heart on both sides.
    tail: Line = ()


@lru_cache(maxsize=8)
def spiral_warren(columns: int, rows: int, round_tray: bool, seed: int) -> Warren | None:
    """None if no arrangement joins the two hearts."""
    rng = Random(f"spirals {seed}")
    middle = (columns / 2, rows / 2)
    edge = shapely.box(0, 0, columns, rows)
    if round_tray:
        edge = shapely.Polygon(curve(middle, columns / 2, 0, math.tau))
    best, most = None, 0.0
    for tried in range(4 * _TRIES):
        if most >= _WELL_USED or (best and tried >= _TRIES):
            break
        spirals = _two_spirals(columns, rows, round_tray, rng)
        if _cramped(edge, *spirals):
            continue
        if warren := _warren(edge, [*spirals, *_fans(edge, spirals, rng)], rng):
            reached = dig(warren, rng, 1).dug
            used = sum(warren.chambers[c].floor.area for c in (warren.start, *reached)) / edge.area
            if warren.goal in reached and used > most:
                best, most = warren, used
    return best


def _two_spirals(columns: int, rows: int, round_tray: bool, rng: Random) -> list[_Whorl]:
    """Half a turn apart about the middle, and as large as leaves a lane between them."""
    short = min(columns, rows)
    if round_tray:
        reach, lean = (short - 1) / 4, rng.uniform(0.5, 1.1)
        offset = polar((0, 0), short / 2 - max(reach, 2.9), math.pi - lean)
    else:
        sizes = (short / 2 - step / 8 for step in range(4 * short))
        reach = next(r for r in sizes if math.hypot(columns - 2 * r, rows - 2 * r) >= 2 * r + 0.5)
        reach = min(reach, 2 + short / 4)
        offset = (reach - columns / 2, rows / 2 - reach)
    quarters = max(9, round(4 * (reach - _EYE) + 1))
    # The mouth looks into the tray, and not at its edge.
    mouth = math.atan2(-offset[1], -offset[0]) + rng.uniform(-1.3, 0.2)
    return [
        _spiral(
            (columns / 2 + side * offset[0], rows / 2 + side * offset[1]),
            quarters,
            mouth + turn - quarters * _QUARTER,
            rng,
        )
        for side, turn in ((1, 0.0), (-1, math.pi))
    ]


def _cramped(edge: shapely.Polygon, one: _Whorl, other: _Whorl) -> bool:
    """Whether the lane out of a heart is squeezed by the tray's edge or by the other spiral."""
    tail = shapely.LineString(other.tail)
    return min(tail.distance(edge.exterior), tail.distance(one.area)) < 0.99


def _spiral(heart: Point, quarters: int, angle: float, rng: Random) -> _Whorl:
    """Quarter circles round the corners of a small square, which keep the lane's width exact."""

    def centre(quarter: int) -> Point:
        return polar(heart, math.sqrt(2) / 8, angle + (quarter + 1.5) * _QUARTER)

    def wall(first: int, last: int) -> Line:
        arcs = [
            curve(centre(i), _EYE + i / 4, angle + i * _QUARTER, angle + (i + 1) * _QUARTER)
            for i in range(first, last)
        ]
        return (*(point for arc in arcs for point in arc[:-1]), arcs[-1][-1])

    def stop(at: float) -> Line:
        return _stop(centre(int(at)), _EYE + int(at) / 4, angle + at * _QUARTER)

    first = min(4, quarters - 4)
    places = [float(first)]
    while places[-1] < quarters - 4:
        places.append(places[-1] + rng.uniform(*_STRETCH) / (1 + places[-1] / 4) / _QUARTER)
    room = 1.3 / (quarters / 4) / _QUARTER
    stops = [stop(at) for at in places if at < quarters - 4 - room]
    walls = (wall(0, quarters), stop(quarters - 4))
    area = shapely.Polygon(wall(quarters - 4, quarters))
    return _Whorl(heart, area, walls, tuple(stops), 0, wall(0, first))


def _stop(centre: Point, radius: float, angle: float) -> Line:
    return polar(centre, radius - _OVERSHOOT, angle), polar(centre, radius + 1 + _OVERSHOOT, angle)


def _fans(edge: shapely.Polygon, spirals: Sequence[_Whorl], rng: Random) -> Iterator[_Whorl]:
    """In pairs, half a turn apart, each in the widest space that is left and under all before."""
    left, bottom, right, top = edge.bounds
    bare: BaseGeometry = edge - shapely.union_all([spiral.area for spiral in spirals])
    while not bare.is_empty:
        widest = shapely.maximum_inscribed_circle([bare], 0.05)[0]
        if widest.length < 0.6:
            return
        x, y = (round(4 * v) / 4 + rng.uniform(-0.3, 0.3) for v in widest.coords[0])
        # A fan that would leave only scraps beside it grows until it covers them.
        nook = max(shapely.get_parts(bare), key=lambda part: -part.distance(shapely.Point(x, y)))
        rings = max(3, min(math.ceil(widest.length) + 2, rng.choice((5, 6))))
        while rings < 8 and _scraps(nook - shapely.Point(x, y).buffer(rings)):
            rings += 1
        tone = int(rng.random() * 60)
        for centre in ((x, y), (left + right - x, bottom + top - y)):
            fan = _fan(centre, rings, tone, rng)
            if fan.area.intersects(bare):
                yield fan
                bare -= fan.area


def _scraps(region: BaseGeometry) -> bool:
    return any(p.area > 0.5 and p.buffer(-1.2).is_empty for p in shapely.get_parts(region))


def _fan(centre: Point, rings: int, tone: int, rng: Random) -> _Whorl:
    walls = []
    for radius in range(1, rings + 1):
        ring = curve(centre, radius, 0, math.tau)
        walls.append((*ring[:-1], ring[0]))
    stops = []
    for radius in range(1, rings):
        count = round(math.tau * (radius + 0.5) / rng.uniform(*_STRETCH))
        first = rng.random()
        stops += [_stop(centre, radius, math.tau * (first + i) / count) for i in range(count)]
    return _Whorl(centre, shapely.Polygon(walls[-1]), tuple(walls), tuple(stops), tone)


def _visible_lines(edge: shapely.Polygon, whorls: Sequence[_Whorl]) -> Iterator[BaseGeometry]:
    yield edge.exterior
    for i, whorl in enumerate(whorls):
        above = [other.area for other in whorls[:i] if other.area.intersects(whorl.area)]
        shown = edge - shapely.union_all(above)
        yield shapely.MultiLineString(whorl.walls) & shown.buffer(_OVERSHOOT, quad_segs=1)
        for stop in map(shapely.LineString, whorl.stops):
            middle = stop.centroid
            if shown.contains(middle) and shown.boundary.distance(middle) > 0.9:
                yield stop


def _warren(edge: shapely.Polygon, whorls: Sequence[_Whorl], rng: Random) -> Warren | None:
    floors = _Floors(edge, list(_visible_lines(edge, whorls)))
    if plugs := list(floors.plugs()):
        floors = _Floors(edge, [*floors.lines, *plugs])
    if len(set(floors.owners)) < len(floors.owners):
        return None
    hearts = [floors.core_near(shapely.Point(whorl.centre), 0.1) for whorl in whorls[:2]]
    if hearts[0] is None or hearts[1] is None:
        return None
    shared = defaultdict(list)
    for line in floors.lines:
        one, other = (floors.cell_at(_beside(line, line.length / 2, by)) for by in (1e-4, -1e-4))
        if one is not None and other is not None and one != other:
            shared[min(one, other), max(one, other)].append(line)
    gates, walls = [], [whorl.tail for whorl in whorls[:2]]
    for (one, other), between in shared.items():
        for line in between:
            gate, rest = floors.gate(line, one, other, [s for s in between if s is not line], rng)
            # A heart is left by its own lane, or the spiral would be no spiral.
            if gate is None or (gate.door and {gate.one, gate.other} & set(hearts)):
                # Between two slivers, which no ball enters, a wall would do nothing.
                walls += [_points(line)] * (one in floors.owners or other in floors.owners)
            else:
                gates.append(gate)
                walls += rest
    chambers = [floors.chamber(i, whorls) for i in range(len(floors.cores))]
    for heart, whorl in zip(hearts, whorls, strict=False):
        assert heart is not None
        chambers[heart] = chambers[heart]._replace(middle=whorl.centre, tone=0)
    return Warren(edge, tuple(chambers), tuple(gates), tuple(walls), hearts[0], hearts[1])


class _Floors:
    """The cells between the lines, and their cores: where the middle of a full-width ball can be.

    A sliver has no core, and a cell that a whorl pinches has two until it is plugged.
    """

    def __init__(self, edge: shapely.Polygon, lines: Sequence[BaseGeometry]) -> None:
        self.lines = sorted(shapely.get_parts(shapely.union_all(lines)), key=_place)
        cells = sorted(shapely.get_parts(shapely.polygonize(self.lines)), key=_place)
        self.cells = cells = [c for c in cells if edge.contains(c.representative_point())]
        cores, owners = shapely.get_parts(shapely.buffer(cells, -_CLEAR), return_index=True)
        real = shapely.area(cores) > 1e-4
        self.cores, self.owners = cores[real], owners[real].tolist()
        self._cells, self._cores = shapely.STRtree(cells), shapely.STRtree(self.cores)

    def cell_at(self, point: shapely.Point) -> int | None:
        return min(self._cells.query(point, "within").tolist(), default=None)

    def core_near(self, point: shapely.Point, within: float) -> int | None:
        return min(self._cores.query(point, "dwithin", within).tolist(), default=None)

    def plugs(self) -> Iterator[BaseGeometry]:
        """A wall across each pinch, which a small ball would else take as a short cut."""
        for one, other in combinations(range(len(self.cores)), 2):
            if self.owners[one] == self.owners[other]:
                cell = self.cells[self.owners[one]].buffer(_OVERSHOOT, quad_segs=1)
                neck = shapely.shortest_line(self.cores[one], self.cores[other])
                across = [_beside(neck, neck.length / 2, by) for by in (-1.2, 1.2)]
                plugs = shapely.get_parts(shapely.LineString(across) & cell)
                yield from (plug for plug in plugs if 0.02 < plug.length < 1.1)

    def chamber(self, core: int, whorls: Sequence[_Whorl]) -> Chamber:
        middle = self.cores[core].representative_point()
        floor = self.cells[self.owners[core]]
        whorl = next((w for w in whorls if w.area.contains(middle)), whorls[-1])
        lane = int(math.dist(whorl.centre, (middle.x, middle.y)))
        return Chamber(floor, (middle.x, middle.y), whorl.tone + lane)

    def gate(
        self,
        line: shapely.LineString,
        one: int,
        other: int,
        others: Sequence[shapely.LineString],
        rng: Random,
    ) -> tuple[Gate | None, list[Line]]:
        """A gate in a wall between two cells, if one would let a ball by, and what still stands."""
        length = line.length
        if length < 2 * _CLEAR:
            return None, []
        straight = len(line.coords) == 2
        if not straight and length > 1.1:
            for half in (0.51, 0.56):
                places = np.linspace(half, length - half, max(2, round(length * 2))).tolist()
                for at in sorted(places, key=lambda _: rng.random()):
                    if found := self._door(line, at, half, {one, other}):
                        return found
        if length > 3:
            return None, []
        floor = self.cells[one] | self.cells[other]
        floor -= shapely.MultiLineString(list(others)).buffer(1e-3, quad_segs=1)
        for way in shapely.get_parts(floor.buffer(-_CLEAR)):
            joined = sorted(self._cores.query(way, "intersects").tolist())
            if sorted(self.owners[core] for core in joined) == [one, other]:
                return Gate(joined[0], joined[1], _points(line), not straight), []
        return None, []

    def _door(
        self, line: shapely.LineString, at: float, half: float, cells: set[int]
    ) -> tuple[Gate, list[Line]] | None:
        """Between two lanes that run side by side."""
        one, other = (self.core_near(_beside(line, at, by), 0.005) for by in (0.5, -0.5))
        if one is None or other is None or line.length < 2 * half:
            return None
        if {self.owners[one], self.owners[other]} != cells:  # a sliver lies between
            return None
        # A stub that would be no more than a bump goes with the door.
        start = at - half if at - half > 0.2 else 0.0
        end = at + half if line.length - at - half > 0.2 else line.length
        door = _points(substring(line, start, end))
        if math.dist(door[0], door[-1]) < 0.995:
            return None
        spans = ((0.0, start), (end, line.length))
        return Gate(one, other, door, True), [
            _points(substring(line, a, b)) for a, b in spans if b > a
        ]


def _beside(line: shapely.LineString, at: float, by: float) -> shapely.Point:
    """To the left of a place along a line."""
    reach = min(abs(by) / 4, line.length / 4)
    ends = shapely.line_interpolate_point(line, [at - reach, at, at + reach])
    (x0, y0), (x, y), (x1, y1) = shapely.get_coordinates(ends).tolist()
    return shapely.Point(polar((x, y), by, math.atan2(y1 - y0, x1 - x0) + _QUARTER))


def _points(line: BaseGeometry) -> Line:
    return tuple((x, y) for x, y in shapely.get_coordinates(line).tolist())


def _place(shape: BaseGeometry) -> tuple[float, ...]:
    """An order that does not depend on the geometry library's own."""
    return tuple(round(side, 4) for side in shape.bounds)
