"""Tells the lines that are complete by themselves: the entries of a table of contents, and the lines of a receipt.

Such a line often reaches the edge of its column, as a line of prose does that goes on in the next.
"""

from pdfcore.layout.lines import ENDS_DIGIT, ENDS_LEADER, MAY_BE_RULE, MAY_END_NUMBER, Line
from pdfcore.layout.patterns import AMOUNT_AT_END, INDEX_PAGE_NUMBERS, ROMAN_PAGE_AT_END, TYPED_RULE

SET_OFF = 2.0  # ems; the least gap before a page number or a price, which is more than a justified line has
LONGEST_END = 20  # characters at the end of a line that are searched
VALUE_GAP = 3.0  # ems; the least gap between a label and a value of any other kind
VALUE_GAP_SHARE = 0.25  # of the line; the tab after a paragraph's number takes less
WIDEST_RECEIPT = 26.0  # ems; a till prints up to 48 characters on a line


def is_contents_entry(line: Line) -> bool:
    """Tells whether the line ends in a page number after a leader or a wide gap."""
    return bool(line.flags & ENDS_LEADER or (line.flags & ENDS_DIGIT and line.gap > SET_OFF * line.size))


def _roman_page(line: Line) -> str:
    found = line.gap > SET_OFF * line.size and ROMAN_PAGE_AT_END.search(line.text, len(line.text) - LONGEST_END)
    return found[1] if found else ""


def _is_front_matter_entry(line: Line, following: Line) -> bool:
    """Tells whether the line is a contents entry with a Roman page number.

    An "x" or a "II" may as well end a line of prose, so it counts only above another entry.
    """
    if not (page := _roman_page(line)):
        return False
    return (len(page) > 1 and page.islower()) or is_contents_entry(following) or bool(_roman_page(following))


def _ends_in_amount(line: Line) -> bool:
    return bool(line.flags & MAY_END_NUMBER and AMOUNT_AT_END.search(line.text, len(line.text) - LONGEST_END))


def _is_priced(line: Line, following: Line) -> bool:
    """Tells whether the line ends in a price that is set off, or that the next line, a new item, has too."""
    if not _ends_in_amount(line):
        return False
    may_be_item = not following.text[0].islower() or line.right - line.left < WIDEST_RECEIPT * line.size
    return line.gap > SET_OFF * line.size or (may_be_item and _ends_in_amount(following))


def _is_label_and_value(line: Line, following: Line) -> bool:
    """Tells whether the line is two things far apart, and the next line starts anew under the first."""
    is_split = line.gap > max(VALUE_GAP * line.size, VALUE_GAP_SHARE * (line.right - line.left))
    return is_split and abs(following.left - line.left) < line.size and not following.text[0].islower()


def _ends_in_pages(line: Line) -> bool:
    return line.text[-1] in ",0123456789" and INDEX_PAGE_NUMBERS.search(line.text[-LONGEST_END:]) is not None


def continues_index_entry(line: Line, following: Line) -> bool:
    """Tells whether the page numbers of an index entry go on in the next line."""
    return line.text[-1] == "," and following.text[0].isdigit() and _ends_in_pages(line)


def stay_apart(line: Line, following: Line) -> bool:
    """Tells whether `line` is complete, however full it is.

    It is asked only about the lines that `may_part` in csrc/kernel/line_pairs.c lets through, which are no
    entries of a table of contents.
    """
    if line.gap and (_is_label_and_value(line, following) or _is_front_matter_entry(line, following)):
        return True
    flags = line.flags
    if (flags | following.flags) & MAY_BE_RULE and any(TYPED_RULE.fullmatch(one.text) for one in (line, following)):
        return True
    if flags & ENDS_DIGIT and _ends_in_pages(line) and _ends_in_pages(following):
        return True
    return _is_priced(line, following)
