"""What a worker writes for one document, and under what name."""

import os
from hashlib import sha256
from typing import Any, Literal, NamedTuple

from pdfcore.batch.storage import Folder
from pdfcore.export.chunks import Chunker
from pdfcore.export.conversion import require_a_page
from pdfcore.json_values import SCHEMA_VERSION, to_json
from pdfcore.limits import Limits, OutputBudget
from pdfcore.pipeline.result import Result

OutputFormat = Literal["markdown", "text", "json", "chunks"]

# No suffix ends in another, or makes the manifest's name.
SUFFIXES: dict[OutputFormat, str] = {"markdown": ".md", "text": ".txt", "json": ".json", "chunks": ".chunks.jsonl"}

_LONGEST_NAME = 255  # bytes, on most file systems
_KEPT_CHARACTERS = 48  # of a longer name; at four bytes each they leave room for a hash and a suffix


def _fitting(folder: Folder, name: str, suffix: str = "") -> str:
    """Makes a valid file name of a part of a URL or of an object's key, with a hash if it must change."""
    whole = name + suffix
    if name in ("", ".", "..") or len(os.fsencode(whole)) > _LONGEST_NAME or folder.allowed_name(whole) != whole:
        name = f"{folder.allowed_name(name[:_KEPT_CHARACTERS])}~{sha256(os.fsencode(name)).hexdigest()[:16]}"
    return name + suffix


def output_name(folder: Folder, input_name: str, form: OutputFormat) -> str:
    """Names an input's output. The input's extension stays, so that a.pdf and a.docx get different names."""
    *parents, name = input_name.split("/")
    return "/".join([*(_fitting(folder, parent) for parent in parents), _fitting(folder, name, SUFFIXES[form])])


class Written(NamedTuple):
    """What the manifest tells of a result."""

    pages: int
    pages_needing_ocr: list[int]
    missing: list[str]


class Writer(NamedTuple):
    folder: Folder
    input_name: str
    form: OutputFormat
    chunker: Chunker
    limits: Limits

    @property
    def unused_fields(self) -> tuple[str, ...]:
        return ("blocks", "placements", "pages") if self.form == "markdown" else ()

    def take(self, result: Result) -> Written:
        require_a_page(result)
        data = self._text(result).encode(errors="backslashreplace")
        with self.folder.create(output_name(self.folder, self.input_name, self.form)) as file:
            file.write(data)
        missing = dict.fromkeys(warning.code for warning in result.warnings if warning.lost)
        return Written(result.stats.pages, _pages_needing_ocr(result), list(missing))

    def _text(self, result: Result) -> str:
        if self.form == "markdown":
            return result.markdown
        if self.form == "text":
            return text + "\n" if (text := result.text) else ""
        if self.form == "json":
            return to_json(_json_form(result, self.input_name), self.limits) + "\n"
        chunks = self.chunker._split(result, self.input_name, OutputBudget(self.limits))
        return "".join(to_json(chunk.to_dict()) + "\n" for chunk in chunks)


def _pages_needing_ocr(result: Result) -> list[int]:
    return list(result.classification.pages_needing_ocr) if result.classification else []


def _json_form(result: Result, source: str) -> dict[str, Any]:
    """Builds the output of `--format json`. It leaves out times, so that it is the same in every run."""
    ends = [page.first_block for page in result.pages[1:]] + [len(result.blocks)]
    pages = [
        {
            "page_number": page.page_number,
            "markdown": page.markdown,
            "needs_ocr": page.needs_ocr,
            "blocks": result.blocks[page.first_block : end],
        }
        for page, end in zip(result.pages, ends, strict=False)
    ]
    return {
        "schema_version": SCHEMA_VERSION,
        "source": source,
        "metadata": dict(result.metadata),
        "markdown": result.markdown,
        "pages": pages,
        "warnings": result.warnings,
    }
