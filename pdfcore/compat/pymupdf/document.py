"""PyMuPDF's ``Document``."""

import os
from collections.abc import Iterator
from operator import index as as_index
from typing import Any, Self

import pdfcore.document
from pdfcore._native.graph import read_page_objects
from pdfcore.catalog.graph import Graph
from pdfcore.compat.pymupdf import errors
from pdfcore.compat.pymupdf.errors import EmptyFileError, FileDataError, read_only, refusing, unsupported
from pdfcore.compat.pymupdf.images import ImageReader
from pdfcore.compat.pymupdf.metadata import read_metadata, read_permissions
from pdfcore.compat.pymupdf.navigation import list_outline
from pdfcore.compat.pymupdf.page import Page
from pdfcore.compat.pymupdf.pixmap import Pixmap
from pdfcore.compat.pymupdf.source import PageSource
from pdfcore.errors import ClosedError, FormatError, PasswordError, PdfWarning
from pdfcore.limits import Limits
from pdfcore.sources import open_source

_FAILED, _NO_PASSWORD_NEEDED, _AUTHENTICATED = 0, 1, 2  # what authenticate() returns


@refusing(
    edits="""add_layer add_ocg bake convert_to_pdf copy_page del_toc_item del_xml_metadata delete_page delete_pages
    embfile_add embfile_del embfile_upd ez_save fullcopy_page get_new_xref insert_file insert_page insert_pdf
    journal_enable move_page new_page recolor rewrite_images save saveIncr save_snapshot scrub select set_language
    set_layer set_layer_ui_config set_markinfo set_metadata set_oc set_ocmd set_page_labels set_pagelayout set_pagemode
    set_toc set_toc_item set_xml_metadata subset_fonts tobytes update_object update_stream write xref_copy xref_set_key
    __delitem__""",
    others="""embfile_info extract_font get_layers get_ocgs get_page_fonts get_page_labels get_page_xobjects
    get_sigflags pdf_catalog pdf_trailer resolve_link resolve_names xref_get_key xref_get_keys xref_length xref_object
    xref_stream xref_stream_raw""",
)
class Document:
    """An open PDF, from a path or from ``stream``. ``limits`` is pdfcore's own argument."""

    is_pdf = True
    is_reflowable = is_dirty = False
    chapter_count = 1

    def __init__(
        self, filename: Any = None, stream: Any = None, filetype: str | None = None, *, limits: Limits | None = None
    ) -> None:
        if filetype and not filetype.lower().endswith("pdf"):
            raise unsupported(f"the file type {filetype!r}; it opens only PDF")
        if stream is None and not filename:
            raise read_only("making a new document")
        if filename is not None and not isinstance(filename, str | os.PathLike):
            if not hasattr(filename, "name"):
                raise TypeError(f"bad filename of type {type(filename).__name__}; give bytes or a buffer as stream=")
            filename = filename.name
        self.name: str | None = None if filename is None else os.fspath(filename)
        self.is_closed = self.needs_pass = False
        self.metadata: dict[str, str | None] | None = None
        self._input = _checked_path(self.name or "") if stream is None else _bytes_of(stream)
        self._limits = limits
        self._opened: tuple[pdfcore.document.Document, ImageReader] | None = None
        self.needs_pass = not self._open(None)

    def _open(self, password: str | bytes | None) -> bool:
        """False if the password does not open the file."""
        try:
            document = pdfcore.document.open(self._input, password=password, limits=self._limits)
        except PasswordError:
            return False
        except FormatError as error:
            raise FileDataError(str(error)) from error
        if self._opened:  # the pages that were handed out stay valid
            document.close()
        else:
            self._opened = document, ImageReader(document._handle)
            self.metadata = read_metadata(document._handle)
        return True

    def _parts(self) -> tuple[pdfcore.document.Document, ImageReader]:
        if self.is_closed:
            raise ClosedError("document closed")
        if not self._opened:
            raise ValueError("document closed or encrypted: call authenticate() first")
        return self._opened

    @property
    def _document(self) -> pdfcore.document.Document:
        return self._parts()[0]

    @property
    def _images(self) -> ImageReader:
        return self._parts()[1]

    def __repr__(self) -> str:
        return f"{'closed ' * self.is_closed}Document({self.name or '<memory>'!r})"

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def close(self) -> None:
        if self._opened:
            self._opened[0].close()
        self.is_closed, self._opened, self._input = True, None, b""

    @property
    def warnings(self) -> list[PdfWarning]:
        """pdfcore's list of every repair and every loss so far."""
        return self._document.warnings

    # Passwords.

    @property
    def is_encrypted(self) -> bool:
        """True until the right password is given."""
        return self.needs_pass and not self._opened

    def authenticate(self, password: str | bytes | None) -> int:
        """Returns 0 for a wrong password, 1 if none is needed, and 2 for the user's or the owner's."""
        if self.is_closed:
            raise ClosedError("document closed")
        if not self.needs_pass:
            return _NO_PASSWORD_NEEDED
        return _AUTHENTICATED if self._open(password) else _FAILED

    @property
    def permissions(self) -> int:
        return 0 if self.is_encrypted else read_permissions(self._document._handle)

    # Pages.

    @property
    def page_count(self) -> int:
        return len(self._document)

    def __len__(self) -> int:
        return self.page_count

    def __bool__(self) -> bool:
        return self.is_encrypted or self.page_count > 0

    def __contains__(self, number: object) -> bool:
        return isinstance(number, int) and number < len(self)

    def __iter__(self) -> Iterator[Page]:
        return map(self.load_page, range(len(self)))

    def __getitem__(self, index: int | slice) -> Any:
        if isinstance(index, slice):
            return list(map(self.load_page, range(len(self))[index]))
        if as_index(index) >= len(self):
            raise IndexError(f"page {index} not in document")
        return self.load_page(index)

    def load_page(self, page_id: int = 0) -> Page:
        """A page, counted from 0. A negative number counts from the end, as often round as it takes."""
        document, images = self._parts()
        count = len(document)
        if as_index(page_id) >= count or not count:
            raise ValueError("page not in document")
        return Page(self, PageSource(document[page_id % count]), images)

    def pages(self, start: int | None = None, stop: int | None = None, step: int | None = None) -> Iterator[Page]:
        """Like a range. Without a step it runs backwards if ``stop`` is before ``start``."""
        count = len(self)
        if not count:
            return iter(())
        if (start or 0) >= count:
            raise ValueError("bad start page number")
        start = (start or 0) % count
        stop = count if stop is None else min(stop, count)
        return map(self.load_page, range(start, stop, (-1 if start > stop else 1) if step is None else step))

    def page_xref(self, pno: int) -> int:
        reader = self._document._reader
        return reader.keep("page objects", lambda: read_page_objects(reader.handle, reader.handle.deadline()))[pno]

    def get_page_text(self, pno: int, option: str = "text", **options: Any) -> Any:
        return self.load_page(pno).get_text(option, **options)

    def get_page_images(self, pno: int, full: bool = False) -> list[tuple[Any, ...]]:
        return self.load_page(pno).get_images(full)

    def get_page_pixmap(self, pno: int, **options: Any) -> Pixmap:
        return self.load_page(pno).get_pixmap(**options)

    def search_page_for(self, pno: int, text: str, **options: Any) -> list[Any]:
        return self.load_page(pno).search_for(text, **options)

    # The document as a whole.

    def get_toc(self, simple: bool = True) -> list[list[Any]]:
        """The level, title and page of each entry of the outline, counted from 1; unless `simple`, its target too."""
        return list_outline(self._document._handle, self._document.toc, simple)

    def extract_image(self, xref: int) -> dict[str, Any]:
        return self._images.extract(xref)

    def get_xml_metadata(self) -> str:
        graph = Graph(self._document._handle)
        return (graph.data(graph.catalog().get("Metadata")) or b"").decode(errors="replace")

    @property
    def is_form_pdf(self) -> int:
        """The number of fields at the top of the form, or False."""
        graph = Graph(self._document._handle)
        return len(graph.array(graph.dictionary(graph.catalog().get("AcroForm")).get("Fields"))) or False

    def _embedded_files(self) -> list[Any]:
        return [file for file in self._document.attachments if file.page_number is None]

    def embfile_count(self) -> int:
        return len(self._embedded_files())

    def embfile_names(self) -> list[str]:
        return [file.name for file in self._embedded_files()]

    def embfile_get(self, item: int | str) -> bytes:
        """The bytes of an embedded file, by its index or name."""
        data: bytes = self._embedded_files()[item if isinstance(item, int) else self.embfile_names().index(item)].data
        return data


def _checked_path(path: str) -> str | bytes:
    if not os.path.exists(path):
        raise errors.FileNotFoundError(f"no such file: {path!r}")
    if not os.path.isfile(path):
        raise FileDataError(f"{path!r} is no file")
    if not os.path.getsize(path):
        raise EmptyFileError(f"cannot open the empty file {path!r}")
    return path


def _bytes_of(stream: Any) -> bytes:
    if isinstance(stream, str | os.PathLike):
        raise TypeError("a stream is bytes or a binary file; give a path as filename")
    data = open_source(stream)
    if not (data and isinstance(data, bytes)):
        raise EmptyFileError("cannot open an empty stream")
    return data
