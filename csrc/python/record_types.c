/* Classes for the records that are made by the thousand. CPython frees an instance of a class that Python defined by
 * way of finalizers, weak references and a search of its bases, which costs more than making it. */
#include "python/values.h"

/* Lets go of a record's fields from inside a plain tuple, which frees deep nests without deep recursion. */
static bool release_as_tuple(PyObject **fields, Py_ssize_t count) {
    PyObject *type, *value, *traceback;
    PyErr_Fetch(&type, &value, &traceback);
    PyObject *tuple = PyTuple_New(count);
    PyErr_Restore(type, value, traceback);
    if (!tuple) return false;
    for (Py_ssize_t i = 0; i < count; i++) PyTuple_SetItem(tuple, i, fields[i]);
    Py_DECREF(tuple);
    return true;
}

static void free_record(PyObject *self) {
    PyObject *type = (PyObject *)Py_TYPE(self), **fields = (PyObject **)((char *)self + pc_tuple_head_size());
    Py_ssize_t count = Py_SIZE(self);
    bool is_tracked = PyObject_GC_IsTracked(self); /* Python made it, and so it may hold anything */
    if (is_tracked) PyObject_GC_UnTrack(self);
    if (!is_tracked || !release_as_tuple(fields, count))
        for (Py_ssize_t i = 0; i < count; i++) Py_XDECREF(fields[i]);
    PyObject_GC_Del(self);
    Py_DECREF(type);
}

static int visit_record(PyObject *self, visitproc visit, void *arg) {
    Py_VISIT(Py_TYPE(self));
    return ((traverseproc)PyType_GetSlot(&PyTuple_Type, Py_tp_traverse))(self, visit, arg);
}

PyObject *pc_new_record_type(PyObject *module, PyObject *arguments) {
    (void)module;
    const char *name;
    pc_record_maker tuples;
    if (!PyArg_ParseTuple(arguments, "s", &name) || !pc_start_records(&tuples, (PyObject *)&PyTuple_Type)) return NULL;
    if (!tuples.items_at) return pc_share(Py_None);
    PyType_Slot slots[] = {{Py_tp_dealloc, free_record}, {Py_tp_traverse, visit_record}, {0}};
    PyType_Spec spec = {name, 0, 0, Py_TPFLAGS_DEFAULT | Py_TPFLAGS_BASETYPE | Py_TPFLAGS_HAVE_GC, slots};
    return PyType_FromSpecWithBases(&spec, (PyObject *)&PyTuple_Type);
}
