"""Word's and PowerPoint's equations as LaTeX."""

import pytest
from containers import edited, saved, word_body
from formulas import formulas_of, katex_errors
from pptx import Presentation

import pdfcore


def r(text, properties=""):
    return f"<m:r><m:rPr>{properties}</m:rPr><m:t>{text}</m:t></m:r>"


def m(tag, properties=None, **parts):
    """An element with its properties and parts. A part is a text, markup, or a list of either."""
    listed = "".join(f'<m:{name} m:val="{value}"/>' for name, value in (properties or {}).items())
    inner = "".join(
        f"<m:{name}>{one if one.startswith('<') or not one else r(one)}</m:{name}>"
        for name, value in parts.items()
        for one in (value if isinstance(value, list) else [value])
    )
    return f"<m:{tag}><m:{tag}Pr>{listed}</m:{tag}Pr>{inner}</m:{tag}>"


UPRIGHT = '<m:sty m:val="p"/>'
ROWS = m("m", mr=[f"<m:e>{r(a)}</m:e><m:e>{r(b)}</m:e>" for a, b in ("ab", "cd")])
EQUATIONS = [
    (m("f", num="a+1", den="2"), r"\frac{a+1}{2}"),
    (m("sSubSup", e="x", sub="ij", sup="2") + r("≤α"), r"x_{ij}^2 \leq\alpha"),
    (m("sSup", e=m("sSup", e="x", sup="a"), sup="b"), "{x^a}^b"),
    (m("sPre", sub="6", sup="14", e="C"), "{}_6^{14} C"),
    (m("rad", deg="3", e="x") + m("rad", {"degHide": "1"}, deg="", e="y"), r"\sqrt[3]{x}\sqrt{y}"),
    (m("nary", {"chr": "∑"}, sub="i=1", sup="n", e="i"), r"\sum_{i=1}^n i"),
    (m("nary", sub="", sup="", e="f"), r"\int f"),
    (m("d", e=["a", "b"]), r"\left(a| b\right)"),
    (m("d", {"begChr": "[", "endChr": "]"}, e=ROWS), r"\begin{bmatrix} a & b \\ c & d \end{bmatrix}"),
    (
        m("d", {"begChr": "{", "endChr": ""}, e=m("eqArr", e=["1&amp;x", "0&amp;y"])),
        r"\begin{cases} 1 & x \\ 0 & y \end{cases}",
    ),
    (m("d", e=m("f", {"type": "noBar"}, num="n", den="k")), r"\binom{n}{k}"),
    (m("eqArr", e=["a&amp;=b", "&amp;=c"]), r"\begin{aligned} a & =b \\ & =c \end{aligned}"),
    (m("func", fName=m("limLow", e=r("lim", UPRIGHT), lim="n→∞"), e="a"), r"\lim_{n\to\infty}a"),
    (m("func", fName=r("sin", UPRIGHT), e="x"), r"\sin x"),
    (
        m("acc", e="x") + m("acc", {"chr": "\u20d7"}, e="AB") + m("bar", {"pos": "top"}, e="z"),
        r"\hat{x}\overrightarrow{AB}\overline{z}",
    ),
    (m("limLow", e=m("groupChr", e="a+b"), lim="n"), r"\underbrace{a+b}_n"),
    (r("R", '<m:scr m:val="double-struck"/>') + r("v", '<m:sty m:val="b"/>'), r"\mathbb{R}\mathbf{v}"),
    (r("if $5 ", "<m:nor/>") + r(r"\input{x}"), r"\text{if \$5 }\backslash input\{x\}"),
]


def displayed(equation):
    return word_body(f"<w:p><m:oMathPara><m:oMath>{equation}</m:oMath></m:oMathPara></w:p>")


@pytest.mark.parametrize(("equation", "latex"), EQUATIONS, ids=[latex for _, latex in EQUATIONS])
def test_an_equation_of_word(equation, latex):
    assert pdfcore.to_markdown(displayed(equation)) == f"$${latex}$$\n"


@pytest.mark.needs("katex")
def test_katex_renders_them():
    assert katex_errors([latex for equation, _ in EQUATIONS for latex in formulas_of(displayed(equation))]) == []


def test_equations_in_a_sentence_and_a_cell():
    equation = f"<m:oMath>{m('sSup', e='x', sup='2')}</m:oMath>"
    sentence = f'<w:p><w:r><w:t xml:space="preserve">Take </w:t></w:r>{equation}<w:r><w:t>.</w:t></w:r></w:p>'
    data = word_body(f"{sentence}<w:tbl><w:tr><w:tc><w:p>{equation}</w:p></w:tc></w:tr></w:tbl>")
    assert pdfcore.to_markdown(data) == "Take $x^2$.\n\n| $x^2$ |\n| --- |\n"
    assert pdfcore.to_markdown(data, formulas=False) == "Take x^2.\n\n| x^2 |\n| --- |\n"
    assert pdfcore.to_text(data).split() == ["Take", "x^2.", "x^2"]


def test_an_equation_of_powerpoint():
    deck = Presentation()
    deck.slides.add_slide(deck.slide_layouts[6]).shapes.add_textbox(0, 0, 9, 9).text = "here"
    spaces = 'xmlns:a14="http://schemas.microsoft.com/office/drawing/2010/main"'
    spaces += ' xmlns:m="http://schemas.openxmlformats.org/officeDocument/2006/math"'
    equation = f"<a14:m {spaces}><m:oMathPara><m:oMath>{m('f', num='𝑎', den='𝜋')}</m:oMath></m:oMathPara></a14:m>"
    data = edited(saved(deck), "ppt/slides/slide1.xml", "<a:r><a:t>here</a:t></a:r>", equation)
    assert formulas_of(data) == [r"$$\frac{a}{\pi}"]
