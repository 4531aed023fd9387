"""Builds the small PDFs that tests read. Objects are written as PDF source, so a test shows the trait it is about."""

import zlib

HELVETICA = "<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica /Encoding /WinAnsiEncoding >>"
STANDARD_FONTS = {
    "F1": HELVETICA,
    "Bold": HELVETICA.replace("Helvetica", "Helvetica-Bold"),
    "Italic": HELVETICA.replace("Helvetica", "Helvetica-Oblique"),
    "Mono": HELVETICA.replace("Helvetica", "Courier"),
}


def as_bytes(source):
    return source.encode("latin-1") if isinstance(source, str) else source


def stream(data, entries="", compress=False):
    data = as_bytes(data)
    if compress:
        data, entries = zlib.compress(data), f"{entries} /Filter /FlateDecode"
    return b"<< /Length %d %s >>\nstream\n%s\nendstream" % (len(data), as_bytes(entries), data)


def literal(text):
    """A string in WinAnsiEncoding, as PDF source."""
    escaped = text.replace("\\", "\\\\").replace("(", "\\(").replace(")", "\\)")
    return f"({escaped.encode('cp1252').decode('latin-1')})"


def show(text, x=72, y=700, size=12, font="F1"):
    """Content that draws one line; `y` counts up from the foot of the page."""
    return f"BT /{font} {size} Tf {x} {y} Td {literal(text)} Tj ET\n"


class Pdf:
    """Object 1 is the catalog and object 2 the root of the page tree."""

    def __init__(self):
        self.objects = {1: None, 2: None}
        self.pages = []

    def add(self, source):
        """Adds an object, and returns the reference to it."""
        number = len(self.objects) + 1
        self.objects[number] = source
        return f"{number} 0 R"

    def put(self, reference, source):
        self.objects[int(reference.split()[0])] = source

    def page(self, content="", *, fonts=None, resources="", entries="", size=(612, 792)):
        named = " ".join(f"/{name} {font}" for name, font in (STANDARD_FONTS | (fonts or {})).items())
        page = self.add(
            f"<< /Type /Page /Parent 2 0 R /MediaBox [0 0 {size[0]} {size[1]}] /Contents {self.add(stream(content))}"
            f" /Resources << /Font << {named} >> {resources} >> {entries} >>"
        )
        self.pages.append(page)
        return page

    def save(self, *, catalog="", trailer=""):
        objects = self.objects | {
            1: self.objects[1] or f"<< /Type /Catalog /Pages 2 0 R {catalog} >>",
            2: self.objects[2] or f"<< /Type /Pages /Kids [{' '.join(self.pages)}] /Count {len(self.pages)} >>",
        }
        body, table = bytearray(b"%PDF-1.7\n%\xe2\xe3\xcf\xd3\n"), [b"0000000000 65535 f \n"]
        for number in range(1, len(objects) + 1):
            table.append(b"%010d 00000 n \n" % len(body))
            body += b"%d 0 obj\n%s\nendobj\n" % (number, as_bytes(objects[number]))
        end = f"trailer\n<< /Size {len(table)} /Root 1 0 R {trailer} >>\nstartxref\n{len(body)}\n%%EOF\n"
        return bytes(body) + b"xref\n0 %d\n" % len(table) + b"".join(table) + as_bytes(end)


def one_page(content, **options):
    pdf = Pdf()
    pdf.page(content, **options)
    return pdf.save()
