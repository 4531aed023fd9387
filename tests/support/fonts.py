"""Builds font dictionaries, CMaps and real font programs, and reads back what a font shows."""

import io

from fontTools.fontBuilder import FontBuilder
from fontTools.misc import eexec
from fontTools.misc.psCharStrings import T2CharString
from fontTools.ttLib.tables._c_m_a_p import CmapSubtable
from fontTools.ttLib.tables._g_l_y_f import Glyph
from pdfs import Pdf, stream

import pdfcore

UNKNOWN = "\ufffd"
EVEN_WIDTHS = f"/FirstChar 0 /LastChar 255 /Widths [{'500 ' * 256}]"
SYMBOLIC, NONSYMBOLIC = 4, 32


def document_showing(font, codes, pdf=None, size=10):
    """`codes` are bytes, or the digits of a hexadecimal string."""
    pdf = pdf or Pdf()
    digits = codes.hex() if isinstance(codes, bytes) else codes
    pdf.page(f"BT /X {size} Tf 100 600 Td <{digits}> Tj ET", fonts={"X": pdf.add(font)})
    return pdf.save()


def page_showing(font, codes, pdf=None, size=10):
    return pdfcore.open(document_showing(font, codes, pdf, size))[0]


def text_of(font, codes, pdf=None):
    return page_showing(font, codes, pdf).extract_text().strip()


def widths_of(font, codes, pdf=None):
    """In thousandths of the font size."""
    return [round(char.bbox.width * 100) for char in page_showing(font, codes, pdf).chars]


def simple_font(entries="", name="Custom", subtype="Type1", widths=EVEN_WIDTHS):
    return f"<< /Type /Font /Subtype /{subtype} /BaseFont /{name} {widths} {entries} >>"


def composite_font(encoding="/Identity-H", entries="", descendant="", ordering="Identity", name="Custom"):
    return (
        f"<< /Type /Font /Subtype /Type0 /BaseFont /{name} /Encoding {encoding} {entries} /DescendantFonts [<<"
        f" /Type /Font /Subtype /CIDFontType2 /BaseFont /{name} {descendant}"
        f" /CIDSystemInfo << /Registry (Adobe) /Ordering ({ordering}) /Supplement 0 >> >>] >>"
    )


def differences(*names, first=1):
    return f"/Encoding << /Differences [{first} {' '.join('/' + name for name in names)}] >>"


def cmap(body, entries=""):
    start = "/CIDInit /ProcSet findresource begin 12 dict begin begincmap /CMapName /Custom def"
    return stream(f"{start}\n{body}\nendcmap CMapName currentdict /CMap defineresource pop end end", entries, True)


def to_unicode(pdf, body):
    return f"/ToUnicode {pdf.add(cmap(body))}"


def embedded(pdf, key, program, entries="", flags=SYMBOLIC):
    return f"/FontDescriptor << /Flags {flags} /{key} {pdf.add(stream(program, entries, compress=True))} >>"


def type1_program(encoding, comment=""):
    """The clear text and the encrypted rest of a Type 1 font without outlines."""
    clear = f"%!PS-AdobeFont-1.0: Custom 1.0\n%{comment}\n11 dict begin /FontType 1 def /FontName /Custom def\n"
    clear += f"/Encoding {encoding} def\ncurrentdict end\ncurrentfile eexec\n"
    private = b"seeddup /Private 1 dict dup begin end put dup /CharStrings 0 dict put mark currentfile closefile\n"
    return clear.encode(), eexec.encrypt(private, 55665)[0]


def finish(builder):
    builder.setupHorizontalMetrics(dict.fromkeys(builder.font.getGlyphOrder(), (500, 0)))
    builder.setupHorizontalHeader()
    saved = io.BytesIO()
    builder.save(saved)
    return saved.getvalue()


def truetype_program(names, subtables=(), keep_names=False):
    """`subtables` holds (platform, encoding, format, {code: name}). Glyph 1 is the first of `names`."""
    builder = FontBuilder(1000, isTTF=True)
    builder.setupGlyphOrder([".notdef", *names])
    builder.setupGlyf({name: Glyph() for name in [".notdef", *names]})
    builder.setupCharacterMap({})
    builder.font["cmap"].tables = []
    for platform, encoding, table_format, mapping in subtables:
        table = CmapSubtable.newSubtable(table_format)
        table.platformID, table.platEncID, table.language, table.cmap = platform, encoding, 0, mapping
        builder.font["cmap"].tables.append(table)
    builder.setupPost(keepGlyphNames=keep_names)
    return finish(builder)


def cff_builder(names, characters=None):
    builder = FontBuilder(1000, isTTF=False)
    builder.setupGlyphOrder([".notdef", *names])
    builder.setupCharacterMap(characters or {})
    builder.setupCFF("Custom", {}, {name: T2CharString(program=["endchar"]) for name in [".notdef", *names]}, {})
    return builder


def cff_program(names, encoding="StandardEncoding"):
    """`encoding` is the name of a predefined one, or {code: name}."""
    font = cff_builder(names).font
    if isinstance(encoding, dict):
        encoding = [encoding.get(code, ".notdef") for code in range(256)]
    font["CFF "].cff.topDictIndex[0].Encoding = encoding
    return font["CFF "].compile(font)


def opentype_program(names, characters):
    return finish(cff_builder(names, characters))
