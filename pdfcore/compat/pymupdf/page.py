"""PyMuPDF's ``Page``."""

from collections.abc import Container, Iterator
from typing import Any

from pdfcore._cached import cached
from pdfcore._native.content import DrawnImage
from pdfcore.catalog.graph import Graph
from pdfcore.compat.pymupdf import constants
from pdfcore.compat.pymupdf.annots import Annot, list_annots
from pdfcore.compat.pymupdf.drawings import list_drawings
from pdfcore.compat.pymupdf.errors import refusing, unsupported
from pdfcore.compat.pymupdf.geometry import Identity, Like, Matrix, Point, Rect
from pdfcore.compat.pymupdf.images import ImageReader, list_images
from pdfcore.compat.pymupdf.navigation import list_links
from pdfcore.compat.pymupdf.pixmap import Pixmap, csRGB, draw_page
from pdfcore.compat.pymupdf.source import PageSource, inherited
from pdfcore.compat.pymupdf.table import TableFinder, find_tables
from pdfcore.compat.pymupdf.textpage import TextPage
from pdfcore.compat.pymupdf.widgets import Widget, list_widgets

_TEXT_SHAPES = {
    "text": (TextPage.extractText, constants.TEXTFLAGS_TEXT),
    "words": (TextPage.extractWORDS, constants.TEXTFLAGS_WORDS),
    "blocks": (TextPage.extractBLOCKS, constants.TEXTFLAGS_BLOCKS),
    "dict": (TextPage.extractDICT, constants.TEXTFLAGS_DICT),
    "rawdict": (TextPage.extractRAWDICT, constants.TEXTFLAGS_RAWDICT),
    "json": (TextPage.extractJSON, constants.TEXTFLAGS_DICT),
    "rawjson": (TextPage.extractRAWJSON, constants.TEXTFLAGS_RAWDICT),
}


@refusing(
    edits="""add_caret_annot add_circle_annot add_file_annot add_freetext_annot add_highlight_annot add_ink_annot
    add_line_annot add_polygon_annot add_polyline_annot add_rect_annot add_redact_annot add_squiggly_annot
    add_stamp_annot add_strikeout_annot add_text_annot add_underline_annot add_widget apply_redactions clean_contents
    clip_to_rect delete_annot delete_image delete_link delete_widget draw_bezier draw_circle draw_curve draw_line
    draw_oval draw_polyline draw_quad draw_rect draw_sector draw_squiggle draw_zigzag insert_font insert_htmlbox
    insert_image insert_link insert_text insert_textbox new_shape recolor remove_rotation replace_image set_artbox
    set_bleedbox set_contents set_cropbox set_language set_mediabox set_rotation set_trimbox show_pdf_page update_link
    wrap_contents write_text""",
    others="""annot_names annot_xrefs cluster_drawings get_bboxlog get_cdrawings get_contents get_displaylist get_fonts
    get_svg_image get_text_selection get_textpage_ocr get_texttrace get_xobjects load_annot load_links load_widget
    read_contents""",
)
class Page:
    """A page. Text, images, drawings and annotations are measured before its rotation; all else as it is shown."""

    def __init__(self, parent: Any, source: PageSource, images: ImageReader) -> None:
        self.parent, self.number = parent, source.number
        self._source, self._images = source, images

    def __repr__(self) -> str:
        return f"page {self.number} of {self.parent.name or '<memory>'}"

    # The frame.

    @property
    def rect(self) -> Rect:
        return Rect(0, 0, self._source.frame.width, self._source.frame.height)

    def bound(self) -> Rect:
        return self.rect

    @property
    def rotation(self) -> int:
        return self._source.frame.rotation

    @property
    def rotation_matrix(self) -> Matrix:
        return ~self.derotation_matrix

    @property
    def derotation_matrix(self) -> Matrix:
        return Matrix(self._source.derotation)

    @property
    def transformation_matrix(self) -> Matrix:
        return Matrix(self._source.from_user_space)

    def _stated_box(self, key: str) -> Rect | None:
        graph = Graph(self._source.handle)
        edges = graph.numbers(inherited(graph, graph.page(self.number), key))[:4]
        return box if edges[3:] and not (box := Rect(*edges).normalize()).is_empty else None

    def _box_from_top(self, key: str) -> Rect:
        """One of the page's boxes, with y down from the top of its MediaBox."""
        media = self.mediabox
        x0, y0, x1, y1 = self._stated_box(key) or self._stated_box("CropBox") or media
        return Rect(x0, media.y1 - y1, x1, media.y1 - y0)

    @property
    def mediabox(self) -> Rect:
        return self._stated_box("MediaBox") or Rect(self._source.frame.to_pdf_space(tuple(self.rect)))

    @property
    def mediabox_size(self) -> Point:
        return self.mediabox.bottom_right

    @property
    def cropbox(self) -> Rect:
        return self._box_from_top("CropBox")

    @property
    def cropbox_position(self) -> Point:
        return self.cropbox.top_left

    @property
    def artbox(self) -> Rect:
        return self._box_from_top("ArtBox")

    @property
    def bleedbox(self) -> Rect:
        return self._box_from_top("BleedBox")

    @property
    def trimbox(self) -> Rect:
        return self._box_from_top("TrimBox")

    @property
    def xref(self) -> int:
        number: int = self.parent.page_xref(self.number)
        return number

    def get_label(self) -> str:
        return self._source.page.label or ""

    # Text.

    def get_textpage(self, clip: Like = None, flags: int = 0, matrix: Like = None) -> TextPage:
        if matrix is not None and matrix != Identity:
            raise unsupported("get_textpage() with a matrix")
        return TextPage(self._source, self._images, clip, flags)

    @cached
    def _whole_text(self) -> TextPage:
        """Scripts ask for many boxes or words of one page, so it is read once for them."""
        return self.get_textpage(flags=constants.TEXTFLAGS_SEARCH)

    def _given(self, textpage: TextPage, clip: Like = None) -> TextPage:
        if textpage._source is not self._source:
            raise ValueError("not a textpage of this page")
        if clip is not None:
            raise unsupported("a clip together with a textpage; give the clip to get_textpage()")
        return textpage

    def get_text(
        self,
        option: str = "text",
        *,
        clip: Like = None,
        flags: int | None = None,
        textpage: TextPage | None = None,
        sort: bool = False,
        delimiters: Like = None,
    ) -> Any:
        """The text as ``text``, ``words``, ``blocks``, ``dict``, ``rawdict``, ``json`` or ``rawjson``."""
        option = option.lower()
        if option in ("html", "xhtml", "xml"):
            raise unsupported(f"get_text({option!r})")
        if option not in _TEXT_SHAPES:
            raise ValueError(f"the option must be one of {', '.join(_TEXT_SHAPES)}, not {option!r}")
        extract: Any
        extract, usual_flags = _TEXT_SHAPES[option]
        if textpage is None:
            textpage = self.get_textpage(clip, usual_flags if flags is None else flags)
        else:
            self._given(textpage, clip)
        return extract(textpage, delimiters, sort) if option == "words" else extract(textpage, sort)

    def get_text_words(self, clip: Like = None, **options: Any) -> Any:
        return self.get_text("words", clip=clip, **options)

    def get_text_blocks(self, clip: Like = None, **options: Any) -> Any:
        return self.get_text("blocks", clip=clip, **options)

    def get_textbox(self, rect: Like, textpage: TextPage | None = None) -> str:
        """The characters whose boxes reach into the rectangle."""
        return (self._given(textpage) if textpage else self._whole_text).extractTextbox(rect)

    def search_for(
        self,
        text: str,
        *,
        clip: Like = None,
        quads: bool = False,
        flags: int | None = None,
        textpage: TextPage | None = None,
    ) -> list[Any]:
        """A rectangle or a quadrilateral for each line of each match."""
        if textpage:
            return self._given(textpage, clip).search(text, quads)
        if clip is None and flags is None:
            return self._whole_text.search(text, quads)
        return self.get_textpage(clip, constants.TEXTFLAGS_SEARCH if flags is None else flags).search(text, quads)

    def find_tables(self, *arguments: Any, **options: Any) -> TableFinder:
        return find_tables(self, *arguments, **options)

    # Links, annotations and fields.

    def get_links(self) -> list[dict[str, Any]]:
        return list_links(self._source)

    def links(self, kinds: Container[int] | None = None) -> Iterator[dict[str, Any]]:
        return (link for link in self.get_links() if kinds is None or link["kind"] in kinds)

    def annots(self, types: Container[int] | None = None) -> Iterator[Annot]:
        return (annot for annot in list_annots(self, self._source) if types is None or annot.type[0] in types)

    def widgets(self, types: Container[int] | None = None) -> Iterator[Widget]:
        return (widget for widget in list_widgets(self, self._source) if types is None or widget.field_type in types)

    @property
    def first_annot(self) -> Annot | None:
        return next(self.annots(), None)

    @property
    def first_widget(self) -> Widget | None:
        return next(self.widgets(), None)

    # Images, drawings and pictures.

    def get_images(self, full: bool = False) -> list[tuple[Any, ...]]:
        return [row if full else row[:-1] for row in list_images(self._source)]

    @cached
    def _drawn_images(self) -> list[DrawnImage]:
        return self._source.read(0).images(DrawnImage)

    def get_image_info(self, hashes: bool = False, xrefs: bool = False) -> list[dict[str, Any]]:
        """The box and the size in pixels of each drawing of an image."""
        if hashes:
            raise unsupported("get_image_info(hashes=True); use xrefs=True, or Pixmap(doc, xref).digest")
        return [
            {"number": number, "bbox": tuple(self._source.unrotated(image.bbox))}
            | self._images.info(self._source, image)
            | ({"xref": image.object_number} if xrefs else {})
            for number, image in enumerate(self._drawn_images)
        ]

    def get_image_rects(self, name: Any, transform: bool = False) -> list[Rect]:
        """Where an image is drawn. It is named by its xref, its name, or its row of :meth:`get_images`."""
        if transform:
            raise unsupported("an image's transform")
        if isinstance(name, str):
            xrefs = {row[0] for row in self.get_images() if row[7] == name}
            if len(xrefs) != 1:
                raise ValueError(f"the page has {len(xrefs)} images named {name!r}")
            name = xrefs.pop()
        xref = name if isinstance(name, int) else name[0]
        return [self._source.unrotated(image.bbox) for image in self._drawn_images if image.object_number == xref]

    def get_image_bbox(self, name: Any, transform: bool = False) -> Rect:
        """Where an image is first drawn, on the page as it is shown; ``Rect(1, 1, -1, -1)`` if it is not."""
        boxes = self.get_image_rects(name, transform)
        return boxes[0] * self.rotation_matrix if boxes else Rect(1, 1, -1, -1)

    def get_drawings(self, extended: bool = False) -> list[dict[str, Any]]:
        if extended:
            raise unsupported("get_drawings(extended=True)")
        return list_drawings(self._source)

    def get_pixmap(
        self,
        *,
        matrix: Like = Identity,
        dpi: int | None = None,
        colorspace: Like = None,
        clip: Like = None,
        alpha: bool = False,
        annots: bool = True,
    ) -> Pixmap:
        """A picture of the page, drawn by PDFium. Needs the extra ``render``."""
        if alpha:
            raise unsupported("get_pixmap(alpha=True): pages are drawn on white")
        matrix = Matrix(dpi / 72, dpi / 72) if dpi else Matrix(Identity if matrix is None else matrix)
        pixmap = draw_page(self._source, matrix, colorspace or csRGB, clip, annots)
        if dpi:
            pixmap.set_dpi(dpi, dpi)
        return pixmap
