"""One budget bounds a walk, whatever the files in it claim."""

import io
import json
import random
import struct
import zipfile

import openpyxl
import pptx
import pytest
from commands import pdfcore as command
from containers import INVOICE, compound, edited, mail, outlook_item, saved, unzipped, word_body, word_file, zipped

import pdfcore

MEMORY_CAP = 200 << 20  # less than the default max_bytes


def extract_under_a_cap(data):
    import resource

    def cap():
        resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_CAP, MEMORY_CAP))

    code, out, _ = command("extract", "-", "--format", "json", piped=data, preexec_fn=cap)
    return code, json.loads(out)


def with_bomb(members, name):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        with archive.open(name, "w") as bomb:
            for _ in range(260):
                bomb.write(b" " * (1 << 20))
        for other in members.keys() - {name}:
            archive.writestr(other, members[other])
    return file.getvalue()


def declaring(data, size):
    """The archive with another size for its first member in the directory."""
    place = data.index(b"PK\x01\x02") + 24
    return data[:place] + struct.pack("<I", size) + data[place + 4 :]


@pytest.mark.only_on("linux")
def test_a_bomb_in_an_office_file_takes_no_memory_and_the_walk_goes_on():
    bomb = with_bomb(unzipped(word_file()), "word/document.xml")
    code, root = extract_under_a_cap(zipped({"bomb.docx": bomb, "a.txt": "words"}))
    assert code == 3
    assert [(node["error_type"], node["text"]) for node in root["children"]] == [("LimitError", ""), (None, "words")]


def test_declared_sizes_decide_nothing():
    data = zipped({"a.txt": "a" * 5000})
    assert "max_bytes" in pdfcore.extract(declaring(data, 10), max_bytes=4999).children[0].error
    assert pdfcore.extract(declaring(data, 4_000_000_000), max_bytes=5000).all_text() == "a" * 5000


def test_bytes_add_up_over_the_walk():
    root = pdfcore.extract(zipped({f"{n}.txt": "a" * 400 for n in range(4)} | {"small": "b"}), max_bytes=1000)
    assert [node.error_type for node in root.children] == [None, None, "LimitError", "LimitError", None]


def test_depth():
    data = INVOICE
    for _ in range(8):
        data = zipped({"inner": data})
    assert "Invoice" in pdfcore.extract(data).all_text()
    nodes = list(pdfcore.extract(zipped({"inner": data})).walk())
    assert [node.error for node in nodes] == [None] * 9 + ["files are nested past the limit: max_depth is 8"]


def test_one_node_stands_for_the_files_past_the_limit():
    root = pdfcore.extract(zipped({str(n): "" for n in range(2000)}))
    assert len(root.children) == 513
    assert [node.name for node in root.children if node.error] == ["512"]


def test_the_timeout():
    data = zipped({"a.pdf": INVOICE, "b.pdf": INVOICE})
    assert ["timeout is 0" in node.error for node in pdfcore.extract(data, limits=pdfcore.Limits(0)).children] == [True]
    with pytest.raises(pdfcore.LimitError, match="timeout is 0"):
        pdfcore.to_text(data, limits=pdfcore.Limits(0))


@pytest.mark.parametrize("bound", [{"max_depth": -1}, {"max_files": None}, {"max_bytes": "1M"}])
def test_bounds_are_checked(bound):
    with pytest.raises(ValueError, match=next(iter(bound))):
        pdfcore.extract(INVOICE, **bound)


@pytest.mark.only_on("linux")
def test_a_sheet_costs_what_it_holds_and_not_what_it_claims():
    book = openpyxl.Workbook()
    book.active["A1"], book.active["XFD1048576"] = "first", "last"
    for row in range(2, 50):
        book.active.row_dimensions[row].height = 20
        book.active.cell(row + 20, 2).number_format = "0.0"
    merge = '</sheetData><mergeCells><mergeCell ref="A1:XFC1048576"/></mergeCells>'
    code, root = extract_under_a_cap(edited(saved(book), "xl/worksheets/sheet1.xml", "</sheetData>", merge))
    assert (code, root["text"].split()) == (0, ["Sheet", "first", "last"])


def test_a_table_too_sparse_for_memory_is_refused():
    book = openpyxl.Workbook()
    for n in range(1, 3000):
        book.active.cell(n, n, "x")
    with pytest.raises(pdfcore.LimitError, match="max_memory"):
        pdfcore.to_text(saved(book))


@pytest.mark.parametrize("entity", ['"expanded"', 'SYSTEM "{}"'])
def test_entities_are_not_expanded(entity, tmp_path):
    (tmp_path / "note").write_text("expanded")
    declaration = f"<!DOCTYPE d [<!ENTITY e {entity.format((tmp_path / 'note').as_uri())}>]>"
    data = word_body("<w:p><w:r><w:t>&e;</w:t></w:r></w:p>")
    data = edited(data, "word/document.xml", "<w:document", f"{declaration}<w:document")
    for layout in (False, True):  # the second would go to LibreOffice
        with pytest.raises(pdfcore.FormatError, match="entities"):
            pdfcore.to_text(data, layout=layout)


def test_deep_xml():
    def tables(depth):
        return word_body(
            "<w:tbl><w:tr><w:tc>" * depth + "<w:p><w:r><w:t>x</w:t></w:r></w:p>" + "</w:tc></w:tr></w:tbl>" * depth
        )

    assert pdfcore.to_text(tables(60)) == "x"
    assert pdfcore.extract(tables(5000)).error_type == "LimitError"


def test_damage_gives_only_errors_on_nodes():
    chance = random.Random(1)

    def damaged(data):
        changed = bytearray(data)
        for _ in range(3):
            changed[chance.randrange(len(data))] = chance.choice(b'\0\xff09<>"x')
        return bytes(changed)

    message = mail("<table><tr><td>a<td>b<tr><td>c</table>", {"a.zip": zipped({"a.pdf": INVOICE})}, "html").as_bytes()
    outcomes = set()
    for data in (message, zipped({"a.eml": message}), compound(outlook_item({0x37: "Subject", 0x1000: "Body"}))):
        outcomes |= {node.error_type for _ in range(60) for node in pdfcore.extract(damaged(data)).walk()}
    for parts in map(unzipped, (word_file("x"), saved(openpyxl.Workbook()), saved(pptx.Presentation()))):
        for name in chance.sample(sorted(parts), 6):
            outcomes.add(pdfcore.extract(zipped(parts | {name: damaged(parts[name])}, 0)).error_type)
    assert {None, "FormatError"} <= outcomes <= {None, "FormatError", "PasswordError"}
