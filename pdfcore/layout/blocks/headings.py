"""Tells headings by their looks: size, weight, numbering, and standing alone above their text."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from itertools import groupby

from pdfcore.layout.blocks.builders import BOLD, INSET, ITALIC, OPENS_RAISED, UNDERLINED, Draft, Row
from pdfcore.layout.blocks.dehyphenation import is_unspaced
from pdfcore.layout.blocks.paragraphs import is_contents_entry
from pdfcore.layout.blocks.stats import Survey

MOST_ROWS, MOST_LARGE_ROWS = 2, 4
LONGEST, LONGEST_LARGE = 140, 220  # characters
LONGEST_SENTENCE = 7  # words; a longer line that ends in a full stop is a stressed sentence
LONGEST_FAINT = 10  # words, in a heading that is neither large nor bold
SMALLEST = 0.88  # of the body's size
FAINT_SHORTFALL, LEAST_LARGER = 0.11, 1.04  # a size a little short of the ratio is still a mark, unless it is rounding
APART_EMS = 0.25  # more than the usual leading, above a heading that has little else to show
CELL_GAP_EMS = 3.0  # inside a row; a number stands nearer to its title
MOST_IN_A_ROW = 2  # in one style with no text between; more are a list

_NUMBER = re.compile(r"(?:(\d{1,2}|[A-Z])((?:\.\d{1,2})*)\.?|[IVX]{1,5}\.) +(?=\S)")
_NAMED_NUMBER = re.compile(
    r"(?:chapter|appendix|annex|kapitel|anhang|chapitre|capítulo) +(?:\d+|[A-Z]|[IVXL]+)\b|第 ?\d+ ?章", re.IGNORECASE
)
_WORD = re.compile(r"[^\W\d_]{2}")
_TITLE_WORDS = re.compile(r"(?=.*[^\W\d_]{2})(?:[^\W_]|[ .,:!?&'’“”-])+")
_NO_TITLE = re.compile(r"[=@∑∫≤≥≈]|://|^(?:Source|Note)s? ?:|^[*†‡]\w")


def number_depth(text: str) -> int:
    """1 for "3 Method" and "Chapter 3", 2 for "3.1 Data"; 0 without a number."""
    found = _NUMBER.match(text)
    if not found:
        return 1 if _NAMED_NUMBER.match(text) else 0
    if found[2]:
        return 1 + found[2].count(".")
    return 0 if found[1] and found[1].isalpha() else 1


def _main_script(text: str) -> str:
    scripts = Counter(
        "CJK" if is_unspaced(letter) else unicodedata.name(letter, "").partition(" ")[0]
        for letter in text
        if letter.isalpha()
    )
    return max(scripts, key=scripts.__getitem__, default="LATIN")


def _is_one_script(row: Row, other: Row) -> bool:
    """Another script needs another font, which then marks nothing."""
    return (row.text.isascii() and other.text.isascii()) or _main_script(row.text) == _main_script(other.text)


def _is_faint_heading(draft: Draft, before: Draft | None, after: Draft | None, survey: Survey, ratio: float) -> bool:
    """In the body's size and weight, it takes another mark, white above it, and text below."""
    row, last = draft.rows[0], draft.rows[-1]
    if last.text[-1] in ".:!,;。" or after is None or after.column is not draft.column:
        return False
    if (text := draft.text).count(" ") >= LONGEST_FAINT + 4:
        return False
    below = after.rows[0]
    step_above = row.baseline - before.rows[-1].baseline if before and before.column is draft.column else None
    if step_above is not None and step_above < (survey.leading + APART_EMS) * row.size:
        return False
    is_marked = (
        row.look & (ITALIC | UNDERLINED) & ~survey.look & ~below.look
        or (text.isupper() and not below.text.isupper())
        or (row.color != survey.color and row.color != below.color)
        or (row.font != survey.font and row.font != below.font and not row.look & ITALIC and _is_one_script(row, below))
        or row.size > max(ratio - FAINT_SHORTFALL, LEAST_LARGER) * max(survey.size, below.size)
    )
    if number_depth(text) > 1:
        return bool(is_marked) or (len(draft.rows) == 1 and len(after.rows) > 1 and not number_depth(below.text))
    is_above_text = after.kind != "code" and not below.look & INSET and not below.text[0].islower()
    is_above_text = is_above_text and (len(after.rows) > 1 or after.kind == "list_item" or len(below.text) > len(text))
    is_close = step_above is None or below.baseline - last.baseline < step_above + row.size / 2
    return bool(is_marked) and is_above_text and is_close and len(draft.rows) == 1 and text.count(" ") < LONGEST_FAINT


def _is_heading(draft: Draft, before: Draft | None, after: Draft | None, survey: Survey, ratio: float) -> bool:
    rows = draft.rows
    row = rows[0]
    is_large = max(row.size, rows[-1].size) >= ratio * survey.size - 0.05
    if row.size < SMALLEST * survey.size or (len(rows) > MOST_ROWS and not is_large):
        return False
    is_bold = row.look & rows[-1].look & BOLD & ~survey.look
    if not (is_large or is_bold or _is_faint_heading(draft, before, after, survey, ratio)):
        return False
    text = draft.text
    if len(text) > (LONGEST_LARGE if is_large else LONGEST) or text[-1] in ",;" or row.look & OPENS_RAISED:
        return False
    if (draft.marker and not draft.marker[0].isalnum()) or not _WORD.search(text) or _NO_TITLE.search(text):
        return False
    if is_contents_entry(rows[-1]) or (row.gap > CELL_GAP_EMS * row.size and not number_depth(text)):
        return False
    is_sentence = text[-1] == "。" or (text[-1] == "." and text.count(" ") >= LONGEST_SENTENCE)
    if is_sentence and not (is_large and len(rows) == 1):
        return False
    if is_large:
        return not text[0].islower() or (len(rows) == 1 and text[-1] != ".")
    if is_bold:
        return after is not None and (not text[0].islower() or text.count(" ") < 2)
    if draft.marker and any(
        other and other.kind == "list_item" and other.rows[0].left == row.left for other in (before, after)
    ):
        return False
    return not text[0].islower()


def _is_typewritten_heading(draft: Draft, after: Draft | None, survey: Survey, ratio: float) -> bool:
    """Some books set their titles in a fixed pitch. Code is neither large nor centred."""
    row = draft.rows[0]
    if len(draft.rows) > MOST_ROWS or not _TITLE_WORDS.fullmatch(draft.text) or row.text[0].islower():
        return False
    if row.size >= ratio * survey.size:
        return True
    if not after or after.column is not draft.column or after.kind != "paragraph" or len(after.rows) < 2:
        return False
    left, right = row.left - after.rows[1].left, draft.edge - row.right
    return left > row.size and abs(left - right) < row.size


def _style(draft: Draft) -> tuple[object, ...]:
    row = draft.rows[0]
    return row.size, row.font, number_depth(row.text)


def mark_headings(drafts: Sequence[Draft], angle: int, survey: Survey, ratio: float) -> None:
    found = []
    for index, draft in enumerate(drafts):
        if len(draft.rows) > MOST_LARGE_ROWS or draft.kind not in ("paragraph", "list_item", "code"):
            continue
        before = drafts[index - 1] if index else None
        after = drafts[index + 1] if index + 1 < len(drafts) else None
        if draft.column.angle != angle or draft.column.hidden:
            continue
        if (
            _is_typewritten_heading(draft, after, survey, ratio)
            if draft.kind == "code"
            else _is_heading(draft, before, after, survey, ratio)
        ):
            found.append(index)
    # Neighbours in the list of drafts keep the same distance from their place in `found`.
    for _, group in groupby(enumerate(found), lambda pair: (pair[1] - pair[0], _style(drafts[pair[1]]))):
        alike = [drafts[index] for _, index in group]
        if len(alike) <= MOST_IN_A_ROW:
            for draft in alike:
                draft.kind, draft.marker = "heading", ""
