"""Finds the documents that are embedded in an Office file."""

import io
import re
import struct
import zipfile
import zlib
from collections.abc import Iterator
from functools import partial

from pdfcore._patterns import LazyPattern
from pdfcore.errors import PdfError
from pdfcore.formats import xmltree
from pdfcore.formats.archive import Archive
from pdfcore.formats.budget import CHUNK_SIZE, Budget, reading
from pdfcore.formats.content import Member
from pdfcore.formats.detect import Format
from pdfcore.formats.office import COMPOUND, FLAT_XML, OPEN_DOCUMENT
from pdfcore.formats.ole import objects as ole_objects
from pdfcore.formats.ole.compound import open_compound
from pdfcore.formats.ooxml.package import Part

_PICTURE = LazyPattern(r"(.*/media|media|Pictures)/[^/]+\.(png|jpe?g|tiff?|bmp|gif|webp)", re.I)
_OPEN_DOCUMENT_TYPE = LazyPattern(r"application/vnd\.oasis\.opendocument\.(text|spreadsheet|presentation|graphics)")
_RTF_OBJECT = re.compile(rb"\\objdata\b\s*(?:\\bin(\d{1,10}) ?|([0-9a-fA-F\s]*))")
_OLE1_EMBEDDED = 2  # as against a link
_PPT_OBJECT = 0x1011  # [MS-PPT] 2.10.34, ExOleObjStg
_PPT_COMPRESSED = 0x10
_XLS_DRAWINGS = (0x00EB, 0x003C)  # [MS-XLS] MsoDrawingGroup and Continue
# [MS-ODRAW] 2.2.24: the header of an EMF picture and its one or two ids, then sizes and bounds; it is deflated.
_EMF_PICTURE = re.compile(rb"(?:\x40\x3d\x1a\xf0.{20}|\x50\x3d\x1a\xf0.{36})(....).{24}(....)\0\xfe", re.DOTALL)


def embedded_files(data: bytes, kind: Format, budget: Budget, with_pictures: bool) -> Iterator[Member]:
    if kind is Format.RTF:
        yield from _in_rtf(data, budget)
    elif kind in COMPOUND:
        yield from _in_compound(data, budget)
    elif kind not in FLAT_XML:
        archive = Archive(io.BytesIO(data), budget)
        yield from _in_open_document(archive) if kind in OPEN_DOCUMENT else _in_package(archive)
        # A file that is read as a PDF has its pictures on its pages.
        if with_pictures and kind not in (Format.ODT, Format.ODG):
            yield from (member for member in archive.members() if _PICTURE.fullmatch(member.name))


def _in_package(archive: Archive) -> Iterator[Member]:
    names = sorted(archive.names(), key=_natural_sort_key)
    charts = (Part(archive, name) for name in names if re.search(r"/charts/chart[^/]*\.xml$", name))
    behind_charts = {target for chart in charts for target in chart.targets("package", "oleObject")}
    # Word shows these files, which may be HTML, RTF or another DOCX, as if they were its own text.
    bodies = (Part(archive, name) for name in names if re.fullmatch(r"word/document\d*\.xml", name))
    imported = {target for body in bodies for target in body.targets("aFChunk", "afChunk")}
    for name in names:
        member = Member(name.rpartition("/")[2], partial(archive.read, name), name in behind_charts)
        if "/embeddings/" in f"/{name}" or name in imported:
            yield from ole_objects.unwrap(member, archive.budget)
        elif name.lower().endswith(".emf"):
            yield from _pdf_in_picture(member)


def _natural_sort_key(name: str) -> str:
    return re.sub(r"\d+", lambda digits: digits[0].zfill(9), name)


def _pdf_in_picture(picture: Member) -> Iterator[Member]:
    """Yields the PDF inside an EMF picture, if any. Office for the Mac keeps an inserted PDF in a comment there."""
    try:
        data = picture.read()
    except PdfError as error:
        yield ole_objects.failed_member(picture.name, error)
        return
    start, end = data.find(b"%PDF-"), data.rfind(b"%%EOF")
    if 0 <= start < end:
        yield Member(f"{picture.name}.pdf", lambda: data[start : end + len(b"%%EOF")])


def _in_open_document(archive: Archive) -> Iterator[Member]:
    manifest = "META-INF/manifest.xml"
    for entry in xmltree.parse(archive.read(manifest), archive.budget) if manifest in archive else ():
        path, media_type = entry.get("full-path", ""), entry.get("media-type", "")
        if re.fullmatch(r"[^/]+/", path) and _OPEN_DOCUMENT_TYPE.match(media_type):
            yield Member(path.rstrip("/"), partial(_folder_as_document, archive, path, media_type))
        elif media_type == "application/vnd.sun.star.oleobject" and "/" not in path:
            yield from ole_objects.unwrap(Member(path, partial(archive.read, path)), archive.budget)


def _folder_as_document(archive: Archive, folder: str, media_type: str) -> bytes:
    """Zips the folder of an embedded OpenDocument as a file of its own, with its entries of the outer manifest."""
    manifest = archive.read("META-INF/manifest.xml").decode(errors="replace")
    entries = re.findall(rf'<manifest:file-entry[^>]*full-path="{re.escape(folder)}[^>]*/>', manifest)
    own = "".join(entry.replace(f'"{folder}"', '"/"').replace(f'"{folder}', '"') for entry in entries)
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as package:
        package.writestr("mimetype", media_type)
        package.writestr(
            "META-INF/manifest.xml", f"{manifest.partition('<manifest:file-entry')[0]}{own}</manifest:manifest>"
        )
        for name in dict.fromkeys(archive.names()):
            if name.startswith(folder):
                package.writestr(name.removeprefix(folder), archive.read(name))
    return file.getvalue()


def _in_compound(data: bytes, budget: Budget) -> Iterator[Member]:
    root = open_compound(io.BytesIO(data))
    in_word = [storage for pool in root.folders("ObjectPool") for storage in pool.folders()]
    for storage in (*in_word, *root.folders("MBD")):
        if ole_objects.holds_file(storage):
            yield ole_objects.from_storage(storage.name, storage, budget)
    yield from _in_presentation(root.read("PowerPoint Document"), budget)
    pictures = _workbook_drawings(root.read("Workbook")) or root.read("Pictures") or root.read("Data")
    for number, found in enumerate(_EMF_PICTURE.finditer(pictures), 1):
        size, stored_size = (int.from_bytes(field, "little") for field in found.groups())
        stored = memoryview(pictures)[found.end() : found.end() + stored_size]
        yield from _pdf_in_picture(Member(f"image{number}.emf", partial(_inflate, stored, size, budget)))


def _in_presentation(records: bytes, budget: Budget) -> Iterator[Member]:
    position = count = 0
    while position + 8 <= len(records):
        budget.deadline.check()
        options, kind, length = struct.unpack_from("<HHI", records, position)
        body = memoryview(records)[position + 8 : position + 8 + length]
        position += 8 + length
        if kind == _PPT_OBJECT:
            read = partial(budget.take, bytes(body))
            if options & _PPT_COMPRESSED:
                read = partial(_inflate, body[4:], int.from_bytes(body[:4], "little"), budget)
            count += 1
            yield from ole_objects.unwrap(Member(f"object{count}", read), budget)


def _workbook_drawings(records: bytes) -> bytes:
    """Joins the records that hold a workbook's pictures, which are cut into pieces of 8 KB."""
    pieces: list[bytes] = []
    position = 0
    while position + 4 <= len(records):
        kind, length = struct.unpack_from("<HH", records, position)
        position += 4 + length
        if kind == _XLS_DRAWINGS[0] or (pieces and kind in _XLS_DRAWINGS):
            pieces.append(records[position - length : position])
        elif pieces or not kind:
            break
    return b"".join(pieces)


def _inflate(data: memoryview, declared_size: int, budget: Budget) -> bytes:
    def chunks() -> Iterator[bytes]:
        inflater = zlib.decompressobj()
        chunk = inflater.decompress(data, CHUNK_SIZE)
        while chunk:
            yield chunk
            chunk = inflater.decompress(inflater.unconsumed_tail, CHUNK_SIZE)

    with reading("the embedded object"):
        return budget.unpack(chunks, declared_size)


def _in_rtf(data: bytes, budget: Budget) -> Iterator[Member]:
    for number, found in enumerate(_RTF_OBJECT.finditer(data), 1):
        name = f"object{number}"
        try:
            with reading("the embedded object"):
                digits = b"".join((found[2] or b"").split()).decode()
                native = _ole1_data(data[found.end() :][: int(found[1])] if found[1] else bytes.fromhex(digits))
        except PdfError as error:
            yield ole_objects.failed_member(name, error)
            continue
        if native:
            yield from ole_objects.unwrap(ole_objects.from_native(name, native, budget), budget)


def _ole1_data(data: bytes) -> bytes:
    """Returns the native data of an OLE 1 object, or nothing for a link ([MS-OLEDS] 2.2.5).

    The object has a version and a kind, then the class, topic, item and data, each after its length.
    """
    if struct.unpack_from("<I", data, 4)[0] != _OLE1_EMBEDDED:
        return b""
    position, field = 8, b""
    for _ in range(4):
        (length,) = struct.unpack_from("<I", data, position)
        (field,) = struct.unpack_from(f"{length}s", data, position + 4)
        position += 4 + length
    return field
