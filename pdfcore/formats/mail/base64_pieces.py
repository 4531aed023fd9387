"""Base64 that a sender encoded piece by piece. Python's decoder stops at the first padding."""

import binascii
import re

_ALPHABET = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"
_IGNORED = bytes(set(range(256)) - set(_ALPHABET + b"="))  # RFC 2045, 6.8
_LINES = re.compile(rb"(?>[ \t]*+[A-Za-z0-9+/=]*+[ \t]*+(?:[\r\n]|\Z))*+")
_PIECE = re.compile(rb"[^=]+")


def decode_base64(text: bytes) -> tuple[bytes, bytes]:
    """Returns the data of all the pieces, and what follows them and is no Base64."""
    padding = text.find(b"=")
    lines = _LINES.match(text, padding) if padding >= 0 else None
    end = lines.end() if lines else len(text)
    data = bytearray()
    for found in _PIECE.finditer(text[:end].translate(None, _IGNORED)):
        piece = found[0]
        data += binascii.a2b_base64((piece[:-1] if len(piece) % 4 == 1 else piece) + b"==")  # one digit is no byte
    return bytes(data), text[end:].lstrip(b"=").strip()
