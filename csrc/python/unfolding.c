/* Puts formulas back in the place of their stand-ins, in a text and in its runs. */
#include "python/blocks.h"
#include "python/stand_ins.h"

static PyObject *make_text(const char *start, const char *end) {
    return PyUnicode_FromStringAndSize(start, end - start);
}

/* A field of a Formula that is a text, as a borrowed reference. */
static PyObject *text_field(PyObject *formula, Py_ssize_t field) {
    PyObject *text = formula ? PyTuple_GetItem(formula, field) : NULL;
    return !text || PyUnicode_Check(text) ? text : PyErr_Format(PyExc_TypeError, "not a formula");
}

PyObject *pc_unfold_text(PyObject *module, PyObject *arguments) {
    (void)module;
    const char *at;
    Py_ssize_t length;
    PyObject *by_name;
    int keeps_spaces;
    if (!PyArg_ParseTuple(arguments, "s#Op", &at, &length, &by_name, &keeps_spaces)) return NULL;
    PyObject *pieces = PyList_New(0);
    for (const char *end = at + length; pieces && at < end;) {
        size_t size;
        const char *stand_in = pc_next_stand_in(at, end, &size);
        if (!pc_append(&pieces, make_text(at, stand_in)) || !size) break;
        PyObject *formula = pc_formula_named(by_name, stand_in), *text = text_field(formula, PC_FORMULA_TEXT);
        pc_append(&pieces,
                  !text || keeps_spaces ? pc_share(text) : PyObject_CallMethod(text, "replace", "ss", " ", ""));
        Py_XDECREF(formula);
        at = stand_in + size;
    }
    return pc_join_parts(pieces, "");
}

/* The old runs of a text, and the new ones so far. */
typedef struct {
    PyObject *runs, *done;
    Py_ssize_t next; /* in `runs` */
    PyObject *run;   /* that the reading has reached */
    size_t left;     /* of its characters */
    PyObject *formula_type, *latex_name;
} unfolding;

/* Moves to the run that has the next character. */
static bool reach_run(unfolding *u) {
    while (!u->left) {
        if (!(u->run = PyTuple_GetItem(u->runs, u->next++))) return false;
        if (PyTuple_Size(u->run) != PC_RUN_FIELDS || !PyUnicode_Check(PyTuple_GetItem(u->run, PC_RUN_TEXT)))
            return PyErr_Format(PyExc_TypeError, "not a run") != NULL;
        u->left = (size_t)PyUnicode_GetLength(PyTuple_GetItem(u->run, PC_RUN_TEXT));
    }
    return true;
}

/* Makes a run with the style of another. It steals the reference to the text. */
static PyObject *make_run(PyObject *type, PyObject *text, PyObject *like, bool may_be_code) {
    PyObject *fields[PC_RUN_FIELDS] = {text};
    for (Py_ssize_t i = 1; i < PC_RUN_FIELDS; i++)
        fields[i] = pc_share(i == PC_RUN_CODE && !may_be_code ? Py_False : PyTuple_GetItem(like, i));
    return pc_make_record(type, fields, PC_RUN_FIELDS);
}

/* Whether the last of the new runs is no formula, and has the style of the present old one. */
static bool goes_on_in_style(const unfolding *u, PyObject *last) {
    bool is_alike = last && (PyObject *)Py_TYPE(last) != u->formula_type;
    for (Py_ssize_t i = 1; is_alike && i < PC_RUN_FIELDS; i++)
        is_alike = PyObject_RichCompareBool(PyTuple_GetItem(last, i), PyTuple_GetItem(u->run, i), Py_EQ) > 0;
    return is_alike;
}

/* Adds text in the style of the present old run. */
static bool add_text(unfolding *u, const char *start, const char *end) {
    Py_ssize_t count = PyList_Size(u->done);
    PyObject *last = count ? PyList_GetItem(u->done, count - 1) : NULL, *type = (PyObject *)Py_TYPE(u->run);
    bool is_joined = goes_on_in_style(u, last);
    PyObject *text = PyErr_Occurred() ? NULL : make_text(start, end);
    if (!text || !is_joined) return pc_append(&u->done, make_run(type, text, u->run, true));
    PyObject *run = make_run(type, PyUnicode_Concat(PyTuple_GetItem(last, PC_RUN_TEXT), text), u->run, true);
    Py_DECREF(text);
    return run && !PyList_SetItem(u->done, count - 1, run);
}

/* Moves past a stretch of the text, and with `is_kept` adds its runs. */
static bool pass(unfolding *u, const char *at, const char *end, bool is_kept) {
    while (at < end) {
        if (!reach_run(u)) return false;
        const char *start = at;
        for (; at < end && u->left; u->left--) do
                at++;
            while (at < end && (*at & 0xC0) == 0x80);
        if (is_kept && !add_text(u, start, at)) return false;
    }
    return true;
}

/* The run of the formula that the last runs end in, with a space after it. Null if there is none, or on failure. */
static PyObject *unfinished_formula(const unfolding *u) {
    Py_ssize_t count = PyList_Size(u->done);
    PyObject *start = count > 1 ? PyList_GetItem(u->done, count - 2) : NULL;
    if (!start || (PyObject *)Py_TYPE(start) != u->formula_type) return NULL;
    PyObject *between = PyTuple_GetItem(PyList_GetItem(u->done, count - 1), PC_RUN_TEXT);
    PyObject *is_space = PyObject_CallMethod(between, "isspace", NULL);
    start = is_space == Py_True ? start : NULL;
    Py_XDECREF(is_space);
    return start;
}

/* Adds a formula in the style of `like`, and steals the references to its text and its LaTeX. */
static bool add_run(unfolding *u, PyObject *text, PyObject *latex, PyObject *like) {
    return pc_append(&u->done, pc_with_attribute(make_run(u->formula_type, text, like, false), u->latex_name, latex));
}

/* Makes one run of the last two and the rest of their formula. */
static bool finish_formula(unfolding *u, PyObject *start, PyObject *text, PyObject *latex) {
    Py_ssize_t count = PyList_Size(u->done);
    PyObject *before = PyObject_GetAttr(start, u->latex_name);
    PyObject *whole_latex = before ? PyUnicode_FromFormat("%S %U", before, latex) : NULL;
    PyObject *whole_text =
        whole_latex ? PyUnicode_FromFormat("%U %U", PyTuple_GetItem(start, PC_RUN_TEXT), text) : NULL;
    Py_XDECREF(before);
    return add_run(u, whole_text, whole_latex, start) && !PyList_SetSlice(u->done, count - 2, count, NULL);
}

static bool add_formula(unfolding *u, PyObject *formula) {
    PyObject *goes_on = formula && reach_run(u) ? PyTuple_GetItem(formula, PC_FORMULA_GOES_ON) : NULL;
    PyObject *text = goes_on ? text_field(formula, PC_FORMULA_TEXT) : NULL;
    PyObject *latex = text ? text_field(formula, PC_FORMULA_LATEX) : NULL;
    PyObject *number = latex ? text_field(formula, PC_FORMULA_NUMBER) : NULL;
    if (!number) return false;
    latex =
        PyUnicode_GetLength(number) ? PyUnicode_FromFormat("%U \\quad \\text{(%U)}", latex, number) : pc_share(latex);
    PyObject *start = latex && goes_on == Py_True ? unfinished_formula(u) : NULL;
    bool is_added = !PyErr_Occurred() && (start ? finish_formula(u, start, text, latex)
                                                : add_run(u, pc_share(text), pc_share(latex), u->run));
    Py_XDECREF(latex);
    return is_added;
}

static bool unfold(unfolding *u, const char *at, const char *end, PyObject *by_name) {
    while (at < end) {
        size_t size;
        const char *stand_in = pc_next_stand_in(at, end, &size);
        if (!pass(u, at, stand_in, true)) return false;
        if (!size) break;
        PyObject *formula = pc_formula_named(by_name, stand_in);
        bool is_added = add_formula(u, formula);
        Py_XDECREF(formula);
        if (!is_added || !pass(u, stand_in, at = stand_in + size, false)) return false;
    }
    return true;
}

PyObject *pc_unfold_runs(PyObject *module, PyObject *arguments) {
    (void)module;
    unfolding u = {0};
    const char *text;
    Py_ssize_t length;
    PyObject *by_name;
    if (!PyArg_ParseTuple(arguments, "s#O!OO&", &text, &length, &PyTuple_Type, &u.runs, &by_name, pc_record_type,
                          &u.formula_type))
        return NULL;
    size_t size;
    pc_next_stand_in(text, text + length, &size);
    if (!size) return PyTuple_New(0);
    u.latex_name = PyUnicode_InternFromString("latex");
    u.done = u.latex_name ? PyList_New(0) : NULL;
    if (u.done && !unfold(&u, text, text + length, by_name)) Py_CLEAR(u.done);
    Py_XDECREF(u.latex_name);
    return pc_finish_tuple(u.done);
}
