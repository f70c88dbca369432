"""``fabgen play``, with what a person would type as its input."""

import re

import pytest

import fabgen
from tests.programs import EXAMPLES, invoke

NOUGHTS = EXAMPLES / "noughts.toml"
#: The shortest game of tournament Reversi, in the usual notation.
WIPEOUT = "e6 f4 e3 f6 g5 d6 e7 f5 c5"


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def play(design, *options, typed=()):
    result = invoke("play", design, *options, input="".join(f"{line}\n" for line in typed))
    assert result.exit_code == 0, result.stderr
    return result.stdout


def test_two_people_play_a_published_game_to_its_end():
    said = play("reversi-8", "--computer", "none", typed=WIPEOUT.split())
    assert "A win for Black: 13 to 0 discs." in said


def test_the_board_is_drawn_with_its_names_and_the_pieces_where_they_were_put():
    said = play(NOUGHTS, "--computer", "none", typed=["a1", "C3"])
    rows = [line.split() for line in said.splitlines() if re.match(r"\s+[123] ", line)][-3:]
    assert rows == [list("3··○"), list("2···"), list("1●··")]


def test_a_slip_is_explained_and_play_goes_on():
    said = play("reversi-8", "--computer", "none", typed=["a1", "z9", "\0", "", "undo", "f5"])
    for words in ("a1 is not legal now. Try d3", "z9, which is not", "no move to take back"):
        assert words in said
    assert said.rstrip().endswith("White>")


@pytest.mark.parametrize("typed", ["b3-c4", "b3c4", "B3 C4", "b3 to c4", "play b3–c4"])
def test_a_move_may_be_typed_as_people_type_it(typed):
    play("salta", "--computer", "none", "--save", "game.txt", typed=[typed])
    assert fabgen.read_moves("game.txt") == ["b3-c4"]


def test_undo_takes_back_the_computers_reply_too():
    play(NOUGHTS, "--save", "game.txt", typed=["b2", "undo", "a1"])
    assert fabgen.read_moves("game.txt") == ["a1", "b2"]


def test_a_hint_finds_the_win_and_the_block():
    said = play(NOUGHTS, "--computer", "none", typed=["a1", "a2", "b1", "hint", "b2", "hint"])
    assert re.findall(r"Try (\w+)", said) == ["c1", "c1"]


def test_the_computer_never_loses_noughts_and_crosses_to_itself():
    for seed in range(3):
        assert "A draw" in play(NOUGHTS, "--computer", "all", "--seed", seed)


def test_a_seed_repeats_a_game_and_another_does_not():
    options = ("--computer", "all", "--player", "random", "--seed")
    first, again, other = (play("reversi-8", *options, seed) for seed in (1, 1, 2))
    assert first == again != other


@pytest.mark.parametrize("design", ["go-9", "little-boxes", "conquest", "kungser", "bounce"])
def test_a_saved_game_replays_to_the_same_end(design):
    options = ("--computer", "all", "--player", "random", "--seed", 3)
    played = play(design, *options, "--save", "game.txt")
    assert fabgen.load(design).play().game.replay(fabgen.read_moves("game.txt")).outcome()
    assert play(design, "--load", "game.txt", *options).splitlines()[-1] == played.splitlines()[-1]


def test_replay_shows_every_move_of_a_file_saved_on_windows(tmp_path):
    text = "\r\n".join(["# my game", *WIPEOUT.upper().split(), ""])
    (tmp_path / "game.txt").write_text(text, encoding="utf-8-sig", newline="")
    said = play("reversi-8", "--replay", "game.txt")
    assert re.findall(r"^\w+: (\w\d)$", said, re.M) == WIPEOUT.split()
    assert said.count("a  b  c") == 10 and "A win for Black" in said


def test_saving_never_replaces_another_kind_of_file(tmp_path):
    (mine := tmp_path / "mine.toml").write_text("precious")
    said = play(NOUGHTS, typed=["save mine.toml", "save no/such/folder", "save my game.txt"])
    assert mine.read_text() == "precious" and "is not a saved game" in said
    assert "Saved as my game.txt" in said


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ("reversi-8 --computer 3", "takes all, none, or of: 1, black, 2, white"),
        ("reversi-8 --load missing.txt", "missing.txt"),
        ("reversi-8 --replay bad.txt", "Move 2: a1 is not legal"),
        ("reversi --game nonsense", "nonsense"),
        ("soma", "no game"),
        ("salta --set board.grid=[4,4]", "does not fit"),
    ],
)
def test_bad_input_is_explained(arguments, complaint, tmp_path):
    (tmp_path / "bad.txt").write_text("f5\na1")
    result = invoke("play", *arguments.split())
    assert result.exit_code == 2 and complaint in " ".join(result.stderr.split())
