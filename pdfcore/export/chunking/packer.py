"""Fills chunks with passages.

A counter may be any function, so the counts of parts only suggest how much will fit. What decides is the count of
the very text that is handed out.
"""

from bisect import bisect_right
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from pdfcore._patterns import LazyPattern
from pdfcore.blocks import Block
from pdfcore.export.chunking.passages import Passage, letters_of
from pdfcore.export.chunking.rows import Rows
from pdfcore.export.markdown import write_excerpt
from pdfcore.limits import Deadline
from pdfcore.pipeline.options import Options

# The choice of blocks was made when the document was converted.
_EVERY_BLOCK = Options(furniture=True, hidden_text=True)
# Repeated headings leave at least this share of a chunk to its own text.
_OWN_SHARE = 0.5
# A stretch that is estimated at so many chunks is not written out to be counted. It may be the rest of a long block.
_HOPELESS = 4
_NOT_BLANK = LazyPattern(r"\S")
_CAPTION_REACH = 5  # blocks before a table that may be its title, its units, and notes between them


class Piece(NamedTuple):
    """A stretch of a passage."""

    passage: Passage
    start: int
    end: int
    tokens: int = 0
    """An estimate."""


class Packed(NamedTuple):
    text: str
    tokens: int
    pieces: list[Piece]
    """Without the headings that are only repeated."""


def whole(passage: Passage, tokens: int = 0) -> Piece:
    return Piece(passage, 0, passage.end, tokens)


def _merged(pieces: Sequence[Piece]) -> list[Piece]:
    """Joins neighbouring pieces of one passage, such as an overlap and what follows it."""
    merged: list[Piece] = []
    for piece in pieces:
        if merged and merged[-1].passage is piece.passage:
            piece = piece._replace(start=merged.pop().start)
        merged.append(piece)
    return merged


def _is_caption(piece: Piece, table: Passage) -> bool:
    """Tells whether the piece is a line of the table's caption, or starts with one."""
    text = piece.passage.letters if table.caption else ""
    lines = [letters_of(line) for line in table.caption] if text else []
    return any(text in line or text.startswith(line) for line in lines)


def _write(pieces: Sequence[Piece]) -> str:
    blocks: list[Block] = []
    outermost = 0  # a chunk may start deep in a list
    pieces = _merged(pieces)
    for number, (passage, start, end, _) in enumerate(pieces):
        block = passage.part(start, end)
        if passage.caption:
            said = letters_of("".join([other.text for other in blocks[-_CAPTION_REACH:] if not other.table]))
            said += "".join([piece.passage.letters for piece in pieces[number + 1 : number + 2]])
            blocks += [Block("paragraph", line) for line in passage.caption if letters_of(line) not in said]
        if block.kind == "list_item":
            outermost = min(outermost or block.level, block.level)
        elif block.kind == "heading" or block.level < outermost:
            outermost = 0
        if outermost > 1:
            block = block._replace(level=block.level - outermost + 1)
        blocks.append(block._replace(continuation=None) if block.continuation else block)
    return write_excerpt(blocks, _EVERY_BLOCK).removesuffix("\n")


def _most(limit: int, fits: Callable[[int], bool], guess: int = 1) -> int:
    """Finds the largest number up to `limit` that fits, or 0, by exponential search from `guess`."""
    good, bad = 0, limit + 1
    trial, step = min(max(guess, 1), limit), 1
    while good + 1 < bad:
        if fits(trial):
            good = trial
        else:
            bad = trial
        trial = min(good + step, limit) if bad > limit else (good + bad) // 2
        step *= 2
    return good


class Packer:
    def __init__(self, max_tokens: int, overlap: int, count: Callable[[str], int], deadline: Deadline) -> None:
        self._deadline = deadline
        self._max_tokens = max_tokens
        self._overlap = overlap
        self._count = count

    def pack(self, section: Sequence[Piece], above: Sequence[Piece], own: Sequence[Piece]) -> Iterator[Packed]:
        """The chunks of a section, which starts with its headings.

        The first chunk repeats the headings in `above`; the later ones repeat those in `own` too.
        """
        queue = deque(section)
        repeated, later = self._shortened(above), self._shortened([*above, *own])
        overlap: list[Piece] = []
        while queue:
            self._deadline.check()
            packed = (overlap and self._fill(queue, repeated, overlap)) or self._fill(queue, repeated, [])
            if packed := packed or self._force(queue, repeated):
                if packed.text.strip():
                    yield packed
                overlap = self._tail(packed.pieces) if self._overlap and queue else []
                repeated = later if queue and queue[0].passage.block.kind != "heading" else repeated

    def _fits(self, pieces: Sequence[Piece], room: float) -> bool:
        return self._count(_write(pieces)) <= room

    def _shortened(self, headings: Sequence[Piece]) -> Sequence[Piece]:
        """Drops the outermost headings until the rest leave room for the chunk's own text."""
        while headings and not self._fits(headings, self._max_tokens * (1 - _OWN_SHARE)):
            headings = headings[1:]
        return headings

    def _try(self, repeated: Sequence[Piece], pieces: list[Piece]) -> Packed | None:
        text = _write([*repeated, *pieces])
        tokens = self._count(text)
        return Packed(text, tokens, _merged(pieces)) if tokens <= self._max_tokens else None

    def _fill(self, queue: deque[Piece], repeated: Sequence[Piece], overlap: list[Piece]) -> Packed | None:
        """Takes whole pieces, and then the start of one that has to be cut."""
        room = self._max_tokens - sum(piece.tokens for piece in [*repeated, *overlap])
        taken: list[Piece] = []
        while queue and queue[0].tokens <= room:
            room -= queue[0].tokens
            taken.append(queue.popleft())
        packed = self._try(repeated, overlap + taken) if taken else None
        if taken and not packed:
            count = _most(len(taken) - 1, lambda n: bool(self._try(repeated, overlap + taken[:n])), len(taken) - 1)
            queue.extendleft(reversed(taken[count:]))
            del taken[count:]
            packed = self._try(repeated, overlap + taken) if taken else None
        if not queue:
            return packed
        passage, before = queue[0].passage, overlap + taken
        lead = len(taken)  # where the caption of the next piece starts, which goes with it
        while lead and not queue[0].start and _is_caption(taken[lead - 1], passage):
            lead -= 1
        has_text = any(piece.passage.block.kind != "heading" for piece in taken[:lead])
        if has_text and queue[0].tokens <= self._max_tokens:
            queue.extendleft(reversed(taken[lead:]))
            return packed if lead == len(taken) else self._try(repeated, overlap + taken[:lead])
        cut = self._cut(queue, repeated, before, passage.clean_cuts)
        if not cut and not has_text and not (taken and passage.block.kind == "heading"):
            cut = self._cut(queue, repeated, before, passage.word_cuts)
        return cut or packed

    def _cut(
        self, queue: deque[Piece], repeated: Sequence[Piece], before: list[Piece], cuts: Sequence[int]
    ) -> Packed | None:
        """Takes the first piece of the queue up to the last of `cuts` that fits."""
        piece = queue[0]
        first = bisect_right(cuts, piece.start)
        tried: dict[int, Packed | None] = {0: None}

        def fits(count: int) -> bool:
            end = cuts[first + count - 1]
            estimate = piece.tokens * (end - piece.start) / max(piece.end - piece.start, 1)
            is_hopeless = estimate > _HOPELESS * self._max_tokens and end - piece.start > self._max_tokens
            tried[count] = None if is_hopeless else self._try(repeated, [*before, piece._replace(end=end)])
            return tried[count] is not None

        room = self._max_tokens - sum(other.tokens for other in [*repeated, *before])
        left = len(cuts) - first
        packed = tried[_most(left, fits, left * room // max(piece.tokens, 1))]
        if packed:
            self._advance(queue, packed.pieces[-1].end)
        return packed

    def _advance(self, queue: deque[Piece], start: int) -> None:
        piece = queue.popleft()
        if start < piece.end:
            tokens = piece.tokens * (piece.end - start) // (piece.end - piece.start)
            queue.appendleft(piece._replace(start=start, tokens=tokens))

    def _force(self, queue: deque[Piece], repeated: Sequence[Piece]) -> Packed | None:
        """Deals with a word or row that fits no chunk: cuts it, or puts it back without its markup."""
        if repeated and (packed := self._fill(queue, [], [])):
            return packed
        passage, start, end, _ = queue[0]
        plainer = passage.plainer(start)
        if plainer or not _NOT_BLANK.search(passage.block.text, start):
            self._advance(queue, start + 1 if isinstance(passage, Rows) else end)
            queue.extendleft(whole(new, self._count(new.block.text)) for new in reversed(plainer) if new.block.text)
            return None
        if packed := self._cut(queue, [], [], range(start + 1, end + 1)):
            return packed
        character = passage.block.text[start]  # not even its backslash fits
        if (tokens := self._count(character)) > self._max_tokens:
            raise ValueError(f"max_tokens is {self._max_tokens}, but {character!r} alone counts as {tokens}")
        self._advance(queue, start + 1)
        return Packed(character, tokens, [Piece(passage, start, start + 1)])

    def _tail(self, pieces: list[Piece]) -> list[Piece]:
        """The end of a chunk, in whole words and rows, to start the next with."""
        pieces = [piece for piece in pieces if piece.passage.block.kind != "heading"]
        count = _most(len(pieces), lambda n: self._fits(pieces[-n:], self._overlap))
        tail = pieces[len(pieces) - count :]
        if count < len(pieces):
            piece = pieces[-count - 1]
            cuts = piece.passage.clean_cuts if piece.passage.block.kind == "code" else piece.passage.word_cuts
            starts = cuts[bisect_right(cuts, piece.start) : bisect_right(cuts, piece.end - 1)]
            if n := _most(len(starts), lambda n: self._fits([piece._replace(start=starts[-n]), *tail], self._overlap)):
                tail.insert(0, piece._replace(start=starts[-n]))
        return [piece._replace(tokens=self._count(_write([piece]))) for piece in tail]
