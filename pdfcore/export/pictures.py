"""Writes the pictures of figures to files."""

import os
from collections.abc import Sequence

from pdfcore.blocks import Block
from pdfcore.page import Page


def write_pictures(page: Page, blocks: Sequence[Block], folder: str | os.PathLike[str]) -> list[Block]:
    return list(blocks)
