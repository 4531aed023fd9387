"""A link over several lines covers its quadrilaterals, and not all of its rectangle."""

import pytest
from pdfs import one_page, show
from producers import chromium, each_of, soffice, typst, weasyprint

import pdfcore

ADDRESS = "https://example.org/r"
FIRST, SECOND = "The rules for this year are written down in the annual", "report and apply to all members of the club."
PARTS = "314 711 358 711 314 697 358 697 72 697 104 697 72 683 104 683"


def markdown(points):
    link = f"<< /Subtype /Link /Rect [72 683 360 711] /QuadPoints [{points}] /A << /S /URI /URI ({ADDRESS}) >> >>"
    return pdfcore.to_markdown(one_page(show(FIRST) + show(SECOND, y=686), entries=f"/Annots [{link}]"))


def test_only_the_words_in_the_quadrilaterals_are_linked():
    assert markdown(PARTS) == f"{FIRST} {SECOND}\n".replace("annual report", f"[annual report]({ADDRESS})")


@pytest.mark.parametrize("points", ["", "1 2 3", "0 " * 8, PARTS.replace("104", "500"), PARTS.replace("104", "/x")])
def test_faulty_quadrilaterals_give_way_to_the_rectangle(points):
    assert markdown(points) == f"[{FIRST} {SECOND[:-1]}]({ADDRESS}).\n"


LABEL = "annual report of the club and of its many sections and other bodies of all kinds and sizes that exist today"


@each_of(chromium, soffice, weasyprint)
def test_a_wrapped_link(producer):
    source = producer(f'<p>The rules are in the <a href="{ADDRESS}">{LABEL}</a> and apply to all.</p>')
    assert pdfcore.to_markdown(source) == f"The rules are in the [{LABEL}]({ADDRESS}) and apply to all.\n"


@pytest.mark.needs("typst")
def test_a_wrapped_link_in_typst():
    source = typst(f'The rules are in the #link("{ADDRESS}")[{LABEL}] and apply to all.')
    assert pdfcore.to_markdown(source) == f"The rules are in the [{LABEL}]({ADDRESS}) and apply to all.\n"
