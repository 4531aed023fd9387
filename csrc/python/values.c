#include "python/values.h"

static PyObject *convert_tuple(PyObject *type, PyObject *tuple) {
    newfunc construct = (newfunc)PyType_GetSlot(&PyTuple_Type, Py_tp_new);
    PyObject *arguments = PyTuple_Pack(1, tuple);
    PyObject *record = arguments ? construct((PyTypeObject *)type, arguments, NULL) : NULL;
    Py_XDECREF(arguments);
    Py_DECREF(tuple);
    return record;
}

PyObject *pc_make_record(PyObject *type, PyObject **fields, size_t count) {
    bool whole = true, plain = type == (PyObject *)&PyTuple_Type;
    bool direct = !plain && Py_Version < PC_FIRST_UNKNOWN_TUPLES;
    for (size_t i = 0; i < count; i++) whole &= fields[i] != NULL;
    PyObject *record = !whole   ? NULL
                       : direct ? PyType_GenericAlloc((PyTypeObject *)type, (Py_ssize_t)count)
                                : PyTuple_New((Py_ssize_t)count);
    if (!record) {
        for (size_t i = 0; i < count; i++) Py_XDECREF(fields[i]);
        return NULL;
    }
    if (direct && Py_Version >= PC_TUPLES_CACHE_HASHES) pc_reset_tuple_hash(record);
    for (size_t i = 0; i < count; i++) PyTuple_SetItem(record, (Py_ssize_t)i, fields[i]);
    if (!direct && !plain) record = convert_tuple(type, record);
    if (record) PyObject_GC_UnTrack(record);
    return record;
}

bool pc_start_records(pc_record_maker *maker, PyObject *type) {
    *maker = (pc_record_maker){type, 0};
    PyObject *size = PyObject_GetAttrString(type, "__basicsize__");
    Py_ssize_t bytes = size ? PyLong_AsSsize_t(size) : -1;
    Py_XDECREF(size);
    /* A type with a dictionary is larger, or is flagged as having one before its head. */
    enum { HAS_MANAGED_DICT = 1 << 4 };
    if (Py_Version < PC_FIRST_UNKNOWN_TUPLES && bytes == (Py_ssize_t)pc_tuple_head_size() &&
        !(PyType_GetFlags((PyTypeObject *)type) & HAS_MANAGED_DICT))
        maker->items_at = bytes;
    return bytes >= 0;
}

PyObject *pc_finish_tuple(PyObject *list) {
    PyObject *tuple = list ? PyList_AsTuple(list) : NULL;
    Py_XDECREF(list);
    return tuple;
}

PyObject *pc_with_attribute(PyObject *record, PyObject *name, PyObject *value) {
    if (record && (!value || PyObject_GenericSetAttr(record, name, value) < 0)) Py_CLEAR(record);
    Py_XDECREF(value);
    return record;
}

int pc_record_type(PyObject *argument, void *out) {
    if (!PyType_Check(argument) || !PyType_IsSubtype((PyTypeObject *)argument, &PyTuple_Type)) {
        PyErr_SetString(PyExc_TypeError, "a record type must be a subclass of tuple");
        return 0;
    }
    *(PyObject **)out = argument;
    return 1;
}

bool pc_append(PyObject **list, PyObject *item) {
    bool appended = item && *list && PyList_Append(*list, item) == 0;
    Py_XDECREF(item);
    if (!appended) Py_CLEAR(*list);
    return appended;
}

bool pc_read_fields(PyObject *record, double *fields, size_t count) {
    if (!record) return false;
    if (!PyTuple_Check(record) || (size_t)Py_SIZE(record) < count)
        return PyErr_Format(PyExc_TypeError, "not a record of %zu numbers", count), false;
    for (size_t i = 0; i < count; i++)
        if ((fields[i] = PyFloat_AsDouble(PyTuple_GetItem(record, (Py_ssize_t)i))) == -1 && PyErr_Occurred())
            return false;
    return true;
}

int pc_read_sides(PyObject *box, void *sides) {
    return pc_read_fields(box, sides, 4);
}

PyObject *pc_box_of_sides(PyObject *type, const double sides[4]) {
    return PC_RECORD(type, PyFloat_FromDouble(sides[0]), PyFloat_FromDouble(sides[1]), PyFloat_FromDouble(sides[2]),
                     PyFloat_FromDouble(sides[3]));
}

PyObject *pc_join_parts(PyObject *parts, const char *between) {
    PyObject *separator = parts ? PyUnicode_FromString(between) : NULL;
    PyObject *text = separator ? PyUnicode_Join(separator, parts) : NULL;
    Py_XDECREF(separator);
    Py_XDECREF(parts);
    return text;
}
