"""What must hold of any build's folder, whatever the design."""

import json
import math
from xml.etree import ElementTree

import pypdfium2

from tests.readers.stl import read_stl
from tests.readers.svg import read_svg

#: The caption, or the rule and the running title, that every page has.
PAGE_FURNITURE = 3


def assert_sound(folder):
    report = json.loads((folder / "report.json").read_text(encoding="utf-8"))
    files = {path.relative_to(folder).as_posix(): path for path in folder.rglob("[!.]*.*")}
    assert report["files"] == sorted(files)
    assert all(found["fix"]["text"] for found in report["findings"] if found["verdict"] == "no")
    for part in (part for parts in report["parts"].values() for part in parts):
        assert all(0 < side < math.inf for side in part["size"]), part
    for name, path in files.items():
        if name.startswith("laser/sheet") and path.suffix == ".svg":
            assert read_svg(path, only="cut").faults() == [], name
        elif path.suffix == ".svg":
            assert ElementTree.parse(path).getroot().get("width").endswith("mm"), name
        elif path.suffix == ".stl":
            mesh = read_stl(path)
            assert mesh.is_watertight and mesh.volume > 0, name
            assert abs(mesh.bounds[0][2]) < 1e-3, name
        elif path.suffix == ".pdf":
            assert_no_empty_page(path)


def assert_no_empty_page(path):
    with pypdfium2.PdfDocument(path) as document:
        assert len(document), path
        for number, page in enumerate(document, 1):
            things = pypdfium2.raw.FPDFPage_CountObjects(page)
            # A folded booklet has blank halves, and a laser's sheet may hold one part.
            exempt = path.name == "rules-booklet.pdf" or path.stem.startswith("sheet")
            assert things > PAGE_FURNITURE or exempt, f"page {number} of {path}"
