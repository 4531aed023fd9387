"""Formulas that TeX, Typst, Chromium and LibreOffice set come back as the LaTeX that they stand for."""

import pickle

import pytest
from containers import word_body
from formulas import PROSE, formulas_in, formulas_of, katex_errors
from producers import chromium, pdflatex, soffice, typst

import pdfcore

needs_tex = pytest.mark.needs("pdflatex")
AMS = r"\usepackage{amsmath,amssymb}"
FONTS = ["", r"\usepackage{lmodern}", r"\usepackage{mathptmx}", r"\usepackage{mathpazo}", r"\usepackage{txfonts}"]
QUADRATIC = r"x = \frac{-b \pm \sqrt{b^2 - 4ac}}{2a}"
SQUARES = r"\sum_{i=1}^n i^2 = \frac{n(n + 1)}{6}"
MATRIX = r"A = \begin{pmatrix} a & b & c \\ d & e & f \\ g & h & k \end{pmatrix}"
# Each is written as it should come back.
DISPLAYS = [
    QUADRATIC,
    SQUARES,
    MATRIX,
    r"\int_0^{\infty}e^{-x^2}dx = \frac{\sqrt{\pi}}{2}",
    r"f(x) = \begin{cases} x^2 & \text{if }x > 0 \\ -x & \text{if }x \leq 0 \end{cases}",
    r"\hat{x} + \overline{yz} + \vec{v} + \mathbf{A} + \mathcal{L} + \mathbb{R}^n + \sqrt[3]{x}",
    r"\lim_{x\to 0}\frac{\sin x}{x} = 1",
    r"\left(\frac{a}{b}\right)^2 + \left|\frac{x}{y}\right| + \binom{n}{k}",
    r"y = \frac{\frac{a}{b}}{\frac{c}{d}} + x^{a_{i_j}^2}",
    r"\begin{aligned} a & = b + c \\ & = d + e \end{aligned}",
]
INLINE = [r"x_i^2 + \alpha", r"f(x) \leq \frac{1}{2}", r"a \neq b", r"\sqrt{\rho}M", r"g : X \mapsto Y", r"f'(x)", "n"]


def prose_around(formulas):
    return "\n".join(f"{PROSE}, so {formula} holds." for formula in formulas)


@needs_tex
@pytest.mark.parametrize("fonts", FONTS)
def test_tex_displays(fonts):
    data = pdflatex(prose_around(rf"\[{latex}\]" for latex in DISPLAYS), AMS + fonts)
    assert formulas_of(data) == [f"$${latex}" for latex in DISPLAYS]


@needs_tex
@pytest.mark.parametrize("fonts", FONTS)
def test_tex_formulas_in_a_paragraph(fonts):
    text = prose_around(f"${latex}$" for latex in INLINE).replace("\n", " ")
    assert pdfcore.to_markdown(pdflatex(rf"\pagestyle{{empty}}{text}", AMS + fonts)) == text + "\n"


@needs_tex
def test_signs_that_tex_builds_from_several_glyphs():
    signs = [
        r"a \longrightarrow b \Longrightarrow c \hookrightarrow d \cong e \notin f \xrightarrow{g} h",
        r"\underbrace{a + b}_n + \widehat{xyz} + \overset{a}{x} + \cdots + \Gamma^k{}_{ij} + \hbar + \bar{h}",
        r"\left\|\frac{\frac{a}{b}}{\frac{\sum x}{d}}\right\| + \sum_{\substack{i< n \\ j< m}}x",
        r"\begin{bmatrix} a & \cdots & b \\ \vdots & \ddots & \vdots \\ c & \cdots & d \\ e & f & g \end{bmatrix}",
    ]
    assert formulas_of(pdflatex(prose_around(rf"\[{latex}\]" for latex in signs), AMS)) == [f"$${one}" for one in signs]


@needs_tex
def test_the_label_of_an_item_is_no_part_of_its_formula():
    items = r"\item[(i)] $f(x) = x^2$; \item[(ii)] $g(x) \leq 1$ for all $x$; \item[(iii)] $h = 0$."
    markdown = pdfcore.to_markdown(pdflatex(rf"\pagestyle{{empty}}{PROSE}:\begin{{itemize}}{items}\end{{itemize}}"))
    assert markdown.splitlines()[2:] == [
        "- (i) $f(x) = x^2$;",
        r"- (ii) $g(x) \leq 1$ for all $x$;",
        "- (iii) $h = 0$.",
    ]


@needs_tex
def test_a_number_with_commas_stays_one():
    data = pdflatex(prose_around([r"\[x = 1{,}250 + 3,000 + f(1,2)\]"]))
    assert formulas_of(data) == ["$$x = 1,250 + 3,000 + f(1, 2)"]


@needs_tex
def test_equation_numbers():
    body = prose_around([r"\begin{equation}a = b^2\end{equation}", r"\begin{align}c &= d + e \\ f &= g + h\end{align}"])
    expected = [r"$$a = b^2 \tag{1}", r"$$c = d + e \tag{2}", r"$$f = g + h \tag{3}"]
    assert formulas_of(pdflatex(body, AMS)) == expected
    assert formulas_of(pdflatex(body, r"\usepackage[leqno]{amsmath}")) == expected


@needs_tex
@pytest.mark.parametrize("fonts", FONTS)
def test_what_is_no_mathematics(fonts):
    body = rf"""{PROSE} and $x^2$. It is \emph{{a fine sight, e.g.\ at dusk}}, costs \$5 or \$6, and is 30$^\circ$ warm.
    The grains are 5~$\mu$m wide and lie in H$_2$O\footnote{{So \emph{{The New S Language}} says.}} at 3~m\,s$^{{-1}}$.
    Call \texttt{{f(x) = y + 1}} or see Smith$^\dagger$. \begin{{itemize}}\item A stone \item A cart\end{{itemize}}"""
    assert formulas_of(pdflatex(body, fonts)) == ["x^2"]


@needs_tex
def test_formulas_in_headings_and_cells():
    rows = r"Model & $\alpha_1$ & $|x|$ \\ \hline First & $85.3 \pm 0.2$ & $\frac{a}{b}$ \\ Second & $-3$ & $y^2$ \\"
    table = rf"\begin{{tabular}}{{lcc}}\hline {rows} \hline\end{{tabular}}"
    markdown = pdfcore.to_markdown(pdflatex(rf"\section*{{The norm $L^p$}} {PROSE}. \par\bigskip {table}"))
    assert markdown.splitlines()[0] == "# The norm $L^p$"
    assert markdown.splitlines()[4:] == [
        r"| Model | $α_1$ | $\vert x\vert$ |",
        "| --- | --- | --- |",
        r"| First | 85.3 ± 0.2 | $\frac{a}{b}$ |",
        "| Second | −3 | $y^2$ |",
    ]


@needs_tex
def test_a_formula_that_a_line_breaks_is_one():
    data = pdflatex(rf"\raggedright {PROSE} and so $a + b = \linebreak c + d$ holds for them.")
    assert formulas_of(data) == ["a + b = c + d"]


@needs_tex
def test_the_hyphen_after_a_formula_stays_at_the_end_of_a_line():
    data = pdflatex(rf"\raggedright {PROSE} and so the $\alpha$-\linebreak helix holds for them.")
    assert r"$\alpha$-helix" in pdfcore.to_markdown(data)


@needs_tex
def test_a_formula_keeps_its_strikeout_and_its_hidden_text_stays_hidden():
    struck = r"\makebox[0pt][l]{\rule[0.5ex]{3.9em}{0.4pt}}$a + b + c$"
    data = pdflatex(rf"{PROSE}, so {struck} and $x + \textcolor{{white}}{{obey}} + y$ hold.", r"\usepackage{color}")
    result = pdfcore.convert(data)
    assert "~~$a + b + c$~~" in result.markdown
    assert "obey" not in result.markdown
    assert [block.text for block in result.blocks if block.hidden] == ["obey"]


@pytest.fixture(scope="module")
def paper():
    return pdflatex(f"{PROSE}, with $x^2 + y_1$, so \\[{QUADRATIC}\\] holds. {PROSE}.")


@needs_tex
def test_a_display_is_one_block_with_its_box(paper):
    result = pdfcore.convert(paper)
    [block] = [block for block in result.blocks if block.kind == "formula"]
    assert (block.latex, block.text) == (QUADRATIC, "x = (−b ± √(b² − 4ac))/(2a)")
    with pdfcore.open(paper) as doc:
        assert doc[0].blocks[1] == block
        inside = [
            char.text for char in doc[0].chars if block.bbox.overlap(char.bbox) > char.bbox.width * char.bbox.height / 3
        ]
    assert set(inside) >= set("x=−b±24ac")
    assert not set(inside) & set("hos")
    start = result.markdown.index("4ac")
    assert [word.bbox for word in result.locate(start, start + 1)] == [block.bbox]


@needs_tex
def test_locate_in_and_around_a_formula(paper):
    result = pdfcore.convert(paper)
    for piece, words in [("y_1", ["x²+y₁,"]), ("with", ["with"]), (" so", ["so"]), ("th $x", ["with", "x²+y₁,"])]:
        start = result.markdown.index(piece, len(PROSE))
        assert [word.text for word in result.locate(start, start + len(piece))] == words


@needs_tex
def test_no_chunk_cuts_a_formula(paper):
    for max_tokens in range(30, 70, 3):
        texts = [chunk.text for chunk in pdfcore.chunk(paper, max_tokens=max_tokens, overlap=6)]
        assert any(f"$${QUADRATIC}$$" in text for text in texts)
        assert any("$x^2 + y_1$" in text for text in texts)
        assert not any("√" in text or "²" in text or "₁" in text for text in texts)


@needs_tex
def test_the_switch_and_plain_text(paper):
    assert formulas_of(paper, formulas=False) == []
    assert "$" not in pdfcore.to_markdown(paper, formulas=False)
    assert "\\" not in pdfcore.to_text(paper)


@needs_tex
def test_formulas_outlast_the_cache_and_pickling(paper, tmp_path):
    first, second = (pdfcore.convert(paper, cache=tmp_path) for _ in range(2))
    assert first == second == pickle.loads(pickle.dumps(first))
    assert formulas_in(second.blocks) == formulas_in(pickle.loads(pickle.dumps(first)).blocks) != []
    assert {len(run) for block in first.blocks for run in block.runs} == {8}


@needs_tex
def test_pseudocode_keeps_its_lines_and_indentation():
    lines = [
        r"1: \>$s \gets 0$",
        r"2: \>\textbf{for} $x \in S$ \textbf{do}",
        r"3: \>\>\textbf{if} $x > 0$ \textbf{then}",
    ]
    lines += [r"4: \>\>\>$s \gets s + x^2$", r"5: \>\textbf{return} $s$"]
    listing = (
        r"\begin{tabbing}\hspace{1.5em}\=\hspace{1em}\=\hspace{1em}\=\kill " + r"\\".join(lines) + r"\end{tabbing}"
    )
    markdown = pdfcore.to_markdown(pdflatex(rf"{PROSE}. {listing} {PROSE}."))
    expected = "1: s ← 0\n2: for x ∈ S do\n3:   if x > 0 then\n4:     s ← s + x²\n5: return s"
    assert markdown.split("\n\n")[1] == f"```\n{expected}\n```"


@pytest.mark.needs("typst")
def test_typst():
    sources = ["x = (-b plus.minus sqrt(b^2-4 a c))/(2a)", "sum_(i=1)^n i^2 = (n(n+1))/6", "A = mat(a,b,c;d,e,f;g,h,k)"]
    data = typst("\n".join(f"{PROSE} with $x_i^2 + alpha$ and $RR^n$, so\n$ {source} $" for source in sources))
    inline = [r"x_i^2 + \alpha", r"\mathbb{R}^n"]
    assert formulas_of(data) == [one for latex in (QUADRATIC, SQUARES, MATRIX) for one in (*inline, f"$${latex}")]


def tags(name, texts):
    return "".join(f"<{name}>{text}</{name}>" for text in texts)


@pytest.mark.needs("chromium")
def test_chromium():
    square = "<msup><mi>b</mi><mn>2</mn></msup>"
    upper = f"<mo>−</mo><mi>b</mi><mo>±</mo><msqrt>{square}<mo>−</mo><mn>4</mn>{tags('mi', 'ac')}</msqrt>"
    quadratic = f"<mi>x</mi><mo>=</mo><mfrac><mrow>{upper}</mrow><mrow><mn>2</mn><mi>a</mi></mrow></mfrac>"
    rows = tags("mtr", [tags("mtd", [tags("mi", letter) for letter in row]) for row in ("abc", "def", "ghk")])
    matrix = f"<mi>A</mi><mo>=</mo><mrow><mo>(</mo><mtable>{rows}</mtable><mo>)</mo></mrow>"
    html = "".join(
        f'<p>{PROSE} with <math>{square}</math>, so</p><math display="block">{one}</math>'
        for one in (quadratic, matrix)
    )
    assert formulas_of(chromium(html)) == ["b^2", f"$${QUADRATIC}", "b^2", f"$${MATRIX}"]


def omml(text):
    return f"<m:r><m:t>{text}</m:t></m:r>"


@pytest.mark.needs("soffice")
def test_libreoffice():
    def square(letter):
        return f"<m:sSup><m:e>{omml(letter)}</m:e><m:sup>{omml(2)}</m:sup></m:sSup>"

    def fraction(upper, lower):
        return f"<m:f><m:num>{upper}</m:num><m:den>{omml(lower)}</m:den></m:f>"

    root = f'<m:rad><m:radPr><m:degHide m:val="1"/></m:radPr><m:deg/><m:e>{square("b")}{omml("-4ac")}</m:e></m:rad>'
    limits = f"<m:sub>{omml('i=1')}</m:sub><m:sup>{omml('n')}</m:sup>"
    total = f'<m:nary><m:naryPr><m:chr m:val="∑"/></m:naryPr>{limits}<m:e>{square("i")}</m:e></m:nary>'
    equations = [omml("x=") + fraction(omml("-b±") + root, "2a"), total + omml("=") + fraction(omml("n(n+1)"), 6)]
    text = f"<w:p><w:r><w:t>{PROSE}, so that it stood.</w:t></w:r></w:p>"
    body = "".join(f"{text}<w:p><m:oMathPara><m:oMath>{one}</m:oMath></m:oMathPara></w:p>" for one in equations)
    assert formulas_of(soffice(word_body(body + text), "docx")) == [f"$${QUADRATIC}", f"$${SQUARES}"]


@pytest.mark.needs("katex")
def test_katex_renders_the_formulas_of_real_files(corpus):
    paths = [*sorted(corpus.glob("formulas/*.pdf")), *corpus.glob("latex-tables/*.pdf"), corpus / "books/gnuplot.pdf"]
    found = [latex for path in paths for latex in formulas_of(path)]
    assert len(found) > len(paths)
    assert katex_errors(found) == []
