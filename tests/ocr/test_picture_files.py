"""PNG, JPEG, TIFF and other picture files as sources."""

import json

import pytest
from commands import pdfcore as run
from pdfs import show
from PIL import Image
from scans import (
    TEXT_PAGE,
    WORDS,
    assert_boxes_match,
    convert,
    picture_of,
    saved,
)

import pdfcore


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "TIFF", "BMP", "WEBP", "GIF"])
@pytest.mark.needs("tesseract")
def test_pictures_are_read(kind):
    assert convert(saved(picture_of(), kind)).text.split() == WORDS


@pytest.mark.parametrize("command", ["text", "export", "extract"])
def test_a_command_is_not_done_with_a_picture_that_it_did_not_read(command):
    code, _, errors = run(command, "-", piped=saved(picture_of(), "PNG"))
    assert code == 3
    assert "needs OCR" in errors


def test_a_picture_without_ocr_is_no_empty_success():
    picture = saved(picture_of(), "PNG")
    assert [(warning.code, warning.lost) for warning in pdfcore.convert(picture).warnings] == [("needs_ocr", True)]
    assert (
        pdfcore.classify(picture).pdf_type
        == json.loads(run("classify", "-", piped=picture)[1])["pdf_type"]
        == "scanned"
    )
    assert run("export", "-", piped=picture)[0] == run("text", "-", piped=picture)[0] == 3
    with pytest.warns(pdfcore.NeedsOcrWarning):
        pdfcore.to_text(picture)


@pytest.mark.parametrize("kind", ["JPEG", "TIFF"])
@pytest.mark.needs("tesseract")
def test_boxes_are_in_the_frame_that_exif_and_the_resolution_give(kind):
    exif = Image.Exif()
    exif[0x112] = 6
    picture = saved(picture_of(turn=270), kind, exif=exif, dpi=(200, 200))
    assert_boxes_match(convert(picture).words, TEXT_PAGE)


def fax_of(*texts):
    """A fax has half as many rows as columns to the inch."""
    pages = [picture_of(show(text, 20, 20, 16), (200, 50)).resize((556, 70)).convert("1", dither=0) for text in texts]
    return saved(pages[0], "TIFF", save_all=True, append_images=pages[1:], compression="group4", dpi=(200, 100))


@pytest.mark.needs("tesseract")
def test_a_tiff_has_pages():
    result = convert(fax_of("First sheet", "Second sheet", "Third sheet"), pages=[2, 0])
    assert [(page.page_number, page.markdown.strip("# *")) for page in result.pages] == [
        (2, "Third sheet"),
        (0, "First sheet"),
    ]


@pytest.mark.filterwarnings("ignore::UserWarning")  # Pillow's own, of the same damage
@pytest.mark.needs("tesseract")
def test_a_tiff_that_is_cut_short_gives_its_first_pages():
    result = convert(fax_of("First sheet", "Second sheet")[:-150])
    assert result.text == "First sheet"
    assert [(warning.code, warning.lost) for warning in result.warnings] == [("picture_damaged", True)]


@pytest.mark.parametrize("trait", ["transparent", "white on nothing", "16 bits", "CMYK"])
@pytest.mark.needs("tesseract")
def test_pictures_in_other_modes(trait):
    gray = picture_of()
    if trait == "16 bits":
        picture = gray.convert("I").point(lambda level: 5000 + level * 200).convert("I;16")
    elif trait == "CMYK":
        picture = gray.convert("CMYK")
    else:
        picture = Image.new("RGBA", gray.size, "black" if trait == "transparent" else "white")
        picture.putalpha(gray.point(lambda level: 255 - level))
    assert convert(saved(picture, "JPEG" if trait == "CMYK" else "PNG")).text.split() == WORDS


def test_bad_pictures_are_refused():
    picture = saved(picture_of(), "PNG")
    for cut in (12, 300):
        with pytest.raises(pdfcore.FormatError, match="picture cannot be read"):
            convert(picture[:cut])
    with pytest.raises(pdfcore.LimitError, match="max_pixels"):
        convert(picture, limits=pdfcore.Limits(max_pixels=1000))
