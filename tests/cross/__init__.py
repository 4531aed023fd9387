"""Builds pdfcore for other systems, and runs it there under emulation. See `make cross` in docs/contributing.md."""
