"""The board that was checked is the board in every file, as independent readers find it."""

import csv
import json

import numpy as np
import pytest
from pytest import approx

from tests.programs import EXAMPLES, invoke
from tests.readers.dxf import read_dxf
from tests.readers.pdf import read_pdf
from tests.readers.step import read_step
from tests.readers.stl import holes_at, read_stl
from tests.readers.svg import read_svg

CROSS = ["..ooo.."] * 2 + ["ooooooo"] * 3 + ["..ooo.."] * 2
#: No turn of it is its mirror image, so a mirrored file fails.
LOPSIDED = ["oo.....", "ooo....", "ooooooo", "ooooo..", "o.ooo..", "..ooo..", "..oo..."]
PITCH, MARGIN, SIDE, HOLE, DEPTH, KERF = 22, 15, 162, 6.2, 10, 0.2
NEAR = 0.05


@pytest.fixture(scope="module", params=[CROSS, LOPSIDED], ids=["cross", "lopsided"])
def built(request, tmp_path_factory):
    rows, into = request.param, tmp_path_factory.mktemp("board")
    path = EXAMPLES / "cross.toml"
    if rows is LOPSIDED:
        before, _, after = path.read_text().partition("[game]")[0].split('"""')
        path = into / "cross.toml"
        path.write_text('"""\n'.join([before, "\n".join(rows), after]))
    assert invoke("build", path, "-o", into, "--set", f"laser.kerf={KERF}").exit_code == 0
    holes = [
        (MARGIN + PITCH * x, MARGIN + PITCH * y)
        for y, row in enumerate(reversed(rows))
        for x, mark in enumerate(row)
        if mark == "o"
    ]
    return into / "cross", np.array(holes, float)


def same_places(found, wanted, may_turn=False):
    """A part may lie turned on a sheet or a plate, but never flipped."""
    found = np.array(found, float)
    for _ in range(4 if may_turn else 1):
        apart = np.linalg.norm(found[:, None] - wanted[None], axis=2)
        if len(found) == len(wanted) and apart.min(axis=0).max() < NEAR:
            return True
        found = np.column_stack([SIDE - found[:, 1], found[:, 0]])
    return False


def test_the_comparison_tells_the_lopsided_board_from_its_mirror_image(built):
    _, holes = built
    assert same_places(holes * (-1, 1) + (SIDE, 0), holes, may_turn=True) == (len(holes) == 33)


@pytest.mark.parametrize(("ending", "read"), [("svg", read_svg), ("dxf", read_dxf)])
def test_every_pierced_laser_layer_has_the_holes(built, ending, read):
    folder, wanted = built
    layers = 0
    for sheet in map(read, folder.glob(f"laser/sheet-*.{ending}")):
        assert sheet.faults() == []
        for outline in sheet.outlines:
            if holes := sheet.holes_in(outline):
                corner = np.min(outline.points, axis=0) + KERF / 2
                assert outline.size == approx((SIDE + KERF,) * 2, abs=NEAR)
                assert [h.diameter for h in holes] == approx([HOLE - KERF] * len(holes), abs=NEAR)
                assert all(hole.curved for hole in holes)
                assert same_places([h.centre - corner for h in holes], wanted, may_turn=True)
                layers += 1
    assert 3 * (layers - 1) < DEPTH <= 3 * layers


@pytest.mark.parametrize("file", ["paper/board.pdf", "wood/drill-template.pdf"])
def test_the_printed_page_has_the_holes(built, file):
    folder, wanted = built
    page = read_pdf(folder / file)[0]
    corner = page.sized(SIDE, SIDE, NEAR)[0].low
    assert same_places([ring.centre - corner for ring in page.circles(HOLE, NEAR)], wanted)


def test_the_table_of_holes_has_them(built):
    folder, wanted = built
    with open(folder / "wood/holes.csv", encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert list(rows[0]) == ["part", "x", "y", "diameter", "depth"]
    assert {(float(row["diameter"]), float(row["depth"])) for row in rows} == {(HOLE, DEPTH)}
    assert same_places([(float(row["x"]), float(row["y"])) for row in rows], wanted)


def test_the_mesh_has_the_holes(built):
    folder, wanted = built
    mesh = read_stl(folder / "print3d/board.stl")
    top = mesh.bounds[1][2]
    assert mesh.is_watertight
    assert mesh.extents == approx((SIDE, SIDE, 19.05), abs=NEAR)
    holes = holes_at(mesh, top - DEPTH + NEAR)
    assert [d for h in holes for d in h[1:]] == approx([HOLE] * 2 * len(wanted), abs=NEAR)
    assert same_places([hole.centre - mesh.bounds[0][:2] for hole in holes], wanted)
    assert holes_at(mesh, top - DEPTH - NEAR) == []


def test_the_cad_model_has_the_holes(built):
    folder, wanted = built
    (board,) = (solid for solid in read_step(folder / "cad/assembly.step") if solid.holes)
    box = board.shape.BoundingBox()
    assert board.shape.isValid() and "board" in board.name
    assert (box.xlen, box.ylen) == approx((SIDE, SIDE), abs=NEAR)
    for hole in board.holes:
        assert (hole.diameter, hole.top - hole.bottom) == approx((HOLE, DEPTH), abs=NEAR)
    assert same_places([np.subtract(h.centre, (box.xmin, box.ymin)) for h in board.holes], wanted)


def test_the_report_lists_every_file_and_the_index_links_to_them(built):
    folder, _ = built
    report = json.loads((folder / "report.json").read_text())
    files = [p.relative_to(folder).as_posix() for p in folder.rglob("[!.]*") if p.is_file()]
    assert report["files"] == sorted(files)
    assert {"name", "count", "size"} <= set(report["parts"]["laser"][0])
    index = (folder / "index.html").read_text()
    assert {file for file in files if f'"{file}"' not in index} <= {"index.html", "report.json"}
