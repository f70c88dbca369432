"""Count the packings of a design file's pieces with xcover, as its user would.

    python benchmarks/_xcover_count.py DESIGN.toml

It imports nothing of fabgen. The pieces must be typed as cells, and all differ.
"""

import sys
import tomllib
from itertools import permutations, product
from pathlib import Path

import xcover

Cell = tuple[int, ...]


def orientations(piece: list[Cell]) -> set[frozenset[Cell]]:
    found = set()
    for axes, signs in product(permutations(range(3)), product((1, -1), repeat=3)):
        swaps = (axes[0] > axes[1]) + (axes[0] > axes[2]) + (axes[1] > axes[2])
        if (swaps + signs.count(-1)) % 2 == 0:
            cells = [[cell[a] * s for a, s in zip(axes, signs, strict=True)] for cell in piece]
            low = [min(values) for values in zip(*cells, strict=True)]
            found.add(frozenset(tuple(c[i] - low[i] for i in range(3)) for c in cells))
    return found


def packings(pieces: list[list[Cell]], fill: list[int]) -> int:
    block = set(product(*map(range, fill)))
    rows = []
    for number, piece in enumerate(pieces):
        for shape, (x, y, z) in product(orientations(piece), sorted(block)):
            cells = {(x + i, y + j, z + k) for i, j, k in shape}
            if cells <= block:
                rows.append([number, *cells])
    return sum(1 for _ in xcover.covers(rows))


if __name__ == "__main__":
    cubes = tomllib.loads(Path(sys.argv[1]).read_text("utf-8"))["cubes"]
    print(packings(cubes["pieces"], cubes["fill"]))
