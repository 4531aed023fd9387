"""Writes Office's equations (ECMA-376, part 1, 22.1) as LaTeX."""

from collections.abc import Callable
from xml.etree.ElementTree import Element

from pdfcore import tex
from pdfcore.formats.xmltree import is_set, value

_ALPHABETS = {
    "script": r"\mathcal",
    "fraktur": r"\mathfrak",
    "double-struck": r"\mathbb",
    "sans-serif": r"\mathsf",
    "monospace": r"\mathtt",
}
_STYLES = {"b": r"\mathbf", "bi": r"\boldsymbol"}
_ALIGNMENT = "&"  # in the text of a row of an equation array


def _sign(element: Element, path: str, default: str) -> str:
    """A character of the properties. Without its element it is the default, and with an empty value there is none."""
    return default if element.find(path) is None else (value(element, path) or "")[:1]


def _part(element: Element, tag: str) -> str:
    return tex.joined(map(latex_form, element.findall(tag)))


def _letters(text: str, run: Element) -> str:
    style = value(run, "rPr/sty")
    if style == "p" and text.strip() in tex.FUNCTIONS:
        return "\\" + text.strip()
    if alphabet := _ALPHABETS.get(value(run, "rPr/scr") or "") or _STYLES.get(style or ""):
        return tex.characters(text, alphabet)
    is_upright = style == "p" and any([letter.isascii() and letter.isalpha() for letter in text])
    return tex.characters(text, r"\mathrm" if is_upright else "")


def _run(run: Element, is_aligned: bool = False) -> str:
    text = "".join([piece.text or "" for piece in run.findall("t")])
    if is_set(run, "rPr/nor"):
        return tex.text(text)
    return " & ".join([_letters(piece, run) for piece in (text.split(_ALIGNMENT) if is_aligned else [text])])


def _base(element: Element) -> str:
    """What an index stands on, in braces if it has indices of its own or is nothing."""
    latex = _part(element, "e")
    return f"{{{latex}}}" if not latex or "^" in latex or "_" in latex else latex


def _scripts(element: Element) -> str:
    parts = (("_", _part(element, "sub")), ("^", _part(element, "sup")))
    return "".join([sign + tex.grouped(latex) for sign, latex in parts if latex])


def _fraction(element: Element) -> str:
    upper, lower, kind = _part(element, "num"), _part(element, "den"), value(element, "fPr/type")
    if kind == "noBar":
        return rf"{{{upper} \atop {lower}}}"
    return rf"\frac{{{upper}}}{{{lower}}}"


def _root(element: Element) -> str:
    degree = "" if is_set(element, "radPr/degHide") else _part(element, "deg")
    return tex.root(_part(element, "e"), degree)


def _large_operator(element: Element) -> str:
    sign = tex.characters(_sign(element, "naryPr/chr", "∫")) or "{}"
    return f"{sign}{_scripts(element)} {_part(element, 'e')}"


def _rows(matrix: Element) -> list[list[str]]:
    return [[latex_form(cell) for cell in row.findall("e")] for row in matrix.findall("mr")]


def _array(array: Element) -> list[list[str]]:
    return [
        [tex.joined([_run(part, True) if part.tag == "r" else latex_form(part) for part in row])]
        for row in array.findall("e")
    ]


def _delimited(element: Element) -> str:
    opening, closing = _sign(element, "dPr/begChr", "("), _sign(element, "dPr/endChr", ")")
    parts = element.findall("e")
    inner = [child for child in parts[0] if not child.tag.endswith("Pr")] if len(parts) == 1 else []
    if len(inner) == 1:
        only, pair = inner[0], opening + closing
        if only.tag == "m" and pair in tex.MATRICES:
            return tex.environment(tex.MATRICES[pair], _rows(only))
        if only.tag in ("m", "eqArr") and pair == "{":
            return tex.environment("cases", _rows(only) if only.tag == "m" else _array(only))
        if only.tag == "f" and pair == "()" and value(only, "fPr/type") == "noBar":
            return rf"\binom{{{_part(only, 'num')}}}{{{_part(only, 'den')}}}"
    separator = tex.characters(_sign(element, "dPr/sepChr", "|"))
    return tex.fenced(opening, f"{separator} ".join(map(latex_form, parts)), closing)


def _equations(element: Element) -> str:
    rows = _array(element)
    return tex.environment("aligned" if any(" & " in row[0] for row in rows) else "gathered", rows)


def _accent(element: Element) -> str:
    sign, base = _sign(element, "accPr/chr", "\u0302"), _part(element, "e")
    if not (command := tex.ACCENTS.get(sign)):
        return rf"\overset{{{tex.characters(sign)}}}{{{base}}}"
    is_wide = len("".join(element.itertext()).strip()) > 1
    return f"{tex.WIDE_ACCENTS.get(command, command) if is_wide else command}{{{base}}}"


def _bar(element: Element) -> str:
    command = r"\overline" if value(element, "barPr/pos") == "top" else r"\underline"
    return f"{command}{{{_part(element, 'e')}}}"


def _grouping(element: Element) -> str:
    sign, base = _sign(element, "groupChrPr/chr", "⏟"), _part(element, "e")
    if "brace" in (command := tex.ACCENTS.get(sign, "")):
        return f"{command}{{{base}}}"
    command = r"\overset" if value(element, "groupChrPr/pos") == "top" else r"\underset"
    return f"{command}{{{tex.characters(sign)}}}{{{base}}}"


def _limit(element: Element) -> str:
    base, limit, is_under = _part(element, "e"), _part(element, "lim"), element.tag == "limLow"
    if base[1:] in tex.FUNCTIONS or (
        element.find("e/groupChr") is not None and base.endswith("}") and "brace{" in base[:12]
    ):
        return base + ("_" if is_under else "^") + tex.grouped(limit)
    return (r"\underset" if is_under else r"\overset") + f"{{{limit}}}{{{base}}}"


def _phantom(element: Element) -> str:
    return _part(element, "e") if element.find("phantPr/show") is None or is_set(element, "phantPr/show") else ""


def _indexed(element: Element) -> str:
    return _base(element) + _scripts(element) + " "


_WRITERS: dict[str, Callable[[Element], str]] = {
    "r": _run,
    "f": _fraction,
    "sSub": _indexed,
    "sSup": _indexed,
    "sSubSup": _indexed,
    "sPre": lambda element: "{}" + _scripts(element) + " " + _part(element, "e"),
    "rad": _root,
    "nary": _large_operator,
    "d": _delimited,
    "m": lambda element: tex.environment("matrix", _rows(element)),
    "eqArr": _equations,
    "acc": _accent,
    "bar": _bar,
    "groupChr": _grouping,
    "limLow": _limit,
    "limUpp": _limit,
    "borderBox": lambda element: rf"\boxed{{{_part(element, 'e')}}}",
    "phant": _phantom,
    "del": lambda _: "",
    "moveFrom": lambda _: "",
}


def latex_form(element: Element) -> str:
    if element.tag in _WRITERS:
        return _WRITERS[element.tag](element)
    return "" if element.tag.endswith("Pr") else tex.trimmed(tex.joined(map(latex_form, element)))
