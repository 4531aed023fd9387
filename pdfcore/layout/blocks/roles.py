"""Captions, footnotes and alignment."""

import re
from collections.abc import Sequence

from pdfcore.blocks import Alignment
from pdfcore.layout.blocks.builders import INSET, OPENS_RAISED, Draft
from pdfcore.layout.blocks.labels import has_caption_label
from pdfcore.layout.blocks.paragraphs import ends_sentence, room_after
from pdfcore.layout.blocks.stats import Survey
from pdfcore.layout.blocks.tags import Tags

NOTE_SIZE = 0.94  # of the body's, at most
CREDIT_STEP = 1.5  # ems between baselines; small print this close under a caption is part of it
NOTE_STEP = 2.0  # ems of the text, between its last baseline and that of small print with no mark
FLUSH_EMS = 0.25  # between edges that count as one
MOST_TAGGED_HEADING_ROWS = 4  # authors also give a heading's style to whole paragraphs

_NOTE_MARK = re.compile(r"\d{1,3}(?:[.)]? ?[^\W\d]|[.)]? [^\d\s])|[*†‡§¶]")


def mark_tagged(drafts: Sequence[Draft], page_number: int, tags: Tags, with_headings: bool) -> None:
    for draft in drafts:
        role = tags.roles.get((page_number, draft.rows[0].mcid))
        if not role or role != tags.roles.get((page_number, draft.rows[-1].mcid)):
            continue
        if role[0] != "heading" or (with_headings and len(draft.rows) <= MOST_TAGGED_HEADING_ROWS):
            draft.kind, draft.level = role
            draft.marker = ""


def _step(drafts: Sequence[Draft], index: int) -> float:
    return drafts[index].rows[0].baseline - drafts[index - 1].rows[-1].baseline


def _is_credit(drafts: Sequence[Draft], index: int) -> bool:
    before, draft = drafts[index - 1], drafts[index]
    is_under_caption = before.kind == "caption" and draft.kind == "paragraph" and draft.column is before.column
    return is_under_caption and _step(drafts, index) < CREDIT_STEP * draft.rows[0].size


def _start_of_notes(drafts: Sequence[Draft], marked: int) -> int:
    """The rest of a note from the page before has no mark. It stands nearer to the next note than to the text."""
    if marked < 2:
        return marked
    text, rest, note = drafts[marked - 2 : marked + 1]
    size = note.rows[0].size
    is_alike = rest.kind == "paragraph" and text.column is note.column and abs(rest.rows[0].size - size) < 0.1
    is_nearer = _step(drafts, marked) + size / 2 < _step(drafts, marked - 1)
    return (
        marked - 1 if is_alike and is_nearer and text.rows[0].size > size and not text.rows[0].look & INSET else marked
    )


def _interrupts(drafts: Sequence[Draft], index: int, survey: Survey) -> bool:
    """Small print well under a sentence that is cut off: a notice, or the rest of a note from the page before."""
    text, note = drafts[index - 1], drafts[index]
    last = text.rows[-1]
    if text.kind != "paragraph" or note.kind != "paragraph" or text.column is not note.column or len(text.rows) < 2:
        return False
    is_cut_off = not ends_sentence(last.text) and room_after(last, last, text.edge) <= 0
    return is_cut_off and abs(last.size - survey.size) < 0.1 and _step(drafts, index) > NOTE_STEP * last.size


def mark_captions_and_notes(drafts: Sequence[Draft], survey: Survey) -> None:
    """Footnotes are the small print that ends a column, from the first that has a mark or cuts a sentence off."""
    largest = NOTE_SIZE * survey.size
    first_note = None
    has_text_above = False
    for index, draft in enumerate(drafts):
        row = draft.rows[0]
        if row.size > largest or row.look & INSET:
            first_note, has_text_above = None, True
        elif first_note is None and has_text_above and (row.look & OPENS_RAISED or _NOTE_MARK.match(row.text)):
            first_note = _start_of_notes(drafts, index)
        elif first_note is None and has_text_above and _interrupts(drafts, index, survey):
            first_note = index
        has_label = draft.kind == "paragraph" and has_caption_label(row.text)
        if has_label or (index and row.size <= largest and _is_credit(drafts, index)):
            draft.kind = "caption"
        if first_note is not None and (index + 1 == len(drafts) or drafts[index + 1].column is not draft.column):
            for note in drafts[first_note : index + 1]:
                if note.kind in ("paragraph", "list_item"):
                    note.kind, note.marker = "footnote", ""
            first_note = None


def with_notes_last(drafts: list[Draft]) -> list[Draft]:
    """The footnotes of a column wait for the columns beside it, but not for text that stands under them."""
    ordered: list[Draft] = []
    notes: list[Draft] = []
    for draft in drafts:
        if draft.kind == "footnote":
            notes.append(draft)
            continue
        if notes and draft.rows[0].baseline > notes[-1].rows[0].baseline and draft.rows[0].left < notes[-1].edge:
            ordered += notes
            notes = []
        ordered.append(draft)
    return ordered + notes


def alignment(draft: Draft, left: float, right: float) -> Alignment:
    """`left` and `right` are the edges of the text around it. On a mirrored page they change places."""
    rows = draft.rows
    first, last = rows[0], rows[-1]
    flush = FLUSH_EMS * first.size
    if len(rows) == 1:
        if first.left - left < 2 * first.size:
            return "left"
        if abs(first.left - left - (right - first.right)) < first.size:
            return "center"
        return "right" if right - first.right < flush and first.left - left > (right - left) / 3 else "left"
    if len(rows) > 2 and abs(rows[1].left - last.left) < flush:
        if abs(first.right - rows[1].right) < flush > abs(first.right - rows[-2].right):
            return "justify"
    elif abs(first.left - last.left) > flush:
        if abs(first.left + first.right - last.left - last.right) < 2 * flush:
            return "center"
        if abs(first.right - last.right) < flush and last.left - left > 4 * first.size:
            return "right"
    return "left"
