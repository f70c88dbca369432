"""Generated ball puzzles, confirmed on their exported files."""

import pdfplumber
import pytest

import fabgen
from fabgen.families.labyrinth.options import LabyrinthOptions
from fabgen.families.labyrinth.seeded import seeded_maze
from fabgen.generators import DIFFICULTIES
from tests.programs import EXAMPLES, invoke
from tests.rolling import printed_tray, rolls_through, settings


@pytest.mark.parametrize(
    ("kind", "cells"),
    [("maze", [6, 5]), pytest.param("labyrinth", [12, 12], marks=pytest.mark.slow)],
)
def test_the_ball_gets_through_the_stl_of_fifty_seeds(kind, cells, tmp_path):
    (start_from := tmp_path / "small.toml").write_text('[labyrinth]\nmap = "SG"')
    volumes = set()
    for seed in range(50):
        keys = settings(cells=cells, shape="round" if seed % 5 == 4 else "square")
        made = fabgen.generate(
            kind,
            seed,
            difficulty=DIFFICULTIES[seed % 3],
            settings=keys,
            start=start_from,
            workers=1,
        )
        tray, (start,), (goal,) = printed_tray(made.design)
        assert tray.is_watertight, seed
        assert rolls_through(tray, 8.5, start, goal), seed
        volumes.add(round(tray.volume, 3))
    assert len(volumes) > 40


@pytest.mark.parametrize("pattern", ["maze", "spirals"])
def test_a_harder_maze_of_the_same_seed_has_a_longer_route_or_more_traps(pattern):
    easy, medium, hard = (
        seeded_maze(LabyrinthOptions(pattern=pattern, difficulty=level)).hardness
        for level in DIFFICULTIES
    )
    assert easy < medium < hard
    assert hard > 2 * easy


def test_the_file_is_an_ordinary_design_that_repeats(tmp_path):
    for name in ("a.toml", "b.toml"):
        assert invoke("generate", "maze", "--seed", 7, "-o", tmp_path / name).exit_code == 0
    text = (tmp_path / "a.toml").read_text()
    assert text == (tmp_path / "b.toml").read_text()
    length = fabgen.solve(tmp_path / "a.toml").message.split("The route is ")[1].split(" long")[0]
    assert f"The route is {length} long" in text


def test_starting_from_a_typed_map_keeps_its_sizes_and_replaces_its_walls():
    made = fabgen.generate("maze", 1, start=EXAMPLES / "typed-maze.toml")
    assert "corridor = 10" in made.text
    assert "#S#" not in made.text


def test_a_ball_too_large_for_the_corridors_is_refused_at_once():
    with pytest.raises(fabgen.FabgenError, match=r"labyrinth\.corridor=13\.5"):
        fabgen.generate("labyrinth", 1, settings=settings(ball=12))


def test_a_class_has_different_mazes_and_one_answer_key(tmp_path):
    keys = settings(cells=[5, 5])
    made = fabgen.generate_class_set(
        "maze", ["Ada", "Łucja", "Omar"], tmp_path, 1, settings=keys, workers=1
    )
    assert len({fabgen.solve(one.design).moves for one in made}) == 3
    with pdfplumber.open(tmp_path / "answer-key.pdf") as key:
        assert len(key.pages) == 4
        assert "Łucja" in key.pages[2].extract_text()
