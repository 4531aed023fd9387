"""The images of a page's resources, and the bytes of each."""

import warnings
from collections.abc import Iterator
from typing import Any
from zlib import Z_BEST_SPEED

from pdfcore._native.content import DrawnImage
from pdfcore._native.graph import Ref, Stream
from pdfcore._native.handle import Handle
from pdfcore._native.image import Description, Place, describe
from pdfcore.catalog.graph import Dictionary, Graph
from pdfcore.compat.pymupdf.constants import NOMINAL_DPI
from pdfcore.compat.pymupdf.source import PageSource, inherited, xref_of
from pdfcore.errors import FormatError, LostContentWarning, MissingDependencyError
from pdfcore.images.decoding import read_pixels, stands_alone
from pdfcore.images.png import encode_png

_EXTENSIONS = {"jpg": "jpeg", "jp2": "jpx"}
_DEVICE_SPACES = {1: "DeviceGray", 3: "DeviceRGB", 4: "DeviceCMYK"}
_CMYK = 4
_KEPT_BYTES = 4 << 20  # of encoded images; a logo is on every page, and is encoded once


def list_images(source: PageSource) -> list[tuple[Any, ...]]:
    """The rows of ``get_images(full=True)``: the images that the page's resources name, drawn or not."""
    graph = Graph(source.handle, follow="Resources XObject")
    rows: list[tuple[Any, ...]] = []
    pending = [(0, graph.dictionary(inherited(graph, graph.page(source.number), "Resources")))]
    entered = set()
    while pending:
        owner, resources = pending.pop()
        forms = []
        for name, stream in _streams(graph, resources):
            if graph.name(stream.get("Subtype")) == "Image":
                rows.append(_row(graph, stream, name, owner))
            elif stream.number not in entered:
                entered.add(stream.number)
                forms.append((stream.number, graph.dictionary(stream.get("Resources"))))
        pending += reversed(forms)
    return rows


def _streams(graph: Graph, resources: Dictionary) -> Iterator[tuple[str, Stream]]:
    for kind in "XObject", "Pattern":
        for name, value in graph.dictionary(resources.get(kind)).items():
            graph.step()
            if type(stream := graph.resolve(value)) is Stream:
                yield name, stream


def _first_name(graph: Graph, value: object) -> str:
    return next((graph.name(item) or "" for item in graph.one_or_many(value)), "")


def _row(graph: Graph, image: Stream, name: str, owner: int) -> tuple[Any, ...]:
    space, details = _first_name(graph, image.get("ColorSpace")), graph.array(image.get("ColorSpace"))
    alternate = _first_name(graph, details[2]) if space in ("Separation", "DeviceN") and details[2:] else ""
    sizes = (graph.integer(image.get(key)) for key in ("Width", "Height", "BitsPerComponent"))
    mask = xref_of(image.get("SMask") or image.get("Mask"))
    return image.number, mask, *sizes, space, alternate, name, _first_name(graph, image.get("Filter")), owner


def _place(source: PageSource, image: DrawnImage) -> Place:
    return Place(source.number, image.object_number, image.owner, image.inline)


class ImageReader:
    """Reads the images of one document. A mask stays apart from its image, as in PyMuPDF."""

    def __init__(self, handle: Handle) -> None:
        self.handle = handle
        self._kept: dict[int, dict[str, Any]] = {}
        self._kept_bytes = 0

    def find(self, xref: int) -> Place:
        """The place of the image with this object number. Raises `ValueError` if there is none."""
        graph = Graph(self.handle)
        stream = graph.resolve(Ref(xref)) if 0 < xref <= self.handle.limits.max_objects else None
        if stream is None:
            raise ValueError("bad xref")
        if type(stream) is not Stream or graph.name(stream.get("Subtype")) != "Image":
            raise ValueError("not an image")
        return Place(0, xref, 0, b"")

    def extract(self, xref: int) -> dict[str, Any]:
        place = self.find(xref)
        image = describe(self.handle, self.handle.deadline(), place)
        return {**self._facts(place, image), **self._file(place, image), "smask": image.mask}

    def info(self, source: PageSource, drawn: DrawnImage) -> dict[str, Any]:
        """What is known of a drawn image without decoding it."""
        place = _place(source, drawn)
        image = describe(self.handle, self.handle.deadline(), place)
        return {**self._facts(place, image), "has-mask": bool(image.mask)}

    def caption(self, source: PageSource, drawn: DrawnImage) -> str:
        """The text of an image among ``blocks``."""
        return "<image: {cs-name}, width: {width}, height: {height}, bpc: {bpc}>\n".format_map(self.info(source, drawn))

    def block(self, source: PageSource, drawn: DrawnImage) -> dict[str, Any]:
        """The entries of an image in ``dict``. One that cannot be decoded must not cost the caller the page's text."""
        if kept := self._kept.get(drawn.object_number):
            return kept
        place = _place(source, drawn)
        block = {"width": drawn.width, "height": drawn.height, "ext": "", "size": 0, "image": b"", "mask": None}
        try:
            image = describe(self.handle, self.handle.deadline(), place)
            block |= self._facts(place, image) | self._file(place, image)
            del block["cs-name"]
            if image.mask:
                mask = place._replace(object_number=image.mask)
                block["mask"] = self._file(mask, describe(self.handle, self.handle.deadline(), mask))["image"]
        except (FormatError, MissingDependencyError) as error:
            message = f"an image on page {source.number} lacks its bytes or its mask: {error}"
            warnings.warn(message, LostContentWarning, stacklevel=2)
            return block
        self._keep(drawn.object_number, block)
        return block

    def _keep(self, xref: int, block: dict[str, Any]) -> None:
        size = block["size"] + len(block["mask"] or b"")
        if xref and size <= _KEPT_BYTES:
            if self._kept_bytes + size > _KEPT_BYTES:
                self._kept, self._kept_bytes = {}, 0
            self._kept[xref] = block
            self._kept_bytes += size

    def _facts(self, place: Place, image: Description) -> dict[str, Any]:
        graph = Graph(self.handle)
        entries = graph.dictionary(Ref(place.object_number)) if place.object_number else {}
        is_stencil = graph.resolve(entries.get("ImageMask")) is True
        space = _first_name(graph, entries.get("ColorSpace")) or _DEVICE_SPACES.get(image.components, "None")
        return {
            "width": image.width,
            "height": image.height,
            "colorspace": image.components,
            "cs-name": space,
            "xres": NOMINAL_DPI,
            "yres": NOMINAL_DPI,
            "bpc": 1 if is_stencil else graph.integer(entries.get("BitsPerComponent"), 8),
        }

    def _file(self, place: Place, image: Description) -> dict[str, Any]:
        """JPEG and JPEG 2000 as they are stored, unless a viewer would invert them; all else as PNG."""
        extension, data = _EXTENSIONS.get(image.coding or ""), image.coded
        if not extension or (image.components == _CMYK and not stands_alone(image._replace(mask=0))):
            pixels = read_pixels(self.handle, self.handle.deadline(), place, masked=False)
            # Written for speed, as get_text("dict") encodes every image of a page.
            extension, data = "png", encode_png(pixels, Z_BEST_SPEED, (NOMINAL_DPI, NOMINAL_DPI))
        return {"ext": extension, "size": len(data), "image": data}
