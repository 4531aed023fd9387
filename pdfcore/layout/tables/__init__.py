"""Finds the tables on a PDF's pages. Their records are in `pdfcore.table`, which Office files share."""
