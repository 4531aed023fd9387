"""Text strings and dates (ISO 32000-2, 7.9)."""

import codecs
import re
from datetime import UTC, datetime, timedelta, timezone

from pdfcore._native import pdf_doc_encoding
from pdfcore._patterns import LazyPattern

_LANGUAGE_MARK = LazyPattern("\x1b[^\x1b]{1,4}\x1b")

# Both D:19990209153925-08'00' and XMP's 1999-02-09T15:39:25-08:00. All that follows the year is optional.
_DATE = LazyPattern(
    r"""(?:D:)?(\d{4}) (?:-?(\d\d) (?:-?(\d\d) (?:[T\ ]?(\d\d) (?::?(\d\d) (?::?(\d\d) (?:\.\d+)? )?)?)?)?)?
        (?: \ ?([-+]) (\d\d?) [':]? (\d\d?)? '* | (Z).* | '* )""",
    re.VERBOSE | re.ASCII,
)


def decode_text(data: bytes) -> str:
    if data.isascii() and (text := data.decode()).isprintable():
        return text
    if data.startswith((codecs.BOM_UTF16_BE, codecs.BOM_UTF16_LE)):
        # Some writers end UTF-16 with a single NUL.
        text = data[: len(data) & ~1].decode("utf-16", "replace")
    elif data.startswith(codecs.BOM_UTF8):
        text = data.decode("utf-8-sig", "replace")
    else:
        text = data.decode("utf-8", "replace")
        # Many writers leave the mark off UTF-8, and text in PDFDocEncoding is hardly ever valid as UTF-8.
        if text.isascii() or "\ufffd" in text:
            text = data.decode("latin-1").translate(pdf_doc_encoding.CHARACTERS)
    return _LANGUAGE_MARK.sub("", text).rstrip("\0")


def iso_date(text: str) -> str | None:
    """The date in ISO 8601, with an offset if it has one; None if the text is no date."""
    match = _DATE.fullmatch(text.strip())
    if not match:
        return None
    year, month, day, hour, minute, second, sign, offset_hours, offset_minutes, zulu = match.groups("")
    try:
        zone = UTC if zulu else None
        if sign:
            zone = timezone(timedelta(hours=int(sign + offset_hours), minutes=int(sign + (offset_minutes or "0"))))
        time = int(hour or 0), int(minute or 0), int(second or 0)
        return datetime(int(year), int(month or 1), int(day or 1), *time, tzinfo=zone).isoformat()
    except ValueError:
        return None
