"""Reads a hard input in every way. As a script it does so for standard input, under a cap on time and memory."""

import json
import os
import subprocess
import sys
import time
import traceback
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import NamedTuple

from commands import SAMPLE

import pdfcore
from pdfcore.cli import main as run_command
from pdfcore.compat import pymupdf

DEFAULT_LIMITS = pdfcore.Limits()
ADDRESS_SPACE = 2 * DEFAULT_LIMITS.max_memory
QUOTE = "a a a a a a a a a a a a a a a a a a the quick"


def _located(result):
    return result.locate(1, len(result.markdown) - 2), result.words, result.text


def _as_pymupdf(doc):
    handle = doc._handle
    return pymupdf.open(stream=handle.share_source(handle.deadline()), limits=handle.limits)[0]


def _command(*arguments):
    def job(data, limits):
        with NamedTemporaryFile() as file:
            file.write(data), file.flush()
            flags = [f"--{name.replace('_', '-')}={value}" for name, value in limits._asdict().items() if value]
            return f"exit {run_command([arguments[0], file.name, *arguments[1:], '-o', os.devnull, *flags])}"

    return job


# What is asked of an open PDF, and what of any source. The tests take the first two of these in full size.
WAYS = {
    "text": lambda doc: doc[0].extract_text(),
    "layout": lambda doc: doc[0].extract_text(layout=True),
    "words": lambda doc: doc[0].words,
    "chars": lambda doc: doc[0].chars,
    "spans": lambda doc: doc[0].spans,
    "blocks": lambda doc: doc[0].blocks,
    "tables": lambda doc: doc[0].tables,
    "shapes": lambda doc: (page := doc[0]).lines + page.rects + page.curves,
    "images": lambda doc: doc[0].images,
    "catalog": lambda doc: (doc.toc, doc.attachments, doc.form_fields, doc.structure, doc[0].label, doc[0].links),
}
JOBS = {"markdown": pdfcore.to_markdown, "classify": pdfcore.classify}
OTHER_WAYS = {
    "lines": lambda doc: doc[0].text_lines,
    "phrases": lambda doc: doc[0].extract_words(keep_blanks=True, split_at="."),
    "paths": lambda doc: doc[0].shapes,
    "all_tables": lambda doc: doc.tables,
    "search": lambda doc: (doc.search("a"), doc.search(QUOTE), doc.search(r"\w+", regex=True)),
    "compat": lambda doc: [_as_pymupdf(doc).get_text(kind) for kind in ("words", "blocks", "dict")],
    "crop": lambda doc: doc[0].crop((0, 0, 300, 1e9)).blocks,
    "filter": lambda doc: doc[0].filter(lambda drawn: drawn.bbox.x0 > 100).extract_text(),
}
OTHER_JOBS = {
    "to_text": pdfcore.to_text,
    "extract": pdfcore.extract,
    "locate": lambda data, limits: _located(pdfcore.convert(data, limits=limits)),
    "search_result": lambda data, limits: (
        (result := pdfcore.convert(data, limits=limits)).search("a"),
        result.search(QUOTE),
    ),
    "chunk": lambda data, limits: pdfcore.chunk(data, overlap=64, repeat_headings=True, limits=limits),
    "dump": _command("dump"),
    "export_json": _command("export", "--format", "json"),
    "tables_csv": _command("tables"),
}


def every_way(data):
    return [*WAYS, *OTHER_WAYS, *JOBS, *OTHER_JOBS] if data.startswith(b"%PDF") else ["markdown", *OTHER_JOBS]


class Reading(NamedTuple):
    seconds: float  # of the CPU
    megabytes: float  # by which the process grew at its peak
    outcome: str  # the start of the text, or the limit or error that stopped the reading


def _peak():
    import resource  # not at the top, so that the tests can be collected on Windows

    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def read(data, way, limits):
    start, peak = time.process_time(), _peak()
    try:
        if job := (JOBS | OTHER_JOBS).get(way):
            result = job(data, limits=limits)
        else:
            with pdfcore.open(data, limits=limits) as doc:
                result = (WAYS | OTHER_WAYS)[way](doc)
        outcome = result[:40] if isinstance(result, str) else "read"
    except (pdfcore.PdfError, MemoryError) as error:
        outcome = getattr(error, "limit", type(error).__name__)
    return Reading(time.process_time() - start, _peak() - peak, outcome)


def read_in_child(data, ways, cpu_seconds, limits=DEFAULT_LIMITS):
    """What `read` gives for each way, each in a process of its own. One that passes a cap ends in an error."""
    command = [sys.executable, "-Wignore", __file__, json.dumps([ways, cpu_seconds, limits])]
    environment = os.environ | {"PYTHONPATH": str(Path(pdfcore.__file__).parent.parent)}
    printed = subprocess.run(command, input=data, stdout=subprocess.PIPE, env=environment, check=True).stdout
    return {way: Reading(*json.loads(line)) for way, line in zip(ways, printed.splitlines(), strict=True)}


def main(ways, cpu_seconds, limits):
    import resource

    data = sys.stdin.buffer.read()
    resource.setrlimit(resource.RLIMIT_AS, (ADDRESS_SPACE, ADDRESS_SPACE))
    sys.stderr, errors = None, sys.stderr  # the commands' warnings
    for way in ways if len(ways) > 4 else ():  # loads the code, which is then no part of any way's cost
        read(SAMPLE.read_bytes(), way, DEFAULT_LIMITS)
    for way in ways:
        if not (child := os.fork()):
            resource.setrlimit(resource.RLIMIT_CPU, (cpu_seconds, cpu_seconds))
            try:
                print(json.dumps(read(data, way, pdfcore.Limits(*limits))), flush=True)
            except BaseException:
                traceback.print_exc(file=errors)
                os._exit(1)
            os._exit(0)
        if os.waitpid(child, 0)[1]:
            print(json.dumps(Reading(cpu_seconds, 0, "killed or crashed: Error")), flush=True)


if __name__ == "__main__":
    main(*json.loads(sys.argv[1]))
