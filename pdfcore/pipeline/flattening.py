"""Makes one document of a file and the files inside it: its own pages, then theirs."""

from collections.abc import Iterator

from pdfcore.blocks import DEEPEST_HEADING, Block
from pdfcore.catalog.metadata import Metadata
from pdfcore.errors import PdfWarning, is_timeout
from pdfcore.formats.budget import Budget
from pdfcore.formats.controls import without_controls
from pdfcore.pipeline.containers import File, walk
from pdfcore.pipeline.content import Content, PageContent
from pdfcore.pipeline.open import Input
from pdfcore.pipeline.request import Request, select_pages


def read_as_one_document(opened: Input, request: Request) -> Content:
    budget = Budget(opened.limits)
    opened.deadline = budget.deadline
    root = walk(opened, request, budget, with_shown=False)
    warnings = _unread_files(root, opened.name)
    pages: dict[int, PageContent] = {}  # a page that was skipped leaves its number unused
    page_count = 0
    for path, file in root.flatten():
        if file.content:
            warnings += (_moved_warning(warning, path, page_count) for warning in file.content.warnings)
            pages.update((page.page_number, page) for page in _moved_pages(file.content, path, page_count))
            page_count += file.content.metadata["page_count"]
    numbers = select_pages(request.pages, page_count)
    chosen = {None, *numbers}
    known = root.content.metadata if root.content else {}
    return Content(
        [pages[number] for number in numbers if number in pages],
        {**dict.fromkeys(Metadata.__annotations__), **known, "page_count": page_count},
        [warning for warning in warnings if request.pages is None or warning.page_number in chosen],
    )


def _unread_files(root: File, name: str | None) -> list[PdfWarning]:
    """A warning for each file that failed. Raises the outermost file's error if it gave nothing, and any timeout."""
    found = []
    for path, file in root.flatten():
        if (error := file.error) is None:
            continue
        if (file is root and file.content is None) or is_timeout(error):
            if name:
                error.args = (f"{name}: {error}",)
            raise error
        found.append(_moved_warning(PdfWarning("unread_file", str(error), lost=True), path, 0))
    return found


def _moved_warning(warning: PdfWarning, path: str, first_page: int) -> PdfWarning:
    """Names the file that the warning is about, and gives its page the number that it has in the whole."""
    return warning._replace(
        message=f"{without_controls(path)}: {warning.message}" if path else warning.message,
        page_number=None if warning.page_number is None else first_page + warning.page_number,
    )


def _moved_pages(content: Content, path: str, first_page: int) -> Iterator[PageContent]:
    """Gives a file's pages their numbers in the whole. An inner file's blocks stand under a heading that names it."""
    by_page = [list(page.blocks) for page in content.pages]
    if any(page.cues for page in content.pages):  # each file has its own sizes of heading
        from pdfcore.layout.blocks.levels import settle_levels

        settle_levels(by_page, [page.cues for page in content.pages])
    needs_heading = bool(path) and any(by_page)
    for page, blocks in zip(content.pages, by_page, strict=True):
        number, words = first_page + page.page_number, page.words
        if path:
            blocks = [_moved_block(block, number) for block in blocks]
        if needs_heading:
            blocks.insert(0, Block("heading", without_controls(path), number, level=1))
            words = words and words._replace(text=f"\0{words.text}")  # one more block, which has no words
            needs_heading = False
        yield page._replace(page_number=number, blocks=blocks, words=words, cues=())


def _moved_block(block: Block, page_number: int) -> Block:
    if block.kind == "heading":
        block = block._replace(level=min(block.level + 1, DEEPEST_HEADING))
    if block.table and block.table.page_number is not None:
        cells = tuple(cell._replace(page_number=page_number) for cell in block.table.cells)
        block = block._replace(table=block.table._replace(cells=cells, page_number=page_number))
    return block._replace(page_number=page_number)
