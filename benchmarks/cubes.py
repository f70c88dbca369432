"""Counting packings against xcover, and generating a magic cube, all as whole processes."""

import json
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from benchmarks.timing import FABGEN, ROOT, Cost, Row, process
from fabgen.layout.polycubes import read_layers

PENTOMINOES = (
    *(".oo/oo./.o.", "ooooo", "oooo/o...", "ooo./..oo", "ooo/oo.", "ooo/.o./.o."),
    *("o.o/ooo", "o../o../ooo", "o../oo./.oo", ".o./ooo/.o.", "oooo/.o..", "oo./.o./.oo"),
)
XCOVER = [sys.executable, "-W", "ignore", ROOT / "benchmarks" / "_xcover_count.py"]
SEEDS = range(1, 8)


def pentominoes(fill: list[int]) -> str:
    pieces = [list(read_layers(piece, "pieces", "o")) for piece in PENTOMINOES]
    return f"[cubes]\nfill = {fill}\npieces = {json.dumps(pieces)}\n"


def measure() -> Iterator[Row]:
    """Each figure is the best of three, so xcover's has its compiled code in the cache."""
    with tempfile.TemporaryDirectory() as folder:
        block = Path(folder, "pentominoes.toml")
        block.write_text(pentominoes([2, 3, 10]))
        soma = ROOT / "tests" / "examples" / "soma.toml"
        for name, design in (("Soma's solutions", soma), ("the pentominoes in 2 × 3 × 10", block)):
            ours = process(*FABGEN, "solve", design, "--count")
            yield Row(f"Count {name}", ours, "xcover", process(*XCOVER, design), most=1)
    generate = [*FABGEN, "generate", "magic-cube", "--workers", 1, "--seed"]
    seconds = [process(*generate, seed, repeats=1).amount for seed in SEEDS]
    for figure, pick in (("median", median), ("slowest", max)):
        name = f"Generate a magic cube with one solution, {figure} of {len(SEEDS)} seeds"
        yield Row(name, Cost(pick(seconds)))
