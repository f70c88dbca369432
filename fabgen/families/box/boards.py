"""Boards that become part of a box."""

from collections.abc import Collection
from dataclasses import replace

from fabgen.errors import CannotMake
from fabgen.families.box.lettering import drawn
from fabgen.families.box.plan import Plan
from fabgen.lengths import figure, rounded_up
from fabgen.model.board import Board
from fabgen.parts.blocks import Block
from fabgen.parts.kit import Kit, Placement, Thing
from fabgen.parts.part import box_round
from fabgen.parts.paths import Transform
from fabgen.parts.pose import Pose, Y, at

#: The panel that a board stands in for.
PANELS = {"lid": "lid", "top": "top", "floor": "floor", "underside": "floor"}


def thing_of(board: Board, kit: Kit) -> Thing:
    for thing in kit.things:
        if thing.role == "board" and thing.name == board.name:
            return thing
    raise CannotMake(f"This method does not make {board.name} as a board that a box can take.")


def pose_for(panel: Block, face_down: bool) -> Pose:
    """Where a board stands in for a panel."""
    x, y, _ = panel.centre
    if face_down:
        return Pose().turned(Y, 180).moved(x, y, panel.high[2])
    return at(x, y, panel.low[2])


def lifted(kit: Kit, thing: Thing) -> tuple[Kit, list[Placement]]:
    """The kit without a board's placements, and the pieces that stood on the board, placed on
    the thing."""
    names = {placement.part for placement in thing.placements}
    own = [p for p in kit.placements if p.part in names]
    if not own:
        return kit, []
    stood = Block(*box_round([c for p in own for c in kit.named[p.part].corners(p.pose)]))
    column = stood.between(2, -1.0, stood.high[2] + 1000.0)
    on_it = {
        i: p
        for i, p in enumerate(kit.placements)
        if p.loose and column.meets(Block(*box_round(kit.named[p.part].corners(p.pose))))
    }
    rest = (p for i, p in enumerate(kit.placements) if p.part not in names and i not in on_it)
    x, y, _ = stood.centre
    pieces = [replace(p, pose=p.pose.moved(-x, -y, -stood.low[2])) for p in on_it.values()]
    return replace(kit, placements=tuple(rest)), pieces


def without(kit: Kit, things: Collection[Thing]) -> Kit:
    """For boards that are only drawn on the box, and so have no parts of their own."""
    for thing in things:
        kit, _ = lifted(kit, thing)
    names = {placement.part for thing in things for placement in thing.placements}
    steps = (step for step in kit.steps if not step.parts or set(step.parts) - names)
    return replace(
        kit,
        parts=tuple(part for part in kit.parts if part.name not in names),
        things=tuple(thing for thing in kit.things if thing not in things),
        steps=tuple(replace(s, parts=tuple(p for p in s.parts if p not in names)) for s in steps),
    )


def with_reverse(kit: Kit, thing: Thing, reverse: Board) -> Kit:
    """With a second board drawn on the underside of the first."""
    lowest = min(thing.placements, key=lambda placement: placement.pose.origin[2])
    part, box = kit.named[lowest.part], reverse.outline.bounds
    scale = min(1.0, thing.size[0] / box.width, thing.size[1] / box.height)
    x, y, _ = lowest.pose.inverse()((0.0, 0.0, 0.0))
    place = Transform(-box.centre[0], -box.centre[1]).then(Transform(x, y, 0, scale, True))
    both = replace(part, features=(*part.features, drawn(reverse, place, kit.method, "bottom")))
    return replace(kit, parts=tuple(both if other is part else other for other in kit.parts))


def refuse_unless_sites_are_clear(board: Board, plan: Plan) -> None:
    """Walls, a rim and the edges of a groove all cover the board's margin."""
    options = plan.options
    covered = options.board_as == "floor" or options.rim or options.lid == "sliding"
    if not covered or options.board_as in ("top", "underside"):
        return
    box = board.outline.bounds
    lost = max(box.width - plan.tray.size[0], box.height - plan.tray.size[1]) / 2
    needed = rounded_up(lost + (board.hole or min(board.pitch)) / 2)
    if board.margin < needed - 0.1:
        raise CannotMake(
            f"The box would cover {figure(lost, 1)} mm of the board's edge, and some of its sites.",
            f"Set {board.key}.margin to {figure(needed)} or more.",
            {f"{board.key}.margin": needed},
        )
