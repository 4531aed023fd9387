/* Searches and counts over a list of lines. */
#include "python/blocks.h"

#include <math.h>

PyObject *pc_lines_with(PyObject *module, PyObject *arguments) {
    (void)module;
    PyObject *list;
    unsigned flags;
    pc_lines lines;
    if (!PyArg_ParseTuple(arguments, "OI", &list, &flags) || !pc_read_lines(list, &lines)) return NULL;
    PyObject *found = PyList_New(0);
    for (size_t i = 0; found && i < lines.count; i++)
        if (lines.at[i]->flags & flags) pc_append(&found, PyLong_FromSize_t(i));
    PyMem_Free(lines.at);
    return found;
}

typedef struct {
    double least_gap, least_indent; /* ems */
    unsigned shortest;              /* characters */
} gap_settings;

static bool is_gapped(const pc_line *line, const pc_line *next, const gap_settings *s) {
    double gap = s->least_gap * line->size;
    return line->gap > gap && line->length > s->shortest && !(line->flags & PC_TRAIT_ENDS_DIGIT) &&
           (next->left > line->left + s->least_indent * line->size || next->gap > gap);
}

PyObject *pc_gapped_lines(PyObject *module, PyObject *arguments) {
    (void)module;
    PyObject *columns;
    gap_settings s;
    if (!PyArg_ParseTuple(arguments, "O!ddI", &PyList_Type, &columns, &s.least_gap, &s.least_indent, &s.shortest))
        return NULL;
    PyObject *found = PyList_New(0);
    pc_column column;
    pc_lines lines;
    for (Py_ssize_t at = 0; found && at < PyList_Size(columns) && !PyErr_Occurred(); at++) {
        if (!pc_read_column(PyList_GetItem(columns, at), &column) || !pc_read_lines(column.lines, &lines)) break;
        PyObject *indexes = NULL;
        for (size_t i = 0; i + 1 < lines.count; i++) {
            if (!is_gapped(lines.at[i], lines.at[i + 1], &s)) continue;
            if (!indexes) indexes = PyList_New(0);
            if (!pc_append(&indexes, PyLong_FromSize_t(i))) break;
        }
        if (indexes) pc_append(&found, PC_TUPLE(PyLong_FromSsize_t(at), indexes));
        PyMem_Free(lines.at);
    }
    return pc_checked(found);
}

PyObject *pc_lines_text(PyObject *module, PyObject *arguments) {
    (void)module;
    PyObject *list;
    pc_lines lines;
    if (!PyArg_ParseTuple(arguments, "O", &list) || !pc_read_lines(list, &lines)) return NULL;
    pc_buffer buffer = {0};
    pc_write_lines(&buffer, lines.at, lines.count, '\n');
    PyObject *text = PyBytes_FromStringAndSize((const char *)buffer.bytes, (Py_ssize_t)buffer.size);
    PyMem_Free(buffer.bytes);
    PyMem_Free(lines.at);
    return pc_checked(text);
}

/* Adds to the count under `key`, whose reference it steals. On failure it clears `*counts`. */
static void add_count(PyObject **counts, PyObject *key, size_t more) {
    PyObject *known = key && *counts ? PyDict_GetItemWithError(*counts, key) : NULL;
    PyObject *count = PyErr_Occurred() ? NULL : PyLong_FromSize_t(more + (known ? PyLong_AsSize_t(known) : 0));
    if (!count || PyDict_SetItem(*counts, key, count) < 0) Py_CLEAR(*counts);
    Py_XDECREF(count);
    Py_XDECREF(key);
}

/* The characters in one style that are yet to be counted. */
typedef struct {
    const pc_line_object *first;
    size_t weight;
} tally;

static bool has_style_of(const pc_line_object *a, const pc_line_object *b, unsigned flags) {
    return a->font == b->font && a->color == b->color && a->line.size == b->line.size &&
           !((a->line.flags ^ b->line.flags) & flags);
}

static void add_tallies(PyObject **weights, const tally *tallies, size_t count, unsigned flags) {
    for (const tally *t = tallies; *weights && t < tallies + count; t++)
        add_count(weights,
                  PC_TUPLE(PyFloat_FromDouble(t->first->line.size), pc_share(t->first->font), pc_share(t->first->color),
                           PyLong_FromUnsignedLong(t->first->line.flags & flags)),
                  t->weight);
}

PyObject *pc_weigh_styles(PyObject *module, PyObject *arguments) {
    (void)module;
    PyObject *list;
    unsigned flags;
    pc_lines lines;
    if (!PyArg_ParseTuple(arguments, "OI", &list, &flags) || !pc_read_lines(list, &lines)) return NULL;
    PyObject *weights = PyDict_New();
    tally tallies[16];
    size_t count = 0;
    for (size_t i = 0; i < lines.count; i++) {
        if (lines.at[i]->flags & PC_STYLE_FLAG_FLOAT) continue;
        const pc_line_object *object = pc_object_of(lines.at[i]);
        size_t at = count;
        while (at && !has_style_of(tallies[at - 1].first, object, flags)) at--;
        if (!at) {
            if (count == PC_COUNT(tallies)) add_tallies(&weights, tallies, count, flags), count = 0;
            tallies[count++] = (tally){object, 0};
            at = count;
        }
        tallies[at - 1].weight += object->line.length;
    }
    add_tallies(&weights, tallies, count, flags);
    PyMem_Free(lines.at);
    return weights;
}

PyObject *pc_count_steps(PyObject *module, PyObject *arguments) {
    (void)module;
    enum { MOST_STEPS = 64, FIRST_WIDE = 0x2E80 };
    PyObject *list;
    double size, slack, shortest;
    unsigned least, most;
    pc_lines lines;
    if (!PyArg_ParseTuple(arguments, "Od(ddII)", &list, &size, &slack, &shortest, &least, &most)) return NULL;
    if (most >= MOST_STEPS) return PyErr_Format(PyExc_ValueError, "too long a step");
    if (!pc_read_lines(list, &lines)) return NULL;
    size_t counts[2 * MOST_STEPS] = {0}, seen = 0;
    uint8_t order[2 * MOST_STEPS];
    for (size_t i = 1; i < lines.count; i++) {
        const pc_line *above = lines.at[i - 1], *line = lines.at[i];
        if (!(fabs(line->size - size) < slack) || !line->length ||
            above->length < (pc_first_of(above->text) < FIRST_WIDE ? shortest : shortest / 2))
            continue;
        double step = rint(10 * (line->baseline - above->baseline) / line->size);
        if (!(step >= least && step <= most)) continue;
        size_t key = 2 * (size_t)step + (line->flags & PC_TRAIT_OPENS_LOWER ? 1 : 0);
        if (!counts[key]++) order[seen++] = (uint8_t)key;
    }
    PyMem_Free(lines.at);
    PyObject *found = PyList_New(0);
    for (size_t i = 0; found && i < seen; i++)
        pc_append(&found, PC_TUPLE(PyLong_FromLong(order[i] / 2), pc_make_bool(order[i] % 2),
                                   PyLong_FromSize_t(counts[order[i]])));
    return found;
}
