"""Pictures of placed parts, drawn with numpy alone."""

import io
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

import numpy as np
from PIL import Image, ImageChops, ImageFilter

from fabgen.parts.camera import Camera, View
from fabgen.parts.part import Part
from fabgen.parts.pose import Pose
from fabgen.parts.render import shadows, surfaces
from fabgen.parts.render.decals import decorate
from fabgen.parts.render.raster import rasterise
from fabgen.parts.render.scene import Scene, scene_of
from fabgen.parts.theme import WHITE, channels, mix

__all__ = ["Camera", "View", "render"]

#: Each pixel is the mean of this many samples each way.
SAMPLES = 2
HIGHLIGHT = "#f08a24"
#: How far a part's colour moves towards the highlight, or when faded towards white.
HIGHLIGHTING, FADING = 0.5, 0.62
#: Clear sheet has this tinge, and hides so much of what is behind its face and its edge.
GLASS, GLASS_FACE, GLASS_EDGE = "#cfe6ee", 0.2, 0.6
#: Light that has bounced is warm. Plain grey shade makes wood look muddy.
_WARM_SHADE = [round(255 * (v / 255) ** power) for power in (0.9, 1, 1.12) for v in range(256)]


def render(
    placed: Sequence[tuple[Part, Pose]],
    size: tuple[int, int] = (1200, 900),
    *,
    view: View = View(),  # noqa: B008
    highlighted: Collection[int] = (),
    faded: Collection[int] = (),
    background: str = WHITE,
    camera: Camera | None = None,
) -> bytes:
    """A PNG file. ``highlighted`` and ``faded`` are indices into ``placed``.

    A ``camera`` stands in for ``size`` and ``view``, and tells its owner where to put labels.
    """
    camera = camera or Camera.framing(placed, size, view)
    shot = _Shot(placed, camera, frozenset(highlighted), frozenset(faded))
    scene = shot.tinted(scene_of(placed, camera.scale))
    clear = np.array([part.stock.clear for part, _ in placed], dtype=bool)[scene.owner]
    picture = shot.opaque(scene.where(~clear), background)
    if clear.any():
        shot.glaze(picture, scene.where(clear), scene.where(~clear))
    file = io.BytesIO()
    picture.reduce(SAMPLES).save(file, "PNG", compress_level=3)
    return file.getvalue()


@dataclass(frozen=True)
class _Shot:
    placed: Sequence[tuple[Part, Pose]]
    camera: Camera
    highlighted: frozenset[int]
    faded: frozenset[int]

    @property
    def fine(self) -> Camera:
        return self.camera.enlarged(SAMPLES)

    @property
    def lamp(self) -> View:
        """High over the viewer's left shoulder."""
        return View(self.camera.view.azimuth - 52, 56)

    def tint(self, owner: int, colour: str) -> str:
        return mix(colour, *self._wash(owner))

    def tinted(self, scene: Scene) -> Scene:
        washes = map(self._wash, range(len(self.placed)))
        table = np.array([(*channels(colour), share) for colour, share in washes]).reshape(-1, 4)
        towards, share = table[scene.owner, :3], table[scene.owner, 3:]
        return replace(scene, colour=scene.colour + (towards - scene.colour) * share)

    def _wash(self, owner: int) -> tuple[str, float]:
        if owner in self.highlighted:
            return HIGHLIGHT, HIGHLIGHTING
        return WHITE, FADING * (owner in self.faded)

    def opaque(self, whole: Scene, background: str) -> Image.Image:
        view = self.camera.view
        scene = whole.facing(view.axes[2])
        if not len(scene.owner):
            return Image.new("RGB", self.fine.size, background)
        corners = self.fine.to_screen(scene.corners)
        shown = rasterise(corners, self.fine.size)
        picture = _painted(np.vstack([channels(background), scene.colour]), shown)
        decorate(picture, shown, scene, self.placed, self.fine, self.tint)
        light, gloss = surfaces.lighting(scene, corners, shown, view, self.lamp)
        lines = surfaces.edges(scene, corners, shown)
        light.ravel()[lines] = light.ravel()[lines] * (1 - surfaces.EDGE)
        lit = ImageChops.multiply(Image.fromarray(light), self._shade(whole, scene, shown))
        picture = ImageChops.multiply(picture, lit.convert("RGB").point(_WARM_SHADE))
        picture.paste(WHITE, mask=Image.fromarray(gloss))
        return picture

    def _shade(self, whole: Scene, scene: Scene, shown: np.ndarray) -> Image.Image:
        """Shadows and grain are soft, so one sample to a pixel is enough for them."""
        shown = np.ascontiguousarray(shown[::SAMPLES, ::SAMPLES])
        shift = 0.5 - 0.5 / SAMPLES
        x, y = self.camera.origin
        camera = replace(self.camera, origin=(x + shift, y + shift))
        corners = camera.to_screen(scene.corners)
        floor = shadows.floor_plane(camera, whole.corners[..., 2].min())
        shade = shadows.shade(whole, camera, self.lamp, shadows.nearness_of(corners, shown, floor))
        if camera.view.elevation <= 0:
            shade[shown == 0] = 1
        shade *= surfaces.grain(scene, corners, shown)
        image = Image.fromarray((shade * 255 + 0.5).astype(np.uint8))
        return image.filter(ImageFilter.BoxBlur(0.6)).resize(
            self.fine.size, Image.Resampling.NEAREST
        )

    def glaze(self, picture: Image.Image, clear: Scene, opaque: Scene) -> None:
        """Lay clear sheet over the picture, wherever it is the nearest thing."""
        view = self.camera.view
        scene, behind = clear.facing(view.axes[2]), opaque.facing(view.axes[2])
        corners = self.fine.to_screen(scene.corners)
        shown = rasterise(np.vstack([corners, self.fine.to_screen(behind.corners)]), self.fine.size)
        shown[shown > len(corners)] = 0
        tinge = (scene.colour + 2 * np.array(channels(GLASS))) / 3
        tinge *= surfaces.brightness(scene.normal, view, self.lamp)[:, None]
        plain = _painted(np.vstack([channels(GLASS), tinge]), shown)
        sheet = plain.copy()
        decorate(sheet, shown, scene, self.placed, self.fine, self.tint)
        broad = np.array([pose.z for _, pose in self.placed])[scene.owner]
        hides = np.where(np.abs((scene.normal * broad).sum(axis=1)) > 0.9, GLASS_FACE, GLASS_EDGE)
        cover = (np.concatenate([[0], hides]) * 255).astype(np.uint8).take(shown)
        cover[np.asarray(ImageChops.difference(sheet, plain).convert("L")) > 0] = 200
        picture.paste(sheet, mask=Image.fromarray(cover))
        rim = np.zeros_like(cover)
        rim.ravel()[surfaces.edges(scene, corners, shown)] = 170
        picture.paste(mix(GLASS, "#000000", 0.5), mask=Image.fromarray(rim))


def _painted(colours: np.ndarray, shown: np.ndarray) -> Image.Image:
    packed = colours.round().astype("<u4") @ np.array([1, 1 << 8, 1 << 16], dtype="<u4")
    return Image.frombytes("RGB", shown.shape[::-1], packed.take(shown).tobytes(), "raw", "RGBX")
