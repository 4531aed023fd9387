"""A document in pieces of bounded size, for search and retrieval."""

import os
from collections.abc import Callable, Iterable, Iterator
from itertools import pairwise
from typing import Any, NamedTuple, Unpack

from pdfcore._patterns import LazyPattern
from pdfcore._tuples import keeping_length
from pdfcore.export.chunking.packer import Packer, Piece, whole
from pdfcore.export.chunking.passages import Passage, Prose
from pdfcore.export.chunking.rows import Rows
from pdfcore.export.conversion import convert_input
from pdfcore.export.list_markers import settled_markers
from pdfcore.export.losses import tell_caller
from pdfcore.export.markdown import write_block
from pdfcore.geometry import BBox
from pdfcore.limits import Limits, OutputBudget
from pdfcore.pipeline.open import AnySource, Input
from pdfcore.pipeline.options import OptionArguments, options_of
from pdfcore.pipeline.result import Result, goes_on
from pdfcore.pipeline.source_map import BlockWords

SCHEMA_VERSION = 1

_TOKEN = LazyPattern(r"[A-Za-z]{1,6}|[0-9]{1,3}|[\u0370-\u06ff]{1,2}|\\?\S")


def estimate_tokens(text: str) -> int:
    """The default counter, which needs no model.

    A token is up to six Latin letters, three digits, or two letters of Greek, Cyrillic, Hebrew or Arabic; or any
    other character that is not a space.
    """
    return len(_TOKEN.findall(text))


class ChunkBox(NamedTuple):
    """Where a block of a chunk, or the part of it that the chunk holds, stands."""

    page_number: int
    bbox: BBox


@keeping_length(6, is_detail=True)
class Chunk(NamedTuple):
    """A piece of a document."""

    text: str
    """Markdown that stands by itself."""
    source: str | None
    """The document's path, if it has one."""
    pages: tuple[int, ...]
    headings: tuple[str, ...]
    """The path down to it, from the outermost heading."""
    boxes: tuple[ChunkBox, ...]
    """In reading order; empty for formats that have no geometry."""
    tokens: int
    start: int = 0
    """With ``end``, where it stands in :attr:`Result.markdown`, for :meth:`Result.locate`. Repeated headings, captions
    and header rows are not in that range."""
    end: int = 0

    def to_dict(self) -> dict[str, Any]:
        """Plain values, as in the JSON Lines of ``export --format chunks``."""
        boxes = [{"page_number": page, "bbox": [round(side, 3) for side in bbox]} for page, bbox in self.boxes]
        lists = {"pages": list(self.pages), "headings": list(self.headings), "boxes": boxes}
        return {"schema_version": SCHEMA_VERSION, **self._asdict(), **lists, "start": self.start, "end": self.end}


class Chunker(NamedTuple):
    """The settings of :func:`chunk`, for documents that are converted already."""

    max_tokens: int = 512
    overlap: int = 0
    repeat_headings: bool = False
    count_tokens: Callable[[str], int] = estimate_tokens

    def validate(self) -> None:
        """Raises :class:`ValueError` for a value out of range."""
        if not self.max_tokens >= 1:
            raise ValueError(f"max_tokens must be 1 or more, not {self.max_tokens!r}")
        if not 0 <= self.overlap < self.max_tokens:
            raise ValueError(f"overlap must be from 0 to less than max_tokens ({self.max_tokens}), not {self.overlap}")

    def split(self, result: Result, source: str | None = None) -> list[Chunk]:
        """The chunks of a result. ``source`` is only passed on to them."""
        return self._split(result, source, OutputBudget())

    def _split(self, result: Result, source: str | None, budget: OutputBudget) -> list[Chunk]:
        self.validate()
        packer = Packer(self.max_tokens, self.overlap, self.count_tokens, budget.deadline)
        chunks = []
        path: list[Piece] = []
        for headings, body in self._sections(result):
            above = [heading for heading in path if not headings or _level(heading) < _level(headings[0])]
            path = above + headings
            titles = tuple(heading.passage.title for heading in path)
            repeated = (above, headings) if self.repeat_headings else ([], [])
            for text, tokens, pieces in packer.pack(headings + body, *repeated):
                budget.spend(len(text) + sum(map(len, titles)))
                places = [place for passage, start, end, _ in pieces for place in passage.places(start, end)]
                pages = tuple(dict.fromkeys(page for page, _ in places))
                boxes = tuple(ChunkBox(page, bbox) for page, bbox in places if bbox)
                starts, ends = zip(*(passage.span(start, end) for passage, start, end, _ in pieces), strict=True)
                chunks.append(Chunk(text, source, pages, titles, boxes, tokens, min(starts), max(ends)))
        return chunks

    def _sections(self, result: Result) -> Iterator[tuple[list[Piece], list[Piece]]]:
        """Headings, each under the one before, and what follows them."""
        headings: list[Piece] = []
        body: list[Piece] = []
        for passage, markdown in _passages(result):
            block = passage.block
            if block.kind == "paragraph" and not block.text:
                continue
            if block.kind == "heading" and (body or (headings and block.level <= _level(headings[-1]))):
                yield headings, body
                headings, body = [], []
            if isinstance(passage, Rows):
                passage.fit_caption(self.count_tokens, self.max_tokens)
                markdown = write_block(passage.part(0, passage.end))
            (headings if block.kind == "heading" else body).append(whole(passage, self.count_tokens(markdown)))
        yield headings, body


def _passages(result: Result) -> Iterator[tuple[Passage, str]]:
    """Yields each passage of the result with its Markdown, in the Markdown's order."""
    blocks, words_of = settled_markers(result.blocks), BlockWords(result.pages)
    starts = [number for number in range(len(result.placements)) if not goes_on(result, number)]
    for first, end in pairwise([*starts, len(result.placements)]):
        placements = result.placements[first:end]
        start, _, index = placements[0]
        block, markdown = blocks[index], result.markdown[start : placements[-1].end]
        if block.table:
            yield Rows([blocks[placement.block] for placement in placements], markdown, start), markdown
            continue
        # A bare mark tells a search nothing, and a mark that the Markdown leaves out stays out.
        if block.kind == "figure" and not (block.figure and any(block.figure) and markdown.startswith(("<!--", "!["))):
            block = block._replace(kind="paragraph", figure=None)
        yield Prose(block, placements, result, words_of), markdown


def _level(heading: Piece) -> int:
    return heading.passage.block.level


def chunk(
    source: AnySource,
    *,
    max_tokens: int = 512,
    overlap: int = 0,
    repeat_headings: bool = False,
    count_tokens: Callable[[str], int] = estimate_tokens,
    pages: Iterable[int] | None = None,
    password: str | bytes | None = None,
    limits: Limits | None = None,
    cache: str | os.PathLike[str] | None = None,
    **options: Unpack[OptionArguments],
) -> list[Chunk]:
    """A document as chunks that follow its structure, none of more than ``max_tokens`` by ``count_tokens``.

    A chunk starts with up to ``overlap`` tokens of the one before it in its section, and with ``repeat_headings``
    with the headings above it. Both count towards ``max_tokens``. The other arguments are those of :func:`convert`.
    """
    chunker = Chunker(max_tokens, overlap, repeat_headings, count_tokens)
    chunker.validate()
    chosen = options_of("chunk", options)
    with Input(source, password, limits) as opened:
        result = convert_input(opened, chosen, pages, cache)
    tell_caller(result.warnings, opened.name)
    return chunker._split(result, opened.name, opened.output_budget())
