"""Draws text in any script, with a font that has no program: each character is its own two-byte code."""

from pdfs import Pdf, stream


def codes(text):
    return f"<{text.encode('utf-16-be').hex()}>"


def unicode_page(content, *, vertical=False, zero_width="", **options):
    """A page whose font /U gives each character half an em, CJK a whole one, and those in `zero_width` none."""
    pdf = Pdf()
    ranges = "".join(
        f"<{high:02x}00> <{high:02x}ff> <{high:02x}00>\n" for high in range(256) if not 0xD8 <= high < 0xE0
    )
    to_unicode = pdf.add(
        stream(f"1 begincodespacerange <0000> <ffff> endcodespacerange 248 beginbfrange\n{ranges}endbfrange")
    )
    widths = "".join(f"{ord(character)} [0] " for character in zero_width)
    font = (
        f"<< /Type /Font /Subtype /Type0 /BaseFont /Any /Encoding /Identity-{'V' if vertical else 'H'}"
        f" /ToUnicode {to_unicode} /DescendantFonts [<< /Type /Font /Subtype /CIDFontType2 /BaseFont /Any /DW 500"
        f" /W [{widths} 12288 40959 1000] >>] >>"
    )
    pdf.page(content, fonts={"U": font}, **options)
    return pdf.save()


def drawn(text, x=72, y=700, size=12):
    return f"BT /U {size} Tf {x} {y} Td {codes(text)} Tj ET\n"
