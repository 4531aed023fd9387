"""OLE compound files, and the objects that are embedded as such."""
