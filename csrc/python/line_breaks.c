/* Cuts the lines of a column wherever a block may start. */
#include "python/blocks.h"

#include <math.h>

static bool has_same_type(const pc_line *a, const pc_line *b) {
    return pc_are_equal(pc_object_of(a)->font, pc_object_of(b)->font) &&
           pc_are_equal(pc_object_of(a)->color, pc_object_of(b)->color);
}

static double right_edge(pc_lines lines) {
    double edge = -INFINITY;
    for (size_t i = 0; i < lines.count; i++)
        if (!(lines.at[i]->flags & PC_STYLE_FLAG_FLOAT)) edge = PC_MAX(edge, lines.at[i]->right);
    return edge == -INFINITY ? 0 : edge;
}

typedef struct {
    pc_lines lines;
    PyObject *scores;
    Py_ssize_t first; /* the index of the first line among the page's */
    PyObject *cuts;   /* a set */
    double edge;
    pc_join_settings settings;
} column;

static bool is_cut(const column *c, size_t index) {
    PyObject *key = PySet_Size(c->cuts) > 0 ? PyLong_FromSize_t(index) : NULL;
    bool is_so = key && PySet_Contains(c->cuts, key) > 0;
    Py_XDECREF(key);
    return is_so;
}

static unsigned doubts_about(const column *c, size_t index) {
    PyObject *score = PyList_GetItem(c->scores, c->first + (Py_ssize_t)index);
    if (score && !PyFloat_CheckExact(score)) PyErr_SetString(PyExc_TypeError, "a score must be a float");
    if (!score || !PyFloat_CheckExact(score) || !index || is_cut(c, index)) return PC_DOUBT_UNLIKELY;
    const pc_line *above = c->lines.at[index - 1], *line = c->lines.at[index];
    unsigned doubts = pc_join_doubts(above, line, PyFloat_AsDouble(score), c->edge, &c->settings);
    return doubts & PC_DOUBT_STACKED && !has_same_type(above, line) ? doubts & (PC_DOUBT_UNLIKELY | PC_DOUBT_IN_INDEX)
                                                                    : doubts;
}

PyObject *pc_line_stretches(PyObject *module, PyObject *arguments) {
    (void)module;
    PyObject *list, *owner, *kind;
    PyTypeObject *type;
    column c;
    pc_join_settings *s = &c.settings;
    if (!PyArg_ParseTuple(arguments, "OOO!nO!(ddddIddddI)O!U", &owner, &list, &PyList_Type, &c.scores, &c.first,
                          &PyFrozenSet_Type, &c.cuts, &s->joins, &s->may_join, &s->surely_joins, &s->set_off,
                          &s->longest_stacked, &s->room.indent, &s->room.ragged, &s->longest_step, &s->stacked_step,
                          &s->code, &PyType_Type, &type, &kind))
        return NULL;
    if (!pc_is_builder_type(type)) return PyErr_Format(PyExc_TypeError, "not the class BlockBuilder");
    if (!pc_read_lines(list, &c.lines)) return NULL;
    c.edge = right_edge(c.lines);
    PyObject *edge = PyFloat_FromDouble(c.edge), *stretches = PyList_New(0), *doubtful = PyList_New(0);
    unsigned special = PC_STYLE_FLAG_FLOAT | PC_STYLE_FLAG_DISPLAY | PC_TRAIT_MAY_OPEN_MARKER | s->code, flags = 0;
    unsigned doubts = c.lines.count ? doubts_about(&c, 0) : 0;
    for (size_t start = 0, end, place = 0; start < c.lines.count && !PyErr_Occurred(); start = end, place++) {
        if (doubts != PC_DOUBT_UNLIKELY || c.lines.at[start]->flags & special || is_cut(&c, start))
            pc_append(&doubtful, PC_TUPLE(PyLong_FromSize_t(place), PyLong_FromUnsignedLong(doubts)));
        end = start;
        do flags |= c.lines.at[end++]->flags;
        while (end < c.lines.count && !(doubts = doubts_about(&c, end)));
        pc_append(&stretches, pc_make_builder(type, kind, PyList_GetSlice(list, (Py_ssize_t)start, (Py_ssize_t)end),
                                              owner, edge, c.first + (Py_ssize_t)start));
    }
    Py_XDECREF(edge);
    PyMem_Free(c.lines.at);
    return pc_checked(PC_TUPLE(stretches, doubtful, PyLong_FromUnsignedLong(flags)));
}

PyObject *pc_listing_end(PyObject *module, PyObject *arguments) {
    (void)module;
    PyObject *list;
    Py_ssize_t end, stop;
    pc_listing_settings s;
    if (!PyArg_ParseTuple(arguments, "O!nn(dddd)", &PyList_Type, &list, &end, &stop, &s.line_step, &s.widest_step,
                          &s.indent, &s.widest_outdent))
        return NULL;
    const pc_line *first = pc_as_line(PyList_GetItem(list, end)), *above = first, *line;
    while (first && ++end < stop && (line = pc_as_line(PyList_GetItem(list, end))) &&
           pc_goes_on_listing(first, above, line, &s))
        above = line;
    return pc_checked(PyLong_FromSsize_t(end));
}

PyObject *pc_room_after_line(PyObject *module, PyObject *arguments) {
    (void)module;
    PyObject *upper, *lower;
    double edge;
    pc_room_settings s;
    if (!PyArg_ParseTuple(arguments, "ddOOd", &s.indent, &s.ragged, &upper, &lower, &edge)) return NULL;
    const pc_line *line = pc_as_line(upper), *following = pc_as_line(lower);
    return line && following ? PyFloat_FromDouble(pc_room_left(line, following, edge, &s)) : NULL;
}
