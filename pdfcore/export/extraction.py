"""The text of a file and of all the files inside it."""

import os
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from pdfcore.errors import PdfWarning
from pdfcore.formats.budget import MAX_BYTES, MAX_DEPTH, MAX_FILES, Budget
from pdfcore.formats.detect import Format
from pdfcore.limits import Limits
from pdfcore.pipeline.containers import File, walk
from pdfcore.pipeline.open import AnySource, Input
from pdfcore.pipeline.options import OcrMode, Options
from pdfcore.pipeline.request import Request

if TYPE_CHECKING:
    from pdfcore.ocr.engine import OcrEngine


class Node(NamedTuple):
    """One file of :func:`extract`."""

    name: str
    """As its container gives it, so never safe as a path. Empty for bytes that were passed in."""
    format: Format
    text: str
    """Its own, without that of its children."""
    children: tuple["Node", ...] = ()
    error: str | None = None
    """Why it could not be read, or not all of it."""
    error_type: str | None = None
    """The name of the exception, such as ``PasswordError`` or ``LimitError``."""
    warnings: tuple[PdfWarning, ...] = ()

    def __repr__(self) -> str:
        state = self.error_type or f"{len(self.text)} characters"
        return f"<Node {self.name!r}, {self.format}, {state}, {len(self.children)} children>"

    def walk(self) -> Iterator["Node"]:
        """This node and all below it, each before its children."""
        yield self
        for child in self.children:
            yield from child.walk()

    def all_text(self) -> str:
        """The text of all nodes of :meth:`walk`, with a blank line between them."""
        return "\n\n".join(node.text for node in self.walk() if node.text)


def extract(
    source: AnySource,
    *,
    max_depth: int = MAX_DEPTH,
    max_files: int = MAX_FILES,
    max_bytes: int = MAX_BYTES,
    password: str | bytes | None = None,
    limits: Limits | None = None,
    ocr: OcrMode = "off",
    engine: "str | OcrEngine | None" = None,
    ocr_language: str | None = None,
    ocr_figures: bool = False,
    ocr_dpi: float | None = None,
    model_directory: str | os.PathLike[str] | None = None,
    offline: bool = False,
    threads: int = 1,
) -> Node:
    """Reads a file of any format, and the files inside it.

    The bounds and the timeout are for the whole walk. A file that cannot be read, the outermost too, has the
    :attr:`Node.error` and the walk goes on. ``password`` is tried on each encrypted PDF and ZIP member.
    ``ocr`` and the arguments after it are those of :func:`convert`.
    """
    options = Options(
        ocr=ocr,
        engine=engine,
        ocr_language=ocr_language,
        ocr_figures=ocr_figures,
        ocr_dpi=ocr_dpi,
        model_directory=model_directory,
        offline=offline,
        threads=threads,
    )
    options.validate()
    with Input(source, password, limits) as opened:
        budget = Budget(opened.limits, max_depth, max_files, max_bytes)
        return _node(walk(opened, Request("text", options), budget, with_shown=True))


def _node(file: File) -> Node:
    content, error = file.content, file.error
    text, warnings = (content.text, tuple(content.warnings)) if content else ("", ())
    node = Node(file.name, file.format, text, tuple(map(_node, file.children)), warnings=warnings)
    return node._replace(error=str(error), error_type=type(error).__name__) if error else node
