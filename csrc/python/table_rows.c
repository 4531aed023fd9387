/* TableLines: a table's phrases, placed in its lines and columns. It scores the lines, and makes the body's rows. */
#include "python/table_grid.h"

#include <math.h>

#include "kernel/table_body.h"
#include "model/tables.h"

typedef struct {
    PyObject_HEAD pc_table_text text;
    pc_table_body body;
    size_t header_lines;
    PyObject *line_type, *entry_type;
    pc_entry *entries; /* the memory of the next three, too */
    pc_table_row *rows;
    float *scores;
    uint32_t *marks;
    size_t row_count;
} table_lines;

static void free_lines(PyObject *self) {
    table_lines *t = (table_lines *)self;
    pc_free_table_text(&t->text);
    pc_free_borders((pc_border *)t->body.borders, t->body.column_count + 1);
    pc_free_borders((pc_border *)t->body.rules, t->body.band_count + 1);
    PyMem_Free(t->entries);
    Py_XDECREF(t->line_type);
    Py_XDECREF(t->entry_type);
    pc_free_object(self);
}

static int is_lines_type(PyObject *argument, void *out) {
    if (!PyType_Check(argument) || (destructor)PyType_GetSlot((PyTypeObject *)argument, Py_tp_dealloc) != free_lines)
        return PyErr_Format(PyExc_TypeError, "not TableLines"), 0;
    if (out) *(PyObject **)out = argument;
    return 1;
}

/* ---- Placing. ---- */

static bool read_lines(table_lines *t, PyObject *phrases, PyObject *columns, PyObject *rules, float shift) {
    size_t count;
    if (!(t->body.borders = pc_read_borders(columns, &count))) return false;
    t->body.column_count = count - 1;
    if (!(t->body.rules = pc_read_borders(rules, &count))) return false;
    t->body.band_count = count - 1;
    float *ys = PyMem_Malloc(count * sizeof *ys);
    if (!ys) return PyErr_NoMemory(), false;
    for (size_t i = 0; i < count; i++) ys[i] = (float)t->body.rules[i].position;
    bool is_read = pc_read_table_text(phrases, ys + 1, count - 2, shift, &t->text);
    PyMem_Free(ys);
    return is_read;
}

static bool place(table_lines *t, float header_end, float overhang) {
    pc_table_body *body = &t->body;
    size_t columns = body->column_count, lines = t->text.line_count, rows = lines + body->band_count;
    t->entries = PyMem_Calloc(1, t->text.count * sizeof *t->entries + rows * sizeof *t->rows + lines * sizeof(float) +
                                     columns * sizeof(pc_column_text) + (columns + 1) * sizeof *t->marks);
    if (!t->entries) return PyErr_NoMemory(), false;
    t->rows = (pc_table_row *)(t->entries + t->text.count);
    pc_column_text *texts = (pc_column_text *)(t->rows + rows);
    t->scores = (float *)(texts + columns);
    t->marks = (uint32_t *)(t->scores + lines);
    body->phrases = t->text.phrases, body->lines = t->text.lines, body->line_count = lines;
    body->scores = t->scores, body->texts = texts;
    for (size_t i = 0; i < lines; i++) {
        pc_grid_line *line = &t->text.lines[i];
        pc_join_values(line);
        t->header_lines += line->baseline - PC_LINE_MIDDLE * line->size < header_end;
        t->scores[i] = INFINITY;
    }
    pc_place_lines(t->text.lines, lines, t->header_lines, body->borders + 1, columns - 1, overhang, t->entries, texts);
    return true;
}

static PyObject *make_columns(const pc_table_body *body, PyObject *type) {
    PyObject *columns = PyList_New(0);
    for (const pc_column_text *own = body->texts; columns && own < body->texts + body->column_count; own++)
        pc_append(&columns, PC_RECORD(type, PyFloat_FromDouble(own->left), PyFloat_FromDouble(own->right),
                                      PyLong_FromLong(own->entries), PyLong_FromLong(own->numbers),
                                      PyLong_FromLong(own->signs_moved)));
    return columns;
}

static PyObject *make_bands(const pc_table_body *body) {
    PyObject *bands = PyList_New(0);
    for (size_t i = 0; bands && i < body->line_count; i++) pc_append(&bands, PyLong_FromLong(body->lines[i].band));
    return bands;
}

PyObject *pc_place_phrases(PyObject *Py_UNUSED(module), PyObject *arguments) {
    PyObject *phrases, *columns, *rules, *type, *line_type, *entry_type, *column_type;
    float header_end, shift, overhang;
    if (!PyArg_ParseTuple(arguments, "OOOf(ff)(O&O&O&O&)", &phrases, &columns, &rules, &header_end, &shift, &overhang,
                          is_lines_type, &type, pc_record_type, &line_type, pc_record_type, &entry_type, pc_record_type,
                          &column_type))
        return NULL;
    table_lines *t = (table_lines *)PyType_GenericAlloc((PyTypeObject *)type, 0);
    if (!t) return NULL;
    t->line_type = pc_share(line_type), t->entry_type = pc_share(entry_type);
    if (!read_lines(t, phrases, columns, rules, shift) || !place(t, header_end, overhang))
        return Py_DECREF((PyObject *)t), NULL;
    return Py_BuildValue("NNnN", t, make_columns(&t->body, column_type), (Py_ssize_t)t->header_lines,
                         make_bands(&t->body));
}

/* ---- Scoring. ---- */

static bool visit_row_starts(table_lines *t, const pc_page_data *page, pc_features *features, pc_row_visitor *visit,
                             void *context) {
    static const pc_edges NONE;
    const pc_table_body *body = &t->body;
    size_t columns = body->column_count;
    const pc_entry **uppers = PyMem_Calloc(columns, sizeof *uppers);
    if (!uppers) return PyErr_NoMemory(), false;
    pc_placed_table table = {.lines = body->lines,
                             .columns = body->texts,
                             .horizontals = page->rules ? page->rules : &NONE,
                             .count = body->line_count,
                             .column_count = columns,
                             .header_lines = t->header_lines,
                             .left = (float)body->borders[0].position,
                             .right = (float)body->borders[columns].position};
    for (size_t i = 1; i < columns; i++) table.ruled_share += (body->borders[i].count > 0) / (float)(columns - 1);
    pc_visit_row_starts(&table, uppers, t->text.keys, features, visit, context);
    PyMem_Free(uppers);
    return true;
}

static table_lines *parse_lines(PyObject *arguments) {
    PyObject *lines;
    bool is_lines = PyArg_ParseTuple(arguments, "O", &lines) && is_lines_type((PyObject *)Py_TYPE(lines), NULL);
    return is_lines ? (table_lines *)lines : NULL;
}

static void score_line(void *scores, size_t line, const pc_features *features) {
    ((float *)scores)[line] = pc_score(&pc_table_row_forest, features);
}

PyObject *pc_page_score_rows(PyObject *self, PyObject *arguments) {
    table_lines *t = parse_lines(arguments);
    pc_features features;
    features.names = NULL;
    return t && visit_row_starts(t, (pc_page_data *)self, &features, score_line, t->scores) ? Py_NewRef(Py_None) : NULL;
}

static void note_features(void *context, size_t line, const pc_features *features) {
    PyObject **samples = context;
    Py_ssize_t size = (Py_ssize_t)(features->count * sizeof(float));
    if (*samples) pc_append(samples, Py_BuildValue("ny#", (Py_ssize_t)line, (const char *)features->values, size));
}

PyObject *pc_page_row_features(PyObject *self, PyObject *arguments) {
    table_lines *t = parse_lines(arguments);
    const char *known[PC_MOST_FEATURES];
    pc_features features = {.names = known};
    PyObject *samples = t ? PyList_New(0) : NULL;
    if (samples && !visit_row_starts(t, (pc_page_data *)self, &features, note_features, &samples)) Py_CLEAR(samples);
    PyObject *names = samples ? PyList_New(0) : NULL;
    for (size_t i = 0; names && i < features.count; i++) pc_append(&names, PyUnicode_FromString(known[i]));
    return Py_BuildValue("NN", names, samples);
}

/* ---- Lines. ---- */

static PyObject *make_entry(const table_lines *t, const pc_entry *entry) {
    PyObject *phrases = PyTuple_New(entry->count);
    for (uint32_t i = 0; phrases && i < entry->count; i++)
        PyTuple_SetItem(phrases, i, pc_share(pc_phrase_record(&t->text, &entry->phrases[i])));
    return PC_RECORD(t->entry_type, PyLong_FromLong(entry->first), PyLong_FromLong(entry->last), phrases,
                     PyLong_FromLong(1));
}

static PyObject *make_line(const table_lines *t, size_t index) {
    const pc_grid_line *line = &t->body.lines[index];
    PyObject *entries = PyTuple_New(line->entry_count);
    for (uint32_t i = 0; entries && i < line->entry_count; i++) {
        PyObject *entry = make_entry(t, &line->entries[i]);
        if (!entry || PyTuple_SetItem(entries, i, entry) < 0) Py_CLEAR(entries);
    }
    return PC_RECORD(t->line_type, PyFloat_FromDouble(line->baseline), PyFloat_FromDouble(line->size),
                     PyLong_FromLong(line->band), PyFloat_FromDouble(t->scores[index]), entries);
}

static PyObject *take(PyObject *self, PyObject *arguments) {
    const table_lines *t = (table_lines *)self;
    Py_ssize_t first, end;
    PyObject *lines = PyArg_ParseTuple(arguments, "nn", &first, &end) ? PyList_New(0) : NULL;
    for (Py_ssize_t i = lines ? PC_MAX(first, 0) : 0; lines && i < end && (size_t)i < t->body.line_count; i++)
        pc_append(&lines, make_line(t, (size_t)i));
    return lines;
}

static PyObject *has_bold_from(PyObject *self, PyObject *arguments) {
    const table_lines *t = (table_lines *)self;
    Py_ssize_t first;
    if (!PyArg_ParseTuple(arguments, "n", &first)) return NULL;
    for (size_t i = (size_t)PC_MAX(first, 0); i < t->body.line_count; i++)
        for (uint32_t j = 0; j < t->body.lines[i].entry_count; j++)
            if (t->body.lines[i].entries[j].phrases->is_bold) return pc_make_bool(true);
    return pc_make_bool(false);
}

/* ---- Rows. ---- */

static bool mark_lower_case(table_lines *t) {
    for (pc_grid_line *line = t->text.lines; line < t->text.lines + t->text.line_count; line++)
        line->phrases->starts_in_lower_case = pc_is_lower(pc_first_of(pc_phrase_text(line->phrases)));
    return !PyErr_Occurred();
}

static PyObject *find_rows(PyObject *self, PyObject *arguments) {
    table_lines *t = (table_lines *)self;
    PyObject *rules;
    Py_ssize_t first;
    pc_row_settings s;
    if (!PyArg_ParseTuple(arguments, "nO!(ddddddI)(dpppp)", &first, &PyList_Type, &rules, &s.starts_row, &s.surely,
                          &s.widest_leading, &s.interleaved, &s.level, &s.blank_line, &s.fewest_ruled_rows,
                          &s.fewest_words, &s.is_by_text, &s.follows_scores, &s.keeps_blank_rows, &s.keeps_lists))
        return NULL;
    if ((size_t)first >= t->body.line_count) return PyErr_Format(PyExc_IndexError, "the table has no such line");
    if (!s.follows_scores && !mark_lower_case(t)) return NULL;
    t->row_count = pc_find_rows(&t->body, (size_t)first, &s, t->rows, t->marks);
    PyObject *tops = PyList_New(0);
    for (const pc_table_row *row = t->rows; tops && row < t->rows + t->row_count; row++) {
        PyObject *rule = row->rule < 0 ? NULL : PyList_GetItem(rules, row->rule);
        pc_append(&tops, row->rule < 0 ? PyFloat_FromDouble(row->top) : rule ? PySequence_GetItem(rule, 0) : NULL);
    }
    return tops;
}

typedef struct {
    const pc_table_text *text;
    PyObject *function;
} wording;

/* A failure leaves its exception set, for the kernel's caller. */
static bool ask_carries_on(void *context, const pc_grid_phrase *upper, const pc_grid_phrase *lower) {
    const wording *w = context;
    PyObject *answer = PyErr_Occurred() ? NULL
                                        : PyObject_CallFunctionObjArgs(w->function, pc_phrase_record(w->text, upper),
                                                                       pc_phrase_record(w->text, lower), NULL);
    bool verdict = answer && PyObject_IsTrue(answer) > 0;
    Py_XDECREF(answer);
    return verdict;
}

static PyObject *make_row(const table_lines *t, const pc_table_cells *found, size_t row) {
    const pc_table_cell *cells = found->cells + row * t->body.column_count;
    PyObject *entries = PyTuple_New(found->counts[row]);
    for (uint32_t i = 0; entries && i < found->counts[row]; i++) {
        PyObject *phrases = PyTuple_New(cells[i].count);
        for (uint32_t j = 0, at = cells[i].head; phrases && j < cells[i].count; j++, at = found->next[at])
            PyTuple_SetItem(phrases, j, pc_share(pc_phrase_record(&t->text, &t->body.phrases[at])));
        PyObject *entry = PC_RECORD(t->entry_type, PyLong_FromLong(cells[i].first), PyLong_FromLong(cells[i].last),
                                    phrases, PyLong_FromLong(cells[i].rowspan));
        if (!entry || PyTuple_SetItem(entries, i, entry) < 0) Py_CLEAR(entries);
    }
    return entries;
}

static PyObject *make_rows(PyObject *self, PyObject *arguments) {
    table_lines *t = (table_lines *)self;
    wording w = {&t->text, NULL};
    pc_span_settings s = {.carries_on = ask_carries_on, .context = &w};
    if (!PyArg_ParseTuple(arguments, "(dddddI)pO", &s.mostly_drawn, &s.off_centre, &s.section_off_centre,
                          &s.widest_leading, &s.line_shift, &s.label_columns, &s.are_ruled, &w.function))
        return NULL;
    size_t count = t->row_count;
    if (!count) return PyList_New(0);
    pc_table_cells found = {PyMem_Calloc(count + 1, t->body.column_count * sizeof *found.cells),
                            PyMem_Calloc(count + t->text.count, sizeof(uint32_t)), NULL, t->marks};
    PyObject *rows = found.cells && found.counts ? PyList_New(0) : PyErr_NoMemory();
    if (rows) {
        found.next = found.counts + count;
        pc_find_cells(&t->body, t->rows, count, &s, &found);
        if (PyErr_Occurred()) Py_CLEAR(rows);
    }
    for (size_t row = 0; rows && row < count; row++) pc_append(&rows, make_row(t, &found, row));
    PyMem_Free(found.cells);
    PyMem_Free(found.counts);
    return rows;
}

#define METHOD(name) {#name, name, METH_VARARGS, NULL}
static PyMethodDef methods[] = {METHOD(take), METHOD(has_bold_from), METHOD(find_rows), METHOD(make_rows), {0}};
static PyType_Slot slots[] = {{Py_tp_dealloc, free_lines}, {Py_tp_methods, methods}, {0}};

PyType_Spec pc_table_lines_spec = {"pdfcore._native._objects.TableLines", sizeof(table_lines), 0,
                                   Py_TPFLAGS_DEFAULT | Py_TPFLAGS_DISALLOW_INSTANTIATION | Py_TPFLAGS_IMMUTABLETYPE,
                                   slots};
