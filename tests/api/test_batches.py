import re
from urllib.parse import unquote

import pytest

import fabgen
from fabgen.api import listing
from tests.programs import EXAMPLES, invoke

SMALL = """name = "{name}"
[about]
summary = "Two by two."
kind = "{kind}"
players = [2, 4]
methods = ["paper"]
[board]
grid = [2, 2]
site = "square"
"""


@pytest.fixture
def catalogue(tmp_path, monkeypatch):
    """Two small designs stand in for the shipped ones, in this process and by their paths."""
    monkeypatch.setattr(listing, "DESIGNS", tmp_path)
    monkeypatch.chdir(tmp_path)
    (tmp_path / "one.toml").write_text(SMALL.format(name="<script>One", kind="race"))
    (tmp_path / "two & a half.toml").write_text(SMALL.format(name="Two", kind="dexterity"))


def test_build_all_tells_of_each_design_and_writes_a_gallery_whose_links_work(catalogue, tmp_path):
    result = invoke("build", "--all", "--for", "paper")
    assert result.exit_code == 0
    assert result.stdout.count("files. Open") == 2
    page = (tmp_path / "outputs" / "index.html").read_text(encoding="utf-8")
    links = re.findall(r'(?:href|src)="(?!#|data:)([^"]+)"', page)
    assert len(links) == 4
    assert all((tmp_path / "outputs" / unquote(link)).is_file() for link in links)
    assert "<script" not in page
    assert all(words in page for words in ("Race games", "Dexterity", "2 to 4 players"))


def test_a_gallery_replaces_only_a_gallery_that_nobody_has_edited(catalogue, tmp_path):
    first = fabgen.gallery(tmp_path)
    assert fabgen.gallery(tmp_path) == first == tmp_path / "index.html"
    first.write_bytes(edited := first.read_bytes().replace(b"Games and", b"Our games and"))
    assert fabgen.gallery(tmp_path) == fabgen.gallery(tmp_path) == tmp_path / "gallery-1.html"
    assert first.read_bytes() == edited


def test_one_bad_design_stops_no_other_and_decides_the_exit_status(tmp_path):
    designs = [EXAMPLES / f"{name}.toml" for name in ("bad-typo", "bad-thin-walls", "sliding-box")]
    result = invoke("build", *designs, "--for", "laser", "--format", "svg", "-o", tmp_path)
    assert result.exit_code == 2
    assert "pich" in result.stderr
    assert "refused" in result.stdout
    assert (tmp_path / "sliding-box" / "laser" / "sheet-1.svg").is_file()


def test_two_designs_that_would_share_a_folder_are_refused(tmp_path):
    result = invoke("build", "soma", EXAMPLES / "soma.toml", "-o", tmp_path)
    assert (result.exit_code, "would both be built" in result.stderr) == (2, True)
    assert not list(tmp_path.iterdir())


def test_a_designs_page_links_every_file_with_other_formats_beside_the_main_one(tmp_path):
    made = fabgen.build(fabgen.load("box", {"laser.bed": [200, 200]}), tmp_path, "laser")
    page = (made.folder / "index.html").read_text(encoding="utf-8")
    links = re.findall(r'href="(laser/[^"]+)"', page)
    assert sorted(links) == sorted(name for name in made.files if name.startswith("laser/"))
    sheets = [link for link in links if "/sheet-" in link]
    assert [link[6:] for link in sheets[:5]] == [
        *("sheet-1.svg", "sheet-1.pdf", "sheet-1.dxf", "sheet-1.lbrn2", "sheet-2.svg")
    ]
