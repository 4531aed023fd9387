"""Other readers' interfaces, on pdfcore's engine."""
