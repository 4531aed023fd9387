"""Finds the blocks of a page: what is a heading, a list, code, a figure or furniture, and what goes on where."""
