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
# As fabgen does for itself. Idle threads would add to a peer's CPU time and flatter the ratio.
ENVIRONMENT["OPENBLAS_NUM_THREADS"] = "1"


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


#: A child starts with its parent's peak memory, so a process that is all but empty starts it.
_LAUNCHER = """
import os, sys, time
start = time.perf_counter()
quiet = [(os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)]
child = os.posix_spawnp(sys.argv[1], sys.argv[1:], os.environ, file_actions=quiet)
_, status, usage = os.wait4(child, 0)
print(time.perf_counter() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss)
sys.exit(os.waitstatus_to_exitcode(status))
"""


def process(*command: object, repeats: int = 3, wall: bool = False) -> Cost:
    """The best of some runs of a whole process, each in an empty folder."""
    costs = []
    for _ in range(repeats):
        with tempfile.TemporaryDirectory() as folder:
            launch = [sys.executable, "-S", "-c", _LAUNCHER, *map(str, command)]
            told = subprocess.check_output(launch, cwd=folder, env=ENVIRONMENT)
        elapsed, cpu, peak = map(float, told.split())
        megabytes = peak / (2**20 if sys.platform == "darwin" else 1024)
        costs.append(Cost(elapsed if wall else cpu, megabytes))
    return min(costs, key=lambda cost: cost.amount)


def in_turn(ours: Callable[[], Cost], theirs: Callable[[], Cost], turns: int) -> tuple[Cost, Cost]:
    """The pair with the median ratio. A shared computer changes speed from one second to the next,
    so where the margin is thin, the two are measured turn about."""
    pairs = [(ours(), theirs()) for _ in range(turns)]
    return sorted(pairs, key=lambda pair: pair[0].amount / pair[1].amount)[turns // 2]
