"""A document loader for LangChain."""

from collections.abc import Iterator
from typing import Any

from pdfcore.extras import require
from pdfcore.integrations.pieces import Mode, check_mode, pieces
from pdfcore.integrations.sources import Sources

require("langchain_core", "langchain", "The LangChain loader")

from langchain_core.document_loaders import BaseLoader  # noqa: E402
from langchain_core.documents import Document  # noqa: E402


class PdfcoreLoader(BaseLoader):
    """Gives a ``Document`` of Markdown for each page, for each chunk, or for the whole file.

    ``source`` is one document, a folder, a glob, or a list of these. The options are those of :func:`pdfcore.chunk`.
    """

    def __init__(self, source: Sources, *, mode: Mode = "page", **options: Any) -> None:
        self.source = source
        self.mode = check_mode(mode)
        self.options = options

    def lazy_load(self) -> Iterator[Document]:
        for text, metadata in pieces(self.source, self.mode, self.options):
            yield Document(text, metadata=metadata)
