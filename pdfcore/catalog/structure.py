"""The structure tree of a tagged document (ISO 32000-2, 14.7). The engine walks it."""

from math import inf
from struct import iter_unpack

from pdfcore._cached import cached
from pdfcore._native._objects import make_structure_nodes
from pdfcore._native.graph import read_structure_arrays
from pdfcore._native.handle import Handle
from pdfcore.catalog.records import StructureElement, StructureNode
from pdfcore.catalog.strings import decode_text

BLOCK_ROLES = "H H1 H2 H3 H4 H5 H6 Title Caption Note FENote Figure"
"""The roles that say what kind of block their content is."""

_CONTENT = "=qII"  # a pc_structure_content


class Structure:
    """The nodes of the tree, and its pieces of content in the tree's order."""

    def __init__(self, nodes: list[StructureNode], contents: bytes, is_whole: bool, has_tables: bool) -> None:
        self.nodes = nodes
        self.is_whole = is_whole
        self.has_tables = has_tables
        self._contents = contents

    @cached
    def elements(self) -> list[StructureElement]:
        alts: list[str | None] = []
        for node in self.nodes:
            alts.append(node.alt or (None if node.parent is None else alts[node.parent]))
        return [
            StructureElement(page_number, mcid, self.nodes[index].role, alts[index])
            for mcid, index, page_number in iter_unpack(_CONTENT, self._contents)
        ]


def read_structure(handle: Handle, most_rows: float = inf) -> Structure:
    """Reads the structure tree, or with `most_rows` the part that blocks need.

    That part is the elements with one of the `BLOCK_ROLES`, and all under them. Of a table with more rows than
    `most_rows`, only the first and the last kid are searched, where its caption may be.
    """
    return _read(handle, most_rows, None if most_rows == inf else BLOCK_ROLES)


def read_tables(handle: Handle) -> Structure:
    """Reads the tables of the structure tree, with all under them."""
    return _read(handle, inf, "Table")


def _read(handle: Handle, most_rows: float, roles: str | None) -> Structure:
    arrays, is_whole, has_tables = read_structure_arrays(handle, most_rows, roles)
    return Structure(make_structure_nodes(*arrays, StructureNode, decode_text), arrays.contents, is_whole, has_tables)
