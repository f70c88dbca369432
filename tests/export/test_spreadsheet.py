import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fabgen.export.spreadsheet import spreadsheet


def read(data):
    return list(csv.reader(io.StringIO(data.decode("utf-8-sig"), newline="")))


@pytest.mark.parametrize("name", ["=SUM(A1)", "+1", "-x", "@a", " =1"])
def test_a_name_that_looks_like_a_formula_stays_text(name):
    assert read(spreadsheet(["name"], [[name]]))[1] == [f"'{name}"]


def test_negative_numbers_stay_numbers():
    assert read(spreadsheet(["a", "b", "c"], [[-1, -2.5, None]]))[1] == ["-1", "-2.5", ""]


def test_only_text_beyond_ascii_gets_a_byte_order_mark():
    assert spreadsheet(["part"], []).startswith(b"part")
    assert spreadsheet(["part"], [["Łódź"]]).startswith(b"\xef\xbb\xbf")


@given(st.text())
def test_any_text_stays_in_one_cell(text):
    _, row = read(spreadsheet(["a", "b"], [[text, 1]]))
    assert row[1:] == ["1"] and not row[0].lstrip().startswith("=")
