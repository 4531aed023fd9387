"""An Office file, a mail or a ZIP as one document: its own pages, then those of the files inside it."""

import os
from collections.abc import Iterable, Iterator
from itertools import count

from pdfcore.blocks import DEEPEST_HEADING, Block
from pdfcore.catalog.metadata import Metadata
from pdfcore.export import files
from pdfcore.formats.budget import Budget
from pdfcore.formats.content import FileContent
from pdfcore.formats.detect import sniff
from pdfcore.formats.figure_files import with_figure_files
from pdfcore.formats.walk import Walk
from pdfcore.layout.blocks.levels import settle_levels
from pdfcore.limits import Limits
from pdfcore.pipeline.content import Content, PageContent
from pdfcore.pipeline.options import Options
from pdfcore.pipeline.reading import read_source
from pdfcore.sources import Source


def gather(
    source: Source,
    pages: Iterable[int] | None,
    password: str | bytes | None,
    limits: Limits | None,
    options: Options,
    *,
    in_full: bool,
) -> Content:
    budget = Budget(limits)
    folders = (f"file{number}" for number in count(1))

    def read(content: FileContent) -> Content:
        if content.pdf is None:
            return _from_blocks(content, options)
        own = options
        if options.image_folder is not None:  # every PDF numbers its pictures from the start
            own = options._replace(image_folder=os.path.join(options.image_folder, next(folders)))
        with files.time_left(budget) as left:
            return read_source(content.pdf, None, password, left, own, in_full=in_full)

    walk = Walk(read, budget, password, options.paged, with_pictures=options.ocr != "off", with_shown=False)
    root = (walk if pages is None else walk.by_page(sniff(source))).visit(files.outermost(source))
    warnings = files.losses(root, source)
    gathered: list[PageContent] = []
    for path, file in files.flatten(root):
        if file.value:
            warnings += files.named(path, files.shift(files.in_walk(file.value.warnings), len(gathered)))
            gathered += _placed(file.value, path, len(gathered))
    known = root.value.metadata if root.value else {}
    metadata = {**dict.fromkeys(Metadata.__annotations__), **known, "page_count": len(gathered)}
    return Content(files.select(gathered, pages), metadata, warnings)


def _from_blocks(content: FileContent, options: Options) -> Content:
    content = with_figure_files(content, options.image_folder if options.figures else None)
    pages = content.pages()
    if not options.tables:
        pages = [[part for block in blocks for part in _without_table(block)] for blocks in pages]
    return Content([PageContent(*page) for page in enumerate(pages)], content.metadata, content.warnings)


def _without_table(block: Block) -> list[Block]:
    if block.table is None:
        return [block]
    return [block._replace(kind="paragraph", text=row, table=None) for row in block.text.split("\n") if row.strip()]


def _placed(content: Content, path: str, first_page: int) -> Iterator[PageContent]:
    """The pages of one file with their numbers in the whole. An inner file stands under a heading that names it."""
    by_page = [list(page.blocks) for page in content.pages]
    settle_levels(by_page, [page.cues for page in content.pages])  # each file has its own sizes of heading
    for number, (page, blocks) in enumerate(zip(content.pages, by_page, strict=True), first_page):
        words = page.words
        if path:
            blocks = [_moved(block, number) for block in blocks]
        if path and number == first_page and any(by_page):
            blocks.insert(0, Block("heading", path, number, level=1))
            words = words and words._replace(text=f"\0{words.text}")  # one more block, which has no words
        yield page._replace(page_number=number, blocks=blocks, words=words, cues=())


def _moved(block: Block, page_number: int) -> Block:
    if block.kind == "heading":
        block = block._replace(level=min(block.level + 1, DEEPEST_HEADING))
    if block.table and block.table.page_number is not None:
        cells = tuple(cell._replace(page_number=page_number) for cell in block.table.cells)
        block = block._replace(table=block.table._replace(cells=cells, page_number=page_number))
    return block._replace(page_number=page_number)
