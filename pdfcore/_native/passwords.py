"""The bytes that a typed password may stand for (ISO 32000-2, 7.6.4.3.2 and 7.6.4.3.3)."""

import stringprep
import unicodedata

from pdfcore._native import pdf_doc_encoding


def _sasl_prepared(password: str) -> str:
    kept = (" " if stringprep.in_table_c12(c) else c for c in password if not stringprep.in_table_b1(c))
    return unicodedata.normalize("NFKC", "".join(kept))


def spellings(password: str | bytes) -> list[bytes]:
    """Returns the encodings of a password that are worth trying.

    Revisions 5 and 6 prescribe SASLprep and UTF-8, older ones PDFDocEncoding; writers use either for both.
    """
    if isinstance(password, bytes):
        return [password]
    composed = unicodedata.normalize("NFC", password)
    found = [text.encode(errors="surrogateescape") for text in (_sasl_prepared(password), password)]
    if max(map(ord, single_bytes := composed.translate(pdf_doc_encoding.CODES)), default=0) < 256:
        found.append(single_bytes.encode("latin-1"))
    return list(dict.fromkeys(found))
