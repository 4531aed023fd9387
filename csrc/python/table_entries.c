/* Counts and reads the entries of a grid, for the checks of whether it is a table. */
#include "python/table_grid.h"

typedef struct {
    long entries, covered;
    unsigned styles;
} tally;

/* Makes a list of the row's entries that have text. */
static PyObject *filled_entries(PyObject *row, tally *t) {
    PyObject *entries = PySequence_Tuple(row), *filled = entries ? PyList_New(0) : NULL;
    for (Py_ssize_t i = 0; filled && i < Py_SIZE(entries); i++) {
        pc_entry_fields entry;
        if (!pc_read_entry(PyTuple_GetItem(entries, i), &entry)) {
            Py_CLEAR(filled);
            break;
        }
        t->covered += (entry.last - entry.first + 1) * entry.rows - 1;
        if (!Py_SIZE(entry.phrases)) continue;
        t->entries++, t->styles |= pc_phrase_at(entry.phrases, 0)->styles;
        pc_append(&filled, pc_share(PyTuple_GetItem(entries, i)));
    }
    Py_XDECREF(entries);
    return filled;
}

PyObject *pc_filled_rows(PyObject *Py_UNUSED(module), PyObject *arguments) {
    PyObject *rows;
    if (!PyArg_ParseTuple(arguments, "O!", &PyList_Type, &rows)) return NULL;
    PyObject *any = PyList_New(0), *several = PyList_New(0);
    tally t = {0};
    for (Py_ssize_t i = 0; any && several && i < PyList_Size(rows); i++) {
        PyObject *filled = filled_entries(PyList_GetItem(rows, i), &t);
        if (filled && PyList_Size(filled) > 1) pc_append(&several, pc_share(filled));
        if (filled && !PyList_Size(filled))
            Py_DECREF(filled);
        else
            pc_append(&any, filled);
    }
    return Py_BuildValue("NNllI", any, several, t.entries, t.covered, t.styles);
}

static PyObject *entry_text(PyObject *record) {
    pc_entry_fields entry;
    if (!pc_read_entry(record, &entry)) return NULL;
    if (Py_SIZE(entry.phrases) == 1) return pc_share(pc_phrase_at(entry.phrases, 0)->text);
    PyObject *parts = PyList_New(0);
    for (Py_ssize_t i = 0; i < Py_SIZE(entry.phrases); i++)
        pc_append(&parts, pc_share(pc_phrase_at(entry.phrases, i)->text));
    return pc_join_parts(parts, " ");
}

PyObject *pc_entry_texts(PyObject *Py_UNUSED(module), PyObject *arguments) {
    PyObject *rows;
    PyObject *found = PyArg_ParseTuple(arguments, "O!", &PyList_Type, &rows) ? PyList_New(0) : NULL;
    for (Py_ssize_t i = 0; found && i < PyList_Size(rows); i++) {
        PyObject *entries = PySequence_Tuple(PyList_GetItem(rows, i)), *texts = entries ? PyList_New(0) : NULL;
        for (Py_ssize_t j = 0; texts && j < Py_SIZE(entries); j++)
            pc_append(&texts, entry_text(PyTuple_GetItem(entries, j)));
        Py_XDECREF(entries);
        pc_append(&found, texts);
    }
    return found;
}
