"""Internet mail (RFC 5322 and MIME): its headers, its body and its attachments."""

import codecs
import copy
import re
from collections.abc import Iterable, Mapping
from email import errors, message_from_bytes, policy
from email.header import decode_header
from email.message import Message
from functools import partial
from typing import cast

from pdfcore._patterns import LazyPattern
from pdfcore.blocks import Block
from pdfcore.errors import FormatError, PasswordError, PdfWarning
from pdfcore.formats.budget import Budget, reading
from pdfcore.formats.content import FileContent, Member, paragraphs
from pdfcore.formats.controls import without_controls
from pdfcore.formats.decoding import UTF16_MARKS, decode
from pdfcore.formats.html.parser import html_blocks
from pdfcore.formats.mail.base64_pieces import decode_base64
from pdfcore.formats.ole.objects import failed_member

SHOWN_HEADERS = ("From", "To", "Cc", "Bcc", "Date", "Subject")
_MACHINE_HEADERS = ("Received", "Return-Path", "Message-ID", "MIME-Version", "Content-Type")
_NEXT_IN_MAILBOX = re.compile(rb"^From \S+ +\w{3} \w{3} +\d+ \d\d:\d\d.*\n(?=[!-9;-~]+:)", re.MULTILINE)
_SIGNATURES = ("application/pgp-signature", "application/pkcs7-signature", "application/x-pkcs7-signature")
_SEALED = ("multipart/encrypted", "application/pkcs7-mime", "application/x-pkcs7-mime")
_ENCODED_WORD = r"=\?[\w*.:-]+\?[bq]\?[ ->@-~]*\?="
_ENCODED_WORDS = LazyPattern(rf"{_ENCODED_WORD}(?:\s*{_ENCODED_WORD})*", re.I | re.A)


class _RawHeaders(policy.Compat32):
    """A parsing policy that gives headers as written, only unfolded.

    The default policy drops malformed addresses, cuts names at a space, and knows only Python's charsets.
    """

    def header_fetch_parse(self, name: str, value: str) -> str:
        return re.sub(r"[\r\n]", "", value).strip()


def _header_text(value: str, budget: Budget) -> str:
    """Decodes a header: its encoded words (RFC 2047), and any raw bytes in an encoding that it does not name."""

    def word(data: bytes, charset: str | None) -> str:
        budget.deadline.check()
        return decode(data, charset)

    def decoded(words: re.Match[str]) -> str:
        try:
            return "".join(word(*found) for found in decode_header(words[0]))
        except errors.HeaderParseError:
            return words[0]

    if re.search("[\x1b\udc80-\udcff]", value):
        value = decode(value.encode(errors="surrogateescape"))
    return _ENCODED_WORDS.sub(decoded, value)


def _file_name(part: Message, budget: Budget) -> str:
    """The name of an attachment. `get_filename` would decode one in the form of RFC 2231 by Python's charsets."""
    name = part.get_param("filename", header="content-disposition") or part.get_param("name")
    if isinstance(name, tuple):
        return decode(name[2].encode("latin-1", "surrogateescape"), name[0]).strip()
    return _header_text(part.get_filename(""), budget)


def _unflowed(text: str, deletes_space: bool) -> str:
    """Joins the lines that the sender's program wrapped, which may be in the middle of a word (RFC 3676)."""
    pieces, open_depth = [], None
    for line in text.splitlines():
        depth = len(line) - len(line.lstrip(">"))
        words = line[depth:].removeprefix(" ")
        if depth != open_depth or words == "-- ":
            pieces.append(f"\n{'>' * depth} " if depth else "\n")
        open_depth = depth if words.endswith(" ") and words != "-- " else None
        pieces.append(words.removesuffix(" ") if deletes_space else words)
    return "".join(pieces)


def mail_content(headers: Mapping[str, str], body: list[Block], members: Iterable[Member]) -> FileContent:
    shown = {name: " ".join(without_controls(text).split()) for name, text in headers.items() if text.strip()}
    lines = "\n".join(f"{name}: {text}" for name, text in shown.items())
    metadata = {key: shown[name] for key, name in (("title", "Subject"), ("author", "From")) if name in shown}
    return FileContent([*paragraphs(lines), *body], metadata=metadata, members=members)


def _without_wrapping(data: bytes) -> bytes:
    """Strips a byte order mark, and the wrapping of Apple Mail's .emlx: a length before, a property list after."""
    data = data.removeprefix(codecs.BOM_UTF8).lstrip()
    if length := re.match(rb"\d+ *\r?\n", data):
        has_properties = data.rstrip().endswith(b"</plist>")
        return data[length.end() : data.rfind(b"<?xml") if has_properties else None]
    return data


def read_mail(data: bytes, budget: Budget) -> FileContent:
    # An editor that saves a mail as UTF-16 leaves the charsets that it declares as they were.
    raw_charset = "utf-8" if data.startswith(UTF16_MARKS) else None
    data = _without_wrapping(data.decode("utf-16", "replace").encode() if raw_charset else data)
    if data.startswith(b"From ") and len(mailbox := _NEXT_IN_MAILBOX.split(data)[1:]) > 1:
        messages = (Member(f"message{n}.eml", partial(budget.take, text)) for n, text in enumerate(mailbox, 1))
        return FileContent(page_count=0, members=messages)
    budget.check_records(data.count(b"\n") // 2, "the mail")  # the parser holds each line as a string
    with reading("the mail"):
        message = message_from_bytes(data, policy=_RawHeaders(mangle_from_=False, max_line_length=None))
        members: list[Member] = []
        body = _read_part(message, members, budget, raw_charset)
        headers = {name: _header_text(text, budget) for name, text in _shown_headers(message).items()}
        content = mail_content(headers, body, members)
        if any(isinstance(fault, errors.CloseBoundaryNotFoundDefect) for fault in message.defects):
            return content._replace(warnings=[PdfWarning("mail_cut_short", "the mail ends inside a part", lost=True)])
        return content


def _shown_headers(message: Message) -> dict[str, str]:
    """Returns the headers to show: the usual ones, or all of them for a memo that only looks like a mail.

    A memo is told by its lack of machine headers, such as Message-ID.
    """
    shown = {name: message.get_all(name, []) for name in SHOWN_HEADERS}
    if not any(name in message for name in _MACHINE_HEADERS):
        for name, value in message.items():
            if name.title() not in SHOWN_HEADERS:
                shown.setdefault(name, []).append(value)
    return {name: ", ".join(values) for name, values in shown.items()}


def _read_part(part: Message, members: list[Member], budget: Budget, raw_charset: str | None) -> list[Block]:
    """The blocks that a part adds to the body. Its attachments go to `members`.

    `raw_charset` overrides what a part without a transfer encoding declares.
    """
    budget.deadline.check()
    kind, name = part.get_content_type(), _file_name(part, budget)
    label = name or f"part{len(members) + 1}"
    if kind in _SEALED:
        members.append(failed_member(label, PasswordError("the mail is encrypted or sealed with S/MIME or PGP")))
    elif kind.startswith("message/") and part.is_multipart():
        members.append(Member(label, partial(_enclosed_message, part, budget)))
    elif part.is_multipart():
        children = cast(list[Message], part.get_payload())
        bodies = [(child.get_content_type(), _read_part(child, members, budget, raw_charset)) for child in children]
        if kind == "multipart/alternative":
            bodies = sorted((body for body in bodies if body[1]), key=lambda body: body[0] != "text/plain")[:1]
        return [block for _, blocks in bodies for block in blocks]
    elif "X-Apple-Content-Length" in part and not str(part.get_payload()).strip():
        members.append(failed_member(label, FormatError("Apple Mail keeps this attachment outside the mail's file")))
    elif kind not in _SIGNATURES:
        data, charset = _payload(part), part.get_content_charset()
        if raw_charset and _transfer_encoding(part) not in ("base64", "quoted-printable"):
            charset = raw_charset
        # A multipart whose boundary never comes is shown as it is.
        is_body = kind in ("text/plain", "text/html") or kind.startswith("multipart/")
        if is_body and not name and part.get_content_disposition() != "attachment":
            text = decode(data, charset)
            if str(part.get_param("format")).lower() == "flowed" and kind == "text/plain":
                text = _unflowed(text, str(part.get_param("delsp")).lower() == "yes")
            return html_blocks(text, budget) if kind == "text/html" else paragraphs(text)
        members.append(Member(label, partial(budget.take, data), charset=charset))
    return []


def _payload(part: Message) -> bytes:
    """The bytes of a part. Text keeps what follows its Base64, such as the footer of a mailing list."""
    if _transfer_encoding(part) != "base64":
        return cast(bytes, part.get_payload(decode=True))
    raw = copy.copy(part)
    del raw["Content-Transfer-Encoding"]
    data, rest = decode_base64(cast(bytes, raw.get_payload(decode=True)))
    return b"\n".join([data, rest]) if rest and part.get_content_type() == "text/plain" else data


def _enclosed_message(part: Message, budget: Budget) -> bytes:
    with reading("the enclosed mail"):
        data = b"".join(message.as_bytes() for message in cast(list[Message], part.get_payload()))
        # MIME forbids this encoding here, so the parser does not undo it, but some senders use it.
        return budget.take(decode_base64(data)[0] if _transfer_encoding(part) == "base64" else data)


def _transfer_encoding(part: Message) -> str:
    return str(part.get("Content-Transfer-Encoding")).lower()
