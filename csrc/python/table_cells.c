/* Makes the Cell records of a table from its rows of entries, and gives them their runs. */
#include "python/table_grid.h"

#include <math.h>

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

/* What stands before a phrase in its cell's text. `*line` is the first phrase of the line so far, or null. */
static const char *joint_before(const maker *m, PyObject *phrases, Py_ssize_t index, const pc_grid_phrase **line) {
    const pc_grid_phrase *phrase = &pc_phrase_at(phrases, index)->own;
    const char *between = index ? joint(m, *line, &pc_phrase_at(phrases, index - 1)->own, phrase) : "";
    if (!index || *between == '\n') *line = phrase;
    return between;
}

static PyObject *make_text(const maker *m, PyObject *phrases) {
    if (Py_SIZE(phrases) == 1) return pc_share(pc_phrase_at(phrases, 0)->text);
    size_t most = 0;
    for (Py_ssize_t i = 0; i < Py_SIZE(phrases); i++) most += strlen("\n\n") + pc_phrase_at(phrases, i)->own.length;
    char *bytes = PyMem_Malloc(most), *end = bytes;
    if (!bytes) return PyErr_NoMemory();
    const pc_grid_phrase *line = NULL;
    for (Py_ssize_t i = 0; i < Py_SIZE(phrases); i++) {
        const pc_grid_phrase *phrase = &pc_phrase_at(phrases, i)->own;
        for (const char *between = joint_before(m, phrases, i, &line); *between;) *end++ = *between++;
        memcpy(end, phrase->text, phrase->length);
        end += phrase->length;
    }
    PyObject *text = PyUnicode_FromStringAndSize(bytes, end - bytes);
    PyMem_Free(bytes);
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

/* Adds the cells of one row, with an empty one for each free column. `ends` has the row at which each column is free.
 */
static bool add_row(const maker *m, PyObject *entries, long row, long *ends, PyObject *none, PyObject **cells,
                    PyObject **phrases) {
    long columns = (long)Py_SIZE(m->xs) - 1, rows = (long)Py_SIZE(m->ys) - 1;
    Py_ssize_t next = 0;
    pc_entry_fields e = {-1, -1, 1, none};
    for (long column = 0; column < columns; column++) {
        if (e.first < column && next < Py_SIZE(entries) && !pc_read_entry(PyTuple_GetItem(entries, next++), &e))
            return false;
        if (ends[column] > row && e.first != column) continue;
        pc_entry_fields own = e.first == column ? e : (pc_entry_fields){column, column, 1, none};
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

/* ---- Styles. ---- */

enum { STYLE_FIELDS = 6 }; /* of a Run, after its text; each is a bit of a phrase's styles */

PyObject *pc_count_styles(PyObject *Py_UNUSED(module), PyObject *arguments) {
    PyObject *cells;
    unsigned counted, of_any = 0, of_all = ~0u;
    long count = 0, total = 0;
    if (!PyArg_ParseTuple(arguments, "O!I", &PyList_Type, &cells, &counted)) return NULL;
    for (Py_ssize_t i = 0; i < PyList_Size(cells); i++) {
        PyObject *phrases = pc_phrase_tuple(PyList_GetItem(cells, i));
        if (!phrases) return NULL;
        for (Py_ssize_t j = 0; j < Py_SIZE(phrases); j++, total++) {
            unsigned styles = pc_phrase_at(phrases, j)->styles;
            of_any |= styles, of_all &= styles, count += (styles & counted) != 0;
        }
        Py_DECREF(phrases);
    }
    return Py_BuildValue("IIll", of_any, of_all, count, total);
}

/* Gathers the runs of one cell. After a failure `runs` is null. */
typedef struct {
    PyObject *type, *split;
    PyObject *runs, *parts;               /* the second are the texts of the run that is open, or null */
    unsigned styles, last_styles, of_any; /* of that run; of the last text, even if empty; and of all runs */
} styler;

static void end_run(styler *s) {
    if (!s->parts) return;
    PyObject *fields[STYLE_FIELDS + 2] = {pc_join_parts(s->parts, "")};
    for (int bit = 0; bit < STYLE_FIELDS; bit++) fields[1 + bit] = pc_make_bool(s->styles >> bit & 1);
    fields[STYLE_FIELDS + 1] = Py_NewRef(Py_None);
    pc_append(&s->runs, pc_make_record(s->type, fields, PC_COUNT(fields)));
    s->parts = NULL, s->of_any |= s->styles;
}

/* Steals the reference to `text`. */
static void add_text(styler *s, PyObject *text, unsigned styles) {
    s->last_styles = styles;
    if (text && !PyUnicode_GetLength(text)) {
        Py_DECREF(text);
        return;
    }
    if (styles != s->styles) end_run(s);
    if (!s->parts) s->parts = PyList_New(0), s->styles = styles;
    if (!pc_append(&s->parts, text)) Py_CLEAR(s->runs);
}

/* The joint has the style of the texts around it if they share one, and else none. */
static void add_after(styler *s, const char *joint, PyObject *text, unsigned styles) {
    if (*joint) add_text(s, PyUnicode_FromString(joint), styles == s->last_styles ? styles : 0);
    add_text(s, pc_share(text), styles);
}

static void add_mixed(styler *s, const char *joint, PyObject *phrase, unsigned wanted) {
    PyObject *list = PyObject_CallFunction(s->split, "OI", phrase, wanted),
             *runs = list ? PySequence_Tuple(list) : NULL;
    if (!runs) Py_CLEAR(s->runs);
    for (Py_ssize_t i = 0; s->runs && i < Py_SIZE(runs); i++) {
        PyObject *run = PyTuple_GetItem(runs, i);
        if (!PyTuple_Check(run) || Py_SIZE(run) <= STYLE_FIELDS || !PyUnicode_Check(PyTuple_GetItem(run, 0))) {
            PyErr_Format(PyExc_TypeError, "not a run");
            Py_CLEAR(s->runs);
            break;
        }
        unsigned styles = 0;
        for (int bit = 0; bit < STYLE_FIELDS; bit++)
            styles |= (unsigned)(PyTuple_GetItem(run, 1 + bit) == Py_True) << bit;
        add_after(s, i ? "" : joint, PyTuple_GetItem(run, 0), styles);
    }
    Py_XDECREF(runs);
    Py_XDECREF(list);
}

/* Returns -1 on failure. */
static int has_letter(PyObject *phrases) {
    for (Py_ssize_t i = 0; i < Py_SIZE(phrases); i++)
        for (pc_utf8 text = pc_phrase_text(&pc_phrase_at(phrases, i)->own); text.start < text.end;)
            if (pc_is_alpha(pc_take_first(&text))) return 1;
    return PyErr_Occurred() ? -1 : 0;
}

/* Makes the tuple of a cell's runs, which is empty if all are plain. Styles in `lettered` need a letter in the cell. */
static PyObject *make_runs(const maker *m, styler s, PyObject *phrases, unsigned wanted, unsigned lettered) {
    unsigned styles = 0;
    for (Py_ssize_t i = 0; i < Py_SIZE(phrases); i++) styles |= pc_phrase_at(phrases, i)->styles;
    if (!(styles & wanted)) return PyTuple_New(0);
    int keeps_all = styles & wanted & lettered ? has_letter(phrases) : 1;
    s.runs = keeps_all < 0 ? NULL : PyList_New(0);
    if (!keeps_all) wanted &= ~lettered;
    const pc_grid_phrase *line = NULL;
    for (Py_ssize_t i = 0; s.runs && i < Py_SIZE(phrases); i++) {
        const pc_phrase_object *phrase = pc_phrase_at(phrases, i);
        const char *between = joint_before(m, phrases, i, &line);
        if (phrase->styles & PC_PHRASE_IS_MIXED)
            add_mixed(&s, between, PyTuple_GetItem(phrases, i), wanted);
        else
            add_after(&s, between, phrase->text, phrase->styles & wanted);
    }
    if (!s.runs) return Py_XDECREF(s.parts), NULL;
    end_run(&s);
    return s.runs && !s.of_any ? (Py_DECREF(s.runs), PyTuple_New(0)) : pc_finish_tuple(s.runs);
}

PyObject *pc_style_cells(PyObject *Py_UNUSED(module), PyObject *arguments) {
    PyObject *cells, *phrases;
    maker m = {0};
    styler s = {0};
    unsigned wanted, lettered;
    if (!PyArg_ParseTuple(arguments, "O!O!II(ff)O&O", &PyList_Type, &cells, &PyList_Type, &phrases, &wanted, &lettered,
                          &m.shift, &m.paragraph_step, pc_record_type, &s.type, &s.split))
        return NULL;
    PyObject *name = PyUnicode_InternFromString("runs");
    bool is_done = name;
    for (Py_ssize_t i = 0; is_done && i < PyList_Size(phrases); i++) {
        PyObject *own = pc_phrase_tuple(PyList_GetItem(phrases, i));
        PyObject *runs = own ? make_runs(&m, s, own, wanted, lettered) : NULL;
        PyObject *cell = runs ? PyList_GetItem(cells, i) : NULL;
        is_done = cell && (!Py_SIZE(runs) || PyObject_GenericSetAttr(cell, name, runs) == 0);
        Py_XDECREF(runs);
        Py_XDECREF(own);
    }
    Py_XDECREF(name);
    return is_done ? Py_NewRef(Py_None) : NULL;
}
