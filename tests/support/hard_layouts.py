"""Documents that are built to cost the Python time or memory: in blocks, tables, links, chunks and search."""

from hard_inputs import BUILDERS, hard
from pdfs import Pdf, show, stream

_BEFORE = set(BUILDERS)
LINE = "the quick brown fox jumps over lazy dogs while seven wizards make toxic brew for us"


def tall(rows, pdf=None, leading=12, **options):
    """One page with a row of content for each function, which gets its y."""
    pdf, height = pdf or Pdf(), leading * len(rows) + 100
    pdf.page("".join(row(height - 60 - leading * n) for n, row in enumerate(rows)), size=(612, height), **options)
    return pdf


def line(text=LINE, x=72, **style):
    return lambda y: show(text, x, y, **{"size": 10, **style})


def link(box, address):
    return f"<< /Subtype /Link /Rect [{box}] /A << /S /URI /URI (http://e.example/{address}) >> >>"


def pages(count, content, pdf=None, **options):
    pdf = pdf or Pdf()
    pdf.page(content, **options)
    pdf.pages += [pdf.add(pdf.objects[int(pdf.pages[-1].split()[0])]) for _ in range(count - 1)]
    return pdf


def cells(y):
    return f"70 {y - 3} m 470 {y - 3} l S" + "".join(f" {show(f'c{y}', x, y, 8)}" for x in (72, 172, 272, 372))


@hard("word")
def a_paragraph_of_many_styles(many):
    words = "".join(f"/{('F1', 'Bold')[n % 2]} 10 Tf (word{n} ) Tj " for n in range(14))
    return tall([lambda y: f"BT 72 {y} Td {words} ET\n"] * many(4000)).save()


@hard("the")
def a_paragraph_over_many_pages(many):
    content = "".join(
        show(LINE, 72, 760 - 36 * n, 10) + show(LINE, 72, 748 - 36 * n, 10) + show(LINE, 72, 736 - 36 * n, 10, "Italic")
        for n in range(20)
    )
    return pages(many(400), content).save()


@hard("aaaa")
def one_long_word(many):
    return tall([line("a" * 80 + "-")] * many(8000)).save()


@hard("*a")
def a_paragraph_of_markup_signs(many):
    return tall([line("*a _b [c <d `e ~f ](g $h &i; http://j \\ " * 2)] * many(6000)).save()


@hard("Title")
def many_blocks_on_one_page(many):
    return tall(
        [line("Title", font="Bold", size=14), line(), line("1. item"), line("\u2022 item", 90)] * many(2500), leading=30
    ).save()


@hard("the")
def many_links(many):
    rows = many(3000)
    boxes = (
        f"{72 + n % 10 * 40} {rows * 12 + 38 - n // 10 * 12} {110 + n % 10 * 40} {rows * 12 + 48 - n // 10 * 12}"
        for n in range(rows * 10)
    )
    return tall([line()] * rows, entries=f"/Annots [{' '.join(link(box, n) for n, box in enumerate(boxes))}]").save()


@hard("the")
def many_links_on_one_spot(many):
    links = " ".join(link(f"0 0 {60 + n / 1e4} 99999", n) for n in range(many(20_000)))
    return tall([line()] * many(2000), entries=f"/Annots [{links}]").save()


@hard("c")
def a_long_table_with_links(many):
    rows = many(3000)
    links = " ".join(link(f"70 {y} 120 {y + 9}", y) for y in range(rows * 12 + 38, 40, -12))
    return tall([cells] * rows, entries=f"/Annots [{links}]").save()


@hard("c")
def a_table_over_many_pages(many):
    return pages(many(300), "".join(map(cells, range(740, 60, -12)))).save()


def under_an_address(page_count, length):
    pdf = Pdf()
    content = "".join(show(f"Line {n} of the page.", 72, 750 - 30 * n) for n in range(24))
    return pages(page_count, content, pdf, entries=f"/Annots [{pdf.add(link('0 0 612 792', 'a' * length))}]").save()


@hard("Line")
def one_endless_address_on_many_pages(many):
    return under_an_address(many(400), 200_000)


@hard("Line")
def the_longest_address_on_many_pages(many):
    return under_an_address(many(200), 7900)


@hard("")
def one_long_description_of_many_figures(many):
    pdf = Pdf()
    image = pdf.add(stream("x", "/Subtype /Image /Width 1 /Height 1 /ColorSpace /DeviceGray /BitsPerComponent 8"))
    content = "".join(f"/Figure << /MCID {n} >> BDC q 60 0 0 60 72 {20 + 90 * n} cm /I Do Q EMC " for n in range(8))
    pages(many(600), content, pdf, resources=f"/XObject << /I {image} >>")
    marks = " ".join(f"<< /Pg {page} /MCID {n} >>" for page in pdf.pages for n in range(8))
    return pdf.save(catalog=f"/StructTreeRoot << /K << /S /Figure /Alt ({'word ' * 40_000}) /K [{marks}] >> >>")


@hard("Title")
def many_outline_entries_for_one_page(many):
    pdf = tall([line("Title", font="Bold", size=14), line(), line()] * many(1500), leading=20)
    entries = [pdf.add("null") for _ in range(many(6000))]
    for n, (entry, following) in enumerate(zip(entries, [*entries[1:], "null"], strict=True)):
        pdf.put(entry, f"<< /Title (Chapter {n}) /Dest [{pdf.pages[0]} /Fit] /Next {following} >>")
    return pdf.save(catalog=f"/Outlines << /First {entries[0]} >>")


@hard("the")
def many_formulas_on_one_page(many):
    font = "<< /Type /Font /Subtype /Type1 /BaseFont /CMMI10 /FirstChar 120 /Widths [500 500] >>"

    def row(y):
        formula = "/M 10 Tf (x) Tj /F1 7 Tf 4 Ts (2) Tj 0 Ts /F1 10 Tf ( + ) Tj /M 10 Tf (y) Tj"
        return f"BT /F1 10 Tf 72 {y} Td (the sum ) Tj {formula} /F1 10 Tf ( is that of the line above it) Tj ET "

    return tall([row] * many(2000), fonts={"M": font}).save()


@hard("a")
def cells_that_all_start_the_phrase(many):
    return tall([lambda y: "".join(show("a a", x, y, 8) for x in range(72, 500, 60))] * many(1500)).save()


@hard("a")
def html_with_one_address_on_many_runs(many):
    return f"<html><body><p><a href='http://e.example/{'a' * 100_000}'>{'a <b>b</b> ' * many(30_000)}</a>".encode()


@hard("a")
def html_with_cells_that_span_many_rows(many):
    rows = "<tr><td rowspan=3>a</td><td>b</td></tr><tr><td>c</td></tr><tr><td>d</td></tr>"
    return f"<html><body><table>{rows * many(8000)}</table>".encode()


@hard("a")
def html_with_a_long_heading_over_many_chunks(many):
    return f"<html><body><h1>{'a ' * many(50_000)}</h1>{f'<p>{LINE}</p>' * many(10_000)}".encode()


LAYOUTS = [name for name in BUILDERS if name not in _BEFORE]
