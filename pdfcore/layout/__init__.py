"""Lines to blocks, columns and reading order. The decisions are made here; the kernels in C only measure and sort."""
