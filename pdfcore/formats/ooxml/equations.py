"""Reads Office's equations (ECMA-376, part 1, 22.1). Their text is in linear form, so that 1/2 is not 12."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element

from pdfcore.formats.ooxml.equation_latex import latex_form
from pdfcore.formats.xmltree import value
from pdfcore.runs import FormulaRun, Run

_SIGNS_BEFORE = {"sub": "_", "sup": "^", "den": "/", "lim": "_"}


def equation_runs(element: Element) -> Iterator[Run]:
    """Yields a run for each equation in the element, and a line's end between them."""
    for index, equation in enumerate(element.iter("oMath")):
        if index:
            yield Run("\n")
        text, latex = linear_form(equation), latex_form(equation)
        yield FormulaRun(text, latex=latex) if latex and text.strip() else Run(text)


def linear_form(element: Element) -> str:
    tag = element.tag
    if tag == "t":
        return element.text or ""
    if tag == "del" or tag.endswith("Pr"):
        return ""
    parts = [linear_form(child) for child in element if not child.tag.endswith("Pr")]
    text = "".join(parts)
    if tag == "num" or tag in _SIGNS_BEFORE:
        return text and _SIGNS_BEFORE.get(tag, "") + _grouped(text)
    if tag == "rad" and parts:
        return f"{''.join(parts[:-1])}√{_grouped(parts[-1])}"
    if tag == "nary" and parts:
        return f"{value(element, 'naryPr/chr') or '∫'}{''.join(parts[:-1])} {parts[-1]}"
    if tag == "d":
        opening, closing = value(element, "dPr/begChr"), value(element, "dPr/endChr")
        inner = (value(element, "dPr/sepChr") or "|").join(parts)
        return f"{'(' if opening is None else opening}{inner}{')' if closing is None else closing}"
    return {"m": "; ", "eqArr": "; ", "mr": ", ", "func": " "}.get(tag, "").join(parts)


def _grouped(text: str) -> str:
    return text if len(text) == 1 or text.isdigit() else f"({text})"
