"""Running fabgen and outside programs as a user does."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
EXAMPLES = ROOT / "tests" / "examples"
FABGEN = [sys.executable, "-m", "fabgen"]
ENVIRONMENT = os.environ | {"PYTHONPATH": str(ROOT), "PYTHONUTF8": "1"}


def program(name):
    """The path of an outside program. A missing one skips the test, but fails it in CI."""
    places = [os.environ.get("PATH", ""), "/usr/games", str(Path(sys.executable).parent)]
    if path := shutil.which(name, path=os.pathsep.join(places)):
        return path
    (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{name} is not installed")


def run_fabgen(*arguments, cwd=None, **options):
    """In a process of its own. ``invoke`` is quicker."""
    command = [*FABGEN, *map(str, arguments)]
    return subprocess.run(
        command, cwd=cwd, env=ENVIRONMENT, capture_output=True, encoding="utf-8", **options
    )


def invoke(*arguments, input=None):
    """In this process. The result has ``exit_code``, ``stdout`` and ``stderr``."""
    from click.testing import CliRunner

    from fabgen.cli import main

    return CliRunner().invoke(main, list(map(str, arguments)), input, catch_exceptions=False)
