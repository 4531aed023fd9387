"""Images, pictures, drawings and tables, through the layer."""

import io

import PIL.Image
import pytest
from pdfs import Pdf, one_page, show, stream

from pdfcore.compat import pymupdf
from pdfcore.compat.pymupdf import Matrix, Pixmap, Rect

RED, WHITE = (255, 0, 0), (255, 255, 255)
IMAGE = "/Subtype /Image /Width 2 /Height 1 /BitsPerComponent 8"
GRID = "".join(f"72 {y} m 272 {y} l S " for y in (700, 680, 660, 640)) + "".join(
    f"{x} 700 m {x} 640 l S " for x in (72, 172, 272)
)
ROWS = [["Name", "Count"], ["a|b", "1"], ["c", "2"]]
TABLE = GRID + "".join(
    show(text, 80 + 100 * x, 685 - 20 * y) for y, row in enumerate(ROWS) for x, text in enumerate(row)
)


def page_of(content, **options):
    return pymupdf.open(stream=one_page(content, **options))[0]


def jpeg():
    buffer = io.BytesIO()
    PIL.Image.new("RGB", (2, 1), "blue").save(buffer, "JPEG")
    return buffer.getvalue()


@pytest.fixture
def illustrated():
    pdf = Pdf()
    mask = pdf.add(stream(b"\x00\x80", f"{IMAGE} /ColorSpace /DeviceGray"))
    image = pdf.add(stream(bytes(RED + WHITE), f"{IMAGE} /ColorSpace /DeviceRGB /SMask {mask}", compress=True))
    photo = pdf.add(stream(jpeg(), f"{IMAGE} /ColorSpace /DeviceRGB /Filter /DCTDecode"))
    form = pdf.add(stream("", f"/Subtype /Form /Resources << /XObject << /J {photo} /Self 6 0 R >> >>"))
    pdf.page("40 0 0 20 100 500 cm /I Do", resources=f"/XObject << /I {image} /F {form} >>", entries="/Rotate 90")
    return pymupdf.open(stream=pdf.save())


def test_images_are_listed_from_the_resources(illustrated):
    page = illustrated[0]
    rows = [
        (4, 3, 2, 1, 8, "DeviceRGB", "", "I", "FlateDecode", 0),
        (5, 0, 2, 1, 8, "DeviceRGB", "", "J", "DCTDecode", 6),
    ]
    assert (page.get_images(full=True), page.get_images()) == (rows, [row[:9] for row in rows])
    assert page.get_image_rects(4) == page.get_image_rects("I") == [Rect(100, 272, 140, 292)]
    assert (page.get_image_bbox(rows[0]), page.get_image_rects(5)) == ((500, 100, 520, 140), [])
    assert [(info["xref"], info["has-mask"]) for info in page.get_image_info(xrefs=True)] == [(4, True)]


def test_an_image_is_extracted_apart_from_its_mask(illustrated):
    image, photo = illustrated.extract_image(4), illustrated.extract_image(5)
    assert (image["ext"], image["smask"], image["colorspace"]) == ("png", 3, 3)
    assert PIL.Image.open(io.BytesIO(image["image"])).tobytes() == bytes(RED + WHITE)
    assert (photo["ext"], photo["image"]) == ("jpeg", jpeg())
    for xref, message in (1, "not an image"), (99, "bad xref"), (-1, "bad xref"):
        with pytest.raises(ValueError, match=message):
            illustrated.extract_image(xref)


def test_pixmaps_of_images(illustrated):
    pixmap = Pixmap(illustrated, 4)
    assert (pixmap.width, pixmap.height, pixmap.n, pixmap.alpha, pixmap.samples) == (2, 1, 3, 0, bytes(RED + WHITE))
    masked = Pixmap(pixmap, Pixmap(illustrated, 3))
    assert (masked.alpha, masked.pixel(1, 0)) == (1, (*WHITE, 128))
    assert Pixmap(masked, 0).samples == pixmap.samples
    assert Pixmap(pymupdf.csGRAY, pixmap).pixel(1, 0) == (255,)
    assert pixmap.tobytes("ppm") == b"P6\n2 1\n255\n" + pixmap.samples


@pytest.mark.parametrize(
    "options, box, red",
    [
        ({}, (0, 0, 100, 50), (5, 5)),
        ({"dpi": 144}, (0, 0, 200, 100), (30, 15)),
        ({"matrix": Matrix(2, 3)}, (0, 0, 200, 150), (30, 25)),
        ({"matrix": Matrix(90)}, (-50, 0, 0, 100), (45, 15)),
        ({"matrix": Matrix(-1, 1)}, (-100, 0, 0, 50), (85, 5)),
        ({"clip": (10.5, 4.5, 500, 40)}, (10, 4, 100, 40), (5, 2)),
    ],
)
def test_a_picture_follows_the_matrix_and_the_clip(options, box, red):
    pixmap = page_of("1 0 0 rg 0 40 20 10 re f", size=(100, 50)).get_pixmap(**options)
    assert (pixmap.irect, len(pixmap.samples)) == (box, pixmap.width * pixmap.height * 3)
    assert (pixmap.pixel(*red), pixmap.pixel(pixmap.width // 2, pixmap.height // 2)) == (RED, WHITE)


@pytest.mark.parametrize("name, kind", [("a.png", "PNG"), ("a.jpg", "JPEG")])
def test_a_saved_picture_states_its_resolution(tmp_path, name, kind):
    page_of("", size=(72, 36)).get_pixmap(dpi=200, colorspace="gray").save(tmp_path / name)
    with PIL.Image.open(tmp_path / name) as picture:
        assert (picture.format, picture.mode, picture.size) == (kind, "L", (200, 100))
        assert picture.info["dpi"] == pytest.approx((200, 200), abs=0.01)


@pytest.mark.parametrize(
    "options", [{"alpha": True}, {"matrix": Matrix(30)}, {"colorspace": pymupdf.csCMYK}, {"annots": False}]
)
def test_a_picture_that_cannot_be_drawn_as_asked_is_refused(options):
    with pytest.raises(pymupdf.UnsupportedError):
        page_of("", entries="/Annots [<< /Subtype /Text /Rect [0 0 9 9] >>]").get_pixmap(**options)


@pytest.mark.parametrize("rotation", [0, 90])
def test_drawings(rotation):
    content = "1 0 0 rg 10 10 50 20 re f [3 2] 1 d 2 w 1 J 100 100 m 150 100 l 150 150 160 160 170 150 c h B*"
    content += " 10 10 m 50 10 l 50 50 l 10 50 l h S 10 10 m 50 10 l 50 50 l 20 60 l 10 10 l S"
    box, curved, outline, quad = page_of(content, entries=f"/Rotate {rotation}").get_drawings()
    assert (box["type"], box["fill"], box["color"], box["width"]) == ("f", (1, 0, 0), None, None)
    assert (box["items"], box["rect"]) == ([("re", (10, 762, 60, 782), 1)], (10, 762, 60, 782))
    assert curved["items"] == [
        ("l", (100, 692), (150, 692)),
        ("c", (150, 692), (150, 642), (160, 632), (170, 642)),
        ("l", (170, 642), (100, 692)),
    ]
    style = [curved[key] for key in ("type", "even_odd", "width", "dashes", "lineCap")]
    assert style == ["fs", True, 2, "[ 3 2 ] 1", (1, 1, 1)]
    assert outline["items"] == [("re", (10, 742, 50, 782), 1)]
    assert quad["items"] == [("qu", ((10, 782), (20, 732), (50, 782), (50, 742)))]


@pytest.mark.parametrize("options", [{}, {"strategy": "lines_strict"}, {"clip": (0, 0, 400, 400)}])
def test_tables(options):
    (table,) = page_of(TABLE).find_tables(**options).tables
    assert (table.extract(), table.row_count, table.col_count, table.header.names) == (ROWS, 3, 2, ROWS[0])
    assert (table.bbox, table.rows[1].cells[1]) == ((72, 92, 272, 152), (172, 112, 272, 132))
    assert table.to_markdown() == "|Name|Count|\n|---|---|\n|a\\|b|1|\n|c|2|\n\n"


def test_table_options():
    page = page_of(TABLE)
    assert page.find_tables(clip=(0, 400, 600, 700)).tables == page.find_tables(clip=(-9, -9, -1, -1)).tables == []
    (table,) = page.find_tables(vertical_lines=[72, 172, 272], horizontal_lines=[112, 132, 152])
    assert table.extract() == ROWS[1:]
    with pytest.raises(pymupdf.UnsupportedError, match="join_tolerance=9"):
        page.find_tables(join_tolerance=9)


@pytest.mark.needs("pandas")
def test_a_table_as_a_data_frame():
    assert page_of(TABLE).find_tables()[0].to_pandas().to_dict("list") == {"Name": ["a|b", "c"], "Count": ["1", "2"]}
