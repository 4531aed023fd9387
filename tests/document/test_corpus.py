"""Everything that can be asked of real files gives a result or one of our errors. `make sanitize` relies on this."""

import json
from contextlib import suppress

import pytest

import pdfcore

PAGES_OF_EACH = 3
LIMITS = pdfcore.Limits(max_pixels=1_000_000)  # large pictures would take most of the time


def attributes_of(kind):
    """Its public properties, so that a new one is covered without a word."""
    return [name for name in dir(kind) if not name.startswith("_") and isinstance(getattr(kind, name), property)]


def read_all(doc):
    """Returns the number of pages that had text."""
    with_text = 0
    for name in attributes_of(pdfcore.Document):
        if name != "tables" or len(doc) <= PAGES_OF_EACH:  # that one reads every page
            with suppress(pdfcore.PdfError):
                getattr(doc, name)
    for page in doc.pages[:: len(doc) // PAGES_OF_EACH + 1]:
        with suppress(pdfcore.PdfError):
            with_text += bool(page.extract_text())
            page.extract_text(layout=True, clip=(0, 0, page.width, page.height / 2))
            for name in attributes_of(pdfcore.Page):
                getattr(page, name)
            for image in page.images[:2]:
                image.to_pil()
    return with_text


@pytest.mark.parametrize("folder", ["books", "variety", "encrypted", "structure", "tables", "scans"])
def test_every_attribute(corpus, folder):
    passwords = json.loads((corpus / "encrypted" / "passwords.json").read_text())
    with_text = 0
    for path in sorted((corpus / folder).glob("*.pdf")):
        password = passwords.get(path.name, [None])[0]
        with suppress(pdfcore.PdfError), pdfcore.open(path, password=password, limits=LIMITS) as doc:
            with_text += read_all(doc)
    assert with_text
