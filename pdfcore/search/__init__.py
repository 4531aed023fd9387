"""Finds phrases and regular expressions in pages, and says where they stand."""
