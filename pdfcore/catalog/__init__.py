"""Readers of the document catalog: metadata, outline, links, labels, forms, attachments and the structure tree."""
