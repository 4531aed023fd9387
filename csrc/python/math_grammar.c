/* What the search for formulas takes from Python: its thresholds, its tables, and the functions that it asks. */
#include "python/math_grammar.h"

static const char CAPSULE_NAME[] = "pdfcore._native._objects.MathGrammar";

#define NAME(name) #name,
#define FUNCTION_NAME(name, function) #function,
static const char *const TABLE_NAMES[] = {PC_MATH_MAPS(NAME) PC_MATH_SETS(NAME)};
static const char *const FUNCTION_NAMES[] = {PC_MATH_QUESTIONS(FUNCTION_NAME)};

static bool read_utf8(PyObject *text, pc_string *utf8) {
    Py_ssize_t size = 0;
    utf8->bytes = PyUnicode_AsUTF8AndSize(text, &size);
    utf8->size = (size_t)size;
    return utf8->bytes != NULL;
}

PyObject *pc_make_text(pc_string text) {
    return PyUnicode_DecodeUTF8(text.bytes, (Py_ssize_t)text.size, "replace");
}

static bool read_threshold(PyObject *thresholds, const char *name, double *value) {
    PyObject *number = PyObject_GetAttrString(thresholds, name);
    if (number) *value = PyFloat_AsDouble(number);
    Py_XDECREF(number);
    return !PyErr_Occurred();
}

static bool read_thresholds(PyObject *thresholds, pc_math_thresholds *values) {
#define FIELD(name) {#name, &values->name},
    const struct {
        const char *name;
        double *value;
    } fields[] = {PC_MATH_THRESHOLDS(FIELD)};
    for (size_t i = 0; i < PC_COUNT(fields); i++)
        if (!read_threshold(thresholds, fields[i].name, fields[i].value)) return false;
    return true;
}

static bool read_table(PyObject *tables, pc_math_table table, pc_math_grammar *grammar) {
    PyObject *items = PyObject_GetAttrString(tables, TABLE_NAMES[table]);
    PyObject *keys = items ? PyObject_GetIter(items) : NULL, *key;
    while (keys && !PyErr_Occurred() && (key = PyIter_Next(keys))) {
        PyObject *value = table < PC_MATH_MAP_COUNT ? PyObject_GetItem(items, key) : PyUnicode_FromString("");
        pc_string text, meaning;
        if (value && read_utf8(key, &text) && read_utf8(value, &meaning) &&
            !pc_add_to_grammar(grammar, table, text, meaning))
            PyErr_SetString(PyExc_ValueError, "the tables of signs are too large");
        Py_XDECREF(value);
        Py_DECREF(key);
    }
    Py_XDECREF(keys);
    Py_XDECREF(items);
    return !PyErr_Occurred();
}

static void free_grammar(pc_python_grammar *grammar) {
    for (size_t i = 0; i < PC_COUNT(grammar->functions); i++) Py_XDECREF(grammar->functions[i]);
    PyMem_Free(grammar);
}

static void free_capsule(PyObject *capsule) {
    free_grammar(PyCapsule_GetPointer(capsule, CAPSULE_NAME));
}

PyObject *pc_math_grammar_of(PyObject *module, PyObject *arguments) {
    (void)module;
    PyObject *thresholds, *tables, *spelling;
    if (!PyArg_ParseTuple(arguments, "OOO", &thresholds, &tables, &spelling)) return NULL;
    pc_python_grammar *grammar = PyMem_Calloc(1, sizeof *grammar);
    if (!grammar) return PyErr_NoMemory();
    bool is_read = read_thresholds(thresholds, &grammar->tables.thresholds);
    for (int table = 0; is_read && table < PC_MATH_TABLE_COUNT; table++)
        is_read = read_table(tables, (pc_math_table)table, &grammar->tables);
    for (size_t i = 0; is_read && i < PC_COUNT(FUNCTION_NAMES); i++)
        is_read = (grammar->functions[i] = PyObject_GetAttrString(spelling, FUNCTION_NAMES[i])) != NULL;
    PyObject *capsule = is_read ? PyCapsule_New(grammar, CAPSULE_NAME, free_capsule) : NULL;
    if (!capsule) free_grammar(grammar);
    return capsule;
}

int pc_grammar_argument(PyObject *argument, void *out) {
    return (*(const pc_python_grammar **)out = PyCapsule_GetPointer(argument, CAPSULE_NAME)) != NULL;
}

static PyObject *make_arguments(size_t columns, const pc_string *texts, size_t count) {
    size_t first = columns > 0;
    PyObject *arguments = PyTuple_New((Py_ssize_t)(first + count));
    for (size_t i = 0; arguments && i < first + count; i++) {
        PyObject *item = i < first ? PyLong_FromSize_t(columns) : pc_make_text(texts[i - first]);
        if (!item || PyTuple_SetItem(arguments, (Py_ssize_t)i, item) < 0) Py_CLEAR(arguments);
    }
    return arguments;
}

bool pc_ask_python(void *caller, pc_math_question question, size_t columns, const pc_string *texts, size_t count,
                   pc_math_answer *answer) {
    pc_python_asker *asker = caller;
    if (question == PC_ASK_TIME) {
        PyObject *none = PyObject_CallNoArgs(asker->check_time);
        Py_XDECREF(none);
        return none != NULL;
    }
    PyObject *arguments = make_arguments(columns, texts, count);
    Py_XDECREF(asker->answer);
    asker->answer = arguments ? PyObject_Call(asker->grammar->functions[question], arguments, NULL) : NULL;
    Py_XDECREF(arguments);
    if (!asker->answer) return false;
    if (PyUnicode_Check(asker->answer)) return read_utf8(asker->answer, &answer->text);
    return (answer->number = PyLong_AsLong(asker->answer)) != -1 || !PyErr_Occurred();
}

PyObject *pc_latex_spacing(PyObject *module, PyObject *arguments) {
    (void)module;
    PyObject *before, *after;
    int is_alphanumeric;
    pc_string first, second;
    if (!PyArg_ParseTuple(arguments, "UUp", &before, &after, &is_alphanumeric)) return NULL;
    if (!read_utf8(before, &first) || !read_utf8(after, &second)) return NULL;
    return pc_make_bool(first.size && second.size && pc_latex_needs_space(first, second.bytes[0], is_alphanumeric));
}
