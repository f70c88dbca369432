"""Paint and engraving, drawn on the faces that carry them."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageChops, ImageDraw

from fabgen.parts.artwork import Shape, shapes
from fabgen.parts.camera import Camera
from fabgen.parts.faces import Frame, frame
from fabgen.parts.features import Engraving, Paint
from fabgen.parts.mesh import remembered
from fabgen.parts.part import Fused, Part
from fabgen.parts.pose import Pose
from fabgen.parts.render.scene import Scene
from fabgen.parts.theme import BLACK, WHITE, lightness, mix

SCORCH = "#3a2210"
#: How far a triangle may lie from a face's plane and still be on it, in millimetres.
_ON_PLANE = 0.02


class Mark(NamedTuple):
    rings: list[np.ndarray]
    fill: str | None
    stroke: str | None
    width: float
    #: The rings as they are stroked, with the first point of a closed one repeated.
    lines: list[np.ndarray]


def decorate(
    picture: Image.Image,
    shown: np.ndarray,
    scene: Scene,
    placed: Sequence[tuple[Part, Pose]],
    camera: Camera,
    tint: Callable[[int, str], str],
) -> None:
    """``shown`` has the triangle of ``scene`` at each pixel, from 1."""
    starts = np.searchsorted(scene.owner, np.arange(len(placed) + 1))
    on_face = np.zeros(len(scene.owner) + 1, dtype=bool)
    for owner, (part, pose) in enumerate(placed):
        rows = slice(starts[owner], starts[owner + 1])
        for side, marks in _decals(part):
            face = side.pose.then(pose)
            outward = np.array(face.z) * side.outward
            height = (scene.corners[rows, 0] - face.origin) @ outward
            lying = (np.abs(height) < _ON_PLANE) & (scene.normal[rows] @ outward > 0.999)
            box = _box(camera, scene.corners[rows][lying]) if lying.any() else None
            if box is None:
                continue
            on_face[1:][rows] = lying
            mask = on_face[shown[box[1] : box[3], box[0] : box[2]]]
            on_face[1:][rows] = False
            if mask.any():
                patch = picture.crop(box)
                origin = camera.to_screen(np.array(face.origin))[:2] - box[:2]
                axes = np.array([face.x, face.y]) @ camera.view.axes[:2].T * camera.scale
                for mark in marks:
                    fill, stroke = (c and tint(owner, c) for c in (mark.fill, mark.stroke))
                    _draw(patch, mark._replace(fill=fill, stroke=stroke), axes, origin)
                picture.paste(patch, box, Image.fromarray(mask))


def _box(camera: Camera, corners: np.ndarray) -> tuple[int, int, int, int] | None:
    seen = camera.to_screen(corners.reshape(-1, 3))[:, :2]
    left, top = np.maximum(np.floor(seen.min(axis=0)), 0)
    right, bottom = np.minimum(np.ceil(seen.max(axis=0)), camera.size)
    return (int(left), int(top), int(right), int(bottom)) if left < right and top < bottom else None


def _draw(patch: Image.Image, mark: Mark, axes: np.ndarray, origin: np.ndarray) -> None:
    pen = ImageDraw.Draw(patch)
    rings = [ring @ axes + origin for ring in mark.rings if len(ring) > 2]
    if mark.fill and len(rings) == 1:
        pen.polygon(rings[0].ravel().tolist(), fill=mark.fill)
    elif mark.fill and rings:
        _fill_even_odd(patch, rings, mark.fill)
    if mark.stroke:
        width = max(round(mark.width * abs(np.linalg.det(axes)) ** 0.5), 1)
        for line in mark.lines:
            points = (line @ axes + origin).ravel().tolist()
            pen.line(points, mark.stroke, width, joint="curve" if width > 4 else None)


def _fill_even_odd(patch: Image.Image, rings: list[np.ndarray], colour: str) -> None:
    points = np.concatenate(rings)
    low = np.maximum(np.floor(points.min(axis=0)), 0).astype(int)
    width, height = np.minimum(np.ceil(points.max(axis=0)) + 1, patch.size).astype(int) - low
    if width > 0 and height > 0:
        inside = Image.new("1", (width, height))
        for ring in rings:
            one = Image.new("1", inside.size)
            ImageDraw.Draw(one).polygon((ring - low).ravel().tolist(), fill=1)
            inside = ImageChops.logical_xor(inside, one)
        patch.paste(colour, (low[0], low[1], low[0] + width, low[1] + height), inside)


def _decals(part: Part) -> list[tuple[Frame, list[Mark]]]:
    return remembered(part, "decals", lambda: list(_find_decals(part)))


def _find_decals(part: Part) -> Iterator[tuple[Frame, list[Mark]]]:
    for member, pose in part.body.members if isinstance(part.body, Fused) else ():
        for side, marks in _decals(member):
            yield Frame(side.pose.then(pose), side.outward, side.reach), marks
    for paint in part.having(Paint):
        yield frame(part, paint.face), [_mark(shape) for shape in shapes(paint.artwork)]
    for engraving in part.having(Engraving):
        colour = engraving.inlay or _engraved_colour(part)
        yield frame(part, engraving.face), [_mark(s, colour) for s in shapes(engraving.artwork)]


def _engraved_colour(part: Part) -> str:
    if part.stock.clear or lightness(part.colour) < 0.25:
        return mix(part.colour, WHITE, 0.45)
    if part.stock.form == "filament":
        return mix(part.colour, BLACK, 0.4)
    return mix(part.colour, SCORCH, 0.7)


def _mark(shape: Shape, colour: str | None = None) -> Mark:
    rings = [np.array(path.flattened(0.03)) for path in shape.paths]
    closed = (path.closed for path in shape.paths)
    lines = [np.vstack([r, r[:1]]) if shut else r for r, shut in zip(rings, closed, strict=True)]
    fill, stroke = (own and (colour or own) for own in (shape.fill, shape.stroke))
    return Mark(rings, fill, stroke, shape.width, lines)
