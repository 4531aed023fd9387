/* The grammar of formulas as a Python object, and the way from the search back to Python. */
#ifndef PC_PYTHON_MATH_GRAMMAR_H
#define PC_PYTHON_MATH_GRAMMAR_H

#include "python/values.h"
// clang-format off
#include "kernel/formula/formula.h"
// clang-format on

typedef struct {
    pc_math_grammar tables;
    PyObject *functions[PC_ASK_TIME]; /* for each other question */
} pc_python_grammar;

/* The `caller` of pc_ask_python. */
typedef struct {
    const pc_python_grammar *grammar;
    PyObject *check_time;
    PyObject *answer; /* the last, or null; to be released after the search */
} pc_python_asker;

/* On failure an exception is set. */
pc_math_asker pc_ask_python;
/* A converter for PyArg_ParseTuple that gives a `const pc_python_grammar *`. */
int pc_grammar_argument(PyObject *argument, void *out);
PyObject *pc_make_text(pc_string text);

PyObject *pc_math_grammar_of(PyObject *module, PyObject *arguments);
PyObject *pc_latex_spacing(PyObject *module, PyObject *arguments);

#endif
