/* Writes the cells of a Table for Markdown and HTML. Python writes those that need an escape, or have several styles.
 */
#include "python/blocks.h"
#include "python/table_grid.h"

enum { TEXT, ROW, COLUMN, ROWSPAN, COLSPAN, CELL_FIELDS = 7 };

static bool may_be_space(Py_UCS4 character) {
    return character <= ' ' || character > '~';
}

static PyObject *stripped(PyObject *text) {
    Py_ssize_t length = PyUnicode_GetLength(text);
    if (length && (may_be_space(PyUnicode_ReadChar(text, 0)) || may_be_space(PyUnicode_ReadChar(text, length - 1))))
        return PyObject_CallMethod(text, "strip", NULL);
    return pc_share(text);
}

/* What follows a line of a paragraph: nothing after a word's hyphen, and else a space. Null on failure. */
static const char *joint_after(PyObject *line) {
    Py_ssize_t length = PyUnicode_GetLength(line);
    if (PyUnicode_ReadChar(line, length - 1) != '-') return " ";
    bool is_in_word = length > 1 && pc_is_alnum(PyUnicode_ReadChar(line, length - 2));
    return is_in_word ? "" : PyErr_Occurred() ? NULL : " ";
}

static PyObject *unwrap(PyObject *text) {
    if (!pc_has_character(text, '\n') && !pc_has_character(text, '\r')) return pc_share(text);
    PyObject *lines = PyUnicode_Splitlines(text, false), *parts = lines ? PyList_New(0) : NULL;
    const char *joint = "";
    for (Py_ssize_t i = 0; parts && i < PyList_Size(lines); i++) {
        PyObject *line = stripped(PyList_GetItem(lines, i));
        if (line && !PyUnicode_GetLength(line)) {
            joint = PyList_Size(parts) ? "\n" : "";
            Py_DECREF(line);
            continue;
        }
        if (line && *joint) pc_append(&parts, PyUnicode_FromOrdinal(*joint));
        if (pc_append(&parts, line) && !(joint = joint_after(line))) Py_CLEAR(parts);
    }
    Py_XDECREF(lines);
    return pc_join_parts(parts, "");
}

PyObject *pc_unwrap(PyObject *Py_UNUSED(module), PyObject *arguments) {
    PyObject *text;
    return PyArg_ParseTuple(arguments, "U", &text) ? unwrap(text) : NULL;
}

PyObject *pc_find_words(PyObject *Py_UNUSED(module), PyObject *arguments) {
    PyObject *text, *piece;
    Py_ssize_t end, start = -1;
    if (!PyArg_ParseTuple(arguments, "UUn", &text, &piece, &end)) return NULL;
    PyObject *words = PyUnicode_Split(piece, NULL, -1);
    if (!words) return NULL;
    for (Py_ssize_t i = 0; i < PyList_Size(words); i++) {
        PyObject *word = PyList_GetItem(words, i);
        Py_ssize_t at = PyUnicode_Find(text, word, end, PY_SSIZE_T_MAX, 1);
        if (at < 0) return Py_DECREF(words), PyErr_Format(PyExc_ValueError, "the text lacks a word");
        start = i ? start : at, end = at + PyUnicode_GetLength(word);
    }
    Py_DECREF(words);
    return start < 0 ? Py_NewRef(Py_None) : Py_BuildValue("nn", start, end);
}

typedef struct {
    bool is_sign[256];
    PyObject *bold_rows, *opening, *closing, *run_type, *write_text, *write_cell, *runs_name;
} writer;

/* Whether a text may need an escape. One with a lone surrogate counts as such. */
static bool has_sign(const writer *w, PyObject *text) {
    Py_ssize_t length;
    const char *bytes = PyUnicode_AsUTF8AndSize(text, &length);
    if (!bytes) return PyErr_Clear(), true;
    bool found = false;
    for (Py_ssize_t i = 0; i < length; i++) found |= w->is_sign[(uint8_t)bytes[i]];
    return found;
}

/* Whether the runs are the cell's whole text, in bold and no other style. */
static bool is_only_bold(const writer *w, PyObject *runs, PyObject *text) {
    PyObject *run = PyTuple_Check(runs) && Py_SIZE(runs) == 1 ? PyTuple_GetItem(runs, 0) : NULL;
    if (!run || (PyObject *)Py_TYPE(run) != w->run_type || Py_SIZE(run) != PC_RUN_FIELDS) return false;
    for (Py_ssize_t i = PC_RUN_BOLD; i <= PC_RUN_LINK; i++)
        if (PyTuple_GetItem(run, i) != (i == PC_RUN_BOLD ? Py_True : i == PC_RUN_LINK ? Py_None : Py_False))
            return false;
    PyObject *run_text = PyTuple_GetItem(run, PC_RUN_TEXT);
    return PyUnicode_Check(run_text) && PyUnicode_Compare(run_text, text) == 0;
}

static PyObject *write_plain(const writer *w, PyObject *text) {
    if (!has_sign(w, text)) return pc_share(text);
    PyObject *whole = unwrap(text);
    if (!whole || (whole != text && !has_sign(w, whole))) return whole;
    PyObject *written = PyObject_CallFunctionObjArgs(w->write_text, whole, NULL);
    Py_DECREF(whole);
    return written;
}

static PyObject *write_bold(const writer *w, PyObject *cell, PyObject *text) {
    int is_shown_plain = PySequence_Contains(w->bold_rows, PyTuple_GetItem(cell, ROW));
    if (is_shown_plain) return is_shown_plain < 0 ? NULL : write_plain(w, text);
    PyObject *whole = unwrap(text), *core = whole ? stripped(whole) : NULL, *written = NULL;
    if (core && PyUnicode_GetLength(core) && PyUnicode_GetLength(core) == PyUnicode_GetLength(whole) &&
        !has_sign(w, core))
        written = PyUnicode_FromFormat("%U%U%U", w->opening, core, w->closing);
    else if (core)
        written = PyObject_CallFunctionObjArgs(w->write_cell, cell, NULL);
    Py_XDECREF(whole);
    Py_XDECREF(core);
    return written;
}

static bool is_cell(PyObject *cell) {
    if (PyTuple_Check(cell) && Py_SIZE(cell) == CELL_FIELDS) return true;
    return PyErr_Format(PyExc_TypeError, "a table holds cells"), false;
}

static PyObject *write_cell(const writer *w, PyObject *cell) {
    PyObject *runs = is_cell(cell) ? PyObject_GetAttr(cell, w->runs_name) : NULL, *written;
    if (!runs) return NULL;
    PyObject *text = PyTuple_GetItem(cell, TEXT);
    if (PyUnicode_Check(text) && PyTuple_Check(runs) && !Py_SIZE(runs))
        written = write_plain(w, text);
    else if (PyUnicode_Check(text) && is_only_bold(w, runs, text))
        written = write_bold(w, cell, text);
    else
        written = PyObject_CallFunctionObjArgs(w->write_cell, cell, NULL);
    Py_DECREF(runs);
    return written;
}

PyObject *pc_write_cells(PyObject *Py_UNUSED(module), PyObject *arguments) {
    PyObject *sequence;
    const char *signs;
    writer w = {.is_sign = {['\n'] = true, ['\r'] = true}};
    if (!PyArg_ParseTuple(arguments, "OO(sUU)O&OO", &sequence, &w.bold_rows, &signs, &w.opening, &w.closing,
                          pc_record_type, &w.run_type, &w.write_text, &w.write_cell))
        return NULL;
    for (; *signs; signs++) w.is_sign[(uint8_t)*signs] = true;
    PyObject *cells = PySequence_Tuple(sequence);
    w.runs_name = cells ? PyUnicode_InternFromString("runs") : NULL;
    PyObject *texts = w.runs_name ? PyList_New(0) : NULL;
    for (Py_ssize_t i = 0; texts && i < Py_SIZE(cells); i++)
        pc_append(&texts, write_cell(&w, PyTuple_GetItem(cells, i)));
    Py_XDECREF(w.runs_name);
    Py_XDECREF(cells);
    return texts;
}

/* Reads the fields of a cell from its row to its column span. */
static bool read_place(PyObject *cell, Py_ssize_t *place) {
    if (!is_cell(cell)) return false;
    for (Py_ssize_t i = ROW; i <= COLSPAN; i++)
        if ((place[i] = PyLong_AsLong(PyTuple_GetItem(cell, i))) == -1 && PyErr_Occurred()) return false;
    return true;
}

/* Makes lists of `length` references to `filler`. */
static PyObject *make_rows(Py_ssize_t count, Py_ssize_t length, PyObject *filler) {
    PyObject *rows = PyList_New(0);
    for (Py_ssize_t i = 0; rows && i < count; i++) {
        PyObject *row = PyList_New(PC_MAX(length, 0));
        for (Py_ssize_t j = 0; row && j < length; j++) PyList_SetItem(row, j, pc_share(filler));
        pc_append(&rows, row);
    }
    return rows;
}

PyObject *pc_texts_by_place(PyObject *Py_UNUSED(module), PyObject *arguments) {
    PyObject *sequence, *texts, *filler;
    Py_ssize_t height, width, place[COLSPAN + 1];
    if (!PyArg_ParseTuple(arguments, "OO!nnO", &sequence, &PyList_Type, &texts, &height, &width, &filler)) return NULL;
    PyObject *cells = PySequence_Tuple(sequence), *rows = cells ? make_rows(height, width, filler) : NULL;
    for (Py_ssize_t i = 0; rows && i < Py_SIZE(cells); i++) {
        PyObject *row = read_place(PyTuple_GetItem(cells, i), place) ? PyList_GetItem(rows, place[ROW]) : NULL;
        PyObject *text = row ? PyList_GetItem(texts, i) : NULL;
        if (!text || PyList_SetItem(row, place[COLUMN], pc_share(text)) < 0) Py_CLEAR(rows);
    }
    Py_XDECREF(cells);
    return rows;
}

static PyObject *make_spanning_tag(const Py_ssize_t *place, const char *name) {
    if (place[COLSPAN] < 2) return PyUnicode_FromFormat("<%s rowspan=\"%zd\">", name, place[ROWSPAN]);
    if (place[ROWSPAN] < 2) return PyUnicode_FromFormat("<%s colspan=\"%zd\">", name, place[COLSPAN]);
    return PyUnicode_FromFormat("<%s rowspan=\"%zd\" colspan=\"%zd\">", name, place[ROWSPAN], place[COLSPAN]);
}

PyObject *pc_html_cells(PyObject *Py_UNUSED(module), PyObject *arguments) {
    PyObject *sequence, *texts;
    Py_ssize_t height, header_rows, place[COLSPAN + 1];
    if (!PyArg_ParseTuple(arguments, "OO!nn", &sequence, &PyList_Type, &texts, &height, &header_rows)) return NULL;
    PyObject *cells = PySequence_Tuple(sequence);
    PyObject *tags = cells ? Py_BuildValue("ssss", "<td>", "</td>", "<th>", "</th>") : NULL;
    PyObject *rows = tags ? make_rows(height, 0, NULL) : NULL;
    for (Py_ssize_t i = 0; rows && i < Py_SIZE(cells); i++) {
        PyObject *row = read_place(PyTuple_GetItem(cells, i), place) ? PyList_GetItem(rows, place[ROW]) : NULL;
        PyObject *text = row ? PyList_GetItem(texts, i) : NULL;
        bool is_header = text && place[ROW] < header_rows;
        PyObject *opening = !text ? NULL
                            : place[ROWSPAN] > 1 || place[COLSPAN] > 1
                                ? make_spanning_tag(place, is_header ? "th" : "td")
                                : pc_share(PyTuple_GetItem(tags, 2 * is_header));
        if (!opening || PyList_Append(row, opening) < 0 || PyList_Append(row, text) < 0 ||
            PyList_Append(row, PyTuple_GetItem(tags, 2 * is_header + 1)) < 0)
            Py_CLEAR(rows);
        Py_XDECREF(opening);
    }
    Py_XDECREF(tags);
    Py_XDECREF(cells);
    return rows;
}

static PyObject *shift_cell(PyObject *cell, Py_ssize_t row, PyObject *runs_name) {
    PyObject *fields[CELL_FIELDS];
    for (Py_ssize_t i = 0; i < CELL_FIELDS; i++)
        fields[i] = i == ROW ? PyLong_FromSsize_t(row) : pc_share(PyTuple_GetItem(cell, i));
    PyObject *moved = pc_make_record((PyObject *)Py_TYPE(cell), fields, CELL_FIELDS);
    PyObject *runs = moved ? PyObject_GetAttr(cell, runs_name) : NULL;
    if (runs && PyTuple_Check(runs) && !Py_SIZE(runs)) return Py_DECREF(runs), moved;
    return pc_with_attribute(moved, runs_name, runs);
}

PyObject *pc_shift_cells(PyObject *Py_UNUSED(module), PyObject *arguments) {
    PyObject *sequence;
    Py_ssize_t first_row, place[COLSPAN + 1];
    int shift;
    PyObject *cells =
        PyArg_ParseTuple(arguments, "Oni", &sequence, &first_row, &shift) ? PySequence_Tuple(sequence) : NULL;
    PyObject *runs_name = cells ? PyUnicode_InternFromString("runs") : NULL, *moved = runs_name ? PyList_New(0) : NULL;
    for (Py_ssize_t i = 0; moved && i < Py_SIZE(cells); i++) {
        PyObject *cell = PyTuple_GetItem(cells, i);
        if (!read_place(cell, place))
            Py_CLEAR(moved);
        else if (place[ROW] >= first_row)
            pc_append(&moved, shift_cell(cell, place[ROW] + shift, runs_name));
    }
    Py_XDECREF(runs_name);
    Py_XDECREF(cells);
    return moved;
}
