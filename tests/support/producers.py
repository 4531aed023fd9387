"""Has real programs write PDFs. Each function returns the file's bytes; a test that calls it `needs` its name."""

import io
import subprocess
import tempfile
from pathlib import Path

import pytest


def _run(name, source, command):
    """Saves `source` as `name` in a new folder, runs `command(folder)` there, and returns the a.pdf that it writes."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as temporary:
        folder = Path(temporary)
        (folder / name).write_bytes(source.encode() if isinstance(source, str) else source)
        subprocess.run(command(folder), cwd=folder, check=True, capture_output=True, stdin=subprocess.DEVNULL)
        return (folder / "a.pdf").read_bytes()


def _document(html):
    return f'<!doctype html><meta charset="utf-8"><style>body {{ font-family: "DejaVu Sans" }}</style>{html}'


def chromium(html, tagged=True):
    def command(folder):
        switches = ["--headless", "--no-sandbox", "--disable-background-networking", "--no-pdf-header-footer"]
        switches += [] if tagged else ["--disable-pdf-tagging"]
        return ["chromium", *switches, f"--user-data-dir={folder / 'profile'}", "--print-to-pdf=a.pdf", "a.html"]

    return _run("a.html", _document(html), command)


def soffice(source, suffix="html"):
    """`source` is HTML, or a file of the kind that `suffix` names."""

    def command(folder):
        switches = [f"-env:UserInstallation={(folder / 'profile').as_uri()}", "--headless"]
        switches += ["--infilter=HTML (StarWriter)"] if suffix == "html" else []
        return ["soffice", *switches, "--convert-to", "pdf", f"a.{suffix}"]

    return _run(f"a.{suffix}", _document(source) if suffix == "html" else source, command)


def pdflatex(body, preamble=""):
    source = rf"\documentclass{{article}}{preamble}\begin{{document}}{body}\end{{document}}"
    return _run("a.tex", source, lambda folder: ["pdflatex", "-halt-on-error", "a.tex"])


def weasyprint(html, **options):
    from weasyprint import HTML

    return HTML(string=_document(html)).write_pdf(**options)


def typst(source):
    import typst as library

    return library.compile(source.encode())


def reportlab(draw):
    """`draw` is given a canvas of Letter size."""
    from reportlab.pdfgen.canvas import Canvas

    file = io.BytesIO()
    canvas = Canvas(file, pagesize=(612, 792))
    draw(canvas)
    canvas.save()
    return file.getvalue()


def each_of(*producers):
    """Runs a test once for each producer, which it takes as `producer`."""
    cases = [pytest.param(one, id=one.__name__, marks=pytest.mark.needs(one.__name__)) for one in producers]
    return pytest.mark.parametrize("producer", cases)
