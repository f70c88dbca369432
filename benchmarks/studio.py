"""The studio: from a changed pitch to the 2D preview, in the worker and on Chromium's screen."""

import json
import re
import shutil
import signal
import statistics
import subprocess
from collections.abc import Iterator
from itertools import count

import fabgen
from benchmarks.timing import FABGEN, ROOT, Cost, Row, call
from fabgen.studio.jobs import answer

#: Two typical boards, the one with most sites, and the one with most artwork.
BOARDS = {"english-solitaire": 0.2, "reversi": 0.2, "go": None, "ambuscade": None}
FLAGS = [
    *("--disable-background-networking", "--disable-component-update", "--disable-sync"),
    *("--disable-quic", "--no-first-run"),
]
#: An arrow key in the field, until the frame after the new picture is in the page.
PRESS = """async (field) => {
    const view = document.getElementById("view"), start = performance.now();
    const shown = new Promise((ok) => new MutationObserver(ok).observe(view, {childList: true}));
    field.dispatchEvent(new KeyboardEvent("keydown", {key: "ArrowUp"}));
    await shown;
    for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
    return (performance.now() - start) / 1000;
}"""


def measure() -> Iterator[Row]:
    for name, most in BOARDS.items():
        yield Row(f"studio, new pitch to drawing: {name}", _in_worker(name), most=most)
    if chromium := shutil.which("chromium"):
        cost = _on_screen("english-solitaire", chromium)
        yield Row("studio, key to screen in Chromium, wall clock", cost, most=0.25)


def _in_worker(name: str) -> Cost:
    text, pitches = fabgen.new(name), count(30)

    def change() -> None:
        request = {"text": text, "settings": {"board.pitch": next(pitches)}}
        assert b'"drawing":"<svg' in answer("open", "", json.dumps(request).encode())[1]

    return call(change, repeats=5)


def _on_screen(name: str, chromium: str) -> Cost:
    from playwright.sync_api import sync_playwright

    command = [*FABGEN, "serve", "--port", "0", "--no-open"]
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            (address,) = re.findall(r"http://\S+", server.stdout.readline())
            with sync_playwright() as playwright:
                page = playwright.chromium.launch(executable_path=chromium, args=FLAGS).new_page()
                page.goto(f"{address}#{name}")
                times = []
                for _ in range(7):
                    page.locator("#findings[aria-busy=false]").wait_for()
                    times.append(page.get_by_label("Pitch").evaluate(PRESS))
        finally:
            server.send_signal(signal.SIGINT)
    return Cost(statistics.median(times))
