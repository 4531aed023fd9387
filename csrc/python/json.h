#ifndef PC_PYTHON_JSON_H
#define PC_PYTHON_JSON_H

#include "python/cpython.h"

/* write_json(value, names): the value as JSON. `names` maps a type of tuple to the names of the fields to write, or to
 * None if it is an array. */
PyObject *pc_write_json(PyObject *module, PyObject *arguments);

#endif
