"""Files that are built to cost the engine time or memory. `hard_reading` reads them."""

import random
import zlib
from itertools import pairwise

from files import CONTENT, Revisions, objects_showing
from pdfs import HELVETICA, Pdf, as_bytes, show, stream

import pdfcore

MB = 1 << 20
DEFAULT_LIMITS = pdfcore.Limits()
UNBOUNDED = pdfcore.Limits(timeout=60, max_decoded_bytes=1 << 62)  # the timeout only keeps a failing test from hanging
HELLO = show("Hello")
IN_TEXT = "BT /F1 12 Tf 72 700 Td "
BUILDERS, EXPECTED = {}, {}


def hard(expected):
    """Registers a builder, with the limit that refuses its text, or else how that text starts.

    A builder gets the function `many`, which scales its counts for a file of a share of the full size.
    """

    def register(builder):
        BUILDERS[builder.__name__], EXPECTED[builder.__name__] = builder, expected
        return builder

    return register


def build(name, share=1):
    return BUILDERS[name](lambda count: max(round(count * share), 1))


def deflated(unit, megabytes, before=HELLO, after=""):
    """Flate data for `unit`, repeated. One block is compressed and copied, so that a gigabyte is quick to make."""
    squeezer = zlib.compressobj()
    start, block, end = (
        squeezer.compress(as_bytes(part)) + squeezer.flush(zlib.Z_FULL_FLUSH)
        for part in (before, unit * (MB // len(unit)), after)
    )
    return start + block * megabytes + end + b"\x03\x00"


def page_of(data, filters="/FlateDecode", pdf=None, **options):
    pdf = pdf or Pdf()
    pdf.page(**options)
    pdf.objects[max(pdf.objects) - 1] = stream(data, f"/Filter {filters}")
    return pdf.save()


def drawing(content, pdf=None, **options):
    return page_of(zlib.compress(as_bytes(content), 1), pdf=pdf, **options)


# Bombs.


@hard("max_decoded_bytes")
def flate_bomb(many):
    return page_of(deflated("\0", many(4096)))


@hard("max_decoded_bytes")
def lzw_bomb(many):
    widths = {code: min((code + 1).bit_length(), 12) for code in range(258, 4095)}
    bits = f"{256:09b}{32:09b}" + "".join(f"{code:0{width}b}" for code, width in widths.items())
    bits += f"{4094:012b}" * many(1_000_000)
    return page_of(int(bits + "0" * (-len(bits) % 8), 2).to_bytes((len(bits) + 7) // 8), "/LZWDecode")


@hard("max_decoded_bytes")
def stacked_filters(many):
    data = zlib.compress(deflated("\x81 ", many(1024), before=""))
    return page_of(data.hex(), "[/ASCIIHexDecode /FlateDecode /FlateDecode /RunLengthDecode]")


@hard("")
def a_thousand_filters(many):
    data = as_bytes(HELLO)
    for _ in range(many(1000)):
        data = zlib.compress(data, 0)
    return page_of(data, f"[{'/FlateDecode ' * many(1000)}]")


@hard("max_decoded_bytes")
def one_stream_listed_often(many):
    pdf = Pdf()
    part = pdf.add(stream(" " * MB, compress=True))
    return drawing("", pdf, entries=f"/Contents [{(part + ' ') * many(100_000)}]")


@hard("max_memory")
def bomb_in_a_cmap(many):
    pdf = Pdf()
    mapping = pdf.add(stream(deflated("<41> <0042> ", many(250), "1 beginbfchar "), "/Filter /FlateDecode"))
    return drawing(HELLO, pdf, fonts={"F1": f"<< /Subtype /Type1 /ToUnicode {mapping} >>"})


@hard("max_memory")
def bomb_in_an_object_stream(many):
    file = Revisions(objects_showing("Hello")).pack(9, {3: "null"})
    packed = deflated("0 ", many(250), "3 0 << /Type /Page /Junk [", "] >>")
    return file.write({9: stream(packed, "/Type /ObjStm /N 1 /First 4 /Filter /FlateDecode")}).xref_stream().data


@hard("max_decoded_bytes")
def one_annotation_listed_often(many):
    pdf = Pdf()
    widget = pdf.add("null")
    options = pdf.add(f"[({'x' * MB}y) (label)]")
    entries = f"/FT /Ch /V ({'x' * MB}z) /Opt [{(options + ' ') * 10_000}]"
    pdf.put(widget, f"<< /Subtype /Widget /Rect [0 0 1 1] /Parent {widget} {entries} >>")
    return drawing(HELLO, pdf, entries=f"/Annots [{(widget + ' ') * many(100_000)}]")


# Nesting and cycles.


@hard("max_depth")
def nested_arrays(many):
    return drawing(HELLO, entries="/Junk " + "[" * many(500_000))


@hard("max_depth")
def nested_dictionaries_in_content(many):
    return drawing(HELLO + "/a " + "<</a " * many(500_000) + "BDC")


def forms(pdf, depth, content, last):
    """Resources that name the first of a chain of forms /X, each of which has the next by the same name."""
    resources = f"/Font << /F1 {HELVETICA} >>"
    for body in [last] + [content] * (depth - 1):
        form = pdf.add(stream(body, f"/Subtype /Form /BBox [0 0 612 792] /Resources << {resources} >>"))
        resources = f"/XObject << /X {form} >>"
    return resources


def drawing_forms(depth, content, last):
    pdf = Pdf()
    return drawing("/X Do", pdf, resources=forms(pdf, depth, content, last))


def with_an_endless_page():
    """Under UNBOUNDED the first page takes centuries, and no memory. The second is plain."""
    pdf = Pdf()
    pdf.page("/X Do", resources=forms(pdf, 60, "/X Do /X Do", ""))
    pdf.page(show("Plain"))
    return pdf.save()


@hard("max_depth")
def nested_forms(many):
    return drawing_forms(many(5000), "/X Do", HELLO)


@hard("max_decoded_bytes")
def forms_that_fan_out_to_nothing(many):
    return drawing_forms(many(2**60).bit_length() - 1, "/X Do /X Do", "")


@hard("max_decoded_bytes")
def forms_that_fan_out_to_text(many):
    return drawing_forms(many(2**40).bit_length() - 1, "/X Do 1 0 0 1 .1 .1 cm /X Do", HELLO)


@hard("")
def forms_that_fan_out_to_lines(many):
    return drawing_forms(
        many(2**18).bit_length() - 1, "/X Do 1 0 0 1 1 2 cm /X Do", "9 9 m 90 9 l 90 90 l 9 90 l 9 50 l S " * 4
    )


@hard("Hello")
def cycle_of_forms(many):
    pdf = Pdf()
    form = pdf.add("null")
    pdf.put(form, stream(HELLO + "/X Do " * many(50), f"/Subtype /Form /Resources << /XObject << /X {form} >> >>"))
    return drawing("/X Do", pdf, resources=f"/XObject << /X {form} >>")


@hard("Hello")
def cycle_of_tables(many):
    file = Revisions(objects_showing("Hello"))
    return file.table(f"/Prev {len(file.data)} /XRefStm {len(file.data)}").data


@hard("Hello")
def cycles_in_the_trees(many):
    """Of pages, outline entries, names, labels, fields and structure; each node leads to both nodes, twice."""
    pdf = Pdf()
    page = pdf.page(HELLO)
    nodes = [pdf.add("null"), pdf.add("null")]
    both = f"[{' '.join(nodes * 2)}]"
    for node, other in zip(nodes, reversed(nodes), strict=True):
        pdf.put(node, f"<< /Kids {both} /K {both} /First {other} /Next {node} /Parent {other} /Dest (x) /Title (x) >>")
    pdf.pages += nodes
    trees = f"/Outlines {nodes[0]} /PageLabels {nodes[0]} /StructTreeRoot {nodes[0]} /AcroForm << /Fields {both} >>"
    return pdf.save(catalog=f"{trees} /OpenAction {page} /Names << /Dests {nodes[0]} /EmbeddedFiles {nodes[0]} >>")


@hard("H")
def cycle_of_cmaps(many):
    pdf = Pdf()
    cmaps = [pdf.add("null") for _ in range(many(2000))]
    for cmap, parent in pairwise([*cmaps, cmaps[0]]):
        pdf.put(cmap, stream("/Self usecmap 1 beginbfchar <48> <0048> endbfchar", f"/UseCMap {parent}"))
    return drawing(HELLO, pdf, fonts={"F1": f"<< /Subtype /Type0 /Encoding {cmaps[0]} /ToUnicode {cmaps[0]} >>"})


# Absurd numbers.


@hard("Hello")
def absurd_counts(many):
    objects = objects_showing("Hello") | {2: "<< /Type /Pages /Kids [3 0 R] /Count 2147483647 >>"}
    objects[CONTENT] = objects[CONTENT].replace(b"/Length ", b"/Length 99999999999")
    packed = {2: objects.pop(2)}
    return Revisions(objects).pack(9, packed, "/N 4000000000").xref_stream("/Size 4000000000").data


@hard("max_objects")
def millions_of_objects(many):
    rows = stream(deflated("\1", many(200), before=""), "/Type /XRef /W [1 1 0] /Size 99999999 /Filter /FlateDecode")
    file = Revisions({9: rows} | objects_showing("Hello"))
    return file.table(f"/Prev {file.rows[9][1]}").data


@hard("H")
def absurd_widths_and_ranges(many):
    pdf = Pdf()
    ranges = "1 begincidrange " + "<0000> <FFFFFFFF> 0 " * many(50_000) + "endcidrange"
    cmap = pdf.add(stream(f"{ranges} 1 beginbfrange <00000000> <FFFFFFFF> <0041> endbfrange", compress=True))
    widths = f"/DW {'9' * 60} /W [{'0 4000000000 500 ' * many(50_000)}]"
    wide = f"<< /Subtype /Type0 /Encoding {cmap} /ToUnicode {cmap} /DescendantFonts [<< {widths} >>] >>"
    simple = f"<< /Subtype /Type1 /FirstChar -2000000000 /LastChar 2000000000 /Widths [{'9' * 60} -1] >>"
    return drawing(HELLO + show("abcd", y=600, font="A") + show("abcd", font="B"), pdf, fonts={"A": wide, "B": simple})


@hard("max_decoded_bytes")
def many_fonts_with_one_long_list_of_widths(many):
    pdf = Pdf()
    descendant = pdf.add(f"<< /Subtype /CIDFontType2 /W [{'1 2 500 ' * many(100_000)}] >>")
    font = f"<< /Subtype /Type0 /Encoding /Identity-H /DescendantFonts [{descendant}] >>"
    fonts = {f"X{number}": font for number in range(5000)}
    return drawing("".join(show("ab", font=name) for name in fonts), pdf, fonts=fonts)


# Crowds of glyphs.


@hard("a")
def a_million_copies_on_one_spot(many):
    return drawing(IN_TEXT + "(a)'" * many(1_000_000))


@hard("max_glyphs")
def a_million_glyphs_on_one_spot(many):
    return drawing(IN_TEXT + "".join(f"({letter})'" for letter in "abcdefghijklmnopqrstuvwxy") * many(40_000))


@hard("abcdefghi a")
def a_million_glyphs_in_one_line(many):
    return drawing(f"BT /F1 .001 Tf 9 700 Td ({'abcdefghi ' * many(100_000)})Tj")


def scattered(count, size):
    chance = random.Random(1)
    places = (f"1 0 0 1 {chance.random() * 600:.3f} {chance.random() * 790:.3f} Tm(a)Tj " for _ in range(count))
    return drawing(f"BT /F1 {size} Tf " + "".join(places))


@hard("max_glyphs")
def a_million_scattered_glyphs(many):
    return scattered(many(1_000_000), 0.1)


@hard("a")
def many_scattered_glyphs(many):
    return scattered(many(40_000), 1)


@hard("a")
def as_many_scattered_glyphs_as_are_allowed(many):
    return scattered(many(245_000), 0.1)


@hard("ab")
def a_grid_drawn_by_columns(many):
    column = "(ab)'" * 300
    return drawing("BT /F1 1 Tf 2.5 TL " + "".join(f"1 0 0 1 {4 * x} 780 Tm {column}" for x in range(many(140))))


@hard("Hello")
def a_grid_of_rules(many):
    rules = "".join(f"{i / 5} 0 m {i / 5} 600 l 0 {i / 5} m 600 {i / 5} l " for i in range(many(3000)))
    return drawing(HELLO + rules + "S")


@hard("Hello")
def a_hundred_thousand_rules_that_do_not_touch(many):
    rules = "".join(f"{i % 300 * 45} {i // 300 * 8} 35 0.5 re " for i in range(many(100_000)))
    return drawing(HELLO + rules + "f", size=(14_000, 3_000))


@hard("aaaa")
def a_long_line_that_pushes_a_column(many):
    """On the grid of ``layout=True``, every row is padded to the width of the first."""
    return drawing(
        f"BT /F1 .0005 Tf 9 780 Td ({'a' * many(900_000)})Tj /F1 .02 Tf 500 0 Td (b)Tj .03 TL " + "(b)'" * many(20_000)
    )


# Floods: content that stays just under the limit on bytes, but asks much for each of them.

FLOODS = {
    "spaces": " ",
    "operators": "q Q ",
    "operands": "1 ",
    "delimiters": ")",
    "open_arrays": "[",
    "empty_strings": "()'",
    "turned_pens": "1 1 -1 1 0 0 Tm()Tj 1 2 -2 1 0 0 Tm()Tj ",
    "missing_fonts": "/a_long_name 1 Tf",
    "missing_forms": "/a Do",
    "states": "/a gs",
    "colors": "1 g ",
    "tints": "/Ink cs .3 sc ",
    "open_marks": "/a BMC",
    "marked_properties": "/a<</b[1]>>BDC EMC",
    "actual_text": "/a/Long BDC( )Tj EMC ",
    "lines": "0 0 m 9 9 l S ",
    "rectangles": "9 9 9 1 re f ",
    "path_without_end": "1 1 l ",
    "inline_images": "BI ID x EI ",
    "inline_images_without_an_end": "BI ID xEI ",
    "glyphs": "(abcdefghijklmnopqrstuvwxyz)Tj",
    "glyphs_off_the_page": "(" + "W" * 1000 + ")'",
}


def flood(name, limits):
    pdf = Pdf()
    tint = pdf.add(stream("{" + "dup sin exch pop " * 2000 + "}", "/FunctionType 4 /Domain [0 1] /Range [0 1]"))
    resources = f"/ColorSpace << /Ink [/Separation /Ink /DeviceGray {tint}] >>"
    resources += f" /Properties << /Long << /ActualText ({' ' * 100_000}) >> >>"
    content = deflated(FLOODS[name], limits.max_decoded_bytes // MB - 1, f"{HELLO} {IN_TEXT} 99 TL ")
    return page_of(content, pdf=pdf, resources=resources)
