"""Bytes to text, by turbohtml: it has the labels and decoders of the WHATWG Encoding Standard, and Firefox's detector.

Python's own codecs of the same names lack characters that mail has, such as ① in ISO-2022-JP and € in Big5.
"""

import codecs
import re
from contextlib import suppress

from pdfcore._patterns import LazyPattern
from pdfcore.extras import require

UTF16_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)

_PURPOSE = "Reading text in this encoding"
_UNSPECIFIED = ("", "ascii", "us-ascii")  # what senders declare when they do not know
# Mail has charsets that the standard leaves out. Python's registry is not open to any label: it has "punycode" too.
_NOT_ON_THE_WEB = LazyPattern(r"(cp|ibm)\d+|.*(utf-7|utf-32|hz-gb|2022(?!-?jp$)).*")
# Where pieces of ISO-2022-JP are joined, one shift follows another. The standard makes U+FFFD of that.
_IDLE_SHIFT = re.compile(rb"\x1b[$(][@BIJ](?=\x1b[$(])")


def decode(data: bytes, charset: str | None = None) -> str:
    """Decodes by the declared charset, or else a detected one. Invalid bytes become U+FFFD."""
    codec = _codec(data, (charset or "").lower())
    if codec.endswith("iso-2022-jp"):
        data = _IDLE_SHIFT.sub(b"", data)
    return data.decode(codec, "replace").removeprefix("\ufeff")


def _codec(data: bytes, charset: str) -> str:
    if charset == "utf-8" or (charset in _UNSPECIFIED and is_utf8(data)):
        return "utf-8"  # which needs no extra
    with suppress(LookupError, ValueError):  # an unknown label is as good as none
        if _NOT_ON_THE_WEB.fullmatch(charset):
            return codecs.lookup(charset).name
        require("turbohtml.detect", "office", _PURPOSE)  # which registers the codecs
        if charset not in _UNSPECIFIED:
            start = data[: len(codecs.BOM_UTF8)]  # a byte order mark overrules the label
            return f"whatwg-{require('turbohtml', 'office', _PURPOSE).parse(start, encoding=charset).encoding}".lower()
    return str(require("turbohtml.detect", "office", _PURPOSE).detect(data).codec or "utf-8").lower()


def is_utf8(data: bytes) -> bool:
    """Whether the data is UTF-8, though it may be cut short. ISO-2022, which has only 7 bits, is not."""
    try:
        text, length = codecs.utf_8_decode(data)
    except UnicodeError:
        return False
    return not text.isascii() or (length == len(data) and "\x1b$" not in text)
