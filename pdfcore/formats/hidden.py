"""Treats what a file hides as a PDF's hidden text is treated: it follows the rest of its page, with a warning."""

from collections import Counter
from collections.abc import Iterable

from pdfcore.blocks import Block, marked_text
from pdfcore.errors import PdfWarning
from pdfcore.formats.content import FileContent


def as_hidden(blocks: Iterable[Block]) -> list[Block]:
    return [block._replace(hidden=True) for block in blocks]


def with_hidden_last(content: FileContent) -> FileContent:
    """Moves the hidden blocks of each page to its end, and adds a warning that counts their words."""
    hidden = [block for block in content.blocks if block.hidden]
    if not hidden:
        return content
    words: Counter[int] = Counter()
    for block in hidden:
        words[block.page_number] += len(marked_text(block).split())
    warnings = [
        PdfWarning("hidden_text", f"{count} {'word is' if count == 1 else 'words are'} marked as hidden", page_number)
        for page_number, count in words.items()
        if count
    ]
    blocks = sorted(content.blocks, key=lambda block: (block.page_number, block.hidden))
    return content._replace(blocks=blocks, warnings=[*content.warnings, *warnings])
