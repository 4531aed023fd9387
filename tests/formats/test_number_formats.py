"""Numbers and dates as a spreadsheet shows them."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pdfcore.formats.ooxml.number_formats import BUILT_IN, format_number, format_text

ACCOUNTING = '_("$"* #,##0.00_);_("$"* \\(#,##0.00\\);_("$"* "-"??_);_(@_)'


@pytest.mark.parametrize(
    ("number", "code", "shown"),
    [
        (0.1 + 0.2, "General", "0.3"),
        (-42, "General", "-42"),
        (1e21, "General", "1E+21"),
        (5, 'General" kg"', "5 kg"),
        (2.5, "0", "3"),
        (1.005, "0.00", "1.01"),
        (-0.001, "0.00", "0.00"),
        (0.5, "#.##", ".5"),
        (-1234567.891, "#,##0.00", "-1,234,567.89"),
        (12_200_000, '0.0,,"M"', "12.2M"),
        (501, "00000", "00501"),
        (5551234567, "(000) 000-0000", "(555) 123-4567"),
        (0.256, "0.0%", "25.6%"),
        (25, '0"%"', "25%"),
        (1234.5, "#,##0.00\\ [$€-407]", "1,234.50 €"),
        (-5, "0;[Red](0)", "(5)"),
        (-5, "0;[Red]-0", "-5"),
        (0, '0;-0;"none"', "none"),
        (1234.5, ACCOUNTING, "$1,234.50"),
        (-1234.5, ACCOUNTING, "$(1,234.50)"),
        (0, ACCOUNTING, "$-"),
        (1500, '[>=1000]0.0,"k";0', "1.5k"),
        (-15, '[>=1000]0.0,"k";0', "-15"),
        (12345, "0.00E+00", "1.23E+04"),
        (0.00099999, "0.00E+00", "1.00E-03"),
        (12345, "##0.0E+0", "12.3E+3"),
        (5.25, "# ?/?", "5 1/4"),
        (0.5, "# ?/8", "4/8"),
        (2, "# ??/??", "2"),
        (45356, BUILT_IN[14], "2024-03-05"),
        (45356, "dd/mm/yyyy", "05/03/2024"),
        (45356, "DD.MM.YY", "05.03.24"),
        (45356, "[$-F800]dddd\\,\\ mmmm\\ d\\,\\ yyyy", "Tuesday, March 5, 2024"),
        (45356, 'yyyy"年"m"月"d"日";@', "2024年3月5日"),
        (45356, '[$-411]ggge"年"m"月"d"日"(aaa)', "2024年3月5日(Tue)"),
        (45356, "[$-404]e/m/d", "2024/3/5"),
        (45356, "d/m/bbbb", "5/3/2024"),
        (1, "yyyy-mm-dd", "1900-01-01"),
        (45356.5625, "m/d/yy h:mm AM/PM", "3/5/24 1:30 PM"),
        (0.99999999, "hh:mm:ss", "00:00:00"),
        (1.5, "[h]:mm", "36:00"),
        (61.25 / 86400, "mm:ss.00", "01:01.25"),
        (1e12, "yyyy", "1000000000000"),
    ],
)
def test_numbers(number, code, shown):
    assert format_number(repr(number), code) == shown


def test_text():
    assert format_text("a", '0;0;0;"<"@">"') == "<a>"
    assert format_text('"a"', "0.00") == format_text('"a"', ACCOUNTING) == '"a"'


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.floats(), st.text('0#?.,%/E+-;"\\[]hmsdy@_*$<1 ', max_size=12))
def test_any_code_gives_text(number, code):
    assert isinstance(format_number(repr(number), code), str)
