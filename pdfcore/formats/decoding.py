"""Bytes to text. webencodings knows what a declared name means, and chardet tells an encoding that is not declared."""

import codecs
import re
from contextlib import suppress

from pdfcore.extras import require

UTF16_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)

_PURPOSE = "Reading text in this encoding"
_PLAIN_ASCII = re.compile(rb"[\t-\r -~]*")
_UNSPECIFIED = ("", "ascii", "us-ascii")  # what senders declare when they do not know
# Python's codecs of these names read less than browsers do: no byte order mark, half-width kana or GB 18030.
_SUPERSETS = {"utf-8": "utf-8-sig", "utf-16le": "utf-16", "iso-2022-jp": "iso2022_jp_ext", "gbk": "gb18030"}
_NOT_ON_THE_WEB = re.compile(r"(cp|ibm)[0-9]+|(unicode-1-1-)?utf-7|iso-2022-kr|hz-gb-2312")


def decode(data: bytes, charset: str | None = None) -> str:
    """Decodes by the declared charset, or else a detected one. Invalid bytes become U+FFFD."""
    return data.decode(_declared((charset or "").lower()) or detect(data), "replace")


def _declared(charset: str) -> str | None:
    if charset in _UNSPECIFIED:
        return None
    if charset in _SUPERSETS:
        return _SUPERSETS[charset]
    found = require("webencodings", "office", _PURPOSE).lookup(charset)
    if found and found.name != "replacement":
        return _SUPERSETS.get(found.name) or str(found.codec_info.name)
    with suppress(LookupError):
        return codecs.lookup(charset).name if _NOT_ON_THE_WEB.fullmatch(charset) else None
    return None


def detect(data: bytes, among: tuple[str, ...] | None = None) -> str:
    """Detects an encoding by a byte order mark, by what HTML or XML declares, or else by language statistics."""
    if _PLAIN_ASCII.fullmatch(data):
        return "ascii"
    found = require("chardet", "office", _PURPOSE).detect(
        data, max_bytes=len(data), prefer_superset=True, include_encodings=among, no_match_encoding=None
    )
    return str(found["encoding"] or (among[0] if among else "utf-8"))
