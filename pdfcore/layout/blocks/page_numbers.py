"""Tells page numbers from other numbers in the margins, such as an amount or an invoice's number."""

import re
from collections.abc import Mapping, Sequence
from operator import sub

from pdfcore._patterns import LazyPattern
from pdfcore.layout.blocks.counts import counted
from pdfcore.layout.blocks.margin_lines import MarginLine
from pdfcore.layout.patterns import DIGITS, LABELLED_PAGE_NUMBER, PAGE_NUMBER, PAGE_NUMBER_AT_END

NUMBER_GAP_EMS = 0.9  # the least gap between a page number and the title beside it
LONG_NUMBER = 1000  # a number this large is taken for a year, an amount or a serial number, unless it is set off
MOST_CHAPTERS = 99  # a larger number is not that of a chapter or a section
NEARLY_ALL = 0.8  # a number that is the same on this share of the pages counts as constant
LONGEST_LABEL = 20  # characters before a number that are searched for a label such as "number INV-"
STAMP_DIGITS = 5  # the fewest digits that a Bates number is padded to

_BAR_BY_NUMBER = LazyPattern(r"^\d+ [|•·] | [|•·] \d+$")
_SERIAL_LABEL = LazyPattern(r"(?:\b(?:no|nr|number|nummer)\b\.?|n[°º]|[#№:]) ?[^\s\d]*$", re.IGNORECASE)


def numbers_in(text: str) -> list[int]:
    return list(map(int, DIGITS.findall(text)))


def _is_set_off(line: MarginLine) -> bool:
    """Tells whether a wide gap or a bar divides the line."""
    first = line.parts[0]
    return len(line.parts) > 1 or first.gap > NUMBER_GAP_EMS * first.size or bool(_BAR_BY_NUMBER.search(first.text))


def number_beside_title(line: MarginLine) -> str | None:
    """Returns what looks like a page number at one end of the line, if it is set off from the rest."""
    if len(line.parts) > 1:
        return next((part.text for part in line.parts if PAGE_NUMBER.fullmatch(part.text)), None)
    found = PAGE_NUMBER_AT_END.search(line.text) if _is_set_off(line) else None
    return found[1] or found[2] if found else None


def _is_labelled(number: re.Match[str]) -> bool:
    """Tells whether a label such as "No." stands before the number."""
    return bool(_SERIAL_LABEL.search(number.string, max(number.start() - LONGEST_LABEL, 0), number.start()))


def _may_count_pages(number: re.Match[str], line: MarginLine, printed_number: int | None) -> bool:
    """Tells whether a number that rises with the pages may be a page number or a Bates number.

    The numbers of invoices and exercises may rise in the same way. `printed_number` is the page's own number, if known.
    """
    if int(number[0]) == printed_number or PAGE_NUMBER.fullmatch(line.text):
        return True
    if _is_labelled(number):
        return False
    is_stamp = len(number[0]) >= STAMP_DIGITS and (number[0][0] == "0" or " " not in line.text)
    return is_stamp or (printed_number is None and (int(number[0]) < LONG_NUMBER or _is_set_off(line)))


def _keeps_step(values: Sequence[int], pages: Sequence[int]) -> bool:
    """Tells whether most values rise with the pages. Some may not, as the count can restart or skip a plate."""
    differences = list(map(sub, values, pages))
    offsets = counted(differences)
    steps = sum([value == 1 or offsets[offset] > 1 for value, offset in zip(values, differences, strict=True)])
    return 2 * steps > len(values) and len(offsets) < len(values)


def _is_nearly_constant(values: Sequence[int]) -> bool:
    return values[0] == values[-1] and values.count(values[0]) >= NEARLY_ALL * len(values)


def carries_data(lines: Mapping[int, MarginLine], printed_numbers: Mapping[int, int]) -> bool:
    """Tells whether lines of one pattern, keyed by page, differ in more than page and chapter numbers."""
    if len({line.text for line in lines.values()}) == 1:
        return False
    pages = list(lines)
    rests = [LABELLED_PAGE_NUMBER.subn("", line.text) for line in lines.values()]
    found = [list(DIGITS.finditer(rest)) for rest, _ in rests]
    changing = []
    has_count = any(count for _, count in rests)
    for numbers in zip(*found, strict=False):
        values = [int(number[0]) for number in numbers]
        if len(set(values)) == 1:
            continue
        if _keeps_step(values, pages) and all(
            _may_count_pages(number, lines[page], printed_numbers.get(page))
            for number, page in zip(numbers, pages, strict=True)
        ):
            has_count = True
        elif all(map(_is_labelled, numbers)):
            return True
        else:
            changing.append(values)
    if has_count:  # a printer's slug may have codes that differ on a few pages
        changing = [values for values in changing if not _is_nearly_constant(values)]
    if any(max(values) > MOST_CHAPTERS for values in changing):
        return True
    # Chapter numbers never fall, and a chapter lasts for more than a page.
    chapters = list(zip(*changing, strict=True))
    return bool(chapters) and not has_count and (chapters != sorted(chapters) or len(set(chapters)) == len(chapters))
