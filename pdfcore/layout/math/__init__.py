"""Formulas, straight from the glyphs.

The method is the baseline structure tree of Zanibbi, Blostein and Cordy, "Recognizing Mathematical Expressions Using
Tree Transformation" (IEEE TPAMI, 2002), on the exact symbols of a PDF, as Baker, Sexton and Sorge use them in "A Linear
Grammar Approach to Mathematical Formula Recognition from PDF". The steps, in their order:

- `fonts` tells whether the page has a sign of mathematics.
- `strokes` reads the root signs that are drawn.
- `order` puts the symbols in the order of reading, where they were drawn in another.
- `lexer` is the lexical pass, in which `signs` joins the glyphs of one sign and `accents` finds their letters.
- `bars`, `fences`, `limits` and `baselines` are the layout pass: fractions and roots, then brackets, limits, indices.
- `italics`, `chains` and `spans` find the formulas in each of the `lines`, and `displays` those that stand alone.
- `latex` and `linear` write a formula.
- `finder` runs these steps. `folding` has the page read again with one word in the place of each formula, and
  puts the formulas back into the finished blocks.
"""
