"""The tray by each method: a floor, the walls, a rim as thick as the tunnels' roofs, the cover."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from fabgen.families.labyrinth.looks import Looks
from fabgen.lengths import figure
from fabgen.model.ball_run import BallRun
from fabgen.model.labyrinth import LABYRINTH, Plan, Standing
from fabgen.parts.artwork import Artwork, Shape
from fabgen.parts.features import Engraving, Feature, Hole, Nameplate, Paint, Pocket
from fabgen.parts.islands import keyhole, left_standing
from fabgen.parts.kit import AsMade, Kit, Method, Placement, Purchase, Step
from fabgen.parts.nesting import fits
from fabgen.parts.ornament.press import Press
from fabgen.parts.part import FILAMENT, Fused, Part, Slab, Stock, Turned
from fabgen.parts.paths import Path, Transform
from fabgen.parts.pose import Pose, Z, at
from fabgen.parts.sections import Contour
from fabgen.parts.theme import BLACK
from fabgen.prose import counted
from fabgen.spec.workshop import Workshop

STEEL, GLASS = "#b9bec4", "#e4f1f5"
#: The cover is held by 2.5 mm screws, which have these holes and are sold in these lengths.
PILOT, CLEARANCE, _SCREW_LENGTHS = 2.0, 3.0, (4, 6, 8, 10, 12, 16)
#: Of acrylic that is cut by hand, and of a printed floor.
COVER, PRINTED_FLOOR = 2.0, 2.0
#: Under a routed channel.
WOODEN_FLOOR = 4.0


class Made(NamedTuple):
    """In the plan's own coordinates. The ball rolls at the height ``floor``."""

    kit: Kit
    floor: float
    strips: tuple[Standing, ...] = ()


def make(method: Method, run: BallRun, looks: Looks, workshop: Workshop) -> Made:
    if method == "paper":
        from fabgen.families.labyrinth.card import of_card

        return of_card(run, looks, workshop)
    makers = {"laser": _laser_cut, "print3d": _printed, "wood": _routed}
    return makers[method](run, looks, workshop)


def fixed(part: Part, z: float = 0.0, pose: Pose = Pose()) -> Placement:  # noqa: B008
    return Placement(part.name, pose.moved(z=z), LABYRINTH)


def balls(method: Method, run: BallRun, floor: float) -> Kit:
    size, starts = run.tray.ball, [start for start, _ in run.seats]
    sphere = Turned(Path(((0.0, 0.0), (0.0, size)), (1.0, 0.0)))
    ball = Part("steel ball", sphere, Stock("steel", "bought"), count=len(starts), colour=STEEL)
    return Kit(
        method, (ball,), tuple(Placement(ball.name, at(*p, floor), loose=True) for p in starts)
    )


def _covered(
    method: Method, run: BallRun, looks: Looks, thickness: float, floor: float, top: float
) -> Kit:
    """The balls, and the clear cover that is screwed down over them at the height ``top``."""
    holes = tuple(Hole(screw, CLEARANCE) for screw in looks.screws)
    body = Slab(run.tray.plan.outline, thickness)
    cover = Part("cover", body, Stock("acrylic", clear=True), holes, colour=GLASS)
    longest = thickness + _pilot_depth(top - floor)
    length = max((n for n in _SCREW_LENGTHS if n <= longest), default=_SCREW_LENGTHS[0])
    shape = "Lay the acrylic on the tray, trace the edge and the holes, and saw and drill it. "
    closing = (
        f"Put in the {'balls' if run.seats[1:] else 'ball'}, and roll the whole way to find any "
        "bead of glue or whisker. Blow out the dust. Peel the cover and screw it down, gently, as "
        "acrylic cracks under a tight screw."
    )
    steps = (Step(shape * (method == "print3d") + closing, ("steel ball", cover.name)),)
    screws = Purchase(f"2.5 × {length} mm pan-head wood screws", str(len(holes)))
    return balls(method, run, floor) + Kit(
        method, (cover,), (fixed(cover, top),), steps=steps, purchases=(screws,)
    )


def _pilot_depth(depth: float) -> float:
    return min(depth, 10.0)


def _pilots(looks: Looks, depth: float | None = None) -> tuple[Hole, ...]:
    return tuple(Hole(screw, PILOT, depth) for screw in looks.screws)


def _nameplate(plan: Plan, colour: str = BLACK) -> tuple[Feature, ...]:
    """On the far side of a square frame."""
    outer, inner = plan.outline.bounds, plan.inside.bounds
    if plan.outline.as_circle():
        return ()
    centre, frame = (outer.centre[0], (outer.top + inner.top) / 2), outer.top - inner.top
    return (Nameplate(centre, min(inner.width / 4, 70), 0.6 * frame, colour=colour),)


def _rim(plan: Plan, looks: Looks, thickness: float, stock: Stock, *face: Feature) -> Part:
    cuts = (Pocket(plan.inside), *_pilots(looks))
    return Part("rim", Slab(plan.outline, thickness), stock, (*cuts, *face))


def _roofs(plan: Plan, looks: Looks, thickness: float, stock: Stock) -> list[Part]:
    return [
        Part(f"roof {i}", Slab(outline, thickness), stock, colour=looks.theme["gold"])
        for i, outline in enumerate(plan.roofs, 1)
    ]


def _topped(method: Method, rims: Sequence[Part], roofs: Sequence[Part], z: float) -> Kit:
    """The layers of the rim, from the height ``z``, and the roofs beside the first."""
    placements, steps, height = [fixed(roof, z) for roof in roofs], [], z
    for rim in rims:
        for _ in range(rim.count):
            placements.append(fixed(rim, height))
            height += rim.size[2]
    if rims:
        steps.append(Step("Glue the rim on the frame, hole over hole.", _names(rims)))
    if roofs:
        text = "Glue each roof across its passage, where its edges match the walls below."
        steps.append(Step(f"{text} Keep the glue out of the tunnel.", _names(roofs)))
    return Kit(method, (*rims, *roofs), tuple(placements), steps=tuple(steps))


def _names(parts: Sequence[Part]) -> tuple[str, ...]:
    return tuple(part.name for part in parts)


def _heights(run: BallRun, walls: float, depth: float, why: str) -> tuple[AsMade, ...]:
    pairs = (
        ("walls' height", run.tray.wall_height, walls),
        ("tray's depth", run.tray.depth, depth),
    )
    return tuple(AsMade(w, a, round(made, 3), why) for w, a, made in pairs if abs(a - made) > 0.005)


def _layers(height: float, thickness: float) -> int:
    return max(0, math.ceil(height / thickness - 1e-6))


def _islands(pieces: Sequence[Contour]) -> Iterator[tuple[Contour, list[Pose]]]:
    """Each different shape, with the quarter turns and moves that put it in its places."""
    alike: dict[tuple[tuple[int, ...], ...], tuple[Contour, list[Pose]]] = {}
    for piece in pieces:
        ways = []
        for turn in (0, 90, 180, 270):
            paths = [p.transformed(Transform(angle=-turn)) for p in (piece.outline, *piece.holes)]
            x, y = paths[0].bounds[:2]
            paths = [path.moved(-x, -y) for path in paths]
            middles = (s.middle for path in paths for s in path.segments())
            form = tuple(sorted((round(a * 200), round(b * 200)) for a, b in middles))
            ways.append((form, turn, Contour(paths[0], tuple(paths[1:])), at(x, y).turned(Z, turn)))
        form, _, shape, pose = min(ways, key=lambda way: way[:2])
        alike.setdefault(form, (shape, []))[1].append(pose)
    yield from alike.values()


def _laser_cut(run: BallRun, looks: Looks, workshop: Workshop) -> Made:
    tray, plan, theme = run.tray, run.tray.plan, looks.theme
    sheet, thick = Stock(workshop.laser.material), workshop.laser.thickness
    layers = _layers(tray.wall_height, thick)
    above = max(_layers(tray.depth - layers * thick, thick), int(bool(plan.roofs)))
    frame, *loose = left_standing(plan.outline, plan.channels)
    burnt, dark = Press(theme, one_colour=True), theme["hardwood"]
    title = (Engraving(looks.frame(burnt)), *_nameplate(plan))
    guides = Shape(tuple(p for c in plan.channels for p in (c.outline, *c.holes)), None, BLACK, 0.1)
    face = (Paint(_tints(looks)), Engraving((guides, *looks.marks(burnt))))
    floor = Part("floor", Slab(plan.outline, thick), sheet, face, colour=theme["wood"])
    cuts = (*map(Pocket, frame.holes), *_pilots(looks))
    layer = Part("walls", floor.body, sheet, cuts, layers, dark)
    stack = [layer] * layers
    if not above:
        stack[-1] = replace(layer, name="top walls", features=(*cuts, *title), count=1)
        stack[:-1] = [replace(layer, count=layers - 1)] * (layers - 1)
    placements = [fixed(floor), *(fixed(part, i * thick) for i, part in enumerate(stack, 1))]
    walls, islands = list(dict.fromkeys(stack)), []
    for number, (shape, poses) in enumerate(_islands(loose), 1):
        body, holes = Slab(shape.outline, thick), tuple(map(Pocket, shape.holes))
        islands.append(Part(f"loose wall {number}", body, sheet, holes, layers * len(poses), dark))
        placements += [
            fixed(islands[-1], i * thick, p) for p in poses for i in range(1, layers + 1)
        ]
    paint = "Paint the floor as shown, running each colour under the walls. " * bool(plan.patches)
    steps = [
        Step(f"{paint}Seal the floor, and sand it smooth.", (floor.name,)),
        Step(
            f"Glue {counted(layers, 'layer')} of walls on the floor, along its scored lines. Use "
            "little glue, line the layers up with 2 mm pins in the holes, and press under a board.",
            _names(walls),
        ),
    ]
    if islands:
        text = f"Glue the loose walls in stacks of {layers}, each on its outline on the floor."
        steps.append(Step(text, _names(islands)))
    plain = replace(_rim(plan, looks, thick, sheet), colour=dark)
    rims = [
        replace(plain, name="lower rim", count=above - 1),
        replace(plain, features=(*plain.features, *title), count=min(above, 1)),
    ]
    why = f"whole layers of {figure(thick)} mm"
    kit = Kit(
        "laser",
        (floor, *walls, *islands),
        tuple(placements),
        steps=tuple(steps),
        purchases=(Purchase("wood glue"),),
        sizes=_heights(run, layers * thick, (layers + above) * thick, why),
    )
    roofs = _roofs(plan, looks, thick, sheet)
    kit += _topped("laser", [rim for rim in rims if rim.count > 0], roofs, (1 + layers) * thick)
    acrylic = workshop.material("acrylic").thickness or thick
    return Made(
        kit + _covered("laser", run, looks, acrylic, thick, (1 + layers + above) * thick), thick
    )


def _tints(looks: Looks) -> Artwork:
    return tuple(Shape(paths, colour) for colour, paths in looks.patches)


def _routed(run: BallRun, looks: Looks, workshop: Workshop) -> Made:
    tray, plan, theme, wood = run.tray, run.tray.plan, looks.theme, workshop.wood
    press, walls = Press(replace(theme, ink_saving=False)), tray.wall_height
    sold = 3 * math.ceil((walls + WOODEN_FLOOR) / 3)
    board = wood.thickness(sold) if wood.thickness(sold) >= walls + WOODEN_FLOOR / 2 else sold
    spare, thin = tray.depth - walls, 0.0
    if spare > 0.005:
        thin = wood.thickness(math.ceil(spare - 1e-6))
        thin = thin if thin >= spare - 1e-6 else math.ceil(spare)
    title = (Paint(looks.frame(press)), *_nameplate(plan, theme["gold"]))
    painted = Paint((*_tints(looks), *looks.marks(press, flat=True), *looks.walls(press)))
    cuts = (
        *(Pocket(keyhole(c), walls) for c in plan.channels),
        *_pilots(looks, _pilot_depth(walls)),
    )
    body, face = Slab(plan.outline, board), (painted, *(() if thin else title))
    block = Part("tray", body, Stock("birch plywood"), (*cuts, *face), colour=theme["wood"])
    steps = (
        Step(
            f"Rout the passages {wood.show(walls)} deep, by the G-code or freehand over the "
            "template, and drill the holes. Round inside corners do no harm. Sand the floor.",
            (block.name,),
        ),
        Step(
            "Paint the floor from the pattern, and seal it. Then colour the tops of the walls with "
            "a hard roller, which does not reach the floor.",
            drawing=looks.whole(covered=False),
        ),
    )
    kit = Kit(
        "wood",
        (block,),
        (fixed(block),),
        steps=steps,
        purchases=(Purchase("wood glue"),) * bool(thin),
        sizes=_heights(run, walls, walls + thin, "the plywood for the rim"),
    )
    if thin:
        ply = Stock("birch plywood")
        rim = replace(_rim(plan, looks, thin, ply, *title), colour=theme["frame"])
        roofs = [replace(roof, note="paint gold") for roof in _roofs(plan, looks, thin, ply)]
        kit += _topped("wood", [replace(rim, note="paint like the walls")], roofs, board)
    floor = board - walls
    return Made(kit + _covered("wood", run, looks, COVER, floor, board + thin), floor)


def _printed(run: BallRun, looks: Looks, workshop: Workshop) -> Made:
    """In one piece if the bed allows. Else the floor and walls are one slab, which can be split."""
    tray, plan, theme = run.tray, run.tray.plan, looks.theme
    press, dark = Press(theme, one_colour=True), theme["frame"]
    top, spare = PRINTED_FLOOR + tray.wall_height, tray.depth - tray.wall_height
    rims = [replace(_rim(plan, looks, spare, FILAMENT), colour=dark)] if spare > 0.005 else []
    roofs = _roofs(plan, looks, spare, FILAMENT)
    marks = Engraving(looks.marks(press, flat=True), inlay=theme["accent"])
    if fits(plan.outline.bounds[2:], workshop.print3d.room[:2]):
        floor = Part("floor", Slab(plan.outline, PRINTED_FLOOR), FILAMENT, (marks,))
        cuts = (*(Pocket(keyhole(channel)) for channel in plan.channels), *_pilots(looks))
        walls = Part("walls", Slab(plan.outline, tray.wall_height), FILAMENT, cuts, colour=dark)
        members = [(replace(floor, colour=theme["ground"]), Pose()), (walls, at(z=PRINTED_FLOOR))]
        members += [(part, at(z=top)) for part in (*rims, *roofs)]
        title = (Engraving(looks.title_only(press), inlay=theme["gold"]), *_nameplate(plan))
        whole = Part("tray", Fused(tuple(members)), FILAMENT, title, colour=dark)
        text = (
            "Print the tray in one piece. With one extruder, change to a dark filament at "
            f"{figure(PRINTED_FLOOR)} mm. Ironing the top surfaces makes the ball roll quietly."
        )
        text += " Paint the floor like the picture in the rules." * bool(plan.patches)
        kit = Kit("print3d", (whole,), (fixed(whole),), steps=(Step(text, (whole.name,)),))
    else:
        pockets = (Pocket(keyhole(channel), tray.wall_height) for channel in plan.channels)
        cuts = (*pockets, *_pilots(looks, tray.wall_height))
        whole = Part("tray", Slab(plan.outline, top), FILAMENT, cuts, colour=theme["ground"])
        text = "Sand the floor's seams flush, and mark the start and the goal as in the rules."
        kit = Kit("print3d", (whole,), (fixed(whole),), steps=(Step(text, (whole.name,)),))
        kit += _topped("print3d", rims, roofs, top)
    cover = _covered("print3d", run, looks, COVER, PRINTED_FLOOR, PRINTED_FLOOR + tray.depth)
    return Made(kit + cover, PRINTED_FLOOR)
