import hashlib
from importlib.metadata import metadata

import pytest

import fabgen
from fabgen.layout.alphabets import ENGLISH, Alphabet
from fabgen.rules.words.lists import WordList

WORDS = WordList(Alphabet.typed(ENGLISH))


def test_the_computer_keeps_to_the_words_that_were_read_through():
    """If the package's lists change, read the new words before this sum is changed."""
    assert hashlib.sha256(" ".join(WORDS.spoken).encode()).hexdigest()[:12] == "1a32312e458b"
    assert not {"badass", "handgun", "imbecile", "opium"} & set(WORDS.spoken)


def test_the_package_states_the_licences_that_are_credited():
    about = metadata("xkcdpass").json["description"]
    assert "CC BY 3.0" in about and "release them to the public domain" in about


def test_a_letters_pace_is_its_own_words_and_its_share_of_the_others():
    words = WordList(Alphabet.typed(ENGLISH), ("banana", "cat", "dog", "Cat"))
    paces = words.paces(players=3)
    assert (paces["a"], paces["d"], paces["z"]) == (4 * (1 / 2 + 2 / 3), 1 + 2 / 3, 0)


def test_a_word_list_may_be_text_or_a_spreadsheets_csv():
    files = {
        "a.txt": "\ufefflaufen\r\n\r\ngrüßen \r\nhören\r\n".encode(),
        "b.csv": "Verben;\n\nWort;Meaning\nlaufen;run\ngrüßen;greet\nhören;hear".encode("cp1252"),
    }
    for name in files:
        text = f'[game]\nrules = "word-track"\nwords = "{name}"'
        words = fabgen.loads(text, files=files).play().game.words
        assert words.spoken == ("laufen", "grüßen", "hören")
        assert words.find("GRÜSSEN") == "grüßen"


def test_an_empty_file_is_not_taken_for_the_english_list():
    with pytest.raises(fabgen.InputError, match=r"game\.words .* is empty"):
        fabgen.loads('[game]\nrules = "word-track"\nwords = "a.txt"', files={"a.txt": b"\n"})
