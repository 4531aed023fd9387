"""Encrypted and rewritten files, as qpdf writes them."""

import json
import re
import subprocess

import pytest
from files import Revisions, pages_showing, read
from pdfs import show, stream

import pdfcore

TEXTS = ["First page", "Second page"]
SCHEMES = {
    "r2-rc4-40": ["40"],
    "r3-rc4-128": ["128", "--use-aes=n"],
    "r4-rc4-128": ["128", "--use-aes=n", "--force-V4"],
    "r4-aes-128": ["128", "--use-aes=y"],
    "r4-plain-metadata": ["128", "--use-aes=y", "--cleartext-metadata"],
    "r5-aes-256": ["256", "--force-R5"],
    "r6-aes-256": ["256"],
    "r6-plain-metadata": ["256", "--cleartext-metadata"],
}
REWRITES = {
    "linearized": ["--linearize"],
    "object-streams": ["--object-streams=generate"],
    "no-object-streams": ["--object-streams=disable"],
    "uncompressed": ["--stream-data=uncompress"],
    "all-at-once": ["--linearize", "--object-streams=generate", "--encrypt", "", "owner", "256", "--"],
    "rc4": ["--encrypt", "", "owner", "128", "--use-aes=n", "--"],
}
XMP = (
    '<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">'
    '<rdf:Description xmlns:pdf="http://ns.adobe.com/pdf/1.3/" pdf:Keywords="secrets"/></rdf:RDF>'
)
every_scheme = pytest.mark.parametrize("scheme", SCHEMES)


def qpdf(source, *options):
    command = ["qpdf", "--allow-weak-crypto", "--warning-exit-0", *options, source, "-"]
    return subprocess.run(command, capture_output=True, check=True).stdout


@pytest.fixture(scope="module")
def plain(tmp_path_factory):
    pdf = pages_showing(*TEXTS)
    xmp, info = pdf.add(stream(XMP, "/Type /Metadata /Subtype /XML")), pdf.add("<< /Title (Exactly 16 bytes) >>")
    path = tmp_path_factory.mktemp("encryption") / "plain.pdf"
    path.write_bytes(pdf.save(catalog=f"/Metadata {xmp}", trailer=f"/Info {info}"))
    return path


def encrypted(plain, scheme, *options, user="user", owner="owner"):
    return qpdf(plain, *options, "--encrypt", user, owner, *SCHEMES[scheme], "--")


@every_scheme
@pytest.mark.parametrize("object_streams", ["disable", "generate"])
@pytest.mark.needs("qpdf")
def test_user_and_owner_read_strings_and_streams(plain, scheme, object_streams):
    data = encrypted(plain, scheme, f"--object-streams={object_streams}")
    for password in ("user", "owner"):
        assert read(data, password=password) == (TEXTS, {})
        with pdfcore.open(data, password=password) as doc:
            assert doc.is_encrypted
            assert (doc.metadata["title"], doc.metadata["keywords"]) == ("Exactly 16 bytes", "secrets")


@every_scheme
@pytest.mark.needs("qpdf")
def test_missing_and_wrong_passwords_are_told_apart(plain, scheme):
    data = encrypted(plain, scheme)
    with pytest.raises(pdfcore.PasswordError, match="needs a password"):
        pdfcore.open(data)
    with pytest.raises(pdfcore.PasswordError, match="wrong"):
        pdfcore.open(data, password="guess")


@every_scheme
@pytest.mark.needs("qpdf")
def test_empty_user_password(plain, scheme):
    data = encrypted(plain, scheme, user="")
    for password in (None, "", "owner", "meant for another file"):
        assert read(data, password=password) == (TEXTS, {})


@every_scheme
@pytest.mark.needs("qpdf")
def test_long_and_non_ascii_passwords(plain, scheme):
    user, owner = "pässwört €", "long " * 20
    data = encrypted(plain, scheme, user=user, owner=owner)
    assert read(data, password=user) == read(data, password=owner) == (TEXTS, {})


@pytest.mark.needs("qpdf")
def test_saslprep(plain):
    assert read(encrypted(plain, "r6-aes-256", user="IX"), password="\N{ROMAN NUMERAL NINE}") == (TEXTS, {})


@every_scheme
@pytest.mark.needs("qpdf")
def test_repair_of_encrypted_object_streams(plain, scheme):
    data = encrypted(plain, scheme, "--object-streams=generate").replace(b"startxref", b"")
    assert read(data, password="user") == (TEXTS, {"xref_rebuilt": False})


@pytest.mark.needs("qpdf")
def test_a_lost_trailer_is_not_taken_for_a_plain_file(plain):
    aes, rc4 = (encrypted(plain, scheme).partition(b"\nxref")[0] for scheme in ("r6-aes-256", "r3-rc4-128"))
    assert read(aes, password="user")[0] == TEXTS
    with pytest.raises(pdfcore.FormatError, match="encrypted, and cut off"):
        pdfcore.open(rc4, password="user")


def updated(data, objects):
    file = Revisions(header=data)
    file.last_section = int(data.split()[-2])
    return file.write(objects).table(re.search(rb"trailer <<(.*)>>", data)[1].decode()).data


@pytest.mark.parametrize("parameters", ["", "/DecodeParms << /Name /Identity >>"])
@pytest.mark.needs("qpdf")
def test_a_stream_may_opt_out_by_its_crypt_filter(plain, parameters):
    data = encrypted(plain, "r4-aes-128")
    content = int(re.search(rb"/Contents (\d+)", data)[1])
    data = updated(data, {content: stream(show("In the clear"), f"/Filter /Crypt {parameters}")})
    assert read(data, password="user") == (["In the clear", TEXTS[1]], {})


@pytest.mark.needs("qpdf")
def test_a_stream_may_opt_in_where_the_default_is_identity(plain):
    data = encrypted(plain, "r4-aes-128").replace(b"/StmF /StdCF", b"/StmF /Identity")
    data = data.replace(b"/Filter /FlateDecode", b"/Filter [/Crypt /FlateDecode] /DecodeParms [<< /Name /StdCF >>]")
    assert read(data, password="user")[0] == TEXTS


@pytest.mark.parametrize(
    ("dictionary", "cause"),
    [
        ("/Filter /Adobe.PubSec /SubFilter /adbe.pkcs7.s5 /V 4", "public-key security handler /Adobe.PubSec"),
        ("/Filter /Homemade", "/Homemade"),
        ("/Filter /Standard /V 6 /R 7", "revision 7"),
        ("/Filter /Standard /V 5 /R 6 /O (short) /U (short)", "damaged"),
    ],
)
def test_refusals_name_the_cause(dictionary, cause):
    with pytest.raises(pdfcore.FormatError, match=cause):
        pdfcore.open(pages_showing("A").save(trailer=f"/Encrypt << {dictionary} >>"))


def test_every_password_of_the_corpus(corpus):
    for name, passwords in json.loads((corpus / "encrypted/passwords.json").read_bytes()).items():
        for password in passwords:
            texts, warnings = read(corpus / "encrypted" / name, password=password)
            assert texts and not warnings.get("stream_damaged"), name


@pytest.mark.parametrize("rewrite", REWRITES)
@pytest.mark.needs("qpdf")
def test_rewriting_changes_no_text(plain, rewrite):
    assert read(qpdf(plain, *REWRITES[rewrite])) == (TEXTS, {})


@pytest.mark.parametrize("rewrite", REWRITES)
@pytest.mark.needs("qpdf")
def test_rewriting_changes_no_text_of_a_book(corpus, rewrite):
    book = corpus / "books/tracemonkey.pdf"
    assert read(qpdf(book, *REWRITES[rewrite])) == read(book)
