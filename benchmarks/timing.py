"""How every benchmark measures: CPU seconds against a peer in the same run."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).parent.parent
FABGEN = [sys.executable, "-m", "fabgen"]
#: An installed package has its bytecode, so a checkout must be let to keep its own.
ENVIRONMENT = os.environ | {"PYTHONPATH": str(ROOT), "PYTHONDONTWRITEBYTECODE": ""}


@dataclass(frozen=True)
class Cost:
    """CPU seconds unless the row says otherwise, and the peak memory where it was measured."""

    amount: float
    megabytes: float | None = None


@dataclass(frozen=True)
class Row:
    """Less is better, so ``most`` is the largest ratio of ours to the peer's that will do."""

    name: str
    ours: Cost
    peer: str = ""
    theirs: Cost | None = None
    most: float | None = None
    unit: str = "s"

    @property
    def ratio(self) -> float:
        """With no peer, the aim is on the amount itself."""
        return self.ours.amount / (self.theirs.amount if self.theirs else 1)

    @property
    def holds(self) -> bool:
        return self.most is None or self.ratio <= self.most


def call(work: Callable[[], object], repeats: int = 3) -> Cost:
    """The best of some runs in this process, and on Linux its peak memory during them."""
    best = float("inf")
    with suppress(OSError):
        Path("/proc/self/clear_refs").write_text("5")  # forgets the peak so far
    for _ in range(repeats):
        start = time.process_time()
        work()
        best = min(best, time.process_time() - start)
    with suppress(OSError):
        peak = Path("/proc/self/status").read_text().partition("VmHWM:")[2].split()
        return Cost(best, int(peak[0]) / 1024 if peak else None)
    return Cost(best)


def process(*command: object, repeats: int = 3, wall: bool = False) -> Cost:
    """The best of some runs of a whole process, each in an empty folder."""
    costs = []
    for _ in range(repeats):
        with tempfile.TemporaryDirectory() as folder:
            start = time.perf_counter()
            child = subprocess.Popen(
                list(map(str, command)),
                cwd=folder,
                env=ENVIRONMENT,
                stdout=subprocess.DEVNULL,
            )
            _, status, usage = os.wait4(child.pid, 0)
            elapsed = time.perf_counter() - start
            child.returncode = os.waitstatus_to_exitcode(status)
        if child.returncode:
            raise subprocess.CalledProcessError(child.returncode, child.args)
        seconds = elapsed if wall else usage.ru_utime + usage.ru_stime
        costs.append(Cost(seconds, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 1024)))
    return min(costs, key=lambda cost: cost.amount)
