/* Measures and selects phrases for the table finder's decisions. */
#include "python/table_grid.h"

#include <math.h>

#include "base/ascii.h"

PyObject *pc_crossing_phrases(PyObject *Py_UNUSED(module), PyObject *arguments) {
    PyObject *iterable, *list;
    int fewest_words;
    size_t count;
    if (!PyArg_ParseTuple(arguments, "OOi", &iterable, &list, &fewest_words)) return NULL;
    double *xs = pc_read_doubles(list, &count);
    PyObject *phrases = xs ? pc_phrase_tuple(iterable) : NULL, *found = phrases ? PyList_New(0) : NULL;
    for (Py_ssize_t i = 0; found && i < Py_SIZE(phrases); i++) {
        const pc_phrase_object *phrase = pc_phrase_at(phrases, i);
        if (phrase->end - phrase->first >= fewest_words &&
            pc_count_up_to(xs, count, phrase->own.left) != pc_count_up_to(xs, count, phrase->own.right))
            pc_append(&found, PyLong_FromSsize_t(i));
    }
    Py_XDECREF(phrases);
    PyMem_Free(xs);
    return found;
}

/* The number of characters of a phrase that has only strokes and spaces; 0 for any other. */
static Py_ssize_t typed_length(const pc_phrase_object *phrase, PyObject *strokes) {
    if (pc_is_letter(phrase->own.text[0]) || pc_is_digit(phrase->own.text[0])) return 0;
    Py_ssize_t length = PyUnicode_GetLength(phrase->text);
    for (Py_ssize_t i = 0; i < length; i++) {
        Py_UCS4 character = PyUnicode_ReadChar(phrase->text, i);
        if (character != ' ' && !pc_has_character(strokes, character)) return 0;
    }
    return length;
}

static bool is_typed_rule(const pc_table_text *text, const pc_grid_line *line, PyObject *strokes, Py_ssize_t shortest) {
    Py_ssize_t longest = 0;
    for (uint32_t i = 0; i < line->count; i++) {
        Py_ssize_t length = typed_length(pc_phrase_at(text->records, line->phrases[i].index), strokes);
        if (!length) return false;
        longest = PC_MAX(longest, length);
    }
    return longest >= shortest;
}

PyObject *pc_split_typed_rules(PyObject *Py_UNUSED(module), PyObject *arguments) {
    PyObject *iterable, *strokes;
    float shift;
    Py_ssize_t shortest;
    if (!PyArg_ParseTuple(arguments, "OfUn", &iterable, &shift, &strokes, &shortest)) return NULL;
    PyObject *phrases = pc_phrase_tuple(iterable);
    if (!phrases) return NULL;
    bool has_any = false;
    for (Py_ssize_t i = 0; !has_any && i < Py_SIZE(phrases); i++)
        has_any = typed_length(pc_phrase_at(phrases, i), strokes) >= shortest;
    pc_table_text text;
    bool is_read = has_any && pc_read_table_text(phrases, NULL, 0, shift, &text);
    Py_DECREF(phrases);
    if (!is_read) return has_any ? NULL : Py_NewRef(Py_None);
    PyObject *others = PyList_New(0), *rules = PyList_New(0);
    for (const pc_grid_line *line = text.lines; others && rules && line < text.lines + text.line_count; line++) {
        if (is_typed_rule(&text, line, strokes, shortest))
            pc_append(&rules, pc_make_phrase_list(&text, line));
        else
            for (uint32_t i = 0; i < line->count; i++)
                pc_append(&others, pc_share(pc_phrase_record(&text, &line->phrases[i])));
    }
    pc_free_table_text(&text);
    return Py_BuildValue("NN", others, rules);
}

PyObject *pc_numbered_segments(PyObject *Py_UNUSED(module), PyObject *arguments) {
    PyObject *iterable;
    if (!PyArg_ParseTuple(arguments, "O", &iterable)) return NULL;
    PyObject *phrases = pc_phrase_tuple(iterable), *found = phrases ? PyList_New(0) : NULL;
    for (Py_ssize_t i = 0; found && i < Py_SIZE(phrases); i++) {
        const pc_phrase_object *phrase = pc_phrase_at(phrases, i);
        if (phrase->end - phrase->first < 2) continue;
        const uint8_t *text = phrase->own.text, *space = memchr(text, ' ', phrase->own.length);
        const uint8_t *end = space ? space : text + phrase->own.length;
        if (end == text || pc_is_digit(end[-1]) || end[-1] == '%') pc_append(&found, PyLong_FromLong(phrase->segment));
    }
    Py_XDECREF(phrases);
    return found;
}

PyObject *pc_word_gaps(PyObject *Py_UNUSED(module), PyObject *arguments) {
    PyObject *iterable, *words = PyArg_ParseTuple(arguments, "O", &iterable) ? pc_phrase_tuple(iterable) : NULL;
    if (!words) return NULL;
    PyObject *pairs = PyList_New(0), *spaces = PyList_New(0);
    for (Py_ssize_t i = 1; pairs && spaces && i < Py_SIZE(words); i++) {
        const pc_phrase_object *before = pc_phrase_at(words, i - 1), *after = pc_phrase_at(words, i);
        if (before->segment != after->segment || !(before->own.right < after->own.left)) continue;
        if (before->kind != PC_TEXT_NUMBER) {
            pc_append(&spaces, PyFloat_FromDouble(((double)after->own.left - before->own.right) / after->own.size));
            continue;
        }
        if (pc_is_alpha(pc_first_of(pc_phrase_text(&after->own))))
            pc_append(&pairs, PyTuple_GetSlice(words, i - 1, i + 1));
    }
    Py_DECREF(words);
    return pc_checked(Py_BuildValue("NN", pairs, spaces));
}

/* Counts the phrases that run over their column's border, and lowers `ends` to the numbers' right edges. Returns -1 if
 * a number runs over, or two values share a column. */
static long fit_line(PyObject *phrases, const double *xs, size_t count, double left, double *ends) {
    long overflows = 0;
    size_t last = SIZE_MAX;
    for (Py_ssize_t i = 0; i < Py_SIZE(phrases); i++) {
        const pc_grid_phrase *phrase = &pc_phrase_at(phrases, i)->own;
        size_t column = pc_count_up_to(xs, count, phrase->left);
        if (column == last || phrase->left < left) return -1;
        last = phrase->kind == PC_TEXT_PREFIX ? SIZE_MAX : column;
        if (column == count) continue;
        bool runs_over = phrase->right > xs[column];
        if (phrase->kind == PC_TEXT_NUMBER && runs_over) return -1;
        if (phrase->kind == PC_TEXT_NUMBER) ends[column] = PC_MIN(ends[column], phrase->right);
        overflows += runs_over;
    }
    return overflows;
}

PyObject *pc_fit_to_headings(PyObject *Py_UNUSED(module), PyObject *arguments) {
    PyObject *lines, *list;
    double left;
    size_t count;
    if (!PyArg_ParseTuple(arguments, "O!Od", &PyList_Type, &lines, &list, &left)) return NULL;
    double *xs = pc_read_doubles(list, &count), *ends = xs ? PyMem_Malloc(count * sizeof *ends) : NULL;
    if (!ends) return xs ? (PyMem_Free(xs), PyErr_NoMemory()) : NULL;
    for (size_t i = 0; i < count; i++) ends[i] = INFINITY;
    long overflows = 0;
    for (Py_ssize_t i = 0; overflows >= 0 && i < PyList_Size(lines); i++) {
        PyObject *phrases = pc_phrase_tuple(PyList_GetItem(lines, i));
        long more = phrases ? fit_line(phrases, xs, count, left, ends) : -1;
        overflows = more < 0 ? -1 : overflows + more;
        Py_XDECREF(phrases);
    }
    PyObject *found = overflows >= 0     ? Py_BuildValue("lN", overflows, pc_make_doubles(ends, count))
                      : PyErr_Occurred() ? NULL
                                         : Py_NewRef(Py_None);
    PyMem_Free(xs);
    PyMem_Free(ends);
    return found;
}

/* What stands beside a box of rules. */
typedef struct {
    pc_table_text text;
    double *baselines; /* of its lines */
    double *boxes;     /* of other stacks of rules: four numbers each */
    size_t box_count;
    double long_cell;
} surroundings;

/* Whether a phrase of a line beside the rules belongs to the row that starts with `first`, as its label or as more
 * figures. */
static bool is_cell_of(const surroundings *s, const pc_grid_phrase *first, const pc_grid_line *line,
                       const pc_grid_phrase *phrase) {
    if (phrase->right > first->left) return phrase->kind == PC_TEXT_NUMBER && line->phrases->kind == PC_TEXT_NUMBER;
    if (phrase->kind != PC_TEXT_NUMBER) return first->kind != PC_TEXT_WORDS;
    if (first->kind == PC_TEXT_WORDS && !((double)first->left - phrase->right < s->long_cell * phrase->size))
        return false;
    double x = (double)phrase->left + 1, y = pc_phrase_middle(phrase);
    for (const double *box = s->boxes; box < s->boxes + 4 * s->box_count; box += 4)
        if (box[0] <= x && x <= box[2] && box[1] <= y && y <= box[3]) return false;
    return true;
}

static bool has_cell_beside(const surroundings *s, const pc_grid_phrase *first, double shift) {
    double slack = shift * first->size / 2;
    size_t near = pc_count_up_to(s->baselines, s->text.line_count, first->baseline - slack);
    if (near >= pc_count_up_to(s->baselines, s->text.line_count, first->baseline + slack)) return false;
    const pc_grid_line *line = &s->text.lines[near];
    for (uint32_t i = 0; i < line->count; i++)
        if (is_cell_of(s, first, line, &line->phrases[i])) return true;
    return false;
}

/* Keeps the stacks that do not overlap the box. */
static bool read_other_boxes(surroundings *s, PyObject *stacks, const double *box) {
    for (Py_ssize_t i = 0; i < Py_SIZE(stacks); i++) {
        double *other = s->boxes + 4 * s->box_count;
        if (!pc_read_fields(PyTuple_GetItem(stacks, i), other, 4)) return false;
        s->box_count += !(PC_MIN(other[2], box[2]) > PC_MAX(other[0], box[0]) &&
                          PC_MIN(other[3], box[3]) > PC_MAX(other[1], box[1]));
    }
    return true;
}

PyObject *pc_count_level_rows(PyObject *Py_UNUSED(module), PyObject *arguments) {
    PyObject *inside, *beside, *stacks, *found = NULL;
    double box[4], shift;
    surroundings s = {0};
    pc_table_text text = {0};
    if (!PyArg_ParseTuple(arguments, "OOO&O!dd", &inside, &beside, pc_read_sides, box, &PyTuple_Type, &stacks, &shift,
                          &s.long_cell))
        return NULL;
    if (pc_read_table_text(inside, NULL, 0, (float)shift, &text) &&
        pc_read_table_text(beside, NULL, 0, (float)shift, &s.text)) {
        s.baselines = PyMem_Malloc((s.text.line_count + 4 * (size_t)Py_SIZE(stacks)) * sizeof(double));
        s.boxes = s.baselines ? s.baselines + s.text.line_count : (double *)PyErr_NoMemory();
    }
    if (s.boxes && read_other_boxes(&s, stacks, box)) {
        for (size_t i = 0; i < s.text.line_count; i++) s.baselines[i] = s.text.lines[i].phrases->baseline;
        long rows = 0, level = 0;
        for (const pc_grid_line *line = text.lines; line < text.lines + text.line_count; line++)
            if (line->count > 1) rows++, level += has_cell_beside(&s, line->phrases, shift);
        found = Py_BuildValue("ll", rows, level);
    }
    PyMem_Free(s.baselines);
    pc_free_table_text(&text);
    pc_free_table_text(&s.text);
    return found;
}

static PyObject *make_caption_line(const pc_table_text *text, const pc_grid_line *line, PyObject *type) {
    const pc_grid_phrase *first = line->phrases;
    PyObject *parts = PyList_New(0);
    for (uint32_t i = 0; i < line->count; i++)
        pc_append(&parts, pc_share(pc_phrase_at(text->records, first[i].index)->text));
    return PC_RECORD(type, pc_join_parts(parts, " "), PyFloat_FromDouble(first->left),
                     PyFloat_FromDouble(first[line->count - 1].right), PyFloat_FromDouble(pc_phrase_middle(first)),
                     PyFloat_FromDouble(first->size), pc_make_bool(first->is_bold), pc_make_bool(line->count == 1));
}

PyObject *pc_caption_lines(PyObject *Py_UNUSED(module), PyObject *arguments) {
    PyObject *iterable, *type;
    double left, right, edge, reach, widest_step;
    float shift;
    int is_upwards;
    if (!PyArg_ParseTuple(arguments, "O(dd)dp(fdd)O&", &iterable, &left, &right, &edge, &is_upwards, &shift, &reach,
                          &widest_step, pc_record_type, &type))
        return NULL;
    PyObject *phrases = pc_phrase_tuple(iterable), *over = phrases ? PyList_New(0) : NULL;
    for (Py_ssize_t i = 0; over && i < Py_SIZE(phrases); i++)
        if (pc_phrase_at(phrases, i)->own.left < right && pc_phrase_at(phrases, i)->own.right > left)
            pc_append(&over, pc_share(PyTuple_GetItem(phrases, i)));
    pc_table_text text = {0};
    PyObject *lines = over && pc_read_table_text(over, NULL, 0, shift, &text) ? PyList_New(0) : NULL;
    for (size_t i = 0; lines && i < text.line_count; i++) {
        const pc_grid_line *line = &text.lines[is_upwards ? text.line_count - 1 - i : i];
        double middle = pc_phrase_middle(line->phrases);
        if (fabs(middle - edge) > PC_MAX(reach, widest_step * line->phrases->size)) break;
        pc_append(&lines, make_caption_line(&text, line, type));
        edge = middle, reach = 0;
    }
    if (lines && is_upwards && PyList_Reverse(lines) < 0) Py_CLEAR(lines);
    pc_free_table_text(&text);
    Py_XDECREF(over);
    Py_XDECREF(phrases);
    return lines;
}

PyObject *pc_column_extents(PyObject *Py_UNUSED(module), PyObject *arguments) {
    PyObject *cells;
    Py_ssize_t count;
    if (!PyArg_ParseTuple(arguments, "O!n", &PyList_Type, &cells, &count)) return NULL;
    PyObject *found = PyList_New(0);
    for (Py_ssize_t column = 0; found && column < PC_MIN(count, PyList_Size(cells)); column++) {
        float left = INFINITY, right = -INFINITY;
        for (size_t i = (size_t)column; i < (size_t)PyList_Size(cells); i += (size_t)count) {
            PyObject *phrases = pc_phrase_tuple(PyList_GetItem(cells, (Py_ssize_t)i));
            if (!phrases) return Py_DECREF(found), NULL;
            for (Py_ssize_t j = 0; j < Py_SIZE(phrases); j++) {
                const pc_grid_phrase *phrase = &pc_phrase_at(phrases, j)->own;
                left = PC_MIN(phrase->left, left), right = PC_MAX(phrase->right, right);
            }
            Py_DECREF(phrases);
        }
        if (left == INFINITY) return Py_DECREF(found), PyList_New(0);
        pc_append(&found, PC_TUPLE(PyFloat_FromDouble(left), PyFloat_FromDouble(right)));
    }
    return found;
}
