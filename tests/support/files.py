"""What the tests of file structure share: revisions written piece by piece, and a plain reading of the result."""

import zlib

from pdfs import HELVETICA, Pdf, as_bytes, show, stream

import pdfcore

PAGE_ATTRIBUTES = f"/MediaBox [0 0 612 792] /Resources << /Font << /F1 {HELVETICA} >> >>"
CONTENT = 4


def objects_showing(text):
    """The objects of a file with one page, whose content is object `CONTENT`."""
    return {
        1: "<< /Type /Catalog /Pages 2 0 R >>",
        2: "<< /Type /Pages /Kids [3 0 R] /Count 1 >>",
        3: f"<< /Type /Page /Parent 2 0 R /Contents {CONTENT} 0 R {PAGE_ATTRIBUTES} >>",
        CONTENT: stream(show(text)),
    }


def pages_showing(*texts):
    pdf = Pdf()
    for text in texts:
        pdf.page(show(text))
    return pdf


def endless_page(pdf):
    """Forms that each draw the next one twice."""
    form = pdf.add(stream("", "/Subtype /Form /BBox [0 0 9 9]"))
    for _ in range(40):
        form = pdf.add(
            stream("/X Do /X Do", f"/Subtype /Form /BBox [0 0 9 9] /Resources << /XObject << /X {form} >> >>")
        )
    pdf.page("/X Do", resources=f"/XObject << /X {form} >>")


def read(data, **options):
    """The text of each page, and for each kind of warning whether it tells of a loss."""
    with pdfcore.open(data, **options) as doc:
        texts = [page.extract_text().strip() for page in doc.pages]
        return texts, {warning.code: warning.lost for warning in doc.warnings}


class Revisions:
    """A file in the making. `rows` holds the cross-reference entries that the next section will list."""

    def __init__(self, objects=None, header=b"%PDF-1.7\n"):
        self.data = header
        self.rows = {0: (0, 0, 65535)}
        self.last_section = None
        self.write(objects or {})

    def write(self, objects):
        for number, source in objects.items():
            self.rows[number] = (1, len(self.data), 0)
            self.data += b"%d 0 obj\n%s\nendobj\n" % (number, as_bytes(source))
        return self

    def pack(self, container, objects, entries=""):
        """Writes the objects into an object stream."""
        index, body = "", ""
        for place, (number, source) in enumerate(objects.items()):
            self.rows[number] = (2, container, place)
            index, body = f"{index}{number} {len(body)} ", f"{body}{source} "
        entries = f"/Type /ObjStm /N {len(objects)} /First {len(index)} {entries}"
        return self.write({container: stream(index + body, entries, compress=True)})

    def free(self, number):
        self.rows[number] = (0, 0, 1)
        return self

    def table(self, entries="", line_end="\r\n"):
        lines = "".join(
            f"{number} 1\n{offset:010} {generation:05} {'n' if kind == 1 else 'f'}{line_end}"
            for number, (kind, offset, generation) in sorted(self.rows.items())
        )
        start = len(self.data)
        self.data += f"xref\n{lines}trailer\n<< {self._trailer()} {entries} >>\n".encode()
        return self._finish(start)

    def xref_stream(self, entries="", widths=(1, 4, 2)):
        rows = sorted(self.rows.items())
        data = b"".join(
            value.to_bytes(width) for _, row in rows for value, width in zip(row, widths, strict=True) if width
        )
        index = " ".join(f"{number} 1" for number, _ in rows)
        layout = f"/W [{' '.join(map(str, widths))}] /Index [{index}] /Filter /FlateDecode"
        start = len(self.data)
        self.write({9000 + start: stream(zlib.compress(data), f"/Type /XRef {layout} {self._trailer()} {entries}")})
        return self._finish(start)

    def _trailer(self):
        return "/Size 100000 /Root 1 0 R" + (f" /Prev {self.last_section}" if self.last_section else "")

    def _finish(self, start):
        self.data += b"startxref\n%d\n%%%%EOF\n" % start
        self.rows, self.last_section = {}, start
        return self
