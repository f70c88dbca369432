"""Design files as people save them, and as they mistype them."""

import codecs

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import fabgen
from fabgen.spec.settings import read_settings
from tests.programs import EXAMPLES, invoke

CLEAN = (EXAMPLES / "cross.toml").read_text().replace("Cross solitaire", "Solitär – café")


def with_map(retype):
    before, rows, after = CLEAN.split('"""')
    return '"""'.join([before, "\n".join(map(retype, rows.split("\n"))), after])


SAVED = {
    "byte-order mark": codecs.BOM_UTF8 + CLEAN.encode(),
    "CRLF": CLEAN.replace("\n", "\r\n").encode(),
    "CR": CLEAN.replace("\n", "\r").encode(),
    "UTF-16": CLEAN.replace("\n", "\r\n").encode("utf-16"),
    "UTF-16, big-endian": codecs.BOM_UTF16_BE + CLEAN.encode("utf-16-be"),
    "UTF-16, unmarked": CLEAN.encode("utf-16-le"),
    "Windows-1252": CLEAN.encode("cp1252"),
    "upper case": CLEAN.upper().replace("SOLITÄR – CAFÉ", "Solitär – café").encode(),
    "indented map": with_map(lambda row: f"    {row}").encode(),
    "map indented with a tab": with_map(lambda row: f"\t{row}").encode(),
    "spaced map": with_map(" ".join).encode(),
    "spaced and indented map": with_map(lambda row: f"   {' '.join(row)}  ").encode(),
    "dotted map": with_map(lambda row: row and row.strip().center(7, ".")).encode(),
    "pasted with its fence": f"```toml\n{CLEAN}```\n".encode(),
    "numbers in quotes": CLEAN.replace("= 1\n", '= "1"\n').replace("= 22", '= "22"').encode(),
    "no-break spaces": CLEAN.replace(" ", "\u00a0").encode(),
}


def gist(design):
    play = design.play()
    board = play.board
    sizes = (board.site, board.hole, board.depth, board.thickness, board.outline)
    return design.name, sizes, board.layout.names, board.centres, play.game.start().pieces()


@pytest.mark.parametrize("way", SAVED)
def test_a_file_gives_the_same_design_however_it_was_saved(way, tmp_path):
    path = tmp_path / "Spiele für Zoë" / "mein Brett.TOML"
    path.parent.mkdir()
    path.write_bytes(SAVED[way])
    assert gist(fabgen.load(path)) == gist(fabgen.loads(CLEAN))


@pytest.mark.parametrize(
    ("right", "wrong", "told"),
    [
        ('site = "hole"', "site = “hole”", "curly quotes"),
        ("pitch = 22", "pitch = 22,5", "decimal comma"),
        ("pitch = 22", "pitch = 22 mm", "goes in quotes"),
        ("pitch = 22", "pitch = true", "board.pitch must be a length"),
        ("pitch = 22", "pitch = nan", "board.pitch is not a number"),
        ("pitch = 22", "pitch = -22", "board.pitch is negative"),
        ("pitch = 22", "pitch = 1e9", "board.pitch is over the limit"),
        ("pitch = 22", "pitch = 22\npitch = 23", "given twice"),
        ("pitch = 22", "pich = 22", "Did you mean board.pitch?"),
        ('site = "hole"', 'site = "hoel"', "Did you mean hole?"),
        ("\n  ooo\n  ooo\no", "\n\tooo\n  ooo\no", "board.map has a tab"),
        ("\n  ooo\n  ooo\no", "\n  oxo\n  ooo\no", "board.map has 'x'"),
        ('empty = ["d4"]', 'empty = ["a1"]', "game.empty names a1, which is not on the board"),
        ('empty = ["d4"]', "empty = 4", "game.empty must be a list"),
        ("[pieces]", "[peices]", "Did you mean pieces?"),
        ("peg-solitaire", "peg-solitare", "Did you mean peg-solitaire?"),
        ("format = 1", "format = 2", "newer than this fabgen"),
        ('"""\nsite', "\nsite", "unclosed quote"),
    ],
)
def test_a_slip_exits_2_with_the_file_and_the_cause(right, wrong, told, tmp_path):
    path = tmp_path / "slip.toml"
    assert right in CLEAN
    path.write_text(CLEAN.replace(right, wrong), encoding="utf-8")
    result = invoke("check", path, "--json")
    assert (result.exit_code, result.stdout) == (2, "")
    assert str(path) in result.stderr
    assert told in result.stderr


def test_a_setting_beats_the_workshop_which_beats_the_design():
    design = f"{CLEAN}\n[laser]\nkerf = 0.1\nthickness = 4\nbed = [500, 300]"
    shop = "[laser]\nkerf = 0.2\nthickness = 5"
    laser = fabgen.loads(design, ["laser.kerf=0.3"], shop).workshop.laser
    assert (laser.kerf, laser.thickness, laser.bed) == (0.3, 5, (500, 300))


def test_a_setting_reaches_one_of_several_games_by_name():
    games = fabgen.load("english-solitaire", ["game.square.empty=[d2]"]).games
    assert [game.options.empty for game in games.values()] == [("d4",), ("d2",), ("d4",)]


KEYS = st.sampled_from(["board.pitch", "board", "game.empty", "name", "laser.fit.hole", "a.b", ""])


@settings(max_examples=150)
@given(KEYS | st.text("board.gme ", max_size=14), st.text("=[]{},\"'#\n\\1.5d4 e-") | st.text())
def test_any_setting_is_taken_or_refused_as_input(key, value):
    try:
        assert len(read_settings(f"{key}={value}")) == 1
        fabgen.loads(CLEAN, [f"{key}={value}"])
    except fabgen.InputError as refusal:
        assert "--set" in str(refusal) or "design.toml" in str(refusal)


def test_a_file_that_a_setting_names_is_found_from_the_current_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    logo = '<svg xmlns="http://www.w3.org/2000/svg"><circle cx="5" cy="5" r="4"/></svg>'
    (tmp_path / "logo.svg").write_text(logo)
    board = fabgen.load(EXAMPLES / "cross.toml", ["board.logo=logo.svg"]).play().board
    assert len(board.inscription) == 2
