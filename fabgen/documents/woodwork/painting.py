"""Painting stencils: a pattern in colour for each painted face, and a stencil for each coat."""

from collections.abc import Iterable, Iterator

from fabgen.documents.woodwork.full_size import Drawing
from fabgen.documents.woodwork.operations import also_for, heading
from fabgen.parts.artwork import Artwork, Group, Shape, shapes, stroked
from fabgen.parts.features import Paint
from fabgen.parts.paths import Path
from fabgen.parts.stencils import coats
from fabgen.parts.theme import PAINTS, WHITE, Theme, channels, mix
from fabgen.parts.tracing import rings
from fabgen.parts.workface import Workface

#: Colours that boards use, by names that a paint shop knows.
_SHADES = PAINTS | {
    "cream": "#f1e4c3",
    "sage green": "#8fa58f",
    "dark teal": "#27474a",
    "gold": "#c39a45",
    "tan": "#b98552",
}


def stencils(faces: Iterable[Workface], theme: Theme) -> Iterator[Drawing]:
    """Faces that are painted alike share their drawings."""
    alike: dict[tuple[Path, tuple[Shape, ...]], list[Workface]] = {}
    for face in faces:
        if painted := tuple(shapes(_paint(face))):
            alike.setdefault((face.outline, painted), []).append(face)
    for group in alike.values():
        yield from _drawings(group, theme)


def _paint(face: Workface) -> Artwork:
    return tuple(mark for paint in face.having(Paint) for mark in paint.artwork)


def _drawings(faces: list[Workface], theme: Theme) -> Iterator[Drawing]:
    outline, painted = faces[0].outline, _paint(faces[0])
    title, box = heading(faces[0]), outline.bounds.grown(1)
    edge, layers = stroked(outline, theme["ink"], 0.3), coats(painted, outline)
    order = [
        f"{shade(coat.colour)} {'all over' if coat.windows is None else 'by stencil'}"
        for coat in layers
    ]
    lines = [f"Paint {', then '.join(order)}."] if order else []
    lines.append("Trace lines and letters from here, or use it as a sticker.")
    lines += also_for(faces)
    yield Drawing(title, tuple(lines), (Group(painted, clip=outline), edge), box)
    for coat in layers:
        if coat.windows is not None:
            windows = Shape(rings(coat.windows), mix(coat.colour, WHITE, 0.7), theme["ink"], 0.2)
            how = "Cut out the outlined windows. Line the edge up with the wood's, and dab."
            name = f"{title}: {shade(coat.colour)} stencil"
            yield Drawing(name, (how,), (windows, edge), box)


def shade(colour: str) -> str:
    """The nearest colour that has a name.

    >>> shade("#b5382c"), shade("#000000")
    ('red', 'black')
    """

    def distance(name: str) -> int:
        pairs = zip(channels(colour), channels(_SHADES[name]), strict=True)
        return sum((a - b) ** 2 for a, b in pairs)

    return min(_SHADES, key=distance)
