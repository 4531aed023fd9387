"""Finds what each part of a page's text is: a heading, a paragraph, a list item, a note or a running header."""
