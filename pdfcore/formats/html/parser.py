"""HTML to blocks: those that the page shows, then those that it hides.

The standard library's parser is fed in pieces, under the budget. A tree builder such as selectolax cannot be stopped,
and takes quadratic time on deep nesting.
"""

from html.parser import HTMLParser

from pdfcore.blocks import Block
from pdfcore.formats.budget import CHUNK_SIZE, Budget, reading
from pdfcore.formats.controls import without_controls
from pdfcore.formats.hidden import as_hidden
from pdfcore.formats.html.blocks import BlockBuilder
from pdfcore.formats.html.elements import Look, OpenElements
from pdfcore.formats.symbols import as_shown

_NOT_TEXT = ("script", "style", "title", "template", "xml")


def html_blocks(text: str, budget: Budget) -> list[Block]:
    parser = _Parser(budget)
    text = text.replace("<![", "<!")  # a comment to a browser; the parser raises on those that it does not know
    with reading("the HTML"):
        for start in range(0, len(text), CHUNK_SIZE):
            parser.feed(text[start : start + CHUNK_SIZE])
            budget.check_records(parser.record_count, "the HTML")
        parser.feed("<p>")  # gives the last text; close() takes quadratic time on tags that never end
        return parser.blocks()


class _Parser(HTMLParser):
    def __init__(self, budget: Budget) -> None:
        super().__init__()
        self._budget = budget
        self._open = OpenElements()
        self._shown = BlockBuilder(budget)
        self._hiding: BlockBuilder | None = None  # of the hidden element that is open
        self._hidden: list[Block] = []
        self._skipped_tag: str | None = None
        self._sheet: list[str] = []
        self._media = ""

    @property
    def record_count(self) -> int:
        return (
            len(self._shown.blocks)
            + len(self._hiding.blocks if self._hiding else ())
            + len(self._hidden)
            + len(self._open)
        )

    def blocks(self) -> list[Block]:
        self._end_hidden()
        return self._shown.finish() + self._hidden

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._budget.deadline.check()
        attributes = dict(reversed(attrs))  # the first of two counts
        if tag in _NOT_TEXT and not self._skipped_tag:
            self._skipped_tag, self._media = tag, attributes.get("media") or ""
        self._open.end_implied(tag)
        self._after_end()
        for builder in self._builders(self._open.start(tag, attributes)):
            builder.start(tag, attributes)

    def handle_endtag(self, tag: str) -> None:
        if tag == self._skipped_tag:
            self._open.sheets.add("".join(self._sheet), self._media)
            self._skipped_tag, self._sheet = None, []
        for builder in self._builders(self._open.end(tag)):
            builder.end(tag)
        self._after_end()

    def handle_data(self, data: str) -> None:
        if self._skipped_tag == "style":
            self._sheet.append(data)
        elif not self._skipped_tag:
            look = self._open.look
            self._builders(look)[0].add_text(as_shown(without_controls(data), look.font))

    def _builders(self, look: Look) -> list[BlockBuilder]:
        """Those that an element's tags go to. Its text goes to the first."""
        if look.is_displayed and look.is_visible:
            return [self._shown]
        self._hiding = self._hiding or BlockBuilder(self._budget)
        return [self._hiding, self._shown] if look.is_displayed else [self._hiding]

    def _after_end(self) -> None:
        if self._hiding and self._open.look.is_displayed and self._open.look.is_visible:
            self._end_hidden()

    def _end_hidden(self) -> None:
        if self._hiding:
            self._hidden += as_hidden(self._hiding.finish())
        self._hiding = None
