"""Prints a PDF's outline: each title, indented by its level, then a tab and its page counted from 1.

examples:
  pdfcore toc report.pdf
  pdfcore toc report.pdf --format json
"""

import argparse

from pdfcore.cli import options
from pdfcore.cli.job import Job
from pdfcore.cli.output import open_output
from pdfcore.cli.report import harmless, input_name, say
from pdfcore.json_values import SCHEMA_VERSION, to_json


def configure(parser: argparse.ArgumentParser) -> None:
    options.add_input(parser)
    options.add_output(parser)
    parser.add_argument(
        "--format", choices=["text", "json"], default="text", help="in JSON, pages count from 0 (default: text)"
    )


def run(arguments: argparse.Namespace) -> int:
    with Job(arguments) as job, open_output(arguments) as output:
        entries = job.document.toc
        if arguments.format == "json":
            print(to_json({"schema_version": SCHEMA_VERSION, "toc": entries}), file=output)
        elif not entries:
            say(f"{input_name(arguments.file)}: the document has no outline")
        else:
            for entry in entries:
                title = harmless(" ".join(entry.title.split()))
                page = "" if entry.page_number is None else f"\t{entry.page_number + 1}"
                print(f"{'  ' * entry.level}{title}{page}", file=output)
    return job.finish()
