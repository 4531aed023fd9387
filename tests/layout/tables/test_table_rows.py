"""Where the rows of a table begin and end, and where the table does, when rules do not say."""

import pytest
from grids import FRUIT, PROSE, XS, across, cells, fill, grid, prose, rows_of, ruled, tables, text

TERMS = [
    ["Term", "Meaning"],
    ["Harvest", "The weeks in which the fruit is picked and packed"],
    ["Frost", "A night so cold that the blossom may be lost"],
    ["Windfall", "Fruit that has dropped before anyone could pick it"],
]


@pytest.mark.parametrize(
    "head",
    [
        cells(TERMS[:1], font="Bold"),
        cells(TERMS[:1]) + across([120], (72, 450)),
        fill(72, 100, 450, 120, 0.9) + cells(TERMS[:1]),
        text("Table 1. Words of the trade", 76, 92) + cells(TERMS[:1]),
    ],
    ids=["bold", "ruled off", "shaded", "caption"],
)
def test_terms_with_explanations_need_a_header_or_a_caption(head):
    body = cells(TERMS[1:], top=120)
    assert rows_of(head + body) == [TERMS]
    assert rows_of(cells(TERMS[:1]) + body) == []


def test_a_subheading_may_follow_the_header():
    rows = [["", "2024", "2023"], ["Assets", "", ""], *FRUIT[1:]]
    assert rows_of(cells(rows)) == [rows]


def test_a_header_may_share_its_stripe_with_the_first_row():
    rows = [[name, price] for name, _, price in [*FRUIT, *FRUIT[1:3]]]
    stripes = fill(72, 100, 360, 140, 0.9) + fill(72, 160, 360, 180, 0.9) + fill(72, 200, 360, 220, 0.9)
    [table] = tables(stripes + cells(rows))
    assert (table.rows, table.header_rows) == (rows, 1)


def test_a_running_header_is_no_row():
    assert rows_of(cells([["Yearbook", "Spring", "17"]], top=70) + cells(FRUIT, step=14)) == [FRUIT]


def test_a_total_under_the_last_rule():
    rows = [
        ["Item", "Grade", "Lot", "Price", "Sum"],
        *([name, "A", lot, price, "10.00"] for name, lot, price in FRUIT[1:]),
    ]
    rows.append(["", "", "", "Total", "40.00"])
    assert rows_of(cells(rows, range(72, 500, 90)) + across([100, 120, 200], (72, 500))) == [rows]


def test_the_last_cell_may_wrap():
    [rows] = rows_of(cells([*FRUIT, ["Quinces from the", "9", "4.00"]]) + text("lower field", 76, 226))
    assert rows == [*FRUIT, ["Quinces from the\nlower field", "9", "4.00"]]


def test_a_later_cell_of_the_last_row_may_wrap_before_a_capital():
    rows = [["Day", "Payee", "Sum"], *([f"{day} May", "Stone", "1.50"] for day in range(1, 4))]
    stripes = fill(72, 100, 360, 120, 0.9) + fill(72, 140, 360, 160, 0.9)
    [found] = rows_of(stripes + cells(rows) + text("Mill", 204, 186))
    assert found == [*rows[:3], ["3 May", "Stone\nMill", "1.50"]]


def test_a_label_that_is_left_open_goes_on():
    rows = [["Item", "Use"], ["Crates and", "For fruit"], ["boxes", "For nuts"], ["Carts", "For both"]]
    content = cells(rows[:1], font="Bold") + cells(rows[1:], top=120, step=12)
    assert rows_of(content) == [[rows[0], ["Crates and\nboxes", "For fruit\nFor nuts"], rows[3]]]


def test_short_words_are_no_wrapped_lines():
    rows = [["Trait", "Pear", "Plum"], ["Keeps until spring", "Yes", "No"], ["Ripens in the dark", "", "Yes"]]
    rows += [["Bruises in the cart", "No", ""], ["Sold", "Yes", "Yes"]]
    content = cells(rows[:1], top=94, font="Bold") + cells(rows[1:], top=114, step=12)
    assert rows_of(content) == [rows]


@pytest.mark.parametrize("rules", ["", grid(XS, [100, 120, 190])], ids=["no rules", "columns ruled"])
def test_a_tall_cell_that_is_centred_begins_above_its_label(rules):
    rows = [["Town", "Market", "Day"], ["Leeds", "Yes", "Monday"], ["York", "", "Friday"], ["Bath", "No", "Sunday"]]
    content = cells(rows[:2]) + cells(rows[2:], top=139, step=19) + text("Not yet", 204, 147) + text("Known", 204, 159)
    rows[2][1] = "Not yet\nKnown"
    assert rows_of(rules + content) == [rows]


def test_a_figure_that_is_centred_beside_a_wrapped_label():
    content = cells([row[:2] for row in FRUIT[:3]], (72, 320)) + cells([row[:2] for row in FRUIT[3:]], (72, 320), 192)
    content += text("Quinces from the", 76, 174) + text("lower field", 76, 186) + text("9", 324, 180)
    [rows] = rows_of(content + across([100, 120, 140, 160, 192, 212, 232]))
    assert [row[0] for row in rows[2:5]] == ["Blood oranges", "Quinces from the\nlower field", "Pears"]


def test_rules_may_part_groups_of_rows():
    rows = [["Field", "Crop"], *([f"Field {name}", "Barley"] for name in "ABCDEFGH")]
    assert rows_of(cells(rows) + across([100, 120, 160, 200, 240, 280])) == [rows]


def test_headings_span_names_that_repeat():
    xs = (72, 200, 260, 320, 380)
    rows = [["", "Spring", "", "Fall", ""], ["Fruit", "N", "Share", "N", "Share"]]
    rows += [[name, crates, price, crates, price] for name, crates, price in FRUIT[1:]]
    [table] = tables(cells(rows, xs, step=14))
    assert [row[1:] for row in table.rows] == [["Spring", None, "Fall", None], *(row[1:] for row in rows[1:])]


def test_a_header_of_spaced_lines_makes_no_empty_row():
    content = across([80, 120, 200]) + cells([["Kind of", "Number of", "Market"]], top=80) + cells(FRUIT)
    [table] = tables(content)
    assert [[" ".join(words.split()) for words in table.rows[0]], *table.rows[1:]] == [
        ["Kind of Fruit", "Number of Crates", "Market Price"],
        *FRUIT[1:],
    ]
    assert table.header_rows == 1


def test_typed_rules_part_neither_the_header_nor_the_total_from_the_rows():
    lines = [f"{name:16}{crates:>8}{price:>9}" for name, crates, price in [*FRUIT, ["Total", "482", "7.65"]]]
    lines = [lines[0], "-" * 33, *lines[1:-1], "=" * 33, lines[-1]]
    [rows] = rows_of("".join(text(row, 72, 100 + 12 * i, font="Mono") for i, row in enumerate(lines)))
    assert [row for row in rows if row[0][0].isalpha()] == [*FRUIT, ["Total", "482", "7.65"]]


def test_a_numbered_heading_between_a_rule_and_a_grid_is_left_out():
    heading = across([50]) + text("1.4", 76, 68) + text("Sales", 110, 68) + text(PROSE[:50], 76, 90)
    assert rows_of(heading + ruled()) == [FRUIT]


def test_the_end_of_a_caption_is_no_heading():
    assert rows_of(text("Table 2. What was sold in the last", 130, 86) + text("season.", 204, 99) + cells(FRUIT)) == [
        FRUIT
    ]


def test_running_text_that_is_drawn_between_the_rows_stays_out():
    rows = [FRUIT[0], *FRUIT[1:] * 9]
    drawn = [(114 + 15 * i, cells([row], top=100 + 15 * i)) for i, row in enumerate(rows)]
    drawn += [(107 + 12 * i, prose(380, 107 + 12 * i, 1, 40)) for i in range(48)]
    assert rows_of("".join(content for _, content in sorted(drawn))) == [rows]


def test_numbered_rows_under_a_header_are_no_list():
    rows = [["No.", "Fruit"], *([f"{number}.", row[0]] for number, row in enumerate(FRUIT[1:], 1))]
    assert rows_of(cells(rows) + across([100, 120, 200])) == [rows]


def test_paragraphs_side_by_side_are_rows_if_they_start_together_under_a_header():
    body = "".join(prose(x, 134 + 34 * row, 2, 44) for row in range(3) for x in (76, 304))
    [table] = tables(cells([["Fault", "Remedy"]], (72, 300)) + across([100, 120, 230], (72, 530)) + body)
    assert (table.row_count, table.rows[0]) == (4, ["Fault", "Remedy"])
