"""Saves the images that a PDF's pages draw, and prints the paths.

JPEG and JPEG 2000 images are saved untouched where they look right alone, and all others as PNG. An image is saved
once, however often it is drawn: report-07-2.jpg is the second image on page 7 of report.pdf.

example:
  pdfcore images report.pdf -o figures
"""

import argparse
from functools import partial
from pathlib import Path

from pdfcore.cli import options
from pdfcore.cli.job import Job
from pdfcore.cli.pictures import page_stem, save
from pdfcore.cli.report import UsageError, input_name, say
from pdfcore.images import Image, ImageSource


def configure(parser: argparse.ArgumentParser) -> None:
    options.add_input(parser)
    parser.add_argument("-o", "--output", metavar="FOLDER", default=".", help="default: the current folder")
    options.add_pages(parser)


def run(arguments: argparse.Namespace) -> int:
    if arguments.output == "-":
        raise UsageError("images are saved in a folder, not on standard output")
    seen: set[int | ImageSource] = set()
    with Job(arguments) as job:
        for index, images in job.unloaded_pages(lambda page: page.images):
            stem = page_stem(arguments.file, index, len(job.document))
            for number, image in enumerate(images or (), 1):
                identity = image.object_number or image.source
                if identity in seen:
                    continue
                seen.add(identity)
                if file := job.part("image_failed", partial(_encoded, image), index):
                    extension, data = file
                    save(Path(arguments.output, f"{stem}-{number}.{extension}"), data, arguments.file)
    if not seen:
        say(f"{input_name(arguments.file)}: no image was found")
    return job.finish()


def _encoded(image: Image) -> tuple[str, bytes]:
    return image.extension, image.to_bytes()
