"""Access to the document's objects: read on demand, of the type asked for, and within the limits."""

from collections.abc import Iterator
from typing import Any, TypeAlias

from pdfcore._native import graph as native
from pdfcore._native.content import read_frame
from pdfcore._native.graph import Ref, Stream
from pdfcore._native.handle import Handle
from pdfcore.catalog.strings import decode_text
from pdfcore.errors import FormatError
from pdfcore.geometry import BBox
from pdfcore.limits import limit_error

Dictionary: TypeAlias = dict[str, Any]
Array: TypeAlias = list[Any]

FILE_NAME_KEYS = ("UF", "F", "Unix", "Mac", "DOS")  # of a file specification, the best first
DIGITS = 3  # of a coordinate, as words have them; the engine holds no more

# A step of a walk takes about a microsecond, so the clock is read often enough.
_STEPS_BETWEEN_CHECKS = 256
# Batches that bring the same objects again and again cost more than they save. Real files stay far below this.
_MOST_REPEATED_BYTES = 8 << 20


class Graph:
    """The object graph, as one reader of the catalog walks it.

    Every getter takes any value, follows a reference, and gives an empty result for the wrong type. `follow` names the
    keys that the reader walks along, so that the engine prefetches those objects in batches.
    """

    def __init__(self, handle: Handle, follow: str = "") -> None:
        self.handle = handle
        self._follow = f" {follow} " if follow else ""
        self.deadline = handle.deadline()
        self._objects: dict[int, Any] = {}
        self._visited: dict[int, object] = {}
        self._steps = 0
        self._text_size = 0
        self._repeated_bytes = 0
        self._catalog: Dictionary | None = None

    # Where walks start.

    def trailer(self) -> Dictionary:
        return self.dictionary(self._read(native.TRAILER))

    def catalog(self) -> Dictionary:
        if self._catalog is None:
            self._catalog = self.dictionary(self._read(native.CATALOG))
        return self._catalog

    def page(self, index: int) -> Dictionary:
        return self.dictionary(self._read(native.PAGE, index))

    def annotations(self, index: int) -> list[tuple[str, Dictionary]]:
        """The subtype and the dictionary of each annotation of a page."""
        values = self.array(self.page(index).get("Annots"))
        self.step(len(values))
        return [(self.name(item.get("Subtype")) or "", item) for item in map(self.dictionary, values) if item]

    def page_matrix(self, index: int) -> tuple[float, ...]:
        """The matrix from user space to the page's frame."""
        return read_frame(self.handle, self.deadline, index).to_page

    def _read(self, start: int, which: int = 0) -> Any:
        follow = self._follow if self._repeated_bytes < _MOST_REPEATED_BYTES else ""
        batch, size = native.read_objects(self.handle, self.deadline, start, which, follow)
        value = batch.pop(0)
        # An object that was read before is kept, as walks recognize a node by its id().
        repeated = sum(self._objects.setdefault(number, item) is not item for number, item in batch.items())
        self._repeated_bytes += size * repeated // (len(batch) + 1)
        return value

    # Getters.

    def resolve(self, value: object) -> Any:
        if type(value) is not Ref:
            return value
        if value not in self._objects:
            self._objects[value] = self._read(native.OBJECT, value)
        return self._objects[value]

    def dictionary(self, value: object) -> Dictionary:
        found = self.resolve(value)
        return found if isinstance(found, dict) else {}

    def array(self, value: object) -> Array:
        found = self.resolve(value)
        return found if type(found) is list else []

    def one_or_many(self, value: object) -> Array:
        """The items of an array; or the value alone, which many keys allow in place of an array of one."""
        found = self.resolve(value)
        return found if type(found) is list else [] if found is None else [value]

    def name(self, value: object) -> str | None:
        found = self.resolve(value)
        return found if type(found) is str else None

    def number(self, value: object) -> float | None:
        found = self.resolve(value)
        return found if type(found) in (int, float) else None

    def integer(self, value: object, default: int = 0) -> int:
        found = self.number(value)
        return default if found is None else int(found)

    def numbers(self, value: object) -> list[float]:
        items = self.array(value)
        self.step(len(items))
        return [number for number in map(self.number, items) if number is not None]

    def text(self, value: object) -> str | None:
        """Decodes a text string, a text stream or a name."""
        found = self.resolve(value)
        if type(found) is Stream:
            found = self.data(found)
        if type(found) not in (bytes, str):
            return None
        return self.counted(decode_text(found) if type(found) is bytes else found)

    def file_name(self, specification: object) -> str | None:
        entries = self.dictionary(specification)
        if not entries:
            return self.text(specification)
        return next(filter(None, (self.text(entries.get(key)) for key in FILE_NAME_KEYS)), None)

    def data(self, value: object) -> bytes | None:
        """The decoded bytes of a stream."""
        stream = self.resolve(value)
        if type(stream) is not Stream:
            return None
        try:
            return native.read_stream(self.handle, self.deadline, stream.number)
        except FormatError:
            self.warn_lost("bad_stream", f"the stream in object {stream.number} cannot be decoded")
            return None

    def tree(self, root: object, leaf_key: str) -> Iterator[tuple[Any, Any]]:
        """The keys and values of a name tree (`Names`) or a number tree (`Nums`), in the file's order."""
        pending = [root]
        while pending:
            node = self.dictionary(pending.pop())
            if not self.enter(node):
                continue
            kids, pairs = self.array(node.get("Kids")), self.array(node.get(leaf_key))
            if self.enter(kids):
                pending += reversed(kids)
            if self.enter(pairs):
                yield from zip(map(self.resolve, pairs[::2]), pairs[1::2], strict=False)

    # Bounds.

    def enter(self, node: Dictionary | Array) -> bool:
        """Marks a node as visited. Returns False if it is empty, or with a warning if it was visited before."""
        if not node:
            self.step()
            return False
        if id(node) in self._visited:
            self.step()
            self.handle.warn("repeated_object", "a tree leads to the same object twice; it is read once")
            return False
        self._visited[id(node)] = node
        self.step(len(node) if type(node) is list else 1)
        return True

    def step(self, count: int = 1) -> None:
        before = self._steps
        self._steps += count
        if before // _STEPS_BETWEEN_CHECKS != self._steps // _STEPS_BETWEEN_CHECKS:
            self.deadline.check()
            if self._steps > self.handle.limits.max_objects:
                raise limit_error("max_objects", self.handle.limits.max_objects, "a tree or list has too many parts")

    def counted(self, text: str) -> str:
        """Charges text to the limits, and returns it. Any number of objects can refer to one long string."""
        self._text_size += len(text)
        if self._text_size > (most := self.handle.limits.max_decoded_bytes):
            raise limit_error("max_decoded_bytes", most, "the document's strings add up to too much text")
        self.step(1 + len(text) // _STEPS_BETWEEN_CHECKS)
        return text

    def warn_lost(self, code: str, message: str, page_number: int | None = None) -> None:
        self.handle.warn(code, message, page_number, lost=True)


def box_on_page(matrix: tuple[float, ...], coordinates: list[float]) -> BBox | None:
    """The box around a rectangle or a quadrilateral of user space."""
    if len(coordinates) < 4:
        return None
    xs, ys = coordinates[::2], coordinates[1::2]
    # Pages turn by right angles only, so opposite corners stay opposite.
    a, b, c, d, e, f = matrix
    (x0, y0), (x1, y1) = ((a * x + c * y + e, b * x + d * y + f) for x, y in ((min(xs), min(ys)), (max(xs), max(ys))))
    return rounded_box(min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1))


def rounded_box(*edges: float) -> BBox:
    return BBox(*(round(edge, DIGITS) for edge in edges))
