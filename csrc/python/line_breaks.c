/* Cuts the lines of a page wherever a block may start. */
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
    const pc_text_page *measured; /* null if no line is to join another */
    PyObject *cuts;               /* a set, or null if that is empty */
    pc_join_settings settings;
    PyTypeObject *type;
    PyObject *kind, *stretches, *doubtful;
    size_t place;   /* of the next stretch */
    unsigned flags; /* of any line */
    /* The present part. */
    pc_lines lines;
    size_t first; /* the index of its first line among the page's */
    double edge;
} cutter;

static bool is_cut(const cutter *c, size_t index) {
    PyObject *key = c->cuts ? PyLong_FromSize_t(c->first + index) : NULL;
    bool is_so = key && PySet_Contains(c->cuts, key) > 0;
    Py_XDECREF(key);
    return is_so;
}

static unsigned doubts_about(const cutter *c, size_t index) {
    const pc_line *above = c->lines.at[index - 1], *line = c->lines.at[index];
    if (!pc_may_join(above, line, &c->settings) || is_cut(c, index)) return PC_DOUBT_UNLIKELY;
    double score = c->measured ? pc_join_score(c->measured, c->first + index) : -INFINITY;
    unsigned doubts = pc_join_doubts(above, line, score, c->edge, &c->settings);
    return doubts & PC_DOUBT_STACKED && !has_same_type(above, line) ? doubts & (PC_DOUBT_UNLIKELY | PC_DOUBT_IN_INDEX)
                                                                    : doubts;
}

static void cut_part(cutter *c, const pc_column *part) {
    c->edge = right_edge(c->lines);
    PyObject *edge = PyFloat_FromDouble(c->edge);
    unsigned special = PC_STYLE_FLAG_FLOAT | PC_STYLE_FLAG_DISPLAY | PC_TRAIT_MAY_OPEN_MARKER | c->settings.code;
    unsigned doubts = PC_DOUBT_UNLIKELY;
    for (size_t start = 0, end; start < c->lines.count && !PyErr_Occurred(); start = end, c->place++) {
        if (doubts != PC_DOUBT_UNLIKELY || c->lines.at[start]->flags & special || is_cut(c, start))
            pc_append(&c->doubtful, PC_TUPLE(PyLong_FromSize_t(c->place), PyLong_FromUnsignedLong(doubts)));
        end = start;
        do c->flags |= c->lines.at[end++]->flags;
        while (end < c->lines.count && !(doubts = doubts_about(c, end)));
        PyObject *lines = PyList_GetSlice(part->lines, (Py_ssize_t)start, (Py_ssize_t)end);
        pc_append(&c->stretches,
                  pc_make_builder(c->type, c->kind, lines, part->record, edge, (Py_ssize_t)(c->first + start)));
    }
    Py_XDECREF(edge);
}

PyObject *pc_page_line_stretches(PyObject *self, PyObject *arguments) {
    const pc_text_page *measured = ((pc_page_data *)self)->lines;
    PyObject *parts, *packed;
    int wraps;
    cutter c = {0};
    if (!PyArg_ParseTuple(arguments, "O!pO!OO!U", &PyList_Type, &parts, &wraps, &PyFrozenSet_Type, &c.cuts, &packed,
                          &PyType_Type, &c.type, &c.kind) ||
        !pc_unpack(packed, &c.settings, sizeof c.settings))
        return NULL;
    if (!pc_is_builder_type(c.type)) return PyErr_Format(PyExc_TypeError, "not the class BlockBuilder");
    c.measured = wraps ? measured : NULL;
    if (!PySet_Size(c.cuts)) c.cuts = NULL;
    c.stretches = PyList_New(0), c.doubtful = PyList_New(0);
    pc_column part;
    for (Py_ssize_t i = 0; i < PyList_Size(parts) && !PyErr_Occurred(); i++) {
        if (!pc_read_part(PyList_GetItem(parts, i), &part) || !pc_read_lines(part.lines, &c.lines)) break;
        if (measured && c.first + c.lines.count <= measured->count)
            cut_part(&c, &part);
        else
            PyErr_SetString(PyExc_IndexError, "these lines were not measured");
        c.first += c.lines.count;
        PyMem_Free(c.lines.at);
    }
    return pc_checked(PC_TUPLE(c.stretches, c.doubtful, PyLong_FromUnsignedLong(c.flags)));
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
