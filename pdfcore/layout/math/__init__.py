"""Formulas, straight from the glyphs.

The method is the baseline structure tree of Zanibbi, Blostein and Cordy, "Recognizing Mathematical Expressions Using
Tree Transformation" (IEEE TPAMI, 2002), on the exact symbols of a PDF, as Baker, Sexton and Sorge use them in "A Linear
Grammar Approach to Mathematical Formula Recognition from PDF".

- `fonts` tells whether the page has a sign of mathematics.
- `finder` runs the kernels with the `thresholds`, the tables of `signs`, and `spelling`.
- `displays` decides which lines stand alone.
- `folding` has the page read with one word in the place of each formula, and puts them back into the finished blocks.

The kernels are in csrc/kernel/formula. In their order:

- `strokes` reads the root signs that are drawn.
- `order` puts the symbols in the order of reading, where they were drawn in another.
- `lexer` is the lexical pass, in which `signs` joins the glyphs of one sign and `accents` finds their letters.
- `bars`, `fences`, `limits` and `baselines` are the layout pass: fractions and roots, then brackets, limits, indices.
- `tabular`, `italics`, `chains` and `spans` find the formulas in each of the `lines`; `displays` measures the lines.
- `latex` and `linear` write a formula, and `found` places it.
"""
