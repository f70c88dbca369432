"""The whole catalogue by all methods, from nothing. It is built twice, and the bytes compared."""

import hashlib
import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks.timing import ENVIRONMENT, FABGEN, Cost, Row, process


def measure() -> Iterator[Row]:
    costs, builds = [], []
    for hash_seed in "12":
        ENVIRONMENT["PYTHONHASHSEED"] = hash_seed
        with tempfile.TemporaryDirectory() as folder:
            command = ("build", "--all", "--workers", 2, "-o", folder)
            costs.append(process(*FABGEN, *command, repeats=1, wall=True))
            builds.append(hashes(Path(folder)))
    yield Row(
        "build --all on two cores, by the clock", min(costs, key=lambda c: c.amount), most=180
    )
    largest = max(cost.megabytes or 0 for cost in costs)
    yield Row("its largest process", Cost(largest), most=1500, unit="MB")
    differing = sorted({name for name, _ in builds[0] ^ builds[1]})
    for name in differing:
        print(f"differs: {name}")
    name = f"files of {len(builds[0]):,} that differ between two builds"
    yield Row(name, Cost(len(differing)), most=0, unit="")


def hashes(folder: Path) -> set[tuple[Path, str]]:
    files = (path for path in folder.rglob("*") if path.is_file())
    return {(p.relative_to(folder), hashlib.sha256(p.read_bytes()).hexdigest()) for p in files}
