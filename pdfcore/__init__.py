"""A fast PDF reader for document pipelines."""
