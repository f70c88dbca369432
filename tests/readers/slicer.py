"""Print files as PrusaSlicer sees them."""

import re
import subprocess

from tests.programs import program


def _slicer(folder, *arguments):
    command = [program("prusa-slicer"), "--datadir", folder / "slicer", *arguments]
    return subprocess.run(
        list(map(str, command)), capture_output=True, text=True, check=True
    ).stdout


def objects_in(*paths):
    """What ``--info`` says of each object. It exits with 0 on a broken mesh too."""
    reports = _slicer(paths[0].parent, "--info", *paths).split("size_x")[1:]
    return [dict(re.findall(r"(\w+) =\s+(\S+)", "size_x" + report)) for report in reports]


def needs_support(path):
    """Infill and walls have no say in that, and are left out to save time."""
    gcode = path.with_suffix(".gcode")
    supports = ["--support-material", "--support-material-threshold", 40]
    hollow = ["--fill-density", 0, "--perimeters", 1, "--top-solid-layers", 0]
    printer = ["--bed-shape", "0x0,500x0,500x500,0x500", "--perimeter-generator", "classic"]
    _slicer(path.parent, "-g", *supports, *hollow, *printer, "-o", gcode, path)
    return ";TYPE:Support" in gcode.read_text()
