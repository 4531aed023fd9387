"""The binding to the C engine: the only Python that touches ffi."""
