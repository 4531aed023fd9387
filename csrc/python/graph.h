#ifndef PC_PYTHON_GRAPH_H
#define PC_PYTHON_GRAPH_H

#include "python/cpython.h"

/* make_objects(buffer, reference_type, stream_type): a dict of the objects in the buffer, by number. */
PyObject *pc_make_objects(PyObject *module, PyObject *arguments);
/* Decodes a name as UTF-8, as PDF 2.0 asks, or else as Latin-1, which keeps names in any older encoding apart. */
PyObject *pc_make_name(const char *bytes, Py_ssize_t length);
/* structure_tree.c */
PyObject *pc_make_structure_nodes(PyObject *module, PyObject *arguments);

#endif
