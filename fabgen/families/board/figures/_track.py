"""What the figures with a track and a print of their own share."""

from abc import abstractmethod
from dataclasses import replace
from typing import ClassVar, Literal, Self

from pydantic import model_validator

from fabgen.errors import BadValue
from fabgen.families._theme import colour_named
from fabgen.families.board.figures import BoardOptions, Face, Scene
from fabgen.families.board.prints import Plate
from fabgen.families.board.sizing import WIDE_BAND
from fabgen.layout.tracks import Track
from fabgen.lengths import rounded_up
from fabgen.model.board import LEAST_WALL
from fabgen.parts.artwork import Artwork, Shape, Text, moved
from fabgen.parts.counters import SYMBOLS
from fabgen.parts.features import Nameplate
from fabgen.parts.ornament.press import Press
from fabgen.parts.paths import Bounds, Transform, enclosing
from fabgen.parts.spaces import outline
from fabgen.tables import Length, Names, key

#: In pitches: the air between the spaces and the border, and the widest that a border grows.
AIR, WIDEST_BORDER = 0.12, 0.7
#: In pitches. A band that is narrower than this has no room for its pattern, and is left out.
NARROWEST_BORDER = 0.15


class TrackFigure(BoardOptions):
    """A subclass gives its ``layout``, its ``draw`` and its ``usual_colours``."""

    #: The usual margin, in pitches.
    usual_margin: ClassVar[float]

    site: Literal["square"] = key("square", "Pieces stand on the printed spaces.")
    pitch: Length = key(24.0, "About the width of a space.", ge=5, le=200)
    outline: Literal["rectangle"] = key("rectangle", "The print's border needs square corners.")
    colours: Names = key((), "One for each corner, side or lane. By default, the players'.")

    @model_validator(mode="after")
    def _with_margin(self) -> Self:
        if self.outline_svg:
            raise BadValue("outline_svg", "cannot be used: this figure's board is a rectangle.")
        usual = self.usual_margin * self.pitch
        if self._inscribed:
            usual = 0.8 * self.pitch + WIDE_BAND
        usual += self.overhang() * self.pitch
        rim = self.frame + (self.gutter and self.gutter + LEAST_WALL)
        return self.model_copy(update={"margin": self.margin or rounded_up(usual + rim, 0.5)})

    @property
    def _inscribed(self) -> bool:
        """Whether the margin is wanted for something other than the border."""
        return bool(self.text or self.logo or self.hanging)

    @abstractmethod
    def layout(self) -> Track: ...

    @abstractmethod
    def draw(self, plate: Plate) -> Artwork: ...

    @abstractmethod
    def usual_colours(self) -> tuple[str, ...]:
        """One for each corner, side or lane, where no game gives its players' colours."""

    def overhang(self) -> float:
        """How much further than usual the spaces reach past their centres, in pitches."""
        return 0.0

    def name_space(self, plate: Plate) -> tuple[Bounds, str]:
        """Where a pupil's name goes, in pitches, and its colour."""
        foot = plate.field.bottom
        return Bounds(-1.3, foot + 0.03, 1.3, foot + 0.27), plate.press.on("frame")

    def has_own_title(self) -> bool:
        return True

    def face(self, scene: Scene) -> Face:
        board, plate = scene.board, self._plate(scene)
        cut = replace(plate, press=replace(plate.press, one_colour=True))

        def placed(marks: Artwork) -> Artwork:
            return (moved(marks, *board.origin, scale=self.pitch),)

        box, colour = self.name_space(plate)
        centre = Transform(*board.origin, scale=self.pitch)(box.centre)
        name = Nameplate(centre, box.width * self.pitch, box.height * self.pitch, colour=colour)
        engraving = self.draw(cut)
        return Face(
            (*plate.press.ground(board.outline, "ground"), *placed(self.draw(plate))),
            placed(engraving),
            placed(_stencil(plate, engraving)),
            None if self._inscribed else name,
        )

    def _plate(self, scene: Scene) -> Plate:
        board, track = scene.board, scene.board.layout
        assert isinstance(track, Track)
        spaces = enclosing(outline(space).bounds for space in track.spaces)
        edge = board.outline.moved(-board.origin[0], -board.origin[1]).bounds.grown(-board.rim)
        box = Bounds(*(side / self.pitch for side in edge))
        room = min(box.right - spaces.right, box.top - spaces.top) - AIR
        if self._inscribed:
            box, room = spaces.grown(AIR), 0
        border = min(room, WIDEST_BORDER) if room >= NARROWEST_BORDER else 0.0
        # A track's pitch is near 24 mm, where the hairline is as fine as a laser's score.
        press = Press(scene.theme).scaled(max(self.pitch, 24.0))
        symbols = tuple(look.symbol for look in scene.looks) or tuple(SYMBOLS)
        title = scene.title or self.name
        return Plate(track, box, border, press, title, self._colours(scene), symbols)

    def _colours(self, scene: Scene) -> tuple[str, ...]:
        usual = self.usual_colours()
        if self.colours and len(self.colours) != len(usual):
            raise BadValue(
                "colours", f"must name {len(usual)} colours, one for each corner, side or lane."
            )
        if self.colours or len(scene.looks) < len(usual):
            return tuple(colour_named(scene.theme, c, "colours") for c in self.colours or usual)
        # A game may seat its players otherwise than in the board's order.
        taken = getattr(scene.games[0], "corners", ())
        places = [*taken, *(place for place in range(len(usual)) if place not in taken)]
        return tuple(scene.looks[places.index(place)].ground for place in range(len(usual)))


def _stencil(plate: Plate, engraving: Artwork) -> Artwork:
    """For painting by hand: the spaces, their links and their numbers, with no ornament."""
    ink, spaces = plate.press.theme["ink"], plate.track.spaces
    numbers = (replace(mark, colour=ink) for mark in engraving if isinstance(mark, Text))
    return Shape((*map(outline, spaces), *plate.bridges()), None, ink, 0.035), *numbers
