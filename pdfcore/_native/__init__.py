"""The binding to the C engine: the only Python that touches ffi."""

try:
    import pdfcore._native._objects  # noqa: F401
except ModuleNotFoundError:
    raise ModuleNotFoundError(
        f"pdfcore's engine is not built in {__path__[0]}. In a checkout, run `make build` and use .venv/bin/python; "
        "to use an installed pdfcore, run Python from another folder."
    ) from None
