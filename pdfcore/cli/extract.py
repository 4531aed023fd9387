"""Reads a file of any format, and the files inside it: archives, mail, attachments and embedded objects.

A file that cannot be read is named on stderr, the rest is printed, and the exit code is 3.

examples:
  pdfcore extract inbox.zip
  pdfcore extract invoice.eml --format text --ocr auto
  pdfcore extract report.docx --format json --max-depth 2 --timeout 30
"""

import argparse
from collections.abc import Iterator

from pdfcore.cli import options
from pdfcore.cli.conversion import add_ocr, chosen
from pdfcore.cli.output import open_output
from pdfcore.cli.report import (
    DONE,
    DONE_IN_PART,
    FAILED,
    harmless,
    input_name,
    report_warnings,
    say,
    with_options,
)
from pdfcore.export.extraction import Node, extract
from pdfcore.formats.budget import MAX_BYTES, MAX_DEPTH, MAX_FILES
from pdfcore.json_values import SCHEMA_VERSION, to_json
from pdfcore.limits import Limits


def configure(parser: argparse.ArgumentParser) -> None:
    parser.conflict_handler = "resolve"  # here --max-depth is about files, not about a PDF's objects
    options.add_input(parser, "a file of any format")
    options.add_output(parser)
    parser.add_argument("--format", choices=["tree", "json", "text"], default="tree", help="(default: tree)")
    group = parser.add_argument_group("limits of the whole walk")
    for option, name, default, what in (
        ("--max-depth", "file_depth", MAX_DEPTH, f"levels of files inside files (default: {MAX_DEPTH})"),
        ("--max-files", "max_files", MAX_FILES, f"files inside the first (default: {MAX_FILES})"),
        ("--max-bytes", "max_bytes", MAX_BYTES, f"bytes unpacked (default: {MAX_BYTES >> 20}M)"),
    ):
        group.add_argument(option, dest=name, type=options.size, default=default, metavar="N", help=what)
    parser.set_defaults(max_depth=Limits().max_depth)
    options.add_threads(parser)
    add_ocr(parser)


def run(arguments: argparse.Namespace) -> int:
    ocr = {name: value for name, value in chosen(arguments)._asdict().items() if name in arguments}
    with open_output(arguments) as output:
        root = extract(
            options.source(arguments),
            max_depth=arguments.file_depth,
            max_files=arguments.max_files,
            max_bytes=arguments.max_bytes,
            password=arguments.password,
            limits=options.limits(arguments),
            **ocr,
        )
        if arguments.format == "json":
            output.write(to_json({"schema_version": SCHEMA_VERSION, **root._asdict()}) + "\n")
        elif arguments.format == "tree":
            output.writelines(f"{line}\n" for line in _tree(root._replace(name=root.name or "-")))
        elif text := root.all_text():
            output.write(f"{text}\n")
    code = _report(root, input_name(arguments.file))
    # A limit is the caller's choice, and says nothing against the input.
    is_unreadable = root.error and root.error_type != "LimitError" and not (root.text or root.children)
    return FAILED if is_unreadable else code


def _tree(node: Node, indent: str = "") -> Iterator[str]:
    facts = f"{node.format}, {len(node.text)} characters" if node.text else node.format
    yield indent + harmless(f"{node.name} ({facts})" + (f" error: {with_options(node.error)}" if node.error else ""))
    for child in node.children:
        yield from _tree(child, indent + "  ")


def _report(node: Node, path: str) -> int:
    if node.error:
        say(f"{path}: missing: {node.error}")
    codes = [DONE_IN_PART if node.error else DONE, report_warnings(path, node.warnings)]
    return max(codes + [_report(child, f"{path} > {child.name}") for child in node.children])
