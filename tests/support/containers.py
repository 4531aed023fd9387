"""Builds the archives, mail and Office files that the tests of other formats read."""

import io
import struct
import zipfile
from email.message import EmailMessage

import docx
from pdfs import one_page, show

from pdfcore.formats.ole.compound_writer import Folder, write_compound

INVOICE = one_page(show("Invoice 1042", size=20) + show("Total due: 310 euros", y=650))


def zipped(members, method=zipfile.ZIP_DEFLATED):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", method) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return file.getvalue()


def unzipped(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def edited(data, part, old, new):
    parts = unzipped(data)
    assert old.encode() in parts[part]
    return zipped(parts | {part: parts[part].replace(old.encode(), new.encode(), 1)})


def saved(document):
    file = io.BytesIO()
    document.save(file)
    return file.getvalue()


def word_file(*paragraphs):
    document = docx.Document()
    for text in paragraphs:
        document.add_paragraph(text)
    return saved(document)


def word_body(xml):
    """A DOCX with markup that python-docx has no calls for."""
    return edited(word_file(), "word/document.xml", "<w:body>", f"<w:body>{xml}")


def word_package(body, **parts):
    """A DOCX of nothing but this markup. `parts` has what is inside those such as styles and numbering."""

    def relationships(targets):
        kinds = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
        entries = (f'<Relationship Id="{kind}" Type="{kinds}/{kind}" Target="{name}"/>' for kind, name in targets)
        namespace = "http://schemas.openxmlformats.org/package/2006/relationships"
        return f'<Relationships xmlns="{namespace}">{"".join(entries)}</Relationships>'

    namespace = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
    members = {
        "[Content_Types].xml": "<Types/>",
        "_rels/.rels": relationships([("officeDocument", "word/document.xml")]),
        "word/_rels/document.xml.rels": relationships((name, f"{name}.xml") for name in parts),
    }
    parts["document"] = f"<w:body>{body}</w:body>"
    return zipped(
        members | {f"word/{name}.xml": f"<w:{name} {namespace}>{xml}</w:{name}>" for name, xml in parts.items()}
    )


def word_run(text, properties=""):
    return f'<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def word_paragraph(*runs, properties=""):
    """Each run is markup, or plain text."""
    inner = "".join(run if run.startswith("<") else word_run(run) for run in runs)
    return f"<w:p><w:pPr>{properties}</w:pPr>{inner}</w:p>"


def mail(body="See attached.", attachments=None, subtype="plain"):
    message = EmailMessage()
    message["From"], message["To"], message["Subject"] = "Zoë <zoe@example.com>", "books@example.com", "Für März"
    message.set_content(body, subtype=subtype)
    for name, data in (attachments or {}).items():
        message.add_attachment(data, maintype="application", subtype="octet-stream", filename=name)
    return message


def compound(entries):
    def folder(entries):
        return Folder({name: folder(value) if isinstance(value, dict) else value for name, value in entries.items()})

    return write_compound(folder(entries))


def packaged(name, data):
    """The streams of the OLE object that Windows makes of any file."""
    path = f"C:\\Temp\\{name}\0".encode()
    body = b"\x02\0%s\0%s\0\0\x03\0" % (name.encode(), path)
    body += struct.pack("<I", len(path)) + path + struct.pack("<I", len(data)) + data
    return {"\x01Ole10Native": struct.pack("<I", len(body)) + body}


def outlook_item(properties, header_size=32, **folders):
    """The streams of a message, a recipient or an attachment. Only Outlook itself writes these."""
    entries, table = dict(folders), bytes(header_size)
    for key, value in properties.items():
        if isinstance(value, int):
            table += struct.pack("<HHIQ", 3, key, 6, value)
        elif isinstance(value, str):
            entries[f"__substg1.0_{key:04X}001F"] = value.encode("utf-16-le")
        else:
            entries[f"__substg1.0_{key:04X}{'000D' if isinstance(value, dict) else '0102'}"] = value
    return entries | {"__properties_version1.0": table}
