"""The images that a page draws. Nothing is decoded until an image is saved or opened."""

import io
import os
from typing import TYPE_CHECKING, Any, NamedTuple

from pdfcore._native._objects import PageData
from pdfcore._native.content import DrawnImage
from pdfcore._native.handle import Handle
from pdfcore._native.image import Place, Raster, describe
from pdfcore.extras import require
from pdfcore.geometry import BBox
from pdfcore.images.decoding import PILLOW_MODES, read_pixels, stands_alone
from pdfcore.images.png import encode_png

if TYPE_CHECKING:
    import PIL.Image

_SUFFIXES = {
    **dict.fromkeys((".jpg", ".jpeg"), "jpg"),
    **dict.fromkeys((".jp2", ".jpx", ".j2k"), "jp2"),
    ".png": "png",
}


class ImageSource:
    """Reads one image from its document. A pickle carries the image instead."""

    def __init__(self, handle: Handle, place: Place) -> None:
        self._handle = handle
        self.place = place

    def coded(self) -> tuple[str | None, bytes, bool]:
        """The coding and the bytes of a JPEG or JPEG 2000 image, and whether they show all that the page shows."""
        description = describe(self._handle, self._handle.deadline(), self.place)
        return description.coding, description.coded, stands_alone(description)

    def pixels(self) -> Raster:
        return read_pixels(self._handle, self._handle.deadline(), self.place)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, ImageSource) and self.place == other.place

    def __hash__(self) -> int:
        return hash(self.place)

    def __repr__(self) -> str:
        return f"<object {self.place.object_number}>" if self.place.object_number else "<inline>"

    def __reduce__(self) -> tuple[Any, ...]:
        coded = self.coded()
        return _CopiedSource, (self.place, coded, b"" if coded[2] else encode_png(self.pixels()))


class _CopiedSource(ImageSource):
    """The source of an unpickled image, which holds its own data. `png` is empty if the coded bytes suffice."""

    def __init__(self, place: Place, coded: tuple[str | None, bytes, bool], png: bytes) -> None:
        self.place = place
        self._coded = coded
        self._png = png

    def coded(self) -> tuple[str | None, bytes, bool]:
        return self._coded

    def pixels(self) -> Raster:
        picture = _pillow().open(io.BytesIO(self._png or self._coded[1]))
        if picture.mode not in PILLOW_MODES.values():
            picture = picture.convert("RGB")
        return Raster(picture.width, picture.height, len(picture.mode), picture.tobytes())

    def __reduce__(self) -> tuple[Any, ...]:
        return _CopiedSource, (self.place, self._coded, self._png)


class Image(NamedTuple):
    """One drawing of an image. Its data is read on demand, so the document must be open for that."""

    bbox: BBox
    width: int  #: in pixels, as stored
    height: int
    is_mask: bool  #: a stencil, which the page paints in its current colour, and which is saved black on white
    source: ImageSource

    @property
    def object_number(self) -> int | None:
        """The number of the image's object, shared by every drawing of it; ``None`` for an inline image."""
        return self.source.place.object_number or None

    @property
    def extension(self) -> str:
        """The format that loses nothing: ``jpg`` or ``jp2`` if the stored bytes look right alone, or else ``png``."""
        coding, _, is_enough = self.source.coded()
        return coding if coding and is_enough else "png"

    def to_bytes(self) -> bytes:
        """The content of a file in the format that :attr:`extension` names."""
        _, data, is_enough = self.source.coded()
        return data if is_enough else encode_png(self.source.pixels())

    def to_pil(self) -> "PIL.Image.Image":
        """The pixels in mode L or RGB; LA or RGBA if the image has a mask."""
        pillow = _pillow()
        pixels = self.source.pixels()
        picture: PIL.Image.Image = pillow.frombytes(PILLOW_MODES[pixels.channels], pixels[:2], pixels.data)
        return picture

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes the format that the suffix names, or without such a suffix that of :attr:`extension`.

        JPEG and JPEG 2000 data is written untouched under a suffix of its own format.
        """
        data = self._encode(os.path.splitext(path)[1].lower())
        with open(path, "wb") as file:
            file.write(data)

    def _encode(self, suffix: str) -> bytes:
        wanted = _SUFFIXES.get(suffix)
        if wanted is None:
            return self.to_bytes()
        if wanted == "png":
            return encode_png(self.source.pixels())
        coding, data, _ = self.source.coded()
        if coding == wanted:
            return data
        picture = self.to_pil().convert("RGBA")
        paper = _pillow().new("RGB", picture.size, "white")
        paper.paste(picture, mask=picture)
        buffer = io.BytesIO()
        paper.save(buffer, "JPEG" if wanted == "jpg" else "JPEG2000", quality=95)
        return buffer.getvalue()


def list_images(handle: Handle, page_number: int, data: PageData) -> list[Image]:
    images = []
    for drawn in data.images(DrawnImage):
        source = ImageSource(handle, Place(page_number, drawn.object_number, drawn.owner, drawn.inline))
        images.append(Image(drawn.bbox, drawn.width, drawn.height, drawn.is_mask, source))
    return images


def _pillow() -> Any:
    return require("PIL.Image", "images", "decoding this image")
