"""Every shipped design, built by every method. A new design is tested by existing."""

import pytest

import fabgen
from tests.read_back import assert_sound

CATALOGUE = {entry["name"]: entry for entry in fabgen.catalogue()}


@pytest.mark.slow
@pytest.mark.parametrize("name", CATALOGUE)
def test_it_passes_and_is_made_by_the_methods_that_it_lists(name, tmp_path):
    entry, made = CATALOGUE[name], fabgen.build(name, tmp_path)
    assert made.verdict == "yes", [f for f in made.report.findings if f.verdict != "yes"]
    assert {file.split("/")[0] for file in made.files if "/" in file} == set(entry["methods"])
    assert {"index.html", "preview.png", "build-guide.pdf"} <= set(made.files)
    assert entry["summary"] and entry["kind"]
    assert_sound(made.folder)
