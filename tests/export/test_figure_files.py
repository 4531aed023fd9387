"""`image_folder`: figures as files."""

import re

import pytest
from commands import pdfcore as run
from pdfs import Pdf
from PIL import Image
from scans import add_image, draw, paragraph

import pdfcore

BLACK, WHITE = (0, 0, 0), (255, 255, 255)
FLIPPED = "q 144 0 0 -72 100 472 cm /Im Do Q\n"


def document(drawing):
    """Its image is black above and white below."""
    pdf = Pdf()
    pdf.page(paragraph(x=72, top=700) + drawing, resources=add_image(pdf, 8, 8, bytes(32) + b"\xff" * 32))
    return pdf.save()


def figure_file(source, folder, **options):
    (path,) = re.findall(r"!\[\]\((.*)\)", pdfcore.to_markdown(source, image_folder=folder, **options))
    return path


@pytest.mark.parametrize(
    ("drawing", "top"),
    [(draw(100, 400, 144, 72), BLACK), (FLIPPED, WHITE), (draw(100, 400, 72, 72) + draw(172, 400, 72, 72), BLACK)],
    ids=["plain", "flipped", "tiles"],
)
def test_the_file_shows_what_the_page_shows(drawing, top, tmp_path):
    with Image.open(figure_file(document(drawing), tmp_path / "new" / "folder")) as picture:
        assert picture.size == pytest.approx((300, 150), abs=1)
        assert picture.getpixel((75, 20)) == top != picture.getpixel((75, 130))


def test_documents_share_a_folder(tmp_path):
    paths = [figure_file(document(drawing), tmp_path) for drawing in (draw(100, 400, 144, 72), FLIPPED, FLIPPED)]
    assert paths[0] != paths[1] == paths[2]
    assert len(list(tmp_path.iterdir())) == 2


def test_a_page_too_large_for_the_limit_is_drawn_coarsely(tmp_path):
    with Image.open(figure_file(document(FLIPPED), tmp_path, limits=pdfcore.Limits(max_pixels=50_000))) as picture:
        assert 40 < picture.width < 50


def test_the_command(tmp_path):
    (tmp_path / "in.pdf").write_bytes(document(FLIPPED))
    code, out, _ = run("export", tmp_path / "in.pdf", "--images", tmp_path / "figures")
    (file,) = (tmp_path / "figures").iterdir()
    assert code == 0
    assert f"![]({file.as_posix()})" in out
