/* Reads and makes the plain values that several of the table finder's functions share. */
#include "python/table_grid.h"

double *pc_read_doubles(PyObject *list, size_t *count) {
    PyObject *items = PySequence_Tuple(list);
    if (!items) return NULL;
    *count = (size_t)Py_SIZE(items);
    double *values = PyMem_Malloc(*count * sizeof *values);
    if (!values) PyErr_NoMemory();
    if (values && !pc_read_fields(items, values, *count)) PyMem_Free(values), values = NULL;
    Py_DECREF(items);
    return values;
}

PyObject *pc_make_doubles(const double *values, size_t count) {
    PyObject *list = PyList_New((Py_ssize_t)count);
    for (size_t i = 0; list && i < count; i++) {
        PyObject *value = PyFloat_FromDouble(values[i]);
        if (!value || PyList_SetItem(list, (Py_ssize_t)i, value) < 0) Py_CLEAR(list);
    }
    return list;
}

void pc_free_borders(pc_border *borders, size_t count) {
    for (size_t i = 0; borders && i < count; i++) PyMem_Free((void *)borders[i].ends);
    PyMem_Free(borders);
}

pc_border *pc_read_borders(PyObject *list, size_t *count) {
    if (!PyList_Check(list) || PyList_Size(list) < 2) return PyErr_Format(PyExc_ValueError, "too few borders"), NULL;
    *count = (size_t)PyList_Size(list);
    pc_border *borders = PyMem_Calloc(*count, sizeof *borders);
    if (!borders) return PyErr_NoMemory(), NULL;
    for (size_t i = 0; i < *count; i++) {
        PyObject *record = PyList_GetItem(list, (Py_ssize_t)i);
        PyObject *ends = pc_read_fields(record, &borders[i].position, 1) ? PyTuple_GetItem(record, 1) : NULL;
        if (!ends || !(borders[i].ends = pc_read_doubles(ends, &borders[i].count)))
            return pc_free_borders(borders, *count), NULL;
    }
    return borders;
}

bool pc_read_entry(PyObject *record, pc_entry_fields *entry) {
    if (!record || !PyTuple_Check(record) || Py_SIZE(record) != 4 ||
        !PyTuple_Check(entry->phrases = PyTuple_GetItem(record, 2)))
        return PyErr_Format(PyExc_TypeError, "not an entry"), false;
    for (Py_ssize_t i = 0; i < Py_SIZE(entry->phrases); i++)
        if (!pc_as_phrase(PyTuple_GetItem(entry->phrases, i))) return false;
    entry->first = PyLong_AsLong(PyTuple_GetItem(record, 0)), entry->last = PyLong_AsLong(PyTuple_GetItem(record, 1));
    entry->rows = PyLong_AsLong(PyTuple_GetItem(record, 3));
    return (entry->first != -1 && entry->last != -1 && entry->rows != -1) || !PyErr_Occurred();
}
