"""ZIP archives."""

import zipfile
import zlib
from typing import BinaryIO

from pdfcore.errors import FormatError

# What zipfile raises for bad data.
DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError, OverflowError)


def open_zip(file: BinaryIO) -> zipfile.ZipFile:
    try:
        return zipfile.ZipFile(file)
    except DAMAGE as error:
        raise FormatError(f"the ZIP container is damaged or cut short: {error}") from error
