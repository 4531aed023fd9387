"""The arguments of `--format chunks`."""

import argparse

from pdfcore.cli.report import UsageError
from pdfcore.export.chunks import Chunker


def add_chunking(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("chunks", "For --format chunks. Tokens are estimated, without a model.")
    default = Chunker().max_tokens
    group.add_argument("--max-tokens", type=int, default=default, metavar="N", help=f"in a chunk (default: {default})")
    group.add_argument("--overlap", type=int, default=0, metavar="N", help="tokens repeated from the chunk before")
    group.add_argument("--repeat-headings", action="store_true", help="start each chunk with the headings above it")


def chunker(arguments: argparse.Namespace) -> Chunker:
    chosen = Chunker(arguments.max_tokens, arguments.overlap, arguments.repeat_headings)
    if arguments.format != "chunks" and chosen != Chunker():
        raise UsageError("--max-tokens, --overlap and --repeat-headings go with --format chunks")
    try:
        chosen.validate()
    except ValueError as error:
        raise UsageError(str(error).replace("max_tokens", "--max-tokens").replace("overlap", "--overlap")) from None
    return chosen
