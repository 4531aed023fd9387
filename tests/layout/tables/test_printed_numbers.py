"""Amounts are read as they are printed, and what is ambiguous stays text."""

from math import isnan

import pytest

from pdfcore import Cell, Run, Table
from pdfcore.printed_numbers import read_numbers


def column(*texts, decimal=None):
    values = read_numbers(Table.from_rows([["Sum"], *([text] for text in texts)]).cells, 1, decimal)
    return [values.get((row, 0), text) for row, text in enumerate(texts, 1)]


@pytest.mark.parametrize(
    ("texts", "values"),
    [
        (["(1,234)", "5,678", "–"], [-1234, 5678, 0]),
        (["1.234,56", "7,5", "1.000"], [1234.56, 7.5, 1000]),
        (["12%", "(4.5)%", "-0.07 %"], [0.12, -0.045, -0.0007]),
        (["$ 1,200", "$(3.50)", "−€4", "US$5"], [1200, -3.5, -4, 5]),
        (["1 234,50 €", "1'000", "12,00-"], [1234.5, 1000, -12]),
        (["₹ 17,81,841", "12"], [1781841, 12]),
        (["1,234", "567"], [1234, 567]),
        (["0.123", "1.234"], [0.123, 1.234]),
        (["1.5", "n/a", "2.5", "24.91²", "3"], [1.5, "n/a", 2.5, "24.91²", 3]),
    ],
)
def test_amounts(texts, values):
    assert column(*texts) == values


@pytest.mark.parametrize(
    "texts",
    [
        ["1,234", "5,678"],
        ["1.234", "5.678"],
        ["007", "123", "456"],
        ["4111111111111111", "12", "13"],
        ["01.03.2024", "02.03.2024"],
        ["2023-24", "1 2"],
        ["(12", "--3", "4)"],
        ["Total", "Net", "2024"],
    ],
)
def test_what_is_ambiguous_or_no_amount_stays_text(texts):
    assert column(*texts) == texts


def test_the_decimal_mark_may_be_given_or_shown_by_another_column():
    assert column("1,234", decimal=",") == [1.234]
    assert read_numbers(Table.from_rows([["1,234", "2,5"]]).cells, 0) == {(0, 0): 1.234, (0, 1): 2.5}
    with pytest.raises(ValueError, match="decimal must be"):
        column("1", decimal=";")


def test_a_struck_amount_is_not_read():
    struck = Cell("120", 0, 0, runs=(Run("120", strikeout=True),))
    assert read_numbers([struck, Cell("7", 1, 0), Cell("8", 2, 0)], 0) == {}


@pytest.mark.needs("pandas")
def test_a_data_frame_has_numeric_columns():
    table = Table.from_rows([["Item", "2024"], ["Sales", "$1,200"], ["Costs", "(700)"], ["Other", ""]], 1)
    frame = table.to_pandas(numbers=True)
    assert (list(frame.columns), frame["2024"].sum()) == (["Item", "2024"], 500)
    assert isnan(frame["2024"][2])
    assert table.to_pandas()["2024"][0] == "$1,200"
