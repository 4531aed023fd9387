"""Says, as JSON, whether a PDF is text_based, scanned, image_based or mixed, and which pages need OCR and why.

It renders no page and decodes no image. In the JSON, pages count from 0.

examples:
  pdfcore classify contract.pdf
  pdfcore classify invoice.pdf --pages 1 --clip 0,0,300,120
"""

import argparse
import math

from pdfcore.cli import options
from pdfcore.cli.job import Job
from pdfcore.cli.output import open_output
from pdfcore.cli.report import report_warnings
from pdfcore.geometry import BBox
from pdfcore.json_values import SCHEMA_VERSION, to_json
from pdfcore.ocr.classification import summarize


def box(text: str) -> BBox:
    try:
        clip = BBox(*map(float, text.split(",")))
        if 0 < clip.width < math.inf and 0 < clip.height < math.inf:
            return clip
    except (TypeError, ValueError):
        pass
    raise argparse.ArgumentTypeError(f"{text!r} is not a box such as 0,0,300,120")


def configure(parser: argparse.ArgumentParser) -> None:
    options.add_input(parser, "a PDF or a picture")
    options.add_output(parser)
    options.add_pages(parser)
    options.add_threads(parser)
    parser.add_argument(
        "--clip", type=box, metavar="X0,Y0,X1,Y1", help="judge only this region, in points from the top-left corner"
    )


def run(arguments: argparse.Namespace) -> int:
    with Job(arguments, pictures=True) as job, open_output(arguments) as output:
        if arguments.clip is None:
            judged = job.pages(lambda page: page.verdict)
        else:
            judged = job.unloaded_pages(lambda page: page.classify(clip=arguments.clip))
        verdicts = [verdict for _, verdict in judged if verdict]
        found = summarize(verdicts, len(job.document), job.document.metadata["title"])
        output.write(to_json({"schema_version": SCHEMA_VERSION, **found._asdict()}) + "\n")
    # Glyphs and pages that cannot be read are this command's finding, and no gap in it.
    findings = ("unmapped_glyphs", "needs_ocr")
    return report_warnings(arguments.file, (warning for warning in job.warnings if warning.code not in findings))
