"""Square stickers, in rows on pages at true size."""

from collections.abc import Sequence

from fabgen import limits
from fabgen.errors import CannotMake
from fabgen.lengths import INCH
from fabgen.parts.artwork import Artwork, Group, Mark, Page, Text, moved, stroked
from fabgen.parts.paths import Bounds, centred, line
from fabgen.parts.theme import Theme

#: A sticker is this much smaller than its face, so that its edge cannot catch.
INSET = 0.6
_GAP, _CAPTION, _HEAD, _FOOT = 3.0, 4.0, 9.0, 14.0


def sticker_pages(
    stickers: Sequence[tuple[str, Artwork]],
    size: float,
    page: tuple[float, float],
    margin: float,
    theme: Theme,
    title: str,
) -> tuple[Page, ...]:
    """Each sticker has a caption, and artwork centred on a face that is ``size`` across."""
    room = Bounds(0, 0, *page).grown(-margin - 0.5)
    side = size - INSET
    pitch = side + _GAP, side + _GAP + _CAPTION * any(caption for caption, _ in stickers)
    across, down = (
        int((room.width + _GAP) // pitch[0]),
        int((room.height - _HEAD - _FOOT) // pitch[1]),
    )
    if across < 1 or down < 1 or len(stickers) > limits.PAGES * across * down:
        raise CannotMake(
            "The cubes' stickers do not fit the paper.", "Use larger paper or smaller cubes."
        )
    square, pages = centred((0, 0), side, side), []
    for first in range(0, len(stickers), across * down):
        heading = Text(
            f"{title}: stickers", (room.left, room.top - 4.5), 4.5, theme["ink"], theme.display
        )
        marks: list[Mark] = [heading.fitted(room.width), *_scale_bars(room, theme)]
        for i, (caption, artwork) in enumerate(stickers[first : first + across * down]):
            row, column = divmod(i, across)
            x, y = room.left + column * pitch[0], room.top - _HEAD - row * pitch[1]
            drawn = [Group(artwork, clip=square), stroked(square, theme["muted"], 0.12)]
            words = Text(caption, (0, -side / 2 - 3.2), 2.8, theme["ink"], theme.label, "middle")
            marks.append(moved([*drawn, words.fitted(side)], x + side / 2, y - side / 2))
        pages.append(Page(*page, tuple(marks)))
    return tuple(pages)


def _scale_bars(room: Bounds, theme: Theme) -> list[Mark]:
    marks: list[Mark] = []
    for i, (length, name) in enumerate(((4 * INCH, "4 in"), (100.0, "100 mm"))):
        left, right, y = room.left, room.left + length, room.bottom + 1 + 4.5 * i
        bar = line((left, y + 2), (left, y), (right, y), (right, y + 2))
        marks.append(stroked(bar, theme["ink"], 0.2))
        marks.append(Text(name, (room.left + 104, y), 2.8, theme["ink"], theme.label))
    return marks
