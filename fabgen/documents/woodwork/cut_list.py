"""The cut list: what to buy, the blanks, and how to saw them."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace

from fabgen.documents.woodwork.cutting_diagrams import bar_diagram, sheet_diagram
from fabgen.documents.woodwork.drilling import cell
from fabgen.lengths import INCH, rounded_up
from fabgen.parts.kit import Kit, Purchase
from fabgen.parts.part import Polycube
from fabgen.parts.sawing import Blank, Cutting, Timber, blanks, cut_lengths, cut_sheets, least_piece
from fabgen.parts.theme import Theme
from fabgen.parts.workface import workfaces
from fabgen.prose import Block, Heading, Rows, counted
from fabgen.spec.workshop.wood import Wood

CUT_COLUMNS = (
    "part",
    "label",
    "count",
    "length",
    "width",
    "thickness",
    "stock",
    "form",
    "grain",
    "note",
)
#: Where less than this share of the last sheet or length is used, an offcut is asked for.
_OFFCUT = 0.5
_BARS_IN_A_DIAGRAM = 12


@dataclass(frozen=True)
class SawPlan:
    timber: Timber
    whole: tuple[Cutting, ...]
    offcut: Cutting | None

    def alike(self) -> list[tuple[Cutting, int]]:
        """Each way of cutting, and how many times it is done."""
        return list(Counter([*self.whole, *filter(None, [self.offcut])]).items())


def saw_plans(kit: Kit, wood: Wood) -> list[SawPlan]:
    by_timber: dict[Timber, list[Blank]] = {}
    for blank in blanks(kit.parts):
        by_timber.setdefault(blank.timber, []).append(blank)
    order = sorted(by_timber, key=lambda timber: ("sheet", "strip", "dowel").index(timber.form))
    return [_plan(timber, by_timber[timber], wood) for timber in order]


def _plan(timber: Timber, wanted: list[Blank], wood: Wood) -> SawPlan:
    if timber.form == "sheet":
        *whole, last = cut_sheets(wanted, wood.sheet, wood.saw_kerf, wood.trim)
    else:
        *whole, last = cut_lengths(wanted, wood.bar, wood.saw_kerf, wood.trim)
    step = INCH / 2 if wood.units == "in" else 10.0
    length, width = (rounded_up(side, step) for side in least_piece(last, wood.trim))
    offcut = replace(last, length=min(length, last.length), width=min(width, last.width))
    if offcut.length * offcut.width < _OFFCUT * last.length * last.width:
        return SawPlan(timber, tuple(whole), offcut)
    return SawPlan(timber, (*whole, last), None)


def timber(kit: Kit, wood: Wood) -> list[Purchase]:
    """The sheets, strips and dowels to buy, with the saw's kerf and the trim allowed for."""
    return [_purchase(plan, wood) for plan in saw_plans(kit, wood)]


def _purchase(plan: SawPlan, wood: Wood) -> Purchase:
    sheet = plan.timber.form == "sheet"

    def size(cutting: Cutting) -> str:
        return wood.show_size(cutting.length, cutting.width) if sheet else wood.show(cutting.length)

    noun = "sheet" if sheet else "length"
    amounts = [f"{counted(len(plan.whole), noun)} of {size(plan.whole[0])}"] if plan.whole else []
    if plan.offcut:
        amounts.append(f"1 piece of at least {size(plan.offcut)}")
    return Purchase(_named(plan.timber, wood), " and ".join(amounts))


def _named(timber: Timber, wood: Wood) -> str:
    form = "" if timber.form == "sheet" or timber.form in timber.name else f" {timber.form}"
    return f"{wood.show_size(*timber.section)} {timber.name}{form}"


def _note(blank: Blank) -> str:
    body = blank.part.body
    cubes = f"glue up from {len(body.cells)} cubes" if isinstance(body, Polycube) else ""
    return blank.part.note or cubes


def cut_rows(kit: Kit, wood: Wood) -> Iterator[list[object]]:
    for blank in blanks(kit.parts):
        part, stock = blank.part, blank.timber
        sizes = (cell(size, wood) for size in (blank.length, blank.width, blank.thickness))
        grain = "along the length" if part.grain or stock.form != "sheet" else "any"
        yield [
            part.name,
            part.label,
            blank.count,
            *sizes,
            stock.name,
            stock.form,
            grain,
            _note(blank),
        ]


def cut_list(kit: Kit, wood: Wood, theme: Theme) -> list[Block]:
    plans = saw_plans(kit, wood)
    bought = [Purchase(part.name, str(part.count)) for part in kit.parts if part.bought]
    shopping = [*(_purchase(plan, wood) for plan in plans), *bought, *kit.purchases]
    trim = f"{wood.show(wood.trim)} is trimmed from each edge and end" if wood.trim else ""
    blocks: list[Block] = [
        Heading("Cut list", 0),
        f"Sizes are as finished. Each cut takes {wood.show(wood.saw_kerf)}, and "
        f"{trim or 'nothing is trimmed from the edges'} of the stock. Saw on the waste side of "
        "the line, and cut equal lengths against a stop block.",
        Heading("What to buy"),
        Rows(("What", "How much"), tuple(dict.fromkeys((p.what, p.amount) for p in shopping))),
    ]
    if any(plan.timber.form == "strip" for plan in plans):
        blocks.append("If a strip is not sold in its size, buy the next one up and plane it down.")
    if any(face.cut_out for face in workfaces(kit)):
        spare = wood.show(wood.router.spare)
        blocks.append(f"To cut a part out by CNC router, allow {spare} all round it instead.")
    for plan in plans:
        blocks += [Heading(_named(plan.timber, wood)), _table(plan, wood)]
        blocks += _diagrams(plan, wood, theme)
    return blocks


def _table(plan: SawPlan, wood: Wood) -> Rows:
    sheet = plan.timber.form == "sheet"
    found = dict.fromkeys(blank for cutting, _ in plan.alike() for blank, _ in cutting.places)
    header = ("Label", "Part", "Count", "Length", "Width", "Grain", "Note")
    rows = [
        (
            blank.part.label,
            blank.part.name,
            str(blank.count),
            wood.show(blank.length),
            wood.show(blank.width) if sheet else "",
            ("lengthwise" if blank.part.grain else "any") if sheet else "",
            _note(blank),
        )
        for blank in sorted(found, key=lambda blank: (len(blank.part.label), blank.part.label))
    ]
    used = [i for i in range(len(header)) if any(row[i] for row in rows)]
    return Rows(tuple(header[i] for i in used), tuple(tuple(row[i] for i in used) for row in rows))


def _diagrams(plan: SawPlan, wood: Wood, theme: Theme) -> Iterator[Block]:
    alike = plan.alike()
    if plan.timber.form == "sheet":
        for cutting, count in alike:
            caption = f"Cut {counted(count, 'sheet')} like this." if count > 1 else ""
            yield sheet_diagram(cutting, caption, wood, theme)
        return
    for start in range(0, len(alike), _BARS_IN_A_DIAGRAM):
        caption = f"From {_purchase(plan, wood).amount}."
        yield bar_diagram(alike[start : start + _BARS_IN_A_DIAGRAM], caption, wood, theme)
