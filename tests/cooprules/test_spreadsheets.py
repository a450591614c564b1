import pytest
from hypothesis import given
from hypothesis import strategies as st

from cooprules.spreadsheets import plain_cell, safe_cell


@pytest.mark.parametrize("text", ["=1+1", "+1", "-1", "@SUM(A1)", "\tx", "\rx", "  =1", "＝1"])
def test_what_a_spreadsheet_would_run_is_escaped(text):
    assert safe_cell(text) == f"'{text}"


@pytest.mark.parametrize("text", ["", "Cats", "'Tis the season", "1-1"])
def test_other_text_is_left_alone(text):
    assert safe_cell(text) == plain_cell(text) == text


@given(st.text("'=+-@ \t\ra"))
def test_escaping_loses_nothing(text):
    assert plain_cell(safe_cell(text)) == text
