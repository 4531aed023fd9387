"""Converts a file with a headless LibreOffice, in a profile and a process group of its own."""

import os
import subprocess
import tempfile
from pathlib import Path

from pdfcore._platform import find_program, start_confined
from pdfcore.errors import FormatError, LimitError, MissingDependencyError
from pdfcore.formats.budget import Budget
from pdfcore.formats.detect import Format

_MODULES = {
    "writer": (Format.DOC, Format.DOCX, Format.ODT, Format.RTF, Format.FODT, Format.WORD_XML),
    "calc": (Format.XLS, Format.XLSX, Format.XLSB, Format.ODS, Format.FODS, Format.EXCEL_XML),
    "impress": (Format.PPT, Format.PPTX, Format.ODP, Format.FODP),
    "draw": (Format.ODG,),
}
# Unless it is told the filter, LibreOffice reads a damaged file of these kinds as plain or comma-separated text.
_FILTERS = {
    Format.XLS: "MS Excel 97",
    Format.EXCEL_XML: "MS Excel 2003 XML Orcus",
    Format.WORD_XML: "MS Word 2003 XML",
    Format.FODT: "OpenDocument Text Flat XML",
    Format.FODS: "OpenDocument Spreadsheet Flat XML",
    Format.FODP: "OpenDocument Presentation Flat XML",
}
_SETTINGS = [
    ("Common/Security/Scripting", "DisableMacrosExecution", "true"),
    ("Common/Security/Scripting", "MacroSecurityLevel", "3"),
    ("Common/Security/Scripting", "DisableActiveContent", "true"),
    ("Common/Security/Scripting", "BlockUntrustedRefererLinks", "true"),
    ("Writer/Content/Update", "Link", "2"),  # never
    ("Calc/Content/Update", "Link", "1"),  # never; Writer and Calc number this choice differently
    ("Calc/Formula/Load", "OOXMLRecalcMode", "1"),  # never, so cells keep the results that were saved
    ("Calc/Formula/Load", "ODFRecalcMode", "1"),
    ("Common/Filter/PDF/Export", "ExportHiddenSlides", "true"),
    ("Common/Filter/PDF/Export", "ExportFormFields", "false"),  # their values become text on the page
]
# Those settings do not keep its export filters from fetching linked pictures. So the providers for HTTP, WebDAV, FTP,
# CMIS and GNOME's remote files are replaced by the one for local files, which rejects such addresses.
_REMOTE_PROVIDERS = ("3", "4", "4a", "6", "12", "12a", "12b", "43", "999")
_PROVIDER_PATH = "ucb.Configuration/ContentProviders/Local/SecondaryKeys/Office/ProviderData/Provider"
# LibreOffice hangs on some files, so it is stopped after this long if the caller sets no timeout.
_LONGEST_RUN = 300
# Bytes that LibreOffice maps before it has read anything. The memory limit is added to them.
_BASE_MEMORY = 1 << 30


def convert(data: bytes, source: Format, target: Format, budget: Budget) -> bytes:
    program = _find_program(source)
    with tempfile.TemporaryDirectory(prefix="pdfcore-", ignore_cleanup_errors=True) as name:
        folder = Path(name)
        _write_profile(folder / "profile")
        (folder / f"document.{source}").write_bytes(data)
        profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
        arguments = ["--headless", "--norestore", "--convert-to", target, "--outdir", "out", f"document.{source}"]
        if source in _FILTERS:
            arguments.insert(0, f"--infilter={_FILTERS[source]}")
        _run([program, profile, *arguments], folder, budget)
        result = folder / "out" / f"document.{target}"
        if not result.exists():
            _check_module(program, source)
            raise FormatError(f"LibreOffice cannot read this {source.name} file: it is damaged, or too large")
        budget.spend(result.stat().st_size)
        return result.read_bytes()


def _missing(source: Format) -> MissingDependencyError:
    return MissingDependencyError(
        f"reading this {source.name} file needs LibreOffice, with soffice on the PATH; on Debian: "
        "apt install libreoffice-writer libreoffice-calc libreoffice-impress"
    )


def _find_program(source: Format) -> str:
    program = find_program("soffice") or find_program("libreoffice")
    if program is None:
        raise _missing(source)
    return program


def _check_module(program: str, source: Format) -> None:
    """Raises if the LibreOffice module for this format is not installed.

    Distributions package the modules apart, and one that is absent fails just as a damaged file does.
    """
    registry = Path(program).resolve().parents[1] / "share" / "registry"
    module = next(module for module, formats in _MODULES.items() if source in formats)
    if registry.is_dir() and not (registry / f"{module}.xcd").exists():
        raise _missing(source)


def _write_profile(folder: Path) -> None:
    settings = [(f"Office.{path}", name, value) for path, name, value in _SETTINGS]
    settings.append(("Setup/L10N", "ooSetupSystemLocale", "en-US"))  # macOS and Windows ignore LC_ALL
    for number in _REMOTE_PROVIDERS:
        settings.append((_PROVIDER_PATH + number, "ServiceName", "com.sun.star.ucb.FileContentProvider"))
    items = "".join(
        f'<item oor:path="/org.openoffice.{path}"><prop oor:name="{name}"><value>{value}</value></prop></item>'
        for path, name, value in settings
    )
    (folder / "user").mkdir(parents=True)
    (folder / "user" / "registrymodifications.xcu").write_text(
        f'<oor:items xmlns:oor="http://openoffice.org/2001/registry">{items}</oor:items>', encoding="utf-8"
    )


def _run(command: list[str], folder: Path, budget: Budget) -> None:
    memory = int(min(budget.limits.max_memory, 1 << 50) + _BASE_MEMORY)
    seconds = budget.deadline.remaining()
    # The locale decides how numbers and dates are shown, and output must not depend on the caller's.
    environment = {**os.environ, "LC_ALL": "C.UTF-8", "SAL_USE_VCLPLUGIN": "svp"}
    group = start_confined(command, str(folder), memory, environment)
    try:
        group.process.wait(_LONGEST_RUN if seconds is None else seconds)
    except subprocess.TimeoutExpired:
        if seconds is None:
            raise LimitError(f"LibreOffice was stopped after {_LONGEST_RUN} s; a timeout lifts this limit") from None
        raise budget.deadline.error() from None
    finally:
        group.kill()
        group.process.communicate()
