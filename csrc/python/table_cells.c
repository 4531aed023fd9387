/* Makes the Cell records of a table from its rows of entries. */
#include <math.h>

#include "python/table_grid.h"

typedef struct {
    const pc_page_data *page;
    PyObject *type, *page_number;
    PyObject *xs, *ys; /* tuples of the borders' places on the page */
    bool is_turned, reverses_x, reverses_y;
    float shift, paragraph_step;
} maker;

/* What stands between two phrases of a cell. `line` is the first phrase of the line that `before` is on. */
static const char *joint(const maker *m, const pc_grid_phrase *line, const pc_grid_phrase *before,
                         const pc_grid_phrase *phrase) {
    float step = phrase->baseline - before->baseline;
    bool is_level = fabsf(step) <= m->shift * PC_MAX(before->size, phrase->size) &&
                    fabsf(step) < PC_MIN(before->size, phrase->size);
    if (step < 0 || is_level) return phrase->kind == PC_TEXT_SUFFIX && phrase->text[0] == ')' ? "" : " ";
    bool is_bullet = phrase->kind == PC_TEXT_PREFIX && !pc_starts_with_currency(phrase->text, phrase->length);
    return phrase->baseline - line->baseline > m->paragraph_step * line->size || is_bullet ? "\n\n" : "\n";
}

/* Returns a list of each phrase's text, with the joints between them. */
static PyObject *text_parts(const maker *m, PyObject *phrases) {
    PyObject *parts = PyList_New(0);
    pc_grid_phrase line = {0}, before = {0}, phrase;
    for (Py_ssize_t i = 0; parts && i < Py_SIZE(phrases); i++, before = phrase) {
        PyObject *record = PyTuple_GetItem(phrases, i);
        if (!pc_read_phrase(record, &phrase)) return Py_DECREF(parts), NULL;
        const char *between = i ? joint(m, &line, &before, &phrase) : "\n";
        if (*between == '\n') line = phrase;
        if (i) pc_append(&parts, PyUnicode_FromString(between));
        pc_append(&parts, pc_share(PyTuple_GetItem(record, PC_PHRASE_TEXT)));
    }
    return parts;
}

static PyObject *make_text(const maker *m, PyObject *phrases) {
    PyObject *first = Py_SIZE(phrases) == 1 ? PyTuple_GetItem(phrases, 0) : NULL;
    if (first && PyTuple_Check(first)) return pc_share(PyTuple_GetItem(first, PC_PHRASE_TEXT));
    PyObject *empty = PyUnicode_FromStringAndSize("", 0);
    if (!empty || !Py_SIZE(phrases)) return empty;
    PyObject *parts = text_parts(m, phrases), *text = parts ? PyUnicode_Join(empty, parts) : NULL;
    Py_XDECREF(parts);
    Py_DECREF(empty);
    return text;
}

static PyObject *make_cell(const maker *m, PyObject *phrases, long row, long rows, long first, long last) {
    PyObject *x0 = PyTuple_GetItem(m->xs, m->reverses_x ? last + 1 : first),
             *x1 = PyTuple_GetItem(m->xs, m->reverses_x ? first : last + 1);
    PyObject *y0 = PyTuple_GetItem(m->ys, m->reverses_y ? row + rows : row),
             *y1 = PyTuple_GetItem(m->ys, m->reverses_y ? row : row + rows);
    PyObject *box = m->is_turned ? PC_RECORD(m->page->box_type, pc_share(y0), pc_share(x0), pc_share(y1), pc_share(x1))
                                 : PC_RECORD(m->page->box_type, pc_share(x0), pc_share(y0), pc_share(x1), pc_share(y1));
    return PC_RECORD(m->type, make_text(m, phrases), PyLong_FromLong(row), PyLong_FromLong(first),
                     PyLong_FromLong(rows), PyLong_FromLong(last - first + 1), box, pc_share(m->page_number));
}

typedef struct {
    long first, last, rows;
    PyObject *phrases;
} entry;

static bool read_entry(PyObject *record, entry *e) {
    if (!record || !PyTuple_Check(record) || Py_SIZE(record) != 4 ||
        !PyTuple_Check(e->phrases = PyTuple_GetItem(record, 2)))
        return PyErr_Format(PyExc_TypeError, "not an entry"), false;
    e->first = PyLong_AsLong(PyTuple_GetItem(record, 0)), e->last = PyLong_AsLong(PyTuple_GetItem(record, 1));
    e->rows = PyLong_AsLong(PyTuple_GetItem(record, 3));
    return !PyErr_Occurred();
}

/* Adds the cells of one row, with an empty one for each free column. `ends` has the row at which each column is free.
 */
static bool add_row(const maker *m, PyObject *entries, long row, long *ends, PyObject *none, PyObject **cells,
                    PyObject **phrases) {
    long columns = (long)Py_SIZE(m->xs) - 1, rows = (long)Py_SIZE(m->ys) - 1;
    Py_ssize_t next = 0;
    entry e = {-1, -1, 1, none};
    for (long column = 0; column < columns; column++) {
        if (e.first < column && next < Py_SIZE(entries) && !read_entry(PyTuple_GetItem(entries, next++), &e))
            return false;
        if (ends[column] > row && e.first != column) continue;
        entry own = e.first == column ? e : (entry){column, column, 1, none};
        if (own.last < column || own.last >= columns || own.rows < 1 || own.rows > rows - row) break;
        for (; column <= own.last && ends[column] <= row; column++) ends[column] = row + own.rows;
        if (column-- <= own.last) break;
        if (!pc_append(cells, make_cell(m, own.phrases, row, own.rows, own.first, own.last)) ||
            !pc_append(phrases, pc_share(own.phrases)))
            return false;
        if (column == columns - 1 && next == Py_SIZE(entries)) return true;
    }
    bool is_whole = next == Py_SIZE(entries) && e.first < columns;
    for (long column = 0; column < columns; column++) is_whole &= ends[column] > row;
    return is_whole || (PyErr_Format(PyExc_ValueError, "the entries do not fit their row"), false);
}

PyObject *pc_page_table_cells(PyObject *self, PyObject *arguments) {
    maker m = {.page = (pc_page_data *)self};
    PyObject *rows;
    int flags[3];
    if (!PyArg_ParseTuple(arguments, "O!O!O!(ppp)(ff)O&", &PyList_Type, &rows, &PyTuple_Type, &m.xs, &PyTuple_Type,
                          &m.ys, &flags[0], &flags[1], &flags[2], &m.shift, &m.paragraph_step, pc_record_type, &m.type))
        return NULL;
    m.is_turned = flags[0], m.reverses_x = flags[1], m.reverses_y = flags[2];
    if (Py_SIZE(m.xs) < 2 || Py_SIZE(m.ys) != PyList_Size(rows) + 1)
        return PyErr_Format(PyExc_ValueError, "the borders do not fit the rows");
    long *ends = PyMem_Calloc((size_t)Py_SIZE(m.xs), sizeof *ends);
    PyObject *cells = PyList_New(0), *phrases = PyList_New(0), *none = PyTuple_New(0);
    bool is_done = (m.page_number = PyLong_FromLong(m.page->page_number)) && cells && phrases && none &&
                   (ends || PyErr_NoMemory());
    for (Py_ssize_t row = 0; is_done && row < PyList_Size(rows); row++) {
        PyObject *entries = PySequence_Tuple(PyList_GetItem(rows, row));
        is_done = entries && add_row(&m, entries, (long)row, ends, none, &cells, &phrases);
        Py_XDECREF(entries);
    }
    PyObject *made = is_done ? PyTuple_Pack(2, cells, phrases) : NULL;
    PyObject *held[] = {cells, phrases, none, m.page_number};
    for (size_t i = 0; i < PC_COUNT(held); i++) Py_XDECREF(held[i]);
    PyMem_Free(ends);
    return made;
}

PyObject *pc_cell_text_parts(PyObject *Py_UNUSED(module), PyObject *arguments) {
    maker m = {0};
    PyObject *phrases;
    return PyArg_ParseTuple(arguments, "O!(ff)", &PyTuple_Type, &phrases, &m.shift, &m.paragraph_step)
               ? text_parts(&m, phrases)
               : NULL;
}
