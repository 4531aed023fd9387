import pytest
from pdfs import Pdf, stream

import pdfcore


def described(info="", xmp=None, catalog=""):
    pdf = Pdf()
    pdf.page()
    if xmp is not None:
        catalog += f" /Metadata {pdf.add(stream(xmp, compress=True))}"
    return pdfcore.open(pdf.save(catalog=catalog, trailer=f"/Info {pdf.add(f'<< {info} >>')}"))


def packet(body, attributes="", prologue=""):
    return f"""{prologue}<x:xmpmeta xmlns:x="adobe:ns:meta/">
    <rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
    <rdf:Description xmlns:dc="http://purl.org/dc/elements/1.1/" xmlns:pdf="http://ns.adobe.com/pdf/1.3/"
     xmlns:xap="http://ns.adobe.com/xap/1.0/" xmlns:mm="http://ns.adobe.com/xap/1.0/mm/" {attributes}>
    {body}</rdf:Description></rdf:RDF></x:xmpmeta>"""


def test_every_key_is_there_even_without_info():
    empty = dict.fromkeys(
        ["title", "author", "subject", "keywords", "creator", "producer", "creation_date", "mod_date"]
    )
    assert described().metadata == empty | {"version": "1.7", "page_count": 1}


@pytest.mark.parametrize(
    ("data", "text"),
    [
        (b"Caf\xe9 \x84 \x93n \xa0\x9e\x18", "Café — ﬁn €ž˘"),
        (b"\xfe\xff" + "日本 𝒜".encode("utf-16-be"), "日本 𝒜"),
        (b"\xff\xfe" + "Größe".encode("utf-16-le"), "Größe"),
        (b"\xef\xbb\xbf" + "Привет".encode(), "Привет"),
        ("Größe".encode(), "Größe"),
        (b"\xfe\xff\x00\x1benUS\x00\x1b\x00H\x00i", "Hi"),
        (b"\xfe\xff\x00H\x00i\x00\x00\x00", "Hi"),
        (b"\xfe\xff\xd8\x00\x00A", "\ufffdA"),
        (b"Plain\x00", "Plain"),
    ],
)
def test_string_encodings(data, text):
    assert described(f"/Title <{data.hex()}>").metadata["title"] == text


@pytest.mark.parametrize(
    ("written", "iso"),
    [
        ("D:19990209153925-08'00'", "1999-02-09T15:39:25-08:00"),
        ("D:20200101120000-03'30", "2020-01-01T12:00:00-03:30"),
        ("D:20200101120000+0530", "2020-01-01T12:00:00+05:30"),
        ("D:20200101120000Z00'00'", "2020-01-01T12:00:00+00:00"),
        ("20200229", "2020-02-29T00:00:00"),
        ("D:2020", "2020-01-01T00:00:00"),
        ("2021-03-04T05:06:07.89+01:00", "2021-03-04T05:06:07+01:00"),
    ],
)
def test_dates(written, iso):
    assert described(f"/CreationDate ({written})").metadata["creation_date"] == iso


@pytest.mark.parametrize("written", ["yesterday", "D:20201345", "D:20200101120000+99'00'"])
def test_what_is_no_date_is_quoted_in_a_warning(written):
    doc = described(f"/ModDate ({written})")
    assert doc.metadata["mod_date"] is None
    assert [warning.code for warning in doc.warnings if written in warning.message] == ["bad_date"]


def test_xmp_fills_only_what_info_lacks():
    body = """<dc:title><rdf:Alt><rdf:li xml:lang="de">Titel</rdf:li>
        <rdf:li xml:lang="x-default">A &amp; B</rdf:li></rdf:Alt></dc:title>
        <dc:creator><rdf:Seq><rdf:li>One</rdf:li><rdf:li>Two</rdf:li></rdf:Seq></dc:creator>
        <dc:subject><rdf:Bag><rdf:li>x</rdf:li><rdf:li>y</rdf:li></rdf:Bag></dc:subject>
        <pdf:Producer>From XMP</pdf:Producer>"""
    found = described("/Title () /Producer (From Info)", packet(body, 'xap:CreateDate="2020-05-06T07:08Z"')).metadata
    assert (found["title"], found["author"], found["keywords"]) == ("A & B", "One, Two", "x, y")
    assert (found["producer"], found["creation_date"]) == ("From Info", "2020-05-06T07:08:00+00:00")


def test_xmp_of_a_placed_picture_is_not_the_documents():
    body = "<mm:Pantry><rdf:Bag><rdf:li><rdf:Description><dc:title>Logo</dc:title></rdf:Description></rdf:li></rdf:Bag></mm:Pantry>"  # noqa: E501
    assert described(xmp=packet(body)).metadata["title"] is None


def test_a_placeholder_in_xmp_is_no_title():
    assert described(xmp=packet("<dc:title>Untitled</dc:title>")).metadata["title"] is None


def test_xmp_in_utf_16_with_padding_after_it():
    doc = described(xmp=packet("<dc:title>Größe</dc:title>").encode("utf-16") + bytes(20))
    assert (doc.metadata["title"], list(doc.warnings)) == ("Größe", [])


def test_xmp_entities_are_never_expanded():
    prologue = '<!DOCTYPE x [<!ENTITY a "ha"><!ENTITY b "&a;&a;&a;&a;">]>'
    doc = described("/Author (Kept)", packet("<dc:title>&b;</dc:title>", prologue=prologue))
    assert (doc.metadata["title"], doc.metadata["author"]) == (None, "Kept")
    assert [warning.code for warning in doc.warnings] == ["bad_xmp"]


def test_broken_xmp_gives_what_came_before_the_fault():
    assert described(xmp=packet("<dc:title>Early</dc:title><oops>")).metadata["title"] == "Early"


@pytest.mark.parametrize(("stated", "version"), [("/2.0", "2.0"), ("/1.4", "1.7"), ("/junk", "1.7"), ("[]", "1.7")])
def test_the_later_of_two_versions_counts(stated, version):
    assert described(catalog=f"/Version {stated}").metadata["version"] == version


def test_values_of_the_wrong_type():
    found = described("/Title [1] /Author << /A 1 >> /Subject /Named", catalog="/Metadata 7").metadata
    assert (found["title"], found["author"], found["subject"]) == (None, None, "Named")
