/* pdfcore._native._objects: turns the engine's arrays into Python objects in bulk, and runs the layout's kernels. */
#include "python/blocks.h"
#include "python/graph.h"
#include "python/json.h"
#include "python/math_grammar.h"
#include "python/page_data.h"
#include "python/stand_ins.h"
#include "python/table_grid.h"
#include "python/threads.h"

static int add_type(PyObject *module, PyType_Spec *spec) {
    PyObject *type = PyType_FromModuleAndSpec(module, spec, NULL);
    int status = type ? PyModule_AddType(module, (PyTypeObject *)type) : -1;
    Py_XDECREF(type);
    return status;
}

static int fill_module(PyObject *module) {
    PyType_Spec *specs[] = {&pc_page_data_spec, &pc_page_sink_spec, &pc_char_array_spec, &pc_line_spec,
                            &pc_builder_spec,   &pc_phrase_spec,    &pc_table_lines_spec};
    for (size_t i = 0; i < PC_COUNT(specs); i++)
        if (add_type(module, specs[i]) < 0) return -1;
#ifdef Py_GIL_DISABLED
    if (add_type(module, &pc_user_count_spec) < 0) return -1;
#endif
    if (PyModule_AddFunctions(module, pc_block_functions) < 0 || pc_add_table_functions(module) < 0) return -1;
    PyObject *address = PyLong_FromSize_t((size_t)&pc_sink_callbacks);
    int status = PyModule_AddObjectRef(module, "CALLBACKS", address);
    Py_XDECREF(address);
    return status;
}

static PyMethodDef methods[] = {
    {"make_objects", pc_make_objects, METH_VARARGS, NULL},
    {"math_grammar", pc_math_grammar_of, METH_VARARGS, NULL},
    {"latex_needs_space", pc_latex_spacing, METH_VARARGS, NULL},
    {"make_folds", pc_make_folds, METH_VARARGS, NULL},
    {"stand_in_names", pc_stand_in_names, METH_VARARGS, NULL},
    {"unfold_text", pc_unfold_text, METH_VARARGS, NULL},
    {"unfold_runs", pc_unfold_runs, METH_VARARGS, NULL},
    {"make_structure_nodes", pc_make_structure_nodes, METH_VARARGS, NULL},
    {"new_record_type", pc_new_record_type, METH_VARARGS, NULL},
    {"write_json", pc_write_json, METH_VARARGS, NULL},
    {"count_byte_kinds", pc_count_byte_kinds, METH_VARARGS, NULL},
    {"fold_text", pc_fold_text, METH_VARARGS, NULL},
    {NULL, NULL, 0, NULL},
};
static PyModuleDef_Slot slots[] = {
    {Py_mod_exec, fill_module},
#ifdef Py_GIL_DISABLED
    {Py_mod_gil, Py_MOD_GIL_NOT_USED}, /* python/threads.h has the rules */
#endif
    {0, NULL},
};
static PyModuleDef definition = {PyModuleDef_HEAD_INIT, .m_name = "pdfcore._native._objects", .m_methods = methods,
                                 .m_slots = slots};

PyMODINIT_FUNC PyInit__objects(void) {
    return PyModuleDef_Init(&definition);
}
