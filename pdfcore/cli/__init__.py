"""The command line.

A command is a module of this package, listed in `COMMANDS`. Its docstring is its help, `configure(parser)` adds its
arguments, and `run(arguments)` returns its exit code. Only the module of the command that runs is imported.
"""

import argparse
import os
import sys
from collections.abc import Sequence
from functools import partial
from importlib import import_module
from typing import Any

from pdfcore import __version__
from pdfcore.cli.report import DONE, FAILED, INTERRUPTED, UsageError, explain, harmless, say

COMMANDS = {
    "dump": "the whole document as JSON: metadata, outline, text, blocks, words and geometry",
    "text": "the text, in reading order or laid out as on the page",
    "export": "Markdown, text or chunks for retrieval",
    "search": "where a phrase stands, with its page and boxes",
    "info": "the metadata as JSON",
    "toc": "the outline",
    "tables": "the tables, as CSV, Markdown or HTML",
    "images": "save the images that the pages draw",
    "render": "save pictures of pages",
    "debug": "save pictures of pages with boxes around what was found",
    "classify": "which pages need OCR, and why",
    "extract": "the text of Office files, mail and archives, and of the files inside them",
    "batch": "convert a folder of documents, on all cores or on a cluster",
}

_EPILOG = """\
"pdfcore COMMAND --help" describes a command.

exit codes:
  0 done   1 unreadable input   2 wrong usage   3 done in part (stderr says what is missing)"""


class _Parser(argparse.ArgumentParser):
    """Asks for the terminal's width only to write help, as argparse loads `shutil` and three compressors to ask."""

    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings, formatter_class=partial(argparse.RawDescriptionHelpFormatter, width=80))

    def format_usage(self) -> str:
        self.formatter_class = argparse.RawDescriptionHelpFormatter
        return super().format_usage()

    def format_help(self) -> str:
        self.formatter_class = argparse.RawDescriptionHelpFormatter
        return super().format_help()


def build_parser(command: str | None) -> argparse.ArgumentParser:
    """Knows the arguments of one command, or else lists them all."""
    parser = _Parser(prog="pdfcore", description="A fast PDF reader for document pipelines.", epilog=_EPILOG)
    parser.add_argument("--version", action="version", version=f"pdfcore {__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name in [command] if command in COMMANDS else COMMANDS:
        subparser = commands.add_parser(name, help=COMMANDS[name])
        if name == command:
            module = import_module(f"pdfcore.cli.{name}")
            subparser.description = module.__doc__
            subparser.set_defaults(run=module.run, parser=subparser)
            module.configure(subparser)
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    """Runs one command, and returns its exit code."""
    argv = sys.argv[1:] if argv is None else argv
    try:
        arguments, unknown = build_parser(argv[0] if argv else None).parse_known_args(argv)
        if unknown:  # argparse would show the usage of pdfcore, and not of the command
            arguments.parser.error(harmless(f"unrecognized arguments: {' '.join(unknown)}"))
        return _run(arguments)
    except KeyboardInterrupt:
        return INTERRUPTED


def _run(arguments: argparse.Namespace) -> int:
    try:
        return int(arguments.run(arguments))
    except UsageError as error:
        arguments.parser.error(harmless(str(error)))
    except BrokenPipeError:
        # The reader has all it wants. Python would complain again when it flushes stdout at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return DONE
    except Exception as error:
        if sys.flags.dev_mode:
            raise
        say(explain(error, getattr(arguments, "file", None)))
    return FAILED
