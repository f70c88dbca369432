import tomllib

import pytest
from hypothesis import given
from hypothesis import strategies as st

import fabgen

NAMES = [entry["name"] for entry in fabgen.catalogue()]
PEGBOARD = '[board]\ngrid = [3, 3]  # small\nsite = "hole"\n'


def grid(text, key):
    return next(grid for grid in fabgen.Preview(fabgen.loads(text)).grids() if grid.key == key)


def painted(text, key, cells):
    return fabgen.loads(fabgen.edit(text, grid(text, key).settings(cells)))


def standing(design):
    return {
        name: {
            (game.layout.names[p.site], p.owner, p.kind) for p in game.setup() if p.site is not None
        }
        for name, game in design.games.items()
    }


def test_an_edit_keeps_comments_and_reaches_a_repeated_table_by_name():
    text = fabgen.edit(
        fabgen.new("english-solitaire"), ["game.square.empty=[d3]", "board.margin=40"]
    )
    assert "margin = 40   # from the middle" in text
    assert [game["empty"] for game in tomllib.loads(text)["game"]] == [["d4"], ["d3"], ["d4"]]


def test_tables_and_keys_come_and_go():
    text = fabgen.edit(
        PEGBOARD, {"box": {}, "name": "Mine", "board.site": None, "laser.fit.glue": 0}
    )
    wanted = {"name": "Mine", "board": {"grid": [3, 3]}, "box": {}, "laser": {"fit": {"glue": 0}}}
    assert tomllib.loads(text) == wanted
    assert "box" not in tomllib.loads(fabgen.edit(text, {"box": None}))


@given(st.text(st.characters(codec="utf-8")))
def test_any_text_comes_back_as_it_was_given(words):
    assert tomllib.loads(fabgen.edit(PEGBOARD, {"board.text": words}))["board"]["text"] == words


def test_a_list_of_tables_stays_inside_its_own_table():
    things = [{"name": "dice", "size": 16}]
    text = fabgen.edit('[box]\nlid = "lift"\n[theme]\n', {"box.things": things, "box.wall": 6})
    assert tomllib.loads(text)["box"] == {"lid": "lift", "things": things, "wall": 6}


@pytest.mark.parametrize(
    "settings", [{"board.grid.x.y": 1}, {"board.pitch": [None]}, {"board.site.a": 1}]
)
def test_a_setting_that_cannot_be_written_is_an_input_error(settings):
    with pytest.raises(fabgen.InputError, match="cannot be written"):
        fabgen.edit(PEGBOARD, settings)


def test_clicking_removes_and_adds_holes_and_the_others_keep_their_names():
    design = painted(PEGBOARD, "board.map", {"a1": ".", "d4": "o"})
    assert fabgen.Preview(design).grids()[0].layout.extent == (5, 5)
    cells = fabgen.Preview(design).grids()[0].as_json()["cells"]
    holes = " ".join(cell["name"] for cell in cells if cell["mark"] == "o")
    assert holes == "b1 c1 a2 b2 c2 a3 b3 c3 d4"


def test_clicking_puts_a_piece_on_the_start_position():
    text = fabgen.new("reversi-8")
    before, after = standing(fabgen.loads(text)), standing(painted(text, "game.start", {"a1": "2"}))
    assert after["reversi"] - before["reversi"] == {("a1", 1, "disc")}


def test_a_mark_that_the_grid_lacks_is_refused():
    with pytest.raises(fabgen.InputError, match="cannot have 'x' at a1"):
        grid(PEGBOARD, "board.map").settings({"a1": "x"})


@pytest.mark.parametrize("name", NAMES)
def test_a_grid_with_nothing_clicked_leaves_the_design_as_it_is(name):
    text = fabgen.new(name)
    design = fabgen.loads(text)
    grids = fabgen.Preview(design).grids()
    for one in grids:
        if one.cells and any(mark != list(one.marks)[-1] for mark in one.cells.values()):
            again = fabgen.loads(fabgen.edit(text, one.settings({})))
            assert standing(again) == standing(design), one.key
            assert [g.cells for g in fabgen.Preview(again).grids()] == [g.cells for g in grids]
