"""Where a finished puzzle stands in its kit, and the thing that a case is to hold."""

from collections.abc import Sequence
from dataclasses import replace

from fabgen.parts.kit import Kit, Placement, Thing
from fabgen.parts.pose import Vector, at

_BETWEEN_NETS = 5.0
_NETS_SHOWN = 4


def shown(kit: Kit, so_far: Kit, name: str, size: Vector, whole: Sequence[Placement]) -> Kit:
    """``whole`` stands on z = 0, centred on x = y = 0."""
    x = so_far.free_x() + size[0] / 2
    beside = tuple(replace(one, pose=one.pose.moved(x, size[1] / 2)) for one in whole)
    return replace(kit, placements=beside, things=(Thing(name, 1, size, tuple(whole)),))


def laid_out(kit: Kit, so_far: Kit, name: str, size: Vector) -> Kit:
    """Nets are flat parts, so a paper kit shows a few of them unfolded."""
    placements, x = [], so_far.free_x()
    for net in kit.parts[:_NETS_SHOWN]:
        placements.append(Placement(net.name, at(x - net.box[0][0]), loose=True))
        x += net.size[0] + _BETWEEN_NETS
    return replace(kit, placements=tuple(placements), things=(Thing(name, 1, size),))
