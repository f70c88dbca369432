import re
import signal
import subprocess
from dataclasses import dataclass
from pathlib import Path

import httpx
import pytest

from tests.programs import ENVIRONMENT, FABGEN


@dataclass
class Studio:
    process: subprocess.Popen
    address: str
    port: int
    #: Its working folder, which has its temporary one inside.
    home: Path
    client: httpx.Client

    def job(self, job, /, **request):
        return self.client.post(f"/jobs/{job}", json=request)


@pytest.fixture(scope="session")
def studio(tmp_path_factory):
    """A real ``fabgen serve``. It must stop cleanly, with nothing on its error stream."""
    home = tmp_path_factory.mktemp("studio")
    (home / "tmp").mkdir()
    (home / "workshop.toml").write_text("[laser]\nkerf = 0.17\n")
    log = tmp_path_factory.mktemp("log") / "errors"
    with log.open("w") as errors:
        process = subprocess.Popen(
            [*FABGEN, "serve", "--port", "0", "--no-open"],
            cwd=home,
            env=ENVIRONMENT | {"TMPDIR": str(home / "tmp")},
            stdout=subprocess.PIPE,
            stderr=errors,
            text=True,
        )
    try:
        found = re.search(r"http://127\.0\.0\.1:(\d+)/", process.stdout.readline())
        assert found, log.read_text()
        with httpx.Client(base_url=found[0], timeout=240, trust_env=False) as client:
            yield Studio(process, found[0], int(found[1]), home, client)
    finally:
        process.send_signal(signal.SIGINT)
        process.communicate(timeout=60)
    assert (process.returncode, log.read_text()) == (0, "")
