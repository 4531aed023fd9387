"""Many documents: on all cores, on any executor, or on a Dask cluster."""

from pdfcore.batch.addresses import public_address
from pdfcore.batch.folder import Progress, Summary, convert_folder
from pdfcore.batch.manifest import Row, read_manifest
from pdfcore.batch.many import FileResult, convert_many

__all__ = [
    "FileResult",
    "Progress",
    "Row",
    "Summary",
    "convert_folder",
    "convert_many",
    "public_address",
    "read_manifest",
]
