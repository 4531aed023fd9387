#ifndef PC_PYTHON_GRAPH_H
#define PC_PYTHON_GRAPH_H

#include <Python.h>

/* make_objects(buffer, reference_type, stream_type): a dict of the objects in the buffer, by number. */
PyObject *pc_make_objects(PyObject *module, PyObject *arguments);

#endif
