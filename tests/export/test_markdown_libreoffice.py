"""A document that LibreOffice typesets comes back with the structure that its author gave it."""

import json
import subprocess

import pytest
from typeset import PARAGRAPH, parsed

import pdfcore

pytestmark = pytest.mark.needs("soffice")

LONG = " ".join([PARAGRAPH[:-1] + ", and so it was that"] * 40).replace("that The", "that the") + " it stood."
HEBREW = " ".join(["הנמל נבנה מחדש במשך שלושה קיצים בידי אנשי העיר"] * 4)
SOURCE = f"""<html><meta charset="utf-8"><body>
<h1>The harbour</h1>
<p>{PARAGRAPH}</p>
<p>It is <b>bold</b>, <i>slanted</i>, <s>struck</s> or <code>typed</code>, with H<sub>2</sub>O by the m<sup>3</sup>
and <a href="https://example.org/chart">a chart</a> of *stars* and &lt;tags&gt;.</p>
<h2>Materials</h2>
<ol><li>Stone<ul><li>granite</li><li>slate</li></ul></li><li>Timber</li></ol>
<h3>Sums</h3>
<pre>for cart in carts:
    load(cart)</pre>
<table border="1" cellspacing="0" cellpadding="4" width="60%"><tr><th>Port</th><th>Ships</th></tr>
<tr><td>Hull</td><td>12</td></tr><tr><td>Leith</td><td>7</td></tr></table>
<h2>History</h2>
<p>{LONG}</p>
<p dir="rtl">{HEBREW}.</p>
</body></html>"""
SAME = {"strong": "b", "em": "i", "del": "s"}
COMPARED = {"h1", "h2", "h3", "p", "b", "i", "s", "sub", "sup", "a", "ol", "ul", "li", "pre", "th", "td"}


def elements(tree):
    found = [(SAME.get(node.tag, node.tag), node) for node in tree.iter()]
    return [
        (tag, node.text_content().strip() if tag == "pre" else " ".join(" ".join(node.itertext()).split()))
        for tag, node in found
        if tag in COMPARED
    ]


@pytest.mark.parametrize("is_tagged", [False, True], ids=["bare", "with tags and an outline"])
def test_the_structure_comes_back(tmp_path, is_tagged):
    (tmp_path / "a.html").write_text(SOURCE, encoding="utf-8")
    switch = {"type": "boolean", "value": str(is_tagged).lower()}
    kind = "pdf:writer_pdf_Export:" + json.dumps({"UseTaggedPDF": switch, "ExportBookmarks": switch})
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", "--infilter=HTML (StarWriter)", "--convert-to", kind, "a.html"]
    subprocess.run(command, cwd=tmp_path, check=True)
    with pdfcore.open(tmp_path / "a.pdf") as doc:
        assert len(doc) > 1
        assert bool(doc.toc) == bool(doc.structure) == is_tagged
    assert elements(parsed(pdfcore.to_markdown(tmp_path / "a.pdf"))) == elements(parsed(SOURCE))
