"""Boards and pieces in millimetres, and the games that are played with them."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from fabgen.layout.sites import Layout, Site
from fabgen.parts.artwork import Artwork
from fabgen.parts.paths import Path, Point
from fabgen.rules.engine import AnyGame, Supply

SiteKind = Literal["hole", "cup", "square", "point"]


@dataclass(frozen=True)
class Lot:
    """So many pieces that look alike, but for their labels."""

    kind: str
    #: A colour's name for each face, or one for the whole piece.
    colours: tuple[str, ...]
    count: int
    #: The most that any game needs.
    needed: int
    labels: tuple[str, ...] = ()
    two_sided: bool = False
    #: Which symbol tells it from other sides without the help of colour.
    symbol: int = 0


@dataclass(frozen=True)
class PieceSet:
    """Pieces of one shape and size. ``key`` is how ``--set`` reaches their table."""

    name: str
    key: str
    shape: str
    #: Across, where it meets the board.
    diameter: float
    #: Its height as it stands.
    length: float
    #: Hole minus piece, on the diameter.
    clearance: float = 0.2
    #: The diameter of a ball on top, or 0.
    head: float = 0.0
    #: Diameter and thickness of a magnet in its base.
    magnet: tuple[float, float] | None = None
    lots: tuple[Lot, ...] = ()

    @property
    def width(self) -> float:
        return max(self.diameter, self.head)


@dataclass(frozen=True, eq=False)
class Board:
    """The bottom left of the box round ``outline`` is (0, 0)."""

    name: str
    key: str
    layout: Layout
    site: SiteKind
    #: Millimetres to a pitch of the layout, across and up.
    pitch: Point
    #: Where the layout's (0, 0) lies.
    origin: Point
    outline: Path
    margin: float
    thickness: float
    #: Of a hole or cup at the surface; 0 on a flat board.
    hole: float = 0.0
    depth: float = 0.0
    #: Whether the holes go right through, with a backing under them.
    through: bool = False
    #: The width of a raised frame, and of a gutter inside it. Both lie within the margin.
    frame: float = 0.0
    gutter: float = 0.0
    #: The face in full colour, with no holes and no pieces.
    artwork: Artwork = ()
    #: The face in one colour, for engraving.
    engraving: Artwork = ()

    def place(self, site: Site) -> Point:
        return self.origin[0] + site.x * self.pitch[0], self.origin[1] + site.y * self.pitch[1]

    @cached_property
    def centres(self) -> tuple[Point, ...]:
        return tuple(map(self.place, self.layout.sites))


@dataclass(frozen=True)
class Seating:
    """A board and pieces that are used on it: as asked in a design, as made in a kit."""

    board: Board
    pieces: PieceSet


@dataclass(frozen=True, eq=False)
class Play:
    """A game on a board. ``key`` is how ``--set`` reaches its table."""

    name: str
    key: str
    title: str
    game: AnyGame
    board: Board
    #: The pieces that serve each entry of the game's supply.
    pieces: tuple[tuple[Supply, PieceSet], ...]
