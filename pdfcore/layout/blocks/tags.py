"""Reads headings, captions, footnotes and descriptions of figures from a tagged document's structure tree."""

from collections.abc import Sequence
from typing import NamedTuple

from pdfcore.blocks import Kind
from pdfcore.catalog.records import StructureNode

_ROLES: dict[str, tuple[Kind, int]] = {
    **{f"H{level}": ("heading", level) for level in range(1, 7)},
    "H": ("heading", 0),
    "Title": ("heading", 1),
    "Caption": ("caption", 0),
    "Note": ("footnote", 0),
    "FENote": ("footnote", 0),
}


class Tags(NamedTuple):
    """The roles and descriptions that the structure tree gives, keyed by page number and mcid."""

    roles: dict[tuple[int, int | None], tuple[Kind, int]]  # the kind, and a heading's level or 0
    descriptions: dict[tuple[int, int | None], str]  # the alternative text of figures


def read_tags(nodes: Sequence[StructureNode]) -> Tags:
    """Collects the tags of all nodes. A node without a role of its own inherits its parent's."""
    tags = Tags({}, {})
    inherited: list[tuple[Kind, int] | None] = []
    for node in nodes:
        role = _ROLES.get(node.role) or (None if node.parent is None else inherited[node.parent])
        inherited.append(role)
        if role:
            tags.roles.update(dict.fromkeys(node.content, role))
        if node.alt and node.role == "Figure":
            tags.descriptions.update(dict.fromkeys(node.content, node.alt))
    return tags
