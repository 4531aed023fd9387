"""The engine's objects as Python values: a name is a str, a string is bytes, and the null object is None."""

from typing import Any, NamedTuple

from pdfcore._native import _objects
from pdfcore._native._engine import ffi, lib
from pdfcore._native.handle import Handle
from pdfcore.limits import Deadline

OBJECT: int = lib.PC_START_OBJECT
PAGE: int = lib.PC_START_PAGE
CATALOG: int = lib.PC_START_CATALOG
TRAILER: int = lib.PC_START_TRAILER


class Ref(int):
    """A reference: the number of an object. Test for an integer with `type(value) is int`."""

    __slots__ = ()


class Stream(dict[str, Any]):
    """A stream's dictionary. Its data stays in the file."""

    __slots__ = ("number",)

    def __init__(self, number: int, entries: dict[str, Any]) -> None:
        super().__init__(entries)
        self.number = number


def read_objects(handle: Handle, deadline: Deadline, start: int, which: int, follow: str) -> tuple[dict[int, Any], int]:
    """Returns a batch of objects by number, with the one asked for under 0, and the batch's size in bytes."""
    result = ffi.new("pc_bytes *")
    with handle.calling(deadline) as call:
        call.run(lib.pc_graph_read, start, which, follow.encode(), result)
        return _objects.make_objects(ffi.buffer(result.data, result.size), Ref, Stream), result.size


def read_outline_rows(handle: Handle, deadline: Deadline) -> list[list[Any]]:
    return _read_rows(handle, deadline, lib.pc_read_outline)


def read_link_rows(handle: Handle, deadline: Deadline, page_number: int, only_uris: bool = False) -> list[list[Any]]:
    return _read_rows(handle, deadline, lib.pc_read_links, page_number, only_uris)


def _read_rows(handle: Handle, deadline: Deadline, function: Any, *arguments: int) -> list[list[Any]]:
    result = ffi.new("pc_bytes *")
    with handle.calling(deadline) as call:
        call.run(function, *arguments, result)
        rows: list[list[Any]] = _objects.make_objects(ffi.buffer(result.data, result.size), Ref, Stream)[0]
    return rows


class StructureArrays(NamedTuple):
    """The arrays of a pc_structure."""

    nodes: bytes
    contents: bytes
    roles: bytes
    text: bytes


_NO_STRUCTURE = StructureArrays(b"", b"", b"", b"")


def read_structure_arrays(handle: Handle, most_rows: float, roles: str | None) -> tuple[StructureArrays, bool, bool]:
    """Returns the structure tree, whether it is whole, and whether it has tables, even among the parts left out.

    `roles` are those of the wanted subtrees.
    """
    tree = ffi.new("pc_structure *")
    wanted = ffi.NULL if roles is None else f" {roles} ".encode()
    with handle.calling(handle.deadline()) as call:
        call.run(lib.pc_read_structure, int(min(most_rows, 0xFFFFFFFF)), wanted, tree)
        if not tree.nodes.size:
            return _NO_STRUCTURE, bool(tree.is_whole), bool(tree.has_tables)
        parts = tree.nodes, tree.contents, tree.roles, tree.text
        arrays = [ffi.buffer(part.data, part.size)[:] if part.size else b"" for part in parts]
    return StructureArrays(*arrays), bool(tree.is_whole), bool(tree.has_tables)


def read_stream(handle: Handle, deadline: Deadline, number: int) -> bytes:
    result = ffi.new("pc_bytes *")
    with handle.calling(deadline) as call:
        call.run(lib.pc_graph_read_stream, number, result)
        return bytes(ffi.buffer(result.data, result.size))


def read_page_objects(handle: Handle, deadline: Deadline) -> list[int]:
    """The object number of each page; 0 for a page that has none."""
    result = ffi.new("pc_bytes *")
    with handle.calling(deadline) as call:
        call.run(lib.pc_graph_page_numbers, result)
        return memoryview(bytes(ffi.buffer(result.data, result.size))).cast("I").tolist()
