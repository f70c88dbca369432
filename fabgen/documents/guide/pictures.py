"""Rendered pictures of parts, with their labels in balloons."""

from collections.abc import Collection, Iterator, Mapping, Sequence

import numpy as np

from fabgen.documents.guide.exploding import MOST_EXPLODED, exploded
from fabgen.model.design import Design
from fabgen.model.fitting import assembly_of
from fabgen.parts.artwork import Artwork, Mark, Picture, Raster, Text, filled, stroked
from fabgen.parts.assembly import Assembly
from fabgen.parts.blocks import BACK, Block
from fabgen.parts.camera import Camera, View
from fabgen.parts.collisions import as_push
from fabgen.parts.kit import Kit
from fabgen.parts.part import Part
from fabgen.parts.paths import Bounds, Point, circle, line
from fabgen.parts.pose import Pose, Vector, Z
from fabgen.parts.prisms import block_of
from fabgen.parts.render import render
from fabgen.parts.theme import WHITE, Theme

Placed = tuple[Part, Pose]

#: Pixels to a millimetre of the page: about 160 to the inch.
SHARPNESS = 6.4
BALLOON = 2.7
VIEW = View(azimuth=-32, elevation=30)
MOST_OVERVIEWS = 2
#: The copies of a part that are tried for a place to point at.
MOST_COPIES = 4


def overviews(design: Design, kit: Kit) -> Iterator[Picture]:
    """An exploded drawing of each of the largest objects that have several parts."""
    assembly = assembly_of(design, kit)
    several = [group for group in assembly.objects if 1 < len(group) <= MOST_EXPLODED]
    for group in sorted(several, key=len, reverse=True)[:MOST_OVERVIEWS]:
        placed = shown(assembly, exploded(assembly, group))
        height = 105.0 if len(group) > 4 else 70.0
        artwork = picture(placed, (150.0, height), design.theme, range(len(placed)))
        yield Picture("The parts, drawn apart.", artwork, height)


def shown(assembly: Assembly, poses: Mapping[int, Pose]) -> list[Placed]:
    """Turned round, if a drawer of the object would open away from the reader."""
    around = {i for group in assembly.objects if set(group) & set(poses) for i in group}
    away = any(
        len(group) > 1 and group[0] in around and (push := as_push(motion)) and push.towards == BACK
        for group, motion in assembly.movers.items()
    )
    return [(assembly.solids[i].part, pose.turned(Z, 180 * away)) for i, pose in poses.items()]


def picture(
    placed: Sequence[Placed],
    size: tuple[float, float],
    theme: Theme,
    labelled: Collection[int] = (),
    highlighted: Collection[int] = (),
) -> Artwork:
    """It fills the box from the origin to ``size``. Balloons stand down its two sides."""
    width, height = size
    margin = 2.2 * BALLOON
    pixels = round((width - 2 * margin) * SHARPNESS), round(height * SHARPNESS)
    camera = Camera.framing(placed, pixels, VIEW)
    image = render(placed, camera=camera, highlighted=highlighted)
    blocks = [block_of(part, pose) for part, pose in placed]
    corners = np.array([(block.low, block.high) for block in blocks])
    copies: dict[str, list[int]] = {}
    for i in sorted(labelled, key=lambda i: -float(VIEW.axes[2] @ blocks[i].centre)):
        copies.setdefault(placed[i][0].label, []).append(i)
    aims = {}
    for label, numbers in copies.items():
        spots = [spot for i in numbers[:MOST_COPIES] for spot in _landmarks(blocks[i])]
        x, y = camera.project(spots[int(_hidden_by(np.array(spots), corners).argmin())])
        aims[label] = margin + x / SHARPNESS, height - y / SHARPNESS
    aims.pop("", None)
    return (Raster(image, Bounds(margin, 0, width - margin, height)), *_balloons(aims, size, theme))


def _landmarks(block: Block) -> Iterator[Vector]:
    """Points on a part that stands, just under its top edge, or else by its front edge."""
    (left, front, _), (right, back, top) = block.low, block.high
    x, y, z = block.size
    for share in (0.5, 0.25, 0.75, 0.08, 0.92):
        if z <= min(x, y):
            yield left + share * x, front + min(y / 20, 2.0), top
        elif x < y:
            yield left, front + share * (back - front), top - min(z / 4, 4.0)
        else:
            yield left + share * (right - left), front, top - min(z / 4, 4.0)


def _hidden_by(spots: np.ndarray, corners: np.ndarray) -> np.ndarray:
    """How many of the boxes with these corners lie between each spot and the eye."""
    crossings = (corners[None] - spots[:, None, None]) / VIEW.axes[2]
    entering, leaving = crossings.min(axis=2).max(axis=2), crossings.max(axis=2).min(axis=2)
    return (leaving > np.maximum(entering, 0.0) + 1e-3).sum(axis=1)


def _balloons(aims: dict[str, Point], size: tuple[float, float], theme: Theme) -> Iterator[Mark]:
    width, height = size
    pitch = 2.3 * BALLOON
    room = max(int(height / pitch), 1)
    across = sorted(list(aims)[: 2 * room], key=lambda label: aims[label][0])
    split = sum(aims[label][0] < width / 2 for label in across)
    split = min(max(split, len(across) - room), room)
    rings: list[Mark] = []
    for x, labels in ((BALLOON + 0.2, across[:split]), (width - BALLOON - 0.2, across[split:])):
        y = -pitch / 2
        for done, label in enumerate(sorted(labels, key=lambda label: aims[label][1])):
            highest = height - pitch * (len(labels) - done - 0.5)
            y = min(max(aims[label][1], y + pitch), highest)
            yield stroked(line((x, y), aims[label]), theme["ink"], 0.15)
            yield filled(circle(aims[label], 0.8), theme["ink"])
            text = Text(label, (x, y), 3.1, theme["ink"], theme.bold, "middle", True)
            ring = filled(circle((x, y), 2 * BALLOON), WHITE, theme["accent"], 0.3)
            rings += [ring, text.fitted(1.6 * BALLOON)]
    yield from rings
