import pytest

import fabgen
from fabgen.documents.booklet import _told_once


def opening(design, game, settings=()):
    play = fabgen.load(design, list(settings)).play(game)
    return next(_told_once(play, play.title, {}))


@pytest.mark.parametrize(
    ("design", "game", "words"),
    [
        ("peg-box", "go", "Your “stones” are the pegs. This board’s “points” are its holes."),
        ("conquest-travel", None, "This board’s “squares” are its holes."),
        ("game-chest", "gobang", "Your “stones” are the discs."),
    ],
)
def test_a_booklet_says_what_stands_in_for_the_things_that_it_names(design, game, words):
    assert opening(design, game) == words


def test_a_game_on_its_own_kit_needs_no_such_word():
    assert opening("go-9", None).text == "Setting up"
