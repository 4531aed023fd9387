"""Outlook's MSG files ([MS-OXMSG]). The numbers are those of properties in [MS-OXPROPS].

python-oxmsg gives no attached mail and no RTF body, fails on code page 950, and loads all streams unchecked.
"""

import io
import re
import struct
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime
from functools import partial

from pdfcore._patterns import LazyPattern
from pdfcore.blocks import Block
from pdfcore.errors import FormatError
from pdfcore.extras import require
from pdfcore.formats.budget import Budget, reading
from pdfcore.formats.content import FileContent, Member, paragraphs
from pdfcore.formats.decoding import decode
from pdfcore.formats.html.parser import html_blocks
from pdfcore.formats.mail.mime import mail_content
from pdfcore.formats.ole import objects as ole_objects
from pdfcore.formats.ole.compound import Storage, open_compound

_SUBJECT, _SUBMIT_TIME, _DELIVERY_TIME = 0x0037, 0x0039, 0x0E06
_SENDER_NAME, _SENDER_ADDRESS = (0x0042, 0x0C1A), (0x5D02, 0x5D01, 0x0065, 0x0C1F)
_RECIPIENT_KIND, _DISPLAY_NAME, _ADDRESS = 0x0C15, 0x3001, (0x39FE, 0x3003)
_RECIPIENT_KINDS = {"To": (1, 0x0E04), "Cc": (2, 0x0E03), "Bcc": (3, 0x0E02)}  # its type, and the property of its names
_BODY, _RTF_BODY, _HTML_BODY = 0x1000, 0x1009, 0x1013
_INTERNET_CODE_PAGE, _MESSAGE_CODE_PAGE = 0x3FDE, 0x3FFD
_ATTACHMENT_DATA, _ATTACHMENT_NAME = 0x3701, (0x3707, 0x3704, _DISPLAY_NAME)
_ATTACHMENT_METHOD, _BY_REFERENCE = 0x3705, (2, 3, 4, 7)  # a path, or an address on the web
_CODE_PAGES = {
    20866: "koi8-r",
    21866: "koi8-u",
    51932: "euc-jp",
    51949: "euc-kr",
    54936: "gb18030",
    65001: "utf-8",
}
_CODE_PAGES |= dict.fromkeys((50220, 50221, 50222), "iso-2022-jp") | {936: "gbk"}
_CODE_PAGES |= {28590 + part: f"iso-8859-{part}" for part in range(1, 16)}
# Outlook keeps 8-bit text in a Windows code page, whatever encoding the mail travelled in.
_STORED_AS = {"utf-8": "cp1252", "iso-2022-jp": "cp932", "euc-jp": "cp932", "koi8-r": "cp1251", "koi8-u": "cp1251"}
_STORED_AS |= {"iso-8859-2": "cp1250", "iso-8859-5": "cp1251", "iso-8859-7": "cp1253", "iso-8859-15": "cp1252"}
_FILE_TIME_EPOCH = datetime(1601, 1, 1, tzinfo=UTC)
_PROPERTY_SIZE = 16
_RTF_GROWTH = 8  # at most: 17 bytes of compressed RTF give 136
# In RTF that wraps HTML ([MS-OXRTFEX]), nothing but the tag may part the items of a list.
_END_OF_ITEM = LazyPattern(r"\{\\\*\\htmltag\d+ </li>\}", re.I)


class _Properties:
    """The properties of a message, a recipient or an attachment. Numbers share a stream; each text has its own."""

    def __init__(self, storage: Storage, charset: str | None = None) -> None:
        self.storage = storage
        table = storage.read("__properties_version1.0")
        # The header is 8, 24 or 32 bytes long, by what the storage is; its counts are below any property's number.
        rows = struct.iter_unpack("<2xH4xQ", table[len(table) % _PROPERTY_SIZE :])
        self.numbers: dict[int, int] = dict(rows)
        self.charset = charset or self.code_page(_MESSAGE_CODE_PAGE)

    def code_page(self, key: int) -> str | None:
        number = self.numbers.get(key, 0) & 0xFFFF
        return _CODE_PAGES.get(number, f"cp{number}") if number else None

    def binary(self, key: int) -> bytes:
        return self.storage.read(f"__substg1.0_{key:04X}0102")

    def texts(self, *keys: int) -> Iterator[str]:
        for key in keys:
            if wide := self.storage.read(f"__substg1.0_{key:04X}001F"):
                yield wide.decode("utf-16-le", "replace").rstrip("\0")
            elif narrow := self.storage.read(f"__substg1.0_{key:04X}001E").rstrip(b"\0"):
                yield decode(narrow, self.charset)

    def text(self, *keys: int) -> str:
        return next(filter(None, self.texts(*keys)), "")

    def person(self, names: tuple[int, ...], addresses: tuple[int, ...]) -> str:
        """Formats "name <address>". An address without "@" is an Exchange directory path, and is left out."""
        name, address = self.text(*names), next((text for text in self.texts(*addresses) if "@" in text), "")
        return f"{name} <{address}>" if name and address not in name else name or address


def read_outlook(data: bytes, budget: Budget) -> FileContent:
    with reading("the MSG file"):
        message = _Properties(open_compound(io.BytesIO(data)))
        if not message.charset:
            in_transit = message.code_page(_INTERNET_CODE_PAGE) or ""
            message.charset = _STORED_AS.get(in_transit, in_transit)
        return mail_content(_headers(message), _body(message, budget), _attachments(message, budget))


def _headers(message: _Properties) -> dict[str, str]:
    headers = {"From": message.person(_SENDER_NAME, _SENDER_ADDRESS)}
    recipients = [_Properties(storage, message.charset) for storage in message.storage.folders("__recip_version1.0_")]
    for name, (kind, names) in _RECIPIENT_KINDS.items():
        chosen = (entry for entry in recipients if entry.numbers.get(_RECIPIENT_KIND, 1) & 0xF == kind)
        headers[name] = ", ".join(entry.person((_DISPLAY_NAME,), _ADDRESS) for entry in chosen) or message.text(names)
    ticks = message.numbers.get(_SUBMIT_TIME) or message.numbers.get(_DELIVERY_TIME)
    headers["Date"] = format_datetime(_FILE_TIME_EPOCH + timedelta(microseconds=ticks // 10)) if ticks else ""
    return headers | {"Subject": message.text(_SUBJECT)}


def _body(message: _Properties, budget: Budget) -> list[Block]:
    if blocks := paragraphs(message.text(_BODY)):
        return blocks
    if html := message.binary(_HTML_BODY):
        return html_blocks(decode(html, message.code_page(_INTERNET_CODE_PAGE)), budget)
    if text := message.text(_HTML_BODY):
        return html_blocks(text, budget)
    if compressed := message.binary(_RTF_BODY):
        budget.spend(len(compressed) * _RTF_GROWTH)
        purpose = "Reading a MSG file whose body is RTF"
        rtf = require("compressed_rtf", "office", purpose).decompress(compressed).decode("latin-1").rstrip("\0")
        rtf = _END_OF_ITEM.sub(r"\\line ", rtf)
        return paragraphs(require("striprtf.striprtf", "office", purpose).rtf_to_text(rtf, errors="replace"))
    return []


def _attachments(message: _Properties, budget: Budget) -> Iterator[Member]:
    for number, storage in enumerate(message.storage.folders("__attach_version1.0_"), 1):
        attachment = _Properties(storage, message.charset)
        name = attachment.text(*_ATTACHMENT_NAME) or f"attachment{number}"
        if inner := storage.folders(f"__substg1.0_{_ATTACHMENT_DATA:04X}000D"):  # a mail or an OLE object
            yield ole_objects.from_storage(name, inner[0], budget)
        else:
            yield Member(name, partial(_attached_data, attachment, budget))


def _attached_data(attachment: _Properties, budget: Budget) -> bytes:
    if attachment.numbers.get(_ATTACHMENT_METHOD, 0) & 0xFF in _BY_REFERENCE:
        raise FormatError("the mail has only a link to this file")
    return budget.take(attachment.binary(_ATTACHMENT_DATA))
