"""A laser kit laid out on this workshop's sheets, and what that takes in stock and time."""

import math
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import pairwise

from fabgen import limits
from fabgen.errors import CannotMake
from fabgen.lengths import figure
from fabgen.model.design import Design
from fabgen.parts.burns import ENGRAVING_PITCH, Burns, Job, Style, together
from fabgen.parts.copies import Recut
from fabgen.parts.cutouts import Cutout, cutouts
from fabgen.parts.features import Engraving
from fabgen.parts.kit import Kit
from fabgen.parts.label_places import hidden_area, label_lines
from fabgen.parts.layers import Layers
from fabgen.parts.nesting import Blank, Size, Spot, fits, nest
from fabgen.parts.part import Part, Slab
from fabgen.parts.paths import Path, Transform, enclosing
from fabgen.parts.sections import section
from fabgen.prose import counted
from fabgen.spec.workshop import Workshop
from fabgen.spec.workshop.laser import Laser, Material

#: How fast the head moves with the beam off, in mm/s.
_TRAVEL = 200.0
#: A mitred corner can reach this many kerfs past a part's box, both sides together.
_KERFS_SPARE = 3
_OFFCUT_STEP = 40


def is_cut(part: Part) -> bool:
    return isinstance(part.body, Slab) and part.stock.form in ("sheet", "strip", "paper")


def room_for(part: Part, workshop: Workshop) -> Size | None:
    """The most that a part may measure, along the sheet's grain and across it."""
    if not is_cut(part):
        return None
    material = workshop.material(part.stock.name)
    across, deep = (side - border(material, workshop.laser) for side in material.sheet)
    return (deep, across) if material.grain == "deep" else (across, deep)


def border(material: Material, laser: Laser) -> float:
    """How much larger than a part its sheet must be."""
    return 2 * laser.margin + _KERFS_SPARE * (material.kerf or 0)


@dataclass(frozen=True, eq=False)
class Sheet:
    number: int
    laser: Laser
    material: Material
    thickness: float
    size: Size
    #: In the order of cutting: what lies in another's waste comes before it.
    laid: tuple[tuple[Cutout, Transform], ...]
    #: How many of those were turned across the grain to save a sheet.
    crossed: int = 0

    @property
    def stock(self) -> str:
        colour = self.material.colour or ""
        name = (
            self.material.name if colour in self.material.name else f"{colour} {self.material.name}"
        )
        return f"{figure(self.thickness)} mm {name}"

    @property
    def _tab(self) -> float:
        """The beam eats half a kerf into each end of a tab."""
        return self.laser.tabs and self.laser.tabs + (self.material.kerf or 0)

    @cached_property
    def front(self) -> Job:
        burns = {cutout: cutout.burns(self._tab) for cutout in dict(self.laid)}
        return self._job(together(burns[cutout].transformed(at) for cutout, at in self.laid))

    @cached_property
    def turned(self) -> list[tuple[Cutout, Transform]]:
        """The pieces that are marked on both faces, as they lie for the second."""
        both = [(cutout, at) for cutout, at in self.laid if cutout.back]
        if self.needs_jig:
            over = Transform(self.size[0], mirrored=True)
            return [(cutout, at.then(over)) for cutout, at in both]
        return [(cutout, cutout.turn_over.then(at)) for cutout, at in both if cutout.turn_over]

    @property
    def needs_jig(self) -> bool:
        """Whether some piece, once turned over, will not go back in its own hole."""
        return any(cutout.back and not cutout.turn_over for cutout, _ in self.laid)

    @cached_property
    def back(self) -> Job:
        return self._job(together(cutout.back.transformed(at) for cutout, at in self.turned))

    @property
    def jig(self) -> Job:
        outlines = (cutout.contour.outline.transformed(at) for cutout, at in self.turned)
        return self._job(Burns(cut=tuple(outlines)))

    def _job(self, burns: Burns) -> Job:
        laser, speed, power = self.laser, self.material.speed, self.material.power
        speeds, powers = (dict(table or ()) for table in (speed, power))
        style = Style(
            laser.order, dict(laser.colours), dict(laser.layers), laser.stroke, speeds, powers
        )
        return Job(*self.size, burns, style)

    @property
    def used(self) -> float:
        """The area that ends up in parts."""
        return sum(cutout.area for cutout, _ in self.laid)

    @cached_property
    def cut_length(self) -> float:
        copies = Counter(cutout for cutout, _ in self.laid)
        return sum(n * path.length for one, n in copies.items() for path in one.cuts(self._tab))

    @cached_property
    def seconds(self) -> float | None:
        """At full speed throughout: a real head also has to start and stop."""
        speed = self.material.speed
        if not speed or not speed.cut:
            return None
        total = self.cut_length / speed.cut
        for burns in (self.front.burns, self.back.burns):
            total += sum(path.length for path in burns.score) / speed.score
            total += _swept(burns) / speed.engrave
            hops = pairwise((*burns.score, *burns.cut))
            total += sum(math.dist(a.points[0], b.points[0]) for a, b in hops) / _TRAVEL
        return total

    @property
    def cost(self) -> float | None:
        """Of the sheet, and of the machine's time if that has a price."""
        if self.material.price is None:
            return None
        share = math.prod(self.size) / math.prod(self.material.sheet)
        return (
            self.material.price * share + (self.laser.hourly_rate or 0) * (self.seconds or 0) / 3600
        )


def _swept(burns: Burns) -> float:
    """How far the head goes to engrave: across all that is in each band of the sheet."""
    bands: dict[int, tuple[float, float]] = {}
    for box in (outline.bounds for outline, *_ in burns.engrave):
        for y in range(round(box.bottom), max(round(box.top), round(box.bottom) + 1)):
            left, right = bands.get(y, (box.left, box.right))
            bands[y] = min(left, box.left), max(right, box.right)
    return sum(right - left for left, right in bands.values()) / ENGRAVING_PITCH


def laser_sheets(design: Design, kit: Kit) -> list[Sheet]:
    """One material and thickness after another. Raises ``CannotMake``."""
    return design.remembered(("sheets", kit), lambda: list(_sheets(kit, design.workshop)))


def _sheets(kit: Kit, workshop: Workshop) -> Iterator[Sheet]:
    laser, number, recut = workshop.laser, 0, kit.find(Recut)
    stack = Layers(kit.placements, kit.named)
    stocks: dict[tuple[str, float], list[Part]] = {}
    for part in filter(is_cut, kit.parts):
        stocks.setdefault((part.stock.name.lower(), round(part.size[2], 3)), []).append(part)
    if (count := sum(part.count for parts in stocks.values() for part in parts)) > limits.PARTS:
        raise CannotMake(
            f"There are {count:,} parts to cut, over the limit of {limits.PARTS:,}.",
            "Build it in smaller batches.",
        )
    for (name, thickness), parts in stocks.items():
        material = workshop.material(name)
        kerf = material.kerf or 0
        pieces = [c for part in parts for c in cutouts(part, kerf, _label(part, stack, laser))]
        blanks = [_blank(piece, material, laser) for piece in pieces]
        # Two cuts are each half a kerf wide, and a tab needs some sheet to hang from.
        gap = max(laser.gap, 2 * kerf, laser.tabs and 2 + kerf)
        size = _offcut(blanks, material.sheet, gap, laser.margin) if recut else material.sheet
        lay = partial(nest, sheet=size, gap=gap, margin=laser.margin)
        layout = lay(blanks)
        if not laser.keep_grain:
            layout = _thriftiest(layout, blanks, pieces, lay)
        for spots in layout:
            number += 1
            laid = tuple((pieces[index], at) for index, at in reversed(spots))
            crossed = sum(_crosses_grain(blanks[index], at) for index, at in spots)
            sheet = Sheet(number, laser, material, thickness, size, laid, crossed)
            yield _on_an_offcut(sheet) if recut else sheet


def _thriftiest(
    layout: list[list[Spot]],
    blanks: list[Blank],
    pieces: list[Cutout],
    lay: Callable[[list[Blank]], list[list[Spot]]],
) -> list[list[Spot]]:
    """The grain gives way if that saves a sheet: on plain parts first, and then on all."""
    tried = [blanks]
    for marked_too in (False, True):
        freed = [
            replace(blank, grain=None) if marked_too or not piece.part.having(Engraving) else blank
            for blank, piece in zip(blanks, pieces, strict=True)
        ]
        if len(layout) > 1 and freed not in tried:
            tried.append(freed)
            layout = min(layout, lay(freed), key=len)
    return layout


def _crosses_grain(blank: Blank, at: Transform) -> bool:
    return blank.grain == ("x" if at.angle % 180 else "y")


def _label(part: Part, stack: Layers, laser: Laser) -> tuple[Path, ...]:
    if laser.labels == "none":
        return ()
    hidden = label_lines(part, hidden_area(part, stack))
    return hidden or (label_lines(part, section(part)) if laser.labels == "all" else ())


def _blank(piece: Cutout, material: Material, laser: Laser) -> Blank:
    """A part that fits only across the grain is cut that way, sooner than be split."""
    part, box = piece.part, piece.contour.outline.bounds
    grain = None if material.grain == "none" else part.grain
    if grain and material.grain == "deep":
        grain = "y" if grain == "x" else "x"
    across, deep = (side - 2 * laser.margin for side in material.sheet)
    if not fits((box.width, box.height), (across, deep), grain):
        grain = None
    # The waste in a hole drops out as it is cut, so it can hold no tab, nor serve as a jig.
    holes = () if laser.tabs or piece.back else piece.contour.holes
    return Blank(part.name, piece.contour.outline, holes, part.count, grain)


def _offcut(blanks: list[Blank], sheet: Size, gap: float, margin: float) -> Size:
    """The least of a run of ever larger pieces that holds them all, or else the whole sheet."""
    area = sum(abs(blank.outline.area) * blank.count for blank in blanks)
    for side in range(_OFFCUT_STEP, math.ceil(max(sheet)), _OFFCUT_STEP):
        size = min(side, sheet[0]), min(side * 0.75, sheet[1])
        with suppress(CannotMake):
            if math.prod(size) > area and len(nest(blanks, size, gap, margin)) == 1:
                return size
    return sheet


def _on_an_offcut(sheet: Sheet) -> Sheet:
    """No larger than its parts need."""
    box = enclosing(cutout.contour.outline.transformed(at).bounds for cutout, at in sheet.laid)
    box = box.grown(sheet.laser.margin)
    width, height = (
        min(math.ceil(side), most)
        for side, most in zip((box.width, box.height), sheet.size, strict=True)
    )
    shift = Transform(-box.left, height - box.top)
    return replace(
        sheet, size=(width, height), laid=tuple((c, at.then(shift)) for c, at in sheet.laid)
    )


def summary(sheets: Sequence[Sheet]) -> str:
    """Sheets, yield and length of cut, with time and cost if the workshop gives their rates."""
    kinds: dict[str, int] = {}
    for sheet in sheets:
        kind = f"{sheet.stock}, {figure(sheet.size[0])} × {figure(sheet.size[1])} mm"
        kinds[kind] = kinds.get(kind, 0) + 1
    stock = "; ".join(f"{counted(count, 'sheet')} of {kind}" for kind, count in kinds.items())
    used = sum(sheet.used for sheet in sheets) / sum(math.prod(sheet.size) for sheet in sheets)
    figures = [f"Yield {used:.0%}", f"{sum(s.cut_length for s in sheets) / 1000:.2f} m of cut"]
    if all(sheet.seconds is not None for sheet in sheets):
        minutes = math.ceil(sum(sheet.seconds or 0 for sheet in sheets) / 60)
        figures.append(f"about {counted(minutes, 'minute')}")
    if all(sheet.cost is not None for sheet in sheets):
        figures.append(f"cost {sum(sheet.cost or 0 for sheet in sheets):,.2f}")
    text = f"{stock}. {', '.join(figures)}."
    if crossed := sum(sheet.crossed for sheet in sheets):
        text += f" {counted(crossed, 'part')} turned across the grain (see laser.keep_grain)."
    return text
