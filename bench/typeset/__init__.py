"""Typesets documents of known structure in many looks, as labelled data for layout and table work.

    python -m bench.typeset OUT --count 900 --seed 1

`kinds` composes a document as a tree of `model` nodes, a producer typesets it with each block in its own colour,
`labels` reads the lines' boxes by those colours, and `keys` then puts the true colours into the PDF.
`theme.PACKAGES` lists the Debian packages that it needs.
"""
