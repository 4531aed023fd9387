"""A reader for LlamaIndex."""

from collections.abc import Iterator, Mapping
from typing import Any

from pdfcore.extras import require
from pdfcore.integrations.pieces import Mode, check_mode, pieces
from pdfcore.integrations.sources import Sources

require("llama_index.core", "llama-index", "The LlamaIndex reader")

from llama_index.core.readers.base import BaseReader  # noqa: E402
from llama_index.core.schema import Document  # noqa: E402


class PdfcoreReader(BaseReader):
    """Gives a ``Document`` of Markdown for each page, for each chunk, or for the whole file.

    It loads one document, a folder, a glob, or a list of these. The options are those of :func:`pdfcore.chunk`.
    It also serves as a ``file_extractor`` of ``SimpleDirectoryReader``.
    """

    def __init__(self, *, mode: Mode = "page", **options: Any) -> None:
        self.mode = check_mode(mode)
        self.options = options

    def lazy_load_data(
        self, file: Sources, extra_info: Mapping[str, Any] | None = None, fs: Any = None
    ) -> Iterator[Document]:
        for text, metadata in pieces(file, self.mode, self.options, fs):
            unread = [name for name in metadata if name not in ("title", "headings")]  # they tell a model nothing
            yield Document(
                text=text,
                metadata={**metadata, **(extra_info or {})},
                excluded_embed_metadata_keys=unread,
                excluded_llm_metadata_keys=unread,
            )
