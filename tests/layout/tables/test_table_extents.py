"""Where a table and its header begin and end, when the lines alone do not show it."""

from grids import FRUIT, across, cells, fill, grid, ruled, tables, text


def flat(table):
    return [[cell and " ".join(cell.split()) for cell in row] for row in table.rows]


def test_a_header_that_wraps_over_many_lines_is_one_row():
    xs = (72, 200, 300, 400, 500)
    wrapped = [
        ["", "Number of", "Share of all", "Number of"],
        ["", "financial", "companies", "companies"],
        ["", "companies", "that were", "in the"],
        ["", "in the", "analysed", "leading"],
        ["", "sample", "", "index"],
    ]
    rows = [["Banks", "52", "52%", "14"], ["Insurers", "28", "28%", "4"], ["Funds", "11", "11%", "2"]]
    drawn = grid(xs, [100, 166, 186, 206, 226]) + cells(wrapped, xs, step=12) + cells(rows, xs, top=166)
    [table] = tables(drawn)
    names = [" ".join(filter(None, column)) for column in zip(*wrapped, strict=True)]
    assert (table.header_rows, flat(table)) == (1, [names, *rows])


def test_headings_that_are_one_space_apart_name_their_columns():
    xs = (68, 125.24, 161.92, 210)  # where the words of the header start
    rows = [["2", "24 ml", "0 ml"], ["3", "12 ml", "12 ml"], ["4", "4 ml", "12 ml"], ["5", "2 ml", "16 ml"]]
    [table] = tables(text("Fermenters Sugars Yeast", 72, 100, font="Bold") + cells(rows, xs, top=100, step=14))
    assert (table.header_rows, table.rows) == (1, [["Fermenters", "Sugars", "Yeast"], *rows])


def test_a_bold_title_over_a_table_without_a_header_names_no_column():
    [table] = tables(text("Deliveries to the market hall this week", 76, 100, font="Bold") + cells(FRUIT[1:], step=14))
    assert (table.header_rows, table.rows[-4:]) == (0, FRUIT[1:])
    assert "Deliveries to the market hall this week" in (table.caption, table.rows[0][0])


def test_a_blank_form_under_a_caption_is_a_table():
    labels = [["Sodium"], ["Calcium"], ["Potassium"], ["Control"]]
    xs = (72, 148, 300)
    form = (
        across([100, 200], xs) + cells([["Added cation", "Rate of settling"]], xs, font="Bold") + cells(labels, xs, 120)
    )
    [table] = tables(text("Table 4. Settling of clay", 72, 88) + form)
    assert table.rows == [["Added cation", "Rate of settling"], *([label, ""] for [label] in labels)]
    assert (table.header_rows, table.caption) == (1, "Table 4. Settling of clay")


def test_two_lists_in_the_cells_of_one_row_are_not_paired_line_by_line():
    xs = (72, 250, 430)
    left = ["Table salt", "White vinegar", "Baking soda", "Distilled water", "Olive oil"]
    right = ["Test tubes", "Two beakers", "Glass rod", "Marker pen", "Water bath"]
    lists = cells([[name] for name in left], xs, 120, 14) + cells([["", name] for name in right], xs, 122, 14.3)
    [table] = tables(grid(xs, [100, 120, 205]) + cells([["Reagents", "Equipment"]], xs, font="Bold") + lists)
    assert flat(table) == [["Reagents", "Equipment"], [" ".join(left), " ".join(right)]]


def test_a_second_paragraph_in_ruled_cells_starts_no_row():
    xs = (72, 170, 300, 430)
    drawn = cells([["Group", "Butter", "Spreads"]], xs, font="Bold")
    for number, name in enumerate(["Astra", "Besnier", "Cema", "Vedial"]):
        top = 120 + 50 * number
        drawn += cells([[name, "Leading brand", "Second brand"]], xs, top)
        drawn += cells([["", "Sold in the north", "Sold in towns"]], xs, top + 26)
    [table] = tables(grid(xs, [100, 120, 170, 220, 270, 320]) + drawn)
    assert [row[0] for row in table.rows] == ["Group", "Astra", "Besnier", "Cema", "Vedial"]
    assert flat(table)[1] == ["Astra", "Leading brand Sold in the north", "Second brand Sold in towns"]


def test_a_title_bar_that_is_drawn_as_the_first_row_belongs_to_the_table():
    xs = (72, 200, 430)
    rows = [["Title:", "Harbour dues"], ["Published:", "July 16, 2009"], ["Archived:", "June 2017"], ["Notes:", "None"]]
    bar = fill(72, 100, 430, 124, 0.8) + grid((72, 430), [100, 124]) + text("Archived Document", 76, 117, 13, "Bold")
    [table] = tables(bar + ruled(rows, xs, top=124))
    assert table.rows == [["Archived Document", None], *rows]
