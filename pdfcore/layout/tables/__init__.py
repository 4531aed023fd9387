"""Tables: the records in `model`, which Office files share, and the finder that reads them off a PDF's pages."""
