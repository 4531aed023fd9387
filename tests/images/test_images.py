import io
import pickle
import random
import struct
import sys

import pytest
from pdfs import Pdf, one_page, stream
from PIL import Image, ImageDraw, ImageOps

import pdfcore

RED, GREEN, BLUE, WHITE, BLACK = (255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 255), (0, 0, 0)
GRAY, RGB, CMYK = (f"/ColorSpace /Device{name} /BitsPerComponent 8" for name in ("Gray", "RGB", "CMYK"))
BILEVEL = "/ColorSpace /DeviceGray /BitsPerComponent 1"


def image_object(data, entries, size=(2, 1)):
    return stream(data, f"/Subtype /Image /Width {size[0]} /Height {size[1]} {entries}")


def showing(data, entries, size=(2, 1), pdf=None, **options):
    pdf = pdf or Pdf()
    image = pdf.add(image_object(data, entries, size))
    pdf.page("200 0 0 100 50 600 cm /Im Do", resources=f"/XObject << /Im {image} >>")
    return pdfcore.open(pdf.save(), **options)


def drawn(*arguments, **options):
    return showing(*arguments, **options)[0].images[0]


def pixels(picture):
    return [picture.getpixel((x, y)) for y in range(picture.height) for x in range(picture.width)]


def saved(image):
    return Image.open(io.BytesIO(image.to_bytes()))


def encoded(picture, kind, **options):
    buffer = io.BytesIO()
    picture.save(buffer, kind, **options)
    return buffer.getvalue()


def test_box_and_size():
    assert drawn(b"ab", GRAY)[:4] == ((50, 92, 250, 192), 2, 1, False)


@pytest.mark.parametrize(
    ("data", "entries", "expected"),
    [
        ("10F0", GRAY, [16, 240]),
        ("10F0", f"{GRAY} /Decode [1 0]", [239, 15]),
        ("40", BILEVEL, [0, 255]),
        ("5A", "/ColorSpace /DeviceGray /BitsPerComponent 4", [85, 170]),
        ("8080FFFF", "/ColorSpace /DeviceGray /BitsPerComponent 16", [128, 255]),
        ("FF00000000FF", RGB, [RED, BLUE]),
        ("FF00000000FF", f"{RGB} /Decode [0 1 1 0 0 1]", [(255, 255, 0), (0, 255, 255)]),
        ("FF00000000FF", "/BitsPerComponent 8", [RED, BLUE]),
        ("0000000000FFFF00", CMYK, [WHITE, RED]),
        ("FFFFFF00FF0000FF", f"{CMYK} /Decode [1 0 1 0 1 0 1 0]", [BLACK, RED]),
        ("90", "/ColorSpace [/Indexed /DeviceRGB 2 <FF000000FF000000FF>] /BitsPerComponent 2", [BLUE, GREEN]),
        ("40", "/ColorSpace [/Indexed /DeviceCMYK 1 <0000000000FFFF00>] /BitsPerComponent 1 /D 0", [WHITE, RED]),
        ("40", "/ImageMask true", [0, 255]),
        ("40", "/ImageMask true /Decode [1 0]", [255, 0]),
        ("FF00000000FF", f"{RGB} /Mask [250 255 0 5 0 5]", [(*RED, 0), (*BLUE, 255)]),
    ],
)
def test_samples_become_the_right_pixels(data, entries, expected):
    image = drawn(bytes.fromhex(data), entries)
    assert image.extension == "png"
    assert pixels(image.to_pil()) == pixels(saved(image)) == expected


def test_a_spot_colour_is_ink_on_paper():
    tint = "<< /FunctionType 2 /Domain [0 1] /N 1 /C0 [0 0 0 0] /C1 [0 0 0 1] >>"
    image = drawn(b"\x00\xff", f"/ColorSpace [/Separation /Black /DeviceCMYK {tint}] /BitsPerComponent 8")
    assert pixels(image.to_pil()) == [WHITE, BLACK]


@pytest.mark.parametrize(
    ("key", "mask", "expected"),
    [
        ("SMask", image_object(b"\xff\x40", GRAY), [(100, 255), (32, 64)]),
        ("SMask", image_object(b"\xff\x40", f"{GRAY} /Decode [1 0]"), [(100, 0), (32, 191)]),
        ("SMask", image_object(b"\xff\x40", f"{GRAY} /Matte [0]"), [(100, 255), (128, 64)]),
        ("SMask", image_object(b"\x80", GRAY, (1, 1)), [(100, 128), (32, 128)]),
        ("Mask", image_object(b"\x40", "/ImageMask true"), [(100, 255), (32, 0)]),
        ("Mask", image_object(b"\0\0", "/ImageMask true", (10, 1)), [(100, 255)] * 5 + [(32, 255)] * 5),
    ],
    ids=["soft", "inverted", "matte", "smaller", "stencil", "far larger"],
)
def test_masks(key, mask, expected):
    pdf = Pdf()
    assert pixels(saved(drawn(bytes([100, 32]), f"{GRAY} /{key} {pdf.add(mask)}", pdf=pdf))) == expected


def test_an_image_that_is_its_own_mask():
    assert pixels(drawn(b"\x10\x20", f"{GRAY} /SMask 3 0 R").to_pil()) == [(16, 16), (32, 32)]


@pytest.mark.parametrize(
    "entries",
    [
        "/Filter /ASCII85Decode /F /AHx",
        "/F /AHx /Width 9 /Height 9",
        "/F /AHx /ColorSpace /DeviceRGB /BitsPerComponent 1",
        "/F /AHx /Decode [1 0] /D [0 1]",
    ],
)
@pytest.mark.parametrize("header", ["{} /W 1 /H 1 /BPC 8 /CS /G", "/W 1 /H 1 /BPC 8 /CS /G {}"])
def test_the_short_keys_of_an_inline_image_win(entries, header):
    source = one_page(f"9 0 0 9 0 0 cm BI {header.format(entries)} ID 7f> EI")
    (image,) = pdfcore.open(source)[0].images
    assert (image.width, image.height, pixels(image.to_pil())) == (1, 1, [127])


def test_an_inline_image_finds_its_space_in_its_form():
    pdf = Pdf()
    resources = "/Resources << /ColorSpace << /Two [/Indexed /DeviceRGB 1 <FF00000000FF>] >> >>"
    content = "BI /W 2 /H 1 /BPC 8 /CS /Two /F /AHx ID 0100> EI BI /W 1 /H 1 /BPC 8 /CS /G ID \x20 EI"
    form = pdf.add(stream(content, f"/Subtype /Form /BBox [0 0 1 1] {resources}"))
    pdf.page("50 0 0 50 0 0 cm /Form Do", resources=f"/XObject << /Form {form} >>")
    images = pdfcore.open(pdf.save())[0].images
    assert [(image.object_number, pixels(image.to_pil())) for image in images] == [(None, [BLUE, RED]), (None, [32])]


@pytest.mark.parametrize(("kind", "name", "extension"), [("JPEG", "DCT", "jpg"), ("JPEG2000", "JPX", "jp2")])
def test_photographs_are_saved_untouched(kind, name, extension, tmp_path):
    data = encoded(Image.new("RGB", (8, 8), RED), kind)
    image = drawn(data.hex() + ">", f"{RGB} /Filter [/ASCIIHexDecode /{name}Decode]", (8, 8))
    for file in (f"a.{extension}", "bare", "a.png"):
        image.save(tmp_path / file)
    assert image.extension == extension
    assert (tmp_path / f"a.{extension}").read_bytes() == (tmp_path / "bare").read_bytes() == data
    with Image.open(tmp_path / "a.png", formats=["PNG"]) as converted:
        assert converted.getpixel((4, 4)) == pytest.approx(RED, abs=3)


@pytest.mark.parametrize(
    ("mode", "color", "entries", "extension"),
    [
        ("CMYK", (0, 255, 255, 0), f"{CMYK} /Decode [1 0 1 0 1 0 1 0]", "jpg"),
        ("CMYK", (255, 0, 0, 255), CMYK, "png"),
        ("RGB", (0, 255, 255), f"{RGB} /Decode [1 0 1 0 1 0]", "png"),
        ("YCbCr", RED, f"{RGB} /DecodeParms << /ColorTransform 0 >>", "png"),
    ],
)
def test_a_jpeg_is_never_saved_in_false_colours(mode, color, entries, extension):
    doc = showing(encoded(Image.new(mode, (8, 8), color), "JPEG"), f"{entries} /Filter /DCTDecode", (8, 8))
    (image,) = doc[0].images
    assert image.extension == extension
    assert image.to_pil().getpixel((4, 4)) == pytest.approx(RED, abs=3)
    assert saved(image).convert("RGB").getpixel((4, 4)) == pytest.approx(RED, abs=3)
    assert doc[0].render(72).getpixel((100, 150)) == pytest.approx(RED, abs=40)


def test_the_soft_mask_inside_jpeg_2000_data():
    data = encoded(Image.new("RGBA", (2, 1), (*GREEN, 77)), "JPEG2000")
    assert pixels(drawn(data, "/Filter /JPXDecode /SMaskInData 1").to_pil()) == [(*GREEN, 77)] * 2


def test_a_premultiplied_mask_inside_jpeg_2000_data():
    data = encoded(Image.new("RGBA", (2, 1), (0, 77, 0, 77)), "JPEG2000")
    assert pixels(drawn(data, "/Filter /JPXDecode /SMaskInData 2").to_pil()) == [(*GREEN, 77)] * 2


def test_jpeg_2000_of_nine_bits():
    data = bytearray(encoded(Image.new("RGB", (2, 1), RED), "JPEG2000", no_jp2=True))
    data[42:51:3] = [8, 8, 8]  # each component's depth, less one: the same values now span the middle half
    assert drawn(bytes(data), f"{RGB} /Filter /JPXDecode").to_pil().getpixel((0, 0)) == pytest.approx(
        (191, 64, 64), abs=1
    )


def every_run_length():
    """Rows that hold runs of every length that has a code, in both colours, and then noise."""
    runs = [*range(64), *range(64, 2800, 64)]
    picture = Image.new("1", (5700, 2 * len(runs) + 40))
    draw, generator = ImageDraw.Draw(picture), random.Random(1)
    for row, run in enumerate(runs):
        draw.line([run, 2 * row, 2 * run, 2 * row], 1)
    draw.point([(generator.randrange(200), picture.height - generator.randrange(40)) for _ in range(4000)], 1)
    return picture


def fax_data(picture, compression, options=0):
    tiff = encoded(
        picture, "TIFF", compression=compression, strip_size=1 << 30, tiffinfo={292: options} if options else {}
    )
    tags = Image.open(io.BytesIO(tiff)).tag_v2
    return tiff[tags[273][0] :][: tags[279][0]]


@pytest.mark.parametrize(
    ("compression", "options", "parameters"),
    [
        ("group4", 0, "/K -1"),
        ("group3", 0, "/K 0"),
        ("group3", 1, "/K 4"),
        ("group3", 5, "/K 4 /EncodedByteAlign true"),
        ("tiff_ccitt", 0, "/EncodedByteAlign true"),
    ],
)
def test_fax_data_that_libtiff_wrote(compression, options, parameters):
    picture = every_run_length()
    data = fax_data(picture, compression, options)
    entries = f"{BILEVEL} /Filter /CCITTFaxDecode /DecodeParms << /Columns {picture.width} {parameters} %s >>"
    assert drawn(data, entries % "/BlackIs1 true", picture.size).to_pil() == picture.convert("L")
    assert drawn(data, entries % "", picture.size).to_pil() == ImageOps.invert(picture.convert("L"))


@pytest.mark.parametrize("k", [-1, 0, 1])
def test_damaged_fax_data_gives_a_picture_and_a_warning(k):
    data = fax_data(Image.new("1", (64, 4)), "group4" if k < 0 else "group3", k == 1)[:-3] + random.Random(k).randbytes(
        99
    )
    doc = showing(data, f"{BILEVEL} /Filter /CCITTFaxDecode /DecodeParms << /Columns 64 /K {k} >>", (64, 500))
    assert doc[0].images[0].to_pil().size == (64, 500)
    assert {(warning.code, warning.lost) for warning in doc.warnings} == {("damaged_image", True)}


def test_jbig2():
    picture = Image.new("1", (37, 5))
    ImageDraw.Draw(picture).line([3, 1, 30, 3], 1)
    page_info = struct.pack(">4IBH", *picture.size, 0, 0, 0, 0)
    region = struct.pack(">4IBB", *picture.size, 0, 0, 0, 1) + fax_data(picture, "group4")
    segments = [(48, page_info), (38, region)]
    data = b"".join(struct.pack(">IBBBI", n, kind, 0, 1, len(body)) + body for n, (kind, body) in enumerate(segments))
    image = drawn(data, f"{BILEVEL} /Filter /JBIG2Decode", picture.size)
    assert image.extension == "png"
    assert saved(image).tobytes() == ImageOps.invert(picture.convert("L")).tobytes()


def test_short_data_leaves_white_and_a_warning():
    doc = showing(b"\1\2\3", GRAY, (2, 2))
    assert pixels(doc[0].images[0].to_pil()) == [1, 2, 3, 255]
    assert [(warning.code, warning.page_number, warning.lost) for warning in doc.warnings] == [
        ("damaged_image", 0, True)
    ]


@pytest.mark.parametrize("entries", ["/Filter /DCTDecode", "/Filter /JPXDecode", "/Filter /Unknown"])
def test_junk_is_an_error_that_leaves_no_file(entries, tmp_path):
    with pytest.raises(pdfcore.FormatError, match="image"):
        drawn(b"junk", f"{GRAY} {entries}").save(tmp_path / "a.png")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("size", [(100_000, 100_000), (2_000_000_000, 1)])
def test_absurd_sizes_are_refused(size):
    with pytest.raises(pdfcore.LimitError, match="max_pixels"):
        drawn(b"x", GRAY, size).to_pil()


def test_the_limit_holds_for_a_jpeg_that_is_larger_than_it_says():
    data = encoded(Image.new("L", (100, 100)), "JPEG")
    with pytest.raises(pdfcore.LimitError, match="max_pixels"):
        drawn(data, f"{GRAY} /Filter /DCTDecode", limits=pdfcore.Limits(max_pixels=5000)).to_pil()


def test_a_jpeg_needs_no_size_from_its_dictionary():
    data = encoded(Image.new("L", (5, 3)), "JPEG")
    assert drawn(data, f"{GRAY} /Filter /DCTDecode", ("/Width", "null")).to_pil().size == (5, 3)


def test_a_pickled_image_outlives_its_document():
    with showing(b"\1\2", GRAY) as doc:
        (original,) = doc[0].images
        copy = pickle.loads(pickle.dumps(original))
    assert (copy, pixels(copy.to_pil())) == (original, [1, 2])
    with pytest.raises(pdfcore.PdfError, match="closed"):
        original.to_pil()


def test_saving_needs_no_pillow(monkeypatch, tmp_path):
    (image,) = pdfcore.open(one_page("9 0 0 9 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI"))[0].images
    monkeypatch.setitem(sys.modules, "PIL.Image", None)
    image.save(tmp_path / "a.png")
    assert (tmp_path / "a.png").read_bytes().startswith(b"\x89PNG")
    with pytest.raises(pdfcore.MissingDependencyError, match=r"pdfcore\[images\]"):
        image.to_pil()
