/* pdfcore._native._objects: turns the engine's arrays into Python objects in bulk, and runs the layout's kernels. */
#include <Python.h>
#include <stdbool.h>

#include "python/graph.h"
#include "python/json.h"
#include "python/page_data.h"
#include "python/table_grid.h"

/* A pc_interrupt_check, called without the GIL. What a signal handler raises is added to the list `raised`. */
static int check_interrupt(void *raised) {
    PyGILState_STATE gil = PyGILState_Ensure();
    bool interrupted = false;
    if (PyErr_CheckSignals() < 0) {
        PyObject *type, *error, *traceback;
        PyErr_Fetch(&type, &error, &traceback);
        PyErr_NormalizeException(&type, &error, &traceback);
        interrupted = PyList_Append(raised, error) == 0;
        PyErr_Clear();
        Py_XDECREF(type);
        Py_XDECREF(error);
        Py_XDECREF(traceback);
    }
    PyGILState_Release(gil);
    return interrupted;
}

static int add_type(PyObject *module, PyType_Spec *spec) {
    PyObject *type = PyType_FromModuleAndSpec(module, spec, NULL);
    int status = type ? PyModule_AddType(module, (PyTypeObject *)type) : -1;
    Py_XDECREF(type);
    return status;
}

static int fill_module(PyObject *module) {
    if (add_type(module, &pc_page_data_spec) < 0 || add_type(module, &pc_char_array_spec) < 0) return -1;
    if (add_type(module, &pc_phrase_spec) < 0 || add_type(module, &pc_table_lines_spec) < 0) return -1;
    if (pc_add_table_functions(module) < 0) return -1;
    PyObject *address = PyLong_FromSize_t((size_t)check_interrupt);
    int status = PyModule_AddObjectRef(module, "INTERRUPT_CHECK", address);
    Py_XDECREF(address);
    return status;
}

static PyMethodDef methods[] = {
    {"make_objects", pc_make_objects, METH_VARARGS, NULL},
    {"make_structure_nodes", pc_make_structure_nodes, METH_VARARGS, NULL},
    {"write_json", pc_write_json, METH_VARARGS, NULL},
    {"count_byte_kinds", pc_count_byte_kinds, METH_VARARGS, NULL},
    {"fold_text", pc_fold_text, METH_VARARGS, NULL},
    {NULL, NULL, 0, NULL},
};
static PyModuleDef_Slot slots[] = {{Py_mod_exec, fill_module}, {0, NULL}};
static PyModuleDef definition = {PyModuleDef_HEAD_INIT, .m_name = "pdfcore._native._objects", .m_methods = methods,
                                 .m_slots = slots};

PyMODINIT_FUNC PyInit__objects(void) {
    return PyModuleDef_Init(&definition);
}
