"""Parts a heading from the paragraph that it runs into, as in "**3.1 Scope.** This policy covers"."""

from pdfcore._native._objects import PageData
from pdfcore.blocks import Block, styled_block
from pdfcore.geometry import enclosing
from pdfcore.layout.blocks.levels import numbering
from pdfcore.layout.patterns import CAPTION_OR_NOTE
from pdfcore.records import Word

MOST_WORDS = 8  # a longer lead-in is a sentence that is stressed
SHORTEST_TEXT = 40  # characters after the heading


def split_run_in(data: PageData, block: Block, flow: list[int]) -> tuple[Block, Block] | None:
    """Returns the heading and the rest of a paragraph that opens with a number, a few stressed words and a full stop.

    Without a number such words stay the start of their paragraph, which is how authors tag them.
    """
    if not any(numbering(block.text)):
        return None
    lead, after, *others = block.runs
    title = lead.text.rstrip()
    if (after.bold if lead.bold else after.italic) or lead.code or lead.strikeout or title.count(" ") >= MOST_WORDS:
        return None
    rest = after.text.removeprefix("." if title[-1] != "." else "").lstrip()
    title = block.text[: len(lead.text) + len(after.text) - len(rest)]
    if not title.endswith(". ") or not rest[:1].isupper() or len(block.text) - len(title) < SHORTEST_TEXT:
        return None
    if sum(map(str.isalpha, title)) < 4 or "\n" in title or CAPTION_OR_NOTE.match(title):
        return None
    words = data.words(flow, Word)
    count = len(title.split())
    if [word.text for word in words[:count]] != title.split():
        return None
    text = styled_block("paragraph", [after._replace(text=rest), *others])
    box = enclosing(word.bbox for word in words[:count])
    heading = Block("heading", title.rstrip(), block.page_number, box)
    return heading, block._replace(text=text.text, runs=text.runs, bbox=enclosing(word.bbox for word in words[count:]))
