"""Writes the pictures of an Office file's figures, as the file stores them."""

import hashlib
import os
from functools import cache
from pathlib import Path

from pdfcore.blocks import Block
from pdfcore.errors import FormatError, PdfWarning
from pdfcore.formats.content import FileContent
from pdfcore.formats.detect import sniff


def with_figure_files(content: FileContent, folder: str | os.PathLike[str] | None) -> FileContent:
    """Turns each figure's path from the name of a part into that of a file in `folder`, or into None without one."""
    warnings = list(content.warnings)

    @cache
    def write(part: str, page_number: int) -> str | None:
        if folder is None or content.read_part is None:
            return None
        try:
            data = content.read_part(part)
            if not (kind := sniff(data)).is_image:
                raise FormatError("its format, such as EMF, is not one that Markdown shows")
        except FormatError as error:
            warnings.append(PdfWarning("image_failed", f"{part} was not written: {error}", page_number, lost=True))
            return None
        os.makedirs(folder, exist_ok=True)
        # Named by its content, so that documents can share a folder.
        path = Path(folder, f"page{page_number + 1}-{hashlib.sha256(data).hexdigest()[:12]}.{kind}")
        path.write_bytes(data)
        return path.as_posix()

    def settled(block: Block) -> Block:
        if block.figure is None or block.figure.path is None:
            return block
        return block._replace(figure=block.figure._replace(path=write(block.figure.path, block.page_number)))

    return content._replace(blocks=list(map(settled, content.blocks)), warnings=warnings)
