"""Prints a PDF's metadata as JSON: title, author, dates, version, number of pages, and whether it is encrypted.

example:
  pdfcore info report.pdf
"""

import argparse
import json

from pdfcore.cli import options
from pdfcore.cli.job import Job
from pdfcore.cli.output import open_output
from pdfcore.json_values import SCHEMA_VERSION


def configure(parser: argparse.ArgumentParser) -> None:
    options.add_input(parser)
    options.add_output(parser)


def run(arguments: argparse.Namespace) -> int:
    with Job(arguments) as job, open_output(arguments) as output:
        facts = {"schema_version": SCHEMA_VERSION, **job.document.metadata, "is_encrypted": job.document.is_encrypted}
        print(json.dumps(facts, ensure_ascii=False, indent=2), file=output)
    return job.finish()
