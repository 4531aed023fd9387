/* Measures the outermost lines at the top and the foot of a page. See pdfcore/layout/blocks/margin_lines.py. */
#include "python/blocks.h"

#include <math.h>

#include "base/sort.h"

enum { MOST_ROWS = 8, MOST_DIGITS = 9 }; /* the second as in DIGITS of pdfcore/layout/patterns.py */

typedef struct {
    struct {
        double most, shift, apart;
        pc_prose_settings prose;
    } rows; /* as they are packed */
    double margin;
    PyObject *type, *angle;
} settings;

/* The lines of all columns on one baseline. */
typedef struct {
    const pc_line *const *parts;
    size_t count;
    bool is_apart;
} row;

/* Takes up to MOST_DIGITS digits off one end of the text. */
static size_t take_digits(pc_utf8 *text, uint32_t (*take)(pc_utf8 *)) {
    size_t count = 0;
    for (pc_utf8 rest = *text; count < MOST_DIGITS && pc_is_decimal(take(&rest)); count++) *text = rest;
    return count;
}

static PyObject *make_pattern(pc_utf8 text) {
    pc_buffer pattern = {0};
    const uint8_t *plain = text.start;
    while (text.start < text.end) {
        const uint8_t *at = text.start;
        if (*at < 0x80 && !pc_is_digit(*at)) {
            text.start++;
            continue;
        }
        if (!pc_is_decimal(pc_take_first(&text))) continue;
        text.start = at;
        if (!take_digits(&text, pc_take_first)) break;
        pc_write(&pattern, (pc_utf8){plain, at});
        pc_write_byte(&pattern, '0');
        plain = text.start;
    }
    pc_write(&pattern, (pc_utf8){plain, text.end});
    return pc_finish_string(&pattern);
}

PyObject *pc_number_pattern(PyObject *module, PyObject *arguments) {
    (void)module;
    PyObject *string;
    pc_utf8 text;
    PyObject *bytes = PyArg_ParseTuple(arguments, "U", &string) ? pc_encode(string, &text) : NULL;
    PyObject *pattern = bytes ? make_pattern(text) : NULL;
    Py_XDECREF(bytes);
    return pattern;
}

/* Adds the number at one end of the text, if only signs stand outside it. */
static void add_outer_number(PyObject **numbers, pc_utf8 text, bool at_start) {
    uint32_t (*take)(pc_utf8 *) = at_start ? pc_take_first : pc_take_last;
    for (pc_utf8 rest = text; rest.start < rest.end && !pc_is_word(take(&rest));) text = rest;
    pc_utf8 rest = text;
    if (!take_digits(&rest, take)) return;
    PyObject *digits = pc_decode(at_start ? (pc_utf8){text.start, rest.start} : (pc_utf8){rest.end, text.end});
    pc_append(numbers, digits ? PyNumber_Long(digits) : NULL);
    Py_XDECREF(digits);
}

/* True for two or three digits with spaces between them, as in a page number that is spaced out. */
static bool is_spaced_number(pc_utf8 text) {
    for (int digits = 1; digits <= 3 && pc_is_decimal(pc_take_first(&text)); digits++) {
        if (text.start == text.end) return digits > 1;
        if (pc_take_first(&text) != ' ') break;
    }
    return false;
}

static void remove_spaces(pc_buffer *text) {
    size_t size = 0;
    for (size_t i = 0; i < text->size; i++)
        if (text->bytes[i] != ' ') text->bytes[size++] = text->bytes[i];
    text->size = size;
}

/* See MarginLine. */
static PyObject *make_row(const settings *s, const row *r, PyObject *side, double edge) {
    PyObject *parts = PyList_New(0), *numbers = PyList_New(0);
    for (size_t i = 0; i < r->count; i++) pc_append(&parts, pc_share((PyObject *)pc_object_of(r->parts[i])));
    for (size_t i = 0; i < 2 * r->count; i++) add_outer_number(&numbers, r->parts[i % r->count]->text, i < r->count);
    pc_buffer text = {0};
    pc_write_lines(&text, r->parts, r->count, ' ');
    if (is_spaced_number(pc_written(&text, 0))) remove_spaces(&text);
    PyObject *pattern = make_pattern(pc_written(&text, 0));
    return PC_RECORD(s->type, pc_share(side), pc_share(s->angle),
                     PyFloat_FromDouble(fabs(r->parts[0]->baseline - edge)), pc_finish_tuple(parts),
                     pc_finish_string(&text), pattern, pc_make_bool(r->is_apart), pc_finish_tuple(numbers));
}

/* True if three lines are evenly spaced, as in a manuscript, and a sentence runs through the outer two. */
static bool is_spaced_prose(const pc_line *const *lines, const pc_prose_settings *s) {
    if (!pc_is_evenly_spaced(lines, s) || !pc_are_equal(pc_object_of(lines[0])->font, pc_object_of(lines[1])->font))
        return false;
    bool is_downwards = lines[0]->baseline < lines[1]->baseline;
    uint32_t last = pc_last_of(lines[!is_downwards]->text);
    return lines[is_downwards]->flags & PC_TRAIT_OPENS_LOWER || last == ',' ||
           (pc_is_alpha(last) && !pc_is_upper(last));
}

/* `lines` are sorted from the edge inwards. */
static void add_edge(PyObject **edges, const settings *s, pc_lines lines, PyObject *side, double edge) {
    row rows[MOST_ROWS];
    size_t count = 0;
    for (size_t end = 0; (double)count < s->rows.most && end < lines.count;) {
        const pc_line *const *parts = lines.at + end, *first = parts[0];
        if (fabs(first->baseline - edge) > s->margin || first->flags & (PC_STYLE_FLAG_FLOAT | PC_STYLE_FLAG_DISPLAY))
            break;
        size_t level = pc_level_lines(parts, lines.count - end, s->rows.shift), taken = 1;
        while (taken < level && !(parts[taken]->flags & PC_STYLE_FLAG_FLOAT)) taken++; /* a float then ends the loop */
        end += taken;
        const pc_line *inner = end < lines.count ? lines.at[end] : NULL;
        bool is_apart =
            !inner || fabs(inner->baseline - first->baseline) > s->rows.apart * PC_MIN(first->size, inner->size);
        if (is_apart && taken == 1 && end + 1 < lines.count) is_apart = !is_spaced_prose(parts, &s->rows.prose);
        rows[count++] = (row){parts, taken, is_apart};
    }
    while (count && !rows[count - 1].is_apart) count--;
    if (!count) return;
    PyObject *found = PyList_New(0);
    for (size_t i = 0; found && i < count; i++) pc_append(&found, make_row(s, &rows[i], side, edge));
    pc_append(edges, found);
}

/* Baselines were measured in single precision, so the keys lose nothing. */
static bool sort_by_baseline(pc_lines *lines) {
    uint64_t *keys = PyMem_Malloc(2 * lines->count * sizeof *keys);
    const pc_line **sorted = PyMem_Malloc(lines->count * sizeof *sorted);
    bool has_room = keys && sorted;
    if (has_room) {
        for (size_t i = 0; i < lines->count; i++) keys[i] = pc_sort_key((float)lines->at[i]->baseline, i);
        pc_sort_keys(keys, lines->count, keys + lines->count);
        for (size_t i = 0; i < lines->count; i++) sorted[i] = lines->at[(uint32_t)keys[i]];
        memcpy(lines->at, sorted, lines->count * sizeof *sorted);
    }
    PyMem_Free(keys);
    PyMem_Free(sorted);
    return has_room || PyErr_NoMemory();
}

static void reverse(pc_lines lines) {
    for (size_t i = 0; i < lines.count / 2; i++) {
        const pc_line *line = lines.at[i];
        lines.at[i] = lines.at[lines.count - 1 - i];
        lines.at[lines.count - 1 - i] = line;
    }
}

/* Returns a list of the lines of the visible columns at an angle. */
static PyObject *shown_lines(PyObject *columns, PyObject *angle) {
    PyObject *shown = PyList_New(0);
    pc_column column;
    for (Py_ssize_t i = 0; i < PyList_Size(columns) && !PyErr_Occurred(); i++)
        if (pc_read_column(PyList_GetItem(columns, i), &column) &&
            PyTuple_GetItem(column.record, PC_COLUMN_HIDDEN) != Py_True &&
            PyLong_AsLong(PyTuple_GetItem(column.record, PC_COLUMN_ANGLE)) == PyLong_AsLong(angle))
            PyList_SetSlice(shown, PY_SSIZE_T_MAX, PY_SSIZE_T_MAX, column.lines);
    return pc_checked(shown);
}

PyObject *pc_margin_lines(PyObject *module, PyObject *arguments) {
    (void)module;
    PyObject *columns, *packed, *header, *footer;
    double top, bottom;
    settings s;
    if (!PyArg_ParseTuple(arguments, "O!O!dddUUOO&", &PyList_Type, &columns, &PyLong_Type, &s.angle, &top, &bottom,
                          &s.margin, &header, &footer, &packed, pc_record_type, &s.type) ||
        !pc_unpack(packed, &s.rows, sizeof s.rows))
        return NULL;
    if (!(s.rows.most <= MOST_ROWS)) return PyErr_Format(PyExc_ValueError, "too many lines");
    PyObject *shown = shown_lines(columns, s.angle), *found = shown ? PyList_New(0) : NULL;
    pc_lines lines = {0};
    if (found && pc_read_lines(shown, &lines) && (PyList_Size(columns) == 1 || sort_by_baseline(&lines))) {
        add_edge(&found, &s, lines, header, top);
        reverse(lines);
        add_edge(&found, &s, lines, footer, bottom);
    }
    PyMem_Free(lines.at);
    Py_XDECREF(shown);
    return pc_checked(found);
}
