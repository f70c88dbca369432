"""A plan of where everything goes in its case."""

from collections.abc import Iterator
from itertools import cycle, islice

from fabgen.model.case import Stack, Stowage
from fabgen.parts.artwork import Artwork, Mark, Shape, Text, filled
from fabgen.parts.assembly import Assembly
from fabgen.parts.blocks import Block
from fabgen.parts.kit import Kit
from fabgen.parts.paths import Path, centred, circle, rectangle
from fabgen.parts.theme import WHITE, Theme, mix
from fabgen.prose import listed

#: A larger layer is drawn as one block.
MOST_DRAWN = 400


def packing_text(stowage: Stowage) -> str:
    boards = [stack for stack in stowage.stacks if stack.things[0].role == "board"]
    text = "Pack it as shown from above. Each number says how many go there."
    for where, slides in (("Flat on top", False), ("In the slots", True)):
        names = [stack.things[0].name for stack in boards if bool(stack.way_out) == slides]
        text += f" {where}: {listed(list(dict.fromkeys(names)))}." * bool(names)
    return text


def packing_plan(stowage: Stowage, assembly: Assembly, theme: Theme) -> Artwork:
    """A cut through the case just above its floor."""
    space, kit = stowage.space, assembly.kit
    level = space.low[2] + 0.5
    marks: list[Mark] = [
        filled(_plan(space), theme.wash("ground"), theme["muted"], space.size[0] / 400)
    ]
    for i in (i for unit in stowage.units for i in assembly.units.get(unit, ())):
        cut = (
            p.block for p in assembly.solids[i].prisms if p.block.low[2] < level < p.block.high[2]
        )
        marks += [filled(_plan(block), theme["hardwood"]) for block in cut]
    stacks = [stack for stack in stowage.stacks if stack.things[0].role != "board"]
    em = max(space.size[:2]) / 30
    marks += [mark for stack in stacks for mark in _layer(stack, kit, theme, em / 30)]
    for stack in (stack for stack in stacks if stack.count > 1 or len(stacks) < 20):
        x, y, _ = stack.block.centre
        names = dict.fromkeys(thing.name for thing in stack.things)
        name = stack.things[0].set if len(names) > 1 else stack.things[0].name
        upright = stack.block.size[1] > 1.3 * stack.block.size[0]
        text = Text(
            f"{stack.count} × {name}",
            (x, y),
            em,
            theme["ink"],
            theme.bold,
            "middle",
            True,
            90 * upright,
        )
        text = text.fitted(stack.block.size[upright])
        wide, high = text.width + text.size / 2, 1.3 * text.size
        marks += [
            filled(centred((x, y), *((high, wide) if upright else (wide, high)), high / 3), WHITE),
            text,
        ]
    return tuple(marks)


def _plan(block: Block) -> Path:
    return rectangle(*block.low[:2], *block.high[:2])


def _layer(stack: Stack, kit: Kit, theme: Theme, width: float) -> Iterator[Shape]:
    thing, count = stack.things[0], stack.across[0] * stack.across[1]
    colours = cycle(
        kit.named[each.placements[-1].part].colour if each.placements else theme["dark"]
        for each in stack.things
    )
    places = list(islice(stack.places(), count)) if count <= MOST_DRAWN else [stack.block]
    discs = thing.round and stack.turn[2] == 2 and count <= MOST_DRAWN
    for place, colour in zip(places, colours, strict=False):
        path = circle(place.centre[:2], place.size[0]) if discs else _plan(place)
        yield Shape((path,), theme.wash(mix(colour, WHITE, 0.3)), theme["ink"], width)
