"""Sheets that LibreOffice prints with no rules and its default alignment: words at the left, numbers at the right."""

import datetime
import random
import subprocess

import openpyxl
import pytest
from grids import cells, rows_of

import pdfcore

NAMES = ["Ada Lovell", "Ben Ott", "Cyrus van Dam", "Di Wu", "Eleanor Fitzgerald"]
TOWNS = ["Leeds", "York", "Newcastle", "St Albans"]
RANDOM = random.Random(1)
pick, number = RANDOM.choice, RANDOM.randint


def either(value, is_second):
    return [None, value] if is_second else [value, None]


def statement(count, credits):
    return [["Date", "Text", "Debit", "Credit", "Balance"]] + [
        [datetime.date(2024, 3, i % 28 + 1), pick(NAMES), *either(number(1, 999) + 0.25, i in credits), number(1, 9999)]
        for i in range(count)
    ]


# The widths of the columns, and the rows.
SHEETS = {
    "statement": ([12, 18, 11, 11, 11], statement(120, range(0, 120, 3))),
    "repeated header": ([12, 24], statement(120, range(0, 120, 3))),
    "few credits": ([12, 24], statement(120, [7, 60])),
    "one credit at the end": ([12, 24], statement(12, [11])),
    "numbers before words": (
        [8, 20, 8, 12],
        [["ID", "Name", "Count", "Town", "Note"]]
        + [[i, pick(NAMES), number(1, 500), pick(TOWNS), None if i % 7 else "call back"] for i in range(1, 130)],
    ),
    "sparse": (
        [18],
        [["Name", "Mon", "Tue", "Wed", "Thu", "Total"]]
        + [[pick(NAMES), *(pick([None, None, 8, 7.5]) for _ in range(4)), number(4, 40)] for _ in range(70)],
    ),
    "wide columns": (
        [20, 16, 16],
        [["Item", "Income", "Expense"]] + [[pick(NAMES), *either(number(5, 900), i % 3)] for i in range(100)],
    ),
    "sparse numbers before words": (
        [14, 10, 12, 20],
        [["Code", "Amount", "Town", "Name"]]
        + [[f"AB-{i}", number(1, 900) if i % 9 == 2 else None, pick(TOWNS), pick(NAMES)] for i in range(24)],
    ),
    "words alone": (
        [20, 9, 14],
        [["Name", "State", "Town"]] + [[pick(NAMES), "open", None if i % 3 else pick(TOWNS)] for i in range(30)],
    ),
    "ticks": (
        [20, 9, 9, 14],
        [["Name", "Member", "Guest", "Town"]] + [[pick(NAMES), *either("x", i % 2), pick(TOWNS)] for i in range(30)],
    ),
}


@pytest.fixture(scope="module")
def printed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("printed")
    for name, (widths, rows) in SHEETS.items():
        book = openpyxl.Workbook()
        for letter, width in zip("ABCDE", widths, strict=False):
            book.active.column_dimensions[letter].width = width
        for row in rows:
            book.active.append(row)
        if name == "repeated header":
            book.active.print_title_rows = "1:1"
        book.save(folder / f"{name}.xlsx")
    profile = f"-env:UserInstallation={(tmp_path_factory.getbasetemp() / 'tables-profile').as_uri()}"
    subprocess.run(["soffice", profile, "--headless", "--convert-to", "pdf", *folder.iterdir()], cwd=folder, check=True)
    return folder


@pytest.mark.parametrize("name", SHEETS)
@pytest.mark.needs("soffice")
def test_a_printed_sheet_comes_back_cell_for_cell(printed, name):
    rows = [["" if value is None else str(value) for value in row] for row in SHEETS[name][1]]
    with pdfcore.open(printed / f"{name}.pdf") as doc:
        assert [table.rows for table in doc.tables] == [rows]


def test_a_space_after_a_number_parts_no_columns():
    rows = [["Fruit", "Picked", "Price"]]
    rows += [
        [town, f"1{i} {month}", "1.50"] for i, (town, month) in enumerate(zip(TOWNS, ["May", "June"] * 2, strict=True))
    ]
    assert rows_of(cells(rows)) == [rows]
