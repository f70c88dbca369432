"""``[labyrinth]``: a ball to be rolled between walls, in a shallow tray under a clear cover."""

from dataclasses import dataclass, replace

from fabgen.families import Family
from fabgen.families._theme import colour_named
from fabgen.families.labyrinth import pages
from fabgen.families.labyrinth.looks import Looks
from fabgen.families.labyrinth.options import LabyrinthOptions
from fabgen.lengths import figure
from fabgen.model.ball_run import BallRun
from fabgen.model.design import Design, Item, Riddle
from fabgen.model.labyrinth import LABYRINTH, MadeTray, Plan, Tray
from fabgen.model.typed_map import TypedMap
from fabgen.parts.artwork import Artwork
from fabgen.parts.camera import View
from fabgen.parts.kit import Kit, Purchase, Thing
from fabgen.prose import Block, counted
from fabgen.spec.loader import Spec

#: A picture must look down between the walls.
_FROM_ABOVE = View(-14, 64)
_COLOURS = {
    "spirals": ("red", "orange", "yellow", "turquoise", "blue"),
    "rings": ("red", "yellow", "turquoise", "blue"),
}


@dataclass(frozen=True)
class Labyrinth(Item):
    run: BallRun
    looks: Looks
    hanger: bool

    def add_to(self, kit: Kit, design: Design) -> Kit:
        from fabgen.families.labyrinth.kits import make

        own, floor, strips = make(kit.method, self.run, self.looks, design.workshop)
        if self.hanger:
            *steps, last = own.steps
            last = replace(last, text=f"{last.text} Glue the hanger to the back, near the top.")
            purchases = (*own.purchases, Purchase("sawtooth picture hanger", "1"))
            own = replace(own, steps=(*steps, last), purchases=purchases)
        box = self.run.tray.plan.outline.bounds
        origin = (-box.width / 2, -box.height / 2)
        height = max(pose.origin[2] + part.box[1][2] for part, pose in own.placed())
        centred = tuple(replace(p, pose=p.pose.moved(*origin)) for p in own.placements)
        is_round = self.run.tray.plan.outline.as_circle() is not None
        x = kit.free_x()
        return kit + replace(
            own,
            placements=tuple(replace(p, pose=p.pose.moved(x)) for p in own.placements),
            things=(Thing(LABYRINTH, 1, (box.width, box.height, height), centred, round=is_round),),
            subjects=(MadeTray(self.run.tray, self.run.seats, origin, floor, strips), _FROM_ABOVE),
        )

    def contents(self, design: Design) -> list[str]:
        tray = self.run.tray
        balls = counted(len(tray.plan.starts), "steel ball")
        return [f"1 tray under a clear cover, with {balls} of {figure(tray.ball)} mm"]

    def rules(self, design: Design) -> list[Block]:
        return pages.rules(self.run)

    def answer(self, design: Design) -> list[Block]:
        return pages.answer(self.run, self.looks)

    def drawing(self, design: Design) -> Artwork:
        return self.looks.whole()

    def hazards(self, design: Design) -> list[str]:
        return ["steel balls"]


def add(spec: Spec, design: Design) -> Design:
    entry = spec.entry(LABYRINTH)
    options = entry.read(LabyrinthOptions)
    with entry.blame():
        own_walls = options.map is not None or options.svg is not None
        usual = () if own_walls else _COLOURS.get(options.pattern, ())
        names = usual if options.colours is None else options.colours
        plan = _plan(options, [colour_named(design.theme, n, "colours") for n in names], spec)
        tray = Tray(plan, options.ball, options.play, *options.heights(bool(plan.roofs)))
    run = BallRun.planned(tray)
    item = Labyrinth(run, Looks(tray, design.theme, design.name), options.hanger)
    riddle = Riddle(LABYRINTH, entry.prefix, run)
    return design.adding(item, tray, options, riddle, *_typed_map(plan))


def _typed_map(plan: Plan) -> list[TypedMap]:
    if not plan.rows:
        return []
    marks = {"#": "Wall", " ": "Corridor", "=": "Tunnel", "S": "Start", "G": "Goal"}
    return [TypedMap(f"{LABYRINTH}.map", "Walls", plan.rows, marks, "SG")]


def _plan(options: LabyrinthOptions, colours: list[str], spec: Spec) -> Plan:
    if options.svg is not None:
        from fabgen.families.labyrinth.drawn import drawn_plan
        from fabgen.parts.svg_import import read_drawing

        drawing = read_drawing(spec.attachment("svg", options.svg), "svg")
        return drawn_plan(options, drawing, colours)
    if options.map is not None:
        from fabgen.families.labyrinth.typed import typed_plan

        return typed_plan(options, colours)
    if options.pattern == "rings":
        from fabgen.families.labyrinth.rings import rings_plan

        return rings_plan(options, colours)
    from fabgen.families.labyrinth.seeded import seeded_plan

    return seeded_plan(options, colours)


FAMILY = Family(LabyrinthOptions, add)
