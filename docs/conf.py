"""Sphinx's settings. `make docs` builds the site."""

from sphinx.application import Sphinx

import pdfcore

project = "pdfcore"
release = pdfcore.__version__

extensions = ["myst_parser", "sphinx.ext.autodoc"]
exclude_patterns = ["_build"]
myst_heading_anchors = 3

autodoc_default_options = {"members": True, "undoc-members": True}
autodoc_member_order = "bysource"
python_use_unqualified_type_names = True

html_theme = "furo"
html_title = f"pdfcore {release}"
html_show_copyright = False


def hide_field_numbers(app: object, what: str, name: str, obj: object, options: object, lines: list[str]) -> None:
    """A named tuple's field without a docstring gets "Alias for field number 3", which tells nothing."""
    if lines and lines[0].startswith("Alias for field number"):
        lines.clear()


def setup(app: Sphinx) -> None:
    app.connect("autodoc-process-docstring", hide_field_numbers)
