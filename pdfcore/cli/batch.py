"""Converts a folder or a list of documents on all cores, or on a Dask cluster.

OUT mirrors the input's tree: a/b.pdf becomes OUT/a/b.pdf.md. OUT/manifest.jsonl has a row for each input.
The same command goes on where an earlier run stopped, and does again what has changed since.

examples:
  pdfcore batch reports/ markdown/
  pdfcore batch list.txt chunks/ --format chunks --timeout 60 --retry-failed
  pdfcore batch s3://bucket/in s3://bucket/out --scheduler tcp://scheduler:8786
"""

import argparse
import sys
from concurrent.futures import BrokenExecutor
from contextlib import AbstractContextManager, nullcontext

from pdfcore.batch import Progress, Summary, convert_folder
from pdfcore.batch.addresses import public_address, real_address
from pdfcore.batch.inputs import read_list
from pdfcore.batch.manifest import MANIFEST
from pdfcore.batch.outputs import SUFFIXES
from pdfcore.batch.running import DaskClient
from pdfcore.cli import chunking, conversion, options
from pdfcore.cli.progress import ProgressBar
from pdfcore.cli.report import DONE, DONE_IN_PART, FAILED, INTERRUPTED, UsageError, say
from pdfcore.extras import require


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("inputs", metavar="IN", help="a folder, or a file with a path on each line; - reads that list")
    parser.add_argument("folder", metavar="OUT", help="a folder; it and IN may be URLs such as s3://bucket/folder")
    parser.add_argument("--format", choices=list(SUFFIXES), default="markdown", help="(default: markdown)")
    parser.add_argument("--include", action="append", default=[], metavar="GLOB", help="only names like '*.pdf'")
    parser.add_argument("--retry-failed", action="store_true", help="do again what failed, or was done in part")
    options.add_password(parser)
    group = parser.add_argument_group("workers")
    group.add_argument("-j", "--workers", type=options.size, metavar="N", help="(default: one for each core)")
    group.add_argument("--scheduler", metavar="ADDRESS", help="run on the Dask cluster of this scheduler")
    group.add_argument("--split-pages", type=options.size, metavar="N", help="share longer PDFs between workers")
    conversion.add_conversion(parser)
    chunking.add_chunking(parser)
    options.add_limits(parser)


def run(arguments: argparse.Namespace) -> int:
    if arguments.workers == 0:
        raise UsageError("--workers must be 1 or more")
    if real_address(arguments.inputs) == real_address(arguments.folder):
        raise UsageError("OUT must be another folder than IN; it may be inside it")
    if arguments.inputs == "-" and (sys.stdin is None or sys.stdin.isatty()):
        raise UsageError("- reads a list of files from standard input, and nothing is piped into it")
    try:
        return _conclude(_convert(arguments), arguments.folder, has_ocr=arguments.ocr in ("auto", "force"))
    except BrokenExecutor as error:
        say(f"{error}; the same command goes on from here")
        return FAILED
    except KeyboardInterrupt:
        say("interrupted; the same command goes on from here")
        return INTERRUPTED


def _convert(arguments: argparse.Namespace) -> Summary:
    chunker, chosen = chunking.chunker(arguments), conversion.chosen(arguments)
    bar = ProgressBar()

    def report(progress: Progress) -> None:
        row = progress.row
        if row.status != "done":
            bar.clear()
            say(f"{row.input}: {row.error or 'missing: ' + ', '.join(row.missing)}")
        bar.show(progress.finished, progress.due)

    with _connect(arguments.scheduler) as client:
        try:
            return convert_folder(
                read_list(sys.stdin.buffer) if arguments.inputs == "-" else arguments.inputs,
                arguments.folder,
                format=arguments.format,
                chunker=chunker,
                include=arguments.include,
                retry_failed=arguments.retry_failed,
                on_progress=report,
                workers=arguments.workers,
                executor=client,
                cache=arguments.cache,
                split_pages=arguments.split_pages,
                password=arguments.password,
                limits=options.limits(arguments),
                **chosen._asdict(),
            )
        finally:
            bar.clear()


def _connect(scheduler: str | None) -> AbstractContextManager[DaskClient | None]:
    if not scheduler:
        return nullcontext()
    distributed = require("distributed", "dask", "--scheduler")
    try:
        client: AbstractContextManager[DaskClient] = distributed.Client(scheduler, set_as_default=False)
    except ValueError as error:
        raise UsageError(f"--scheduler: {error}") from None
    return client


def _conclude(summary: Summary, folder: str, has_ocr: bool) -> int:
    done, partial, failed, earlier, pages, needing_ocr, seconds = summary
    counts = f"{done} done, {partial} in part, {failed} failed" + (f" ({earlier} from earlier runs)" if earlier else "")
    ocr = f", {needing_ocr} {'sent to' if has_ocr else 'needing'} OCR" if needing_ocr else ""
    say(f"{counts}; {pages} pages{ocr}; {seconds:.1f} s")
    if not (partial or failed):
        return DONE
    say(f"{public_address(folder.rstrip('/'))}/{MANIFEST} says what is missing, and --retry-failed tries it again")
    return DONE_IN_PART if done or partial else FAILED
