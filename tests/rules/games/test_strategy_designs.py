"""The strategy games as a user meets them: a design file and the command line."""

import json

import pytest
import shapely

import fabgen
from tests.playing import USUAL_BOARDS
from tests.programs import EXAMPLES, invoke

TWO_HALVES = """
format = 1
[board]
map = '''
ooooo
ooooo
ooooo
.....
ooooo
ooooo
'''
site = "point"
[game]
rules = "kungser"
"""


def check(design, *settings):
    sets = [word for setting in settings for word in ("--set", setting)]
    result = invoke("check", design, "--for", "paper", "--json", *sets)
    return result.exit_code, json.loads(result.stdout)["findings"]


def refusals(findings):
    return [f for f in findings if f["verdict"] == "no" and not f.get("advice")]


@pytest.mark.parametrize(
    ("design", "setting", "words"),
    [
        ("cops-and-robber", "game.trees=staggered", "way to row 8"),
        ("gobang", "board.grid=[4, 4]", "5 in a row"),
        ("salta", "board.grid=[4, 4]", "does not fit"),
        ("go-9", "pieces.diameter=24", "24"),
    ],
)
def test_a_spoilt_design_is_refused_and_its_fix_mends_it(design, setting, words):
    status, findings = check(design, setting)
    refusal = refusals(findings)[0]
    assert status == 1
    assert words in refusal["message"]
    mends = [f"{key}={json.dumps(value)}" for key, value in refusal["fix"]["set"].items()]
    assert check(design, setting, *mends)[0] == 0


def test_a_kungser_board_in_two_halves_is_refused(tmp_path):
    (design := tmp_path / "halves.toml").write_text(TWO_HALVES)
    status, findings = check(design)
    assert (status, [f["check"] for f in refusals(findings)]) == (1, ["routes"])


def test_noughts_and_crosses_is_proved_a_draw():
    status, findings = check(EXAMPLES / "noughts.toml")
    (best,) = (finding for finding in findings if finding["check"] == "best-play")
    assert (status, best["basis"]) == (0, "proof")
    assert "is a draw" in best["message"]


def test_a_board_that_makes_no_sense_for_the_game_is_an_input_error():
    result = invoke("check", "conquest", "--set", "board.grid=[8, 8]")
    assert result.exit_code == 2
    assert "an odd number of rows and of columns" in " ".join(result.stderr.split())


@pytest.mark.parametrize("rules", USUAL_BOARDS)
def test_naming_the_rules_is_enough_to_get_the_traditional_board(rules):
    board = fabgen.loads(f'format = 1\n[game]\nrules = "{rules}"').play().board
    assert len(board.layout) == (361 if rules == "go" else len(USUAL_BOARDS[rules]))


def test_the_full_size_go_board():
    play = fabgen.load("go").play()
    assert play.board.pitch == (22, 23.7)
    assert [lot.count for lot in play.pieces[0][1].lots] == [181, 180]


def test_the_kungser_figure_grows_to_fit_the_outline():
    pitches = []
    for corners in ("[[0, 0], [200, 0], [200, 300], [0, 300]]", "[[0, 0], [900, 0], [450, 900]]"):
        board = fabgen.load("kungser", [f"board.outline={corners}"]).play().board
        points = shapely.MultiPoint(board.centres)
        assert board.outline.polygon.buffer(-10).contains(points)
        pitches.append(board.pitch[0])
    assert pitches[0] < pitches[1]
