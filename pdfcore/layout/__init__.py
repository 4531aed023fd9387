"""Groups a page's text into lines, columns, blocks and tables. Python decides; the C kernels measure and sort."""
