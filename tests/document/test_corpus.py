"""Everything that can be asked of real files gives a result, but for the failures that are named here.

`make sanitize` relies on this to take the corpus through the whole engine.
"""

import json
from contextlib import contextmanager

import pytest

import pdfcore
from pdfcore import FormatError, PasswordError

PAGES_OF_EACH = 3
LIMITS = pdfcore.Limits(max_pixels=1_000_000)  # large pictures would take most of the time
FOLDERS = ["books", "encrypted", "everyday", "reports", "scans", "structure", "tables", "tagged", "variety"]

# For each folder: the file, what is asked of it, the error, and words of the error's message.
FAILURES = {
    "tables": [
        # The JPEG 2000 data miscounts its tile-parts. Pillow's decoder refuses it, though PDFium's reads it.
        ("eu-012.pdf", "Image.to_pil", FormatError, "jp2 data cannot be decoded"),
    ],
    "variety": [
        ("pdfjs-bug1020226.pdf", "open", FormatError, "no pages can be found"),  # 184 bytes, with no page object
        ("pdfjs-issue4575.pdf", "Image.to_pil", FormatError, "the image has no size"),  # it says /Width /Height
        ("pdfjs-pr6531_1.pdf", "open", PasswordError, "needs a password"),
        ("pdfjs-print_protection.pdf", "open", PasswordError, "needs a password"),
        ("pdfplumber-empty.pdf", "open", FormatError, "the file is empty"),
    ],
}


def attributes_of(kind):
    """Its public properties, so that a new one is covered without a change here."""
    return [name for name in dir(kind) if not name.startswith("_") and isinstance(getattr(kind, name), property)]


class Reading:
    """Asks everything of one file. `errors` holds each error, by what was asked and the error's class."""

    def __init__(self, path, password):
        self.errors, self.has_text = {}, False
        with self.asking("open"), pdfcore.open(path, password=password, limits=LIMITS) as doc:
            for name in attributes_of(pdfcore.Document):
                if name != "tables" or len(doc) <= PAGES_OF_EACH:  # that one reads every page
                    with self.asking(f"Document.{name}"):
                        getattr(doc, name)
            for page in doc.pages[:: len(doc) // PAGES_OF_EACH + 1]:
                self.read_page(page)

    def read_page(self, page):
        with self.asking("Page.extract_text"):
            self.has_text |= bool(page.extract_text())
            page.extract_text(layout=True, clip=(0, 0, page.width, page.height / 2))
        for name in attributes_of(pdfcore.Page):
            with self.asking(f"Page.{name}"):
                getattr(page, name)
        with self.asking("Page.images"):
            for image in page.images[:2]:
                self.decode(image)

    def decode(self, image):
        with self.asking("Image.to_pil"):
            if image.width * image.height > LIMITS.max_pixels:
                with pytest.raises(pdfcore.LimitError, match="max_pixels"):
                    image.to_pil()
            else:
                image.to_pil()

    @contextmanager
    def asking(self, what):
        try:
            yield
        except pdfcore.PdfError as error:
            self.errors[what, type(error)] = str(error)


@pytest.mark.parametrize("folder", FOLDERS)
def test_every_attribute(corpus, folder):
    passwords = json.loads((corpus / "encrypted" / "passwords.json").read_bytes())
    paths = sorted((corpus / folder).glob("*.pdf"))
    readings = {path.name: Reading(path, passwords.get(path.name, [None])[0]) for path in paths}
    assert any(reading.has_text for reading in readings.values())
    errors = {(name, *key): message for name, reading in readings.items() for key, message in reading.errors.items()}
    for name, asked, kind, words in FAILURES.get(folder, []):
        assert words in errors.pop((name, asked, kind), ""), f"{asked} of {name} no longer fails as is named here"
    assert errors == {}
