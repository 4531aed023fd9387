"""Groups the rows of a column into paragraphs, list items and listings."""

import re

from pdfcore.layout.blocks.builders import (
    BOLD,
    CODE,
    INSET,
    ITALIC,
    OPENS_BOLD,
    OPENS_CODE,
    OPENS_RAISED,
    Column,
    Draft,
    Row,
)
from pdfcore.layout.blocks.dehyphenation import is_unspaced
from pdfcore.layout.blocks.stats import Survey
from pdfcore.layout.params import DEFAULT_PARAMS, LayoutParams
from pdfcore.limits import Deadline

# All in ems.
EXTRA_STEP = 0.22  # beyond the usual leading, that parts paragraphs
TITLE_STEP = 1.6  # between the lines of one title, which are often set wider than the body's
SENTENCE_STEP = 2.1  # that a sentence may cross, in a passage with a leading of its own
CODE_STEP = 3.9  # inside a listing: two blank lines
INDENT = 0.6  # less is the overhang of a letter or a quotation mark
RAGGED = 1.5  # that a line may fall short by, beyond the next word's width, and still be full
SIZE_RATIO = 1.08  # between rows of one block
LEAD_IN_RATIO = 1.3  # between the text and a row that is mostly its bold lead-in, in small capitals
BROKEN_SHARE = 0.3  # of the column; a line that leaves this much was ended by its author

SENTENCE_ENDS = frozenset(".!?:;。！？：؟")
_CLOSERS = "\"')]”’»」）"
_BULLETS = "•◦▪▫■□●○‣⁃∙·►▸▶➢➤➔→✓✔❖◆◇♦★☐☑・\ue000-\uf8ff"
_MARKER = re.compile(
    rf"(?P<bullet>[{_BULLETS}] ?(?=[^{_BULLETS} ]))|[-–−*o] (?=\S)"
    r"|(?:\(?(?:[0-9]{1,3}|[a-zA-Z]|[ivx]{2,5}|[IVX]{2,5})\)"
    r"|(?:[0-9]{1,3}|[a-z]|[ivx]{2,5}|(?P<initial>[A-Z]))\.) (?=\S)"
)
_SECTION_NUMBER = re.compile(r"\d{1,2}(?:\.\d{1,2})+\.? +[^\W\d_a-z]")
_INDEX_PAGES = re.compile(r"(?:^|, )\d{1,4}(?:[–-]\d{1,4})?,?$")
_LEADER = re.compile(r"[.·…] ?(?:[.·…] ?){3} ?\S{1,9}$")


def ends_sentence(text: str) -> bool:
    return text.rstrip(_CLOSERS)[-1:] in SENTENCE_ENDS


def is_contents_entry(row: Row) -> bool:
    """Whether it ends in a page number, after dots or a wide gap."""
    text = row.text
    return (row.gap > 2 * row.size and text[-1].isdigit()) or _LEADER.search(text, len(text) - 20) is not None


def room_after(row: Row, following: Row, edge: float) -> float:
    """What would be left of the row if the next word had been put on it; above 0, the row is short."""
    text = following.text
    letters = 2 if is_unspaced(text[0]) else text.find(" ") + 1 or len(text)
    return edge - row.right - (following.right - following.left) * letters / len(text) - RAGGED * row.size


def _is_right_to_left(text: str) -> bool:
    return "\u0590" <= text[0] <= "\u08ff"


def _marker(row: Row) -> str:
    text = row.text
    if text[:2].isalpha() and text[0] not in "ivxIVX":
        return ""
    found = _MARKER.match(text)
    # A capital and a full stop are somebody's initial, and "o" is a word, unless a tab follows.
    return found[0] if found and (row.gap or not (found["initial"] or found[0] == "o ")) else ""


def _goes_on_listing(above: Row, row: Row, first: Row) -> bool:
    step = (row.baseline - above.baseline) / row.size
    if row.look & CODE:
        return step < CODE_STEP and (step < TITLE_STEP or row.left > first.left - 4 * row.size)
    return bool(row.look & OPENS_CODE) and step < TITLE_STEP and row.left > first.left - INDENT * row.size


def _goes_on_after_lead_in(draft: Draft, above: Row, row: Row) -> bool:
    is_lead_in = above.look & (OPENS_BOLD | BOLD) == OPENS_BOLD and 1 < row.size / above.size < LEAD_IN_RATIO
    is_full = room_after(above, row, draft.edge) <= 0 and not ends_sentence(above.text)
    return is_lead_in and is_full and not row.look & OPENS_BOLD and row.left < above.left + INDENT * row.size


def _goes_on(draft: Draft, above: Row, row: Row, survey: Survey) -> bool:
    """Whether `row` belongs to the paragraph that so far ends with `above`. Notes a line break in the draft."""
    text, left, right, baseline, size, look, _, font, color, _, _, _ = row
    step = (baseline - above.baseline) / size
    if not 1 / SIZE_RATIO < size / above.size < SIZE_RATIO:
        return step < survey.leading + EXTRA_STEP and _goes_on_after_lead_in(draft, above, row)
    rows = draft.rows
    first = rows[0]
    is_title = size > SIZE_RATIO * survey.size or bool(look & above.look & BOLD & ~survey.look)
    edge = draft.edge if above is first or draft.breaks else max(right, first.right, above.right)
    room = room_after(above, row, edge)
    is_closed = ends_sentence(above.text)
    runs_on = room <= 0 and not is_closed
    is_lower = text[0].islower()
    if step > survey.leading + EXTRA_STEP and not (is_title and step < TITLE_STEP) and not (runs_on and is_lower):
        return False
    if len(rows) > 1 and step > (above.baseline - rows[-2].baseline) / size + EXTRA_STEP + 0.1 and not runs_on:
        return False
    if marker := _marker(row):
        is_sibling = draft.marker and left < first.left + INDENT * size
        if not runs_on or is_sibling or not (marker[0].isascii() or marker[0] in "–−"):
            return False
    if is_contents_entry(above) or (
        look & OPENS_RAISED and size < survey.size and (is_closed or room > 0 or first.look & OPENS_RAISED)
    ):
        return False
    if above.text[-1] in ",0123456789" and _INDEX_PAGES.search(above.text[-20:]):
        if above.text[-1] == ",":
            if text[0].isdigit() and not marker:
                return True
        elif _INDEX_PAGES.search(text[-20:]):
            return False
    changes = (look ^ above.look) & ~survey.look
    if changes & CODE and look & CODE:
        return runs_on and left < above.left + INDENT * size + (3 * size if draft.marker else 0)
    if changes & BOLD:
        ends_in_bold = look & BOLD and text[-1] == "."
        if not (runs_on and (is_lower or ends_in_bold or (look & OPENS_BOLD and above.look & BOLD))):
            return False
    if (
        (changes & ITALIC or color != above.color or font != above.font)
        and not is_lower
        and (room > 0 or (is_closed and color != above.color))
        and (len(rows) == 1 or is_closed)
    ):
        return False
    if is_title:
        return not _SECTION_NUMBER.match(text) and not (is_closed and room > 0 and above.text[-1] != ":")
    shift = (left - above.left) / size
    is_centred = abs(left + right - above.left - above.right) < size < abs(left - above.left) * 2
    if shift > 0 and not is_closed and _is_right_to_left(text) and abs(right - above.right) < INDENT * size:
        return True  # on a page that reads the other way, a short line looks indented
    if abs(shift) > INDENT and not is_centred and not (runs_on and is_lower):
        if len(rows) > 1:
            return runs_on and shift > 0 and bool(draft.marker)
        if room > 0 and not is_lower:
            return bool(draft.marker) and shift > 0 and not is_closed
        if shift > 0 and is_closed and not draft.marker:
            return False
    if room > 0 and not is_centred:
        if not is_lower and (
            is_closed
            or draft.marker
            or (len(rows) == 1 and (above.text.isupper() or _SECTION_NUMBER.match(above.text)))
        ):
            return bool(draft.marker) and len(rows) > 1 and not is_closed
        if room > BROKEN_SHARE * (edge - first.left) and not is_lower:
            draft.breaks += (len(rows),)
    elif is_centred and not is_lower and room_after(above, row, draft.edge) > BROKEN_SHARE * (draft.edge - left):
        draft.breaks += (len(rows),)
    return True


def group_rows(
    column: Column, rows: list[Row], survey: Survey, params: LayoutParams, deadline: Deadline
) -> list[Draft]:
    """`rows` are those of the column that are no furniture."""
    drafts: list[Draft] = []
    edge = max([row.right for row in rows if not row.look & INSET], default=0.0)
    code = CODE & ~survey.look
    # The user's `line_margin` moves every limit on the step between lines. At 0, any white ends a paragraph.
    if extra := params.line_margin - DEFAULT_PARAMS.line_margin:
        survey = survey._replace(leading=survey.leading + extra)
    widest_step = survey.leading + EXTRA_STEP
    longest_step = max(SENTENCE_STEP + extra * (SENTENCE_STEP - 1) / DEFAULT_PARAMS.line_margin, widest_step)
    draft = None
    above = rows[0]
    for row in rows:
        text, left, _, baseline, size, look, _, _, _, _, _, _ = row
        if look & INSET:
            drafts.append(Draft("figure", row, column, edge))
            draft = None
            continue
        if draft is None:
            goes_on = False
        elif draft.kind == "code":
            goes_on = _goes_on_listing(above, row, draft.rows[0])
        elif baseline - above.baseline > longest_step * size:
            goes_on = False
        else:
            # Most rows are in the middle of a sentence, under one that is much like them.
            goes_on = False
            is_alike = size == above.size and not (look ^ above.look) & BOLD and not above.gap
            if is_alike and baseline - above.baseline < widest_step * size and not (end := above.text[-1]).isdigit():
                room = edge - above.right
                if (end.isalpha() or end in ",-") and text[0].islower() and not look & CODE:
                    goes_on = left == above.left or room < RAGGED * size
                else:
                    goes_on = left == above.left and room < 2 * RAGGED * size and text[:2].isalpha()
            if not goes_on or ((text[1:2] in ".) " or text[0] in "ivxIVX") and _marker(row)):
                goes_on = _goes_on(draft, above, row, survey)
        if goes_on and draft:
            draft.rows.append(row)
        else:
            deadline.check()
            if look & code:
                draft = Draft("code", row, column, edge)
            else:
                marker = _marker(row)
                draft = Draft("list_item" if marker else "paragraph", row, column, edge, marker)
            drafts.append(draft)
        above = row
    return drafts
