"""``index.html``: a design with its findings and files, or the gallery of many designs."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined, Template

from fabgen.documents.playtest_plots import plots
from fabgen.lengths import figure
from fabgen.model.board import Play
from fabgen.model.design import Design
from fabgen.model.report import Report
from fabgen.parts.artwork import Artwork
from fabgen.rules.playtest import QUICK_NODES, quick_playtest
from fabgen.rules.puzzle import Puzzle

METHODS = {
    "paper": "Paper and card",
    "laser": "Laser cutter",
    "print3d": "3D printer",
    "wood": "Wood shop",
    "cad": "CAD",
}
SHELVES = {
    "puzzle": "Puzzles",
    "strategy": "Games of strategy",
    "race": "Race games",
    "word": "Word games",
    "case": "Boxes and cases",
}


def template(name: str) -> Template:
    """Whatever goes into it stays text, unless the template marks it safe."""
    pages = Environment(
        loader=FileSystemLoader(Path(__file__).parent / "templates"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    pages.filters["figure"] = figure
    pages.globals["method_titles"] = METHODS
    return pages.get_template(name)


def index_page(
    design: Design, report: Report, files: Mapping[str, str], svg: Callable[[Artwork, str], str]
) -> str:
    """``files`` says what each is for, and ``svg`` writes artwork with its title."""
    folders: dict[str, dict[str, list[str]]] = {folder: {} for folder in ("", *METHODS)}
    for name in sorted(files, key=_in_counting_order):
        folder = name.partition("/")[0] if "/" in name else ""
        folders[folder].setdefault(files[name], []).append(name)
    return template("index.html").render(
        design=design,
        report=report,
        has_preview="preview.png" in files,
        documents={a: n for a, n in folders.pop("").items() if n[0].endswith(".pdf")},
        folders=folders,
        playtests=list(_playtests(design, svg)) if report.kits else [],
    )


def gallery_page(entries: Sequence[Mapping[str, Any]]) -> str:
    """``entries`` are those of the catalogue, each with ``has_preview``."""
    kinds = dict.fromkeys([*SHELVES, *(entry["kind"] for entry in entries)])
    shelves = [
        (kind or "other", SHELVES.get(kind, kind.capitalize() or "Others"), own)
        for kind in kinds
        if (own := [entry for entry in entries if entry["kind"] == kind])
    ]
    return template("gallery.html").render(shelves=shelves, count=len(entries))


def _in_counting_order(name: str) -> tuple[str, int, str]:
    """sheet-2 comes before sheet-10."""
    stem, _, ending = name.rpartition(".")
    word = stem.rstrip("0123456789")
    return word, int(stem[len(word) :][:9] or 0), ending


def _playtests(design: Design, svg: Callable[[Artwork, str], str]) -> Iterator[dict[str, Any]]:
    plays = [play for play in design.find(Play) if not isinstance(play.game, Puzzle)]
    for play in plays:
        if result := quick_playtest(play.game, QUICK_NODES // len(plays)):
            drawn = [
                (svg(p.artwork, p.caption), p.caption) for p in plots(play, result, design.theme)
            ]
            yield {"play": play, "result": result, "plots": drawn}
