"""Finds captions and footnotes, and applies the roles that tags state."""

from collections.abc import Sequence

from pdfcore._native._objects import builders_with
from pdfcore.layout.blocks.builders import BlockBuilder
from pdfcore.layout.blocks.paragraphs import ends_sentence, room_after
from pdfcore.layout.blocks.stats import DocumentStats
from pdfcore.layout.blocks.tags import Tags
from pdfcore.layout.lines import FLOAT, MAY_OPEN_LABEL, MAY_OPEN_NUMBER, OPENS_RAISED
from pdfcore.layout.patterns import CAPTION_INITIALS, NOTE_MARK, has_caption_label

NOTE_SIZE = 0.94  # the largest footnote, as a share of the body's size
CREDIT_STEP = 1.5  # ems between baselines; small print this close under a caption is part of it
NOTE_STEP = 2.0  # ems; the least step from the text to a footnote that has no mark
FLUSH_EMS = 0.25  # edges this close count as flush
MOST_TAGGED_HEADING_LINES = 4  # authors also give a heading's style to whole paragraphs
_CAPTION_INITIALS = "".join(CAPTION_INITIALS).encode()


def mark_tagged(builders: Sequence[BlockBuilder], page_number: int, tags: Tags, with_headings: bool) -> None:
    """Gives a builder the kind and level that the structure tree states for both its first and its last line."""
    for builder in builders:
        role = tags.roles.get((page_number, builder.first.mcid))
        if not role or builder.kind == "formula" or role != tags.roles.get((page_number, builder.lines[-1].mcid)):
            continue
        if role[0] != "heading" or (with_headings and len(builder.lines) <= MOST_TAGGED_HEADING_LINES):
            builder.kind, builder.level = role
            builder.marker = ""


def _step(builders: Sequence[BlockBuilder], index: int) -> float:
    """Returns the distance from the last baseline of the builder before `index` to the first of that at `index`."""
    return builders[index].first.baseline - builders[index - 1].lines[-1].baseline


def _is_credit(builders: Sequence[BlockBuilder], index: int) -> bool:
    """Tells whether the builder at `index`, which follows a caption, is a paragraph directly under it."""
    before, builder = builders[index - 1], builders[index]
    is_under_caption = builder.kind == "paragraph" and builder.column is before.column
    return is_under_caption and _step(builders, index) < CREDIT_STEP * builder.size


def _start_of_notes(builders: Sequence[BlockBuilder], marked: int) -> int:
    """Returns the index at which the footnotes start, given that of the first one with a mark.

    The rest of a note from the page before has no mark. It is recognised by standing nearer to the next note than to
    the text.
    """
    if marked < 2:
        return marked
    text, rest, note = builders[marked - 2 : marked + 1]
    size = note.size
    is_alike = rest.kind == "paragraph" and text.column is note.column and abs(rest.size - size) < 0.1
    is_nearer = _step(builders, marked) + size / 2 < _step(builders, marked - 1)
    return marked - 1 if is_alike and is_nearer and text.size > size and not text.flags & FLOAT else marked


def _interrupts(builders: Sequence[BlockBuilder], index: int, stats: DocumentStats) -> bool:
    """Tells whether the builder at `index` stands well below a sentence that is cut off.

    Small print in that place is a notice, or the rest of a note from the page before.
    """
    text, note = builders[index - 1], builders[index]
    last = text.lines[-1]
    if text.kind != "paragraph" or note.kind != "paragraph" or text.column is not note.column or len(text.lines) < 2:
        return False
    is_below_body = abs(last.size - stats.size) < 0.1 and _step(builders, index) > NOTE_STEP * last.size
    return is_below_body and not ends_sentence(last.text) and room_after(last, last, text.edge) <= 0


def mark_captions_and_notes(builders: list[BlockBuilder], stats: DocumentStats) -> None:
    """Marks captions by their labels, and footnotes by their size and place.

    Footnotes are the small print at the end of a column, from the first paragraph that has a mark or interrupts a
    sentence.
    """
    largest = NOTE_SIZE * stats.size
    first_note = None
    has_text_above = False
    expected = 0  # the next index, unless blocks in a larger size stand between
    for index in builders_with(builders, MAY_OPEN_LABEL, largest, _CAPTION_INITIALS):
        builder = builders[index]
        flags, is_small = builder.flags, builder.size <= largest
        if index != expected:
            first_note, has_text_above = None, True
        expected = index + 1
        if not is_small or flags & FLOAT:
            first_note, has_text_above = None, True
        elif first_note is None and has_text_above:
            if flags & OPENS_RAISED or (flags & MAY_OPEN_NUMBER and NOTE_MARK.match(builder.first.text)):
                first_note = _start_of_notes(builders, index)
            elif _interrupts(builders, index, stats):
                first_note = index
        has_label = flags & MAY_OPEN_LABEL and builder.kind == "paragraph" and has_caption_label(builder.first.text)
        if has_label or (is_small and index and builders[index - 1].kind == "caption" and _is_credit(builders, index)):
            builder.kind = "caption"
        if first_note is not None and (index + 1 == len(builders) or builders[index + 1].column is not builder.column):
            for note in builders[first_note : index + 1]:
                if note.kind in ("paragraph", "list_item"):
                    note.kind, note.marker = "footnote", ""
            first_note = None


def with_notes_last(builders: list[BlockBuilder]) -> list[BlockBuilder]:
    """Moves a column's footnotes after the columns beside it, but not after text that stands below them."""
    ordered: list[BlockBuilder] = []
    notes: list[BlockBuilder] = []
    for builder in builders:
        if builder.kind == "footnote":
            notes.append(builder)
            continue
        if notes and builder.first.baseline > notes[-1].first.baseline and builder.first.left < notes[-1].edge:
            ordered += notes
            notes = []
        ordered.append(builder)
    return ordered + notes
