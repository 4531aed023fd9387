/* Places a table's phrases in its columns, and scores each line as the start of a row. */
#include <math.h>

#include "model/tables.h"
#include "python/table_grid.h"

typedef struct {
    PyObject *line_type, *entry_type, *column_type;
    PyObject *names;     /* a list, if features are wanted in place of scores */
    PyObject **verdicts; /* for each line, or null */
    const char *known[PC_MOST_FEATURES];
} request;

static void take_line(void *context, size_t line, const pc_features *features) {
    request *r = context;
    if (r->names == Py_None) {
        r->verdicts[line] = PyFloat_FromDouble(pc_score(&pc_table_row_forest, features));
        return;
    }
    r->verdicts[line] =
        PyBytes_FromStringAndSize((const char *)features->values, (Py_ssize_t)(features->count * sizeof(float)));
    for (size_t i = (size_t)PyList_Size(r->names); i < features->count; i++) {
        PyObject *name = PyUnicode_FromString(r->known[i]);
        if (name) PyList_Append(r->names, name);
        Py_XDECREF(name);
    }
}

static PyObject *make_entry(const pc_table_text *text, const request *r, const pc_entry *entry) {
    PyObject *phrases = PyTuple_New(entry->count);
    for (uint32_t i = 0; phrases && i < entry->count; i++)
        PyTuple_SetItem(phrases, i, pc_share(PyTuple_GetItem(text->records, entry->phrases[i].index)));
    return PC_RECORD(r->entry_type, PyLong_FromLong(entry->first), PyLong_FromLong(entry->last), phrases,
                     PyLong_FromLong(1));
}

static PyObject *make_lines(const pc_table_text *text, const request *r) {
    PyObject *lines = PyErr_Occurred() ? NULL : PyList_New(0);
    for (size_t i = 0; lines && i < text->line_count; i++) {
        const pc_grid_line *line = &text->lines[i];
        PyObject *entries = PyTuple_New(line->entry_count);
        for (uint32_t j = 0; entries && j < line->entry_count; j++) {
            PyObject *entry = make_entry(text, r, &line->entries[j]);
            if (!entry || PyTuple_SetItem(entries, j, entry) < 0) Py_CLEAR(entries);
        }
        pc_append(&lines, PC_RECORD(r->line_type, PyFloat_FromDouble(line->baseline), PyFloat_FromDouble(line->size),
                                    PyLong_FromLong(line->band),
                                    r->verdicts[i] ? pc_share(r->verdicts[i]) : PyFloat_FromDouble(INFINITY), entries));
    }
    return lines;
}

static PyObject *make_columns(const pc_placed_table *table, const request *r) {
    PyObject *columns = PyList_New(0);
    for (const pc_column_text *own = table->columns; columns && own < table->columns + table->column_count; own++)
        pc_append(&columns, PC_RECORD(r->column_type, PyFloat_FromDouble(own->left), PyFloat_FromDouble(own->right),
                                      PyLong_FromLong(own->entries), PyLong_FromLong(own->numbers),
                                      PyLong_FromLong(own->signs_moved)));
    return columns;
}

/* `borders` includes the outer two. */
static PyObject *place(const pc_page_data *page, pc_table_text *text, const pc_border *borders, size_t count,
                       float header_end, float overhang, request *r) {
    size_t columns = count - 1, lines = text->line_count;
    pc_entry *entries = PyMem_Calloc(1, text->count * sizeof *entries + (columns + lines) * sizeof(void *) +
                                            columns * sizeof(pc_column_text));
    if (!entries) return PyErr_NoMemory();
    const pc_entry **uppers = (const pc_entry **)(entries + text->count);
    r->verdicts = (PyObject **)(uppers + columns);
    pc_column_text *texts = (pc_column_text *)(r->verdicts + lines);
    static const pc_edges NONE;
    pc_placed_table table = {text->lines,
                             texts,
                             page->rules ? page->rules : &NONE,
                             lines,
                             columns,
                             0,
                             borders[0].position,
                             borders[columns].position,
                             0};
    for (size_t i = 1; i < columns; i++) table.ruled_share += (borders[i].count > 0) / (float)(columns - 1);
    for (pc_grid_line *line = text->lines; line < text->lines + lines; line++) {
        pc_join_values(line);
        table.header_lines += line->baseline - PC_LINE_MIDDLE * line->size < header_end;
    }
    pc_place_lines(text->lines, lines, table.header_lines, borders + 1, columns - 1, overhang, entries, texts);
    pc_features features;
    features.names = r->names == Py_None ? NULL : r->known;
    pc_visit_row_starts(&table, uppers, text->keys, &features, take_line, r);
    PyObject *made = make_lines(text, r);
    PyObject *found = made ? Py_BuildValue("NNn", made, make_columns(&table, r), (Py_ssize_t)table.header_lines) : NULL;
    for (size_t i = 0; i < lines; i++) Py_XDECREF(r->verdicts[i]);
    PyMem_Free(entries);
    return found;
}

static void free_borders(pc_border *borders, size_t count) {
    for (size_t i = 0; borders && i < count; i++) PyMem_Free((void *)borders[i].ends);
    PyMem_Free(borders);
}

/* Reads a list of Border records: a position, and the ends of the drawn stretches. */
static pc_border *read_borders(PyObject *list, size_t count) {
    pc_border *borders = count < 2 ? NULL : PyMem_Calloc(count, sizeof *borders);
    if (!borders)
        return (pc_border *)(count < 2 ? PyErr_Format(PyExc_ValueError, "too few borders") : PyErr_NoMemory());
    for (size_t i = 0; i < count; i++) {
        PyObject *ends;
        if (!PyArg_Parse(PyList_GetItem(list, (Py_ssize_t)i), "(fO)", &borders[i].position, &ends) ||
            !(borders[i].ends = pc_read_floats(ends, &borders[i].count)))
            return free_borders(borders, count), NULL;
    }
    return borders;
}

PyObject *pc_page_place_phrases(PyObject *self, PyObject *arguments) {
    PyObject *phrases, *columns, *bands, *found = NULL;
    float header_end, shift, overhang;
    request r;
    if (!PyArg_ParseTuple(arguments, "OO!Of(ff)(O&O&O&)O", &phrases, &PyList_Type, &columns, &bands, &header_end,
                          &shift, &overhang, pc_record_type, &r.line_type, pc_record_type, &r.entry_type,
                          pc_record_type, &r.column_type, &r.names))
        return NULL;
    if (r.names != Py_None && !PyList_Check(r.names)) return PyErr_Format(PyExc_TypeError, "names must be a list");
    size_t count = (size_t)PyList_Size(columns), band_count;
    pc_border *borders = read_borders(columns, count);
    float *ys = borders ? pc_read_floats(bands, &band_count) : NULL;
    pc_table_text text;
    if (ys && pc_read_table_text(phrases, ys, band_count, shift, &text)) {
        found = place((pc_page_data *)self, &text, borders, count, header_end, overhang, &r);
        pc_free_table_text(&text);
    }
    PyMem_Free(ys);
    free_borders(borders, count);
    return found;
}
