/* The model that finds tables among the lines of a strip, as methods of PageData. */
#include "python/page_data.h"

#include "model/tables.h"

static const float TYPED_REACH = 1.6f; /* ems from a table to a typed rule that is its first or last line */

/* A measured strip. All its arrays are in `memory`. */
typedef struct {
    pc_table_strip strip;
    pc_line_scores *scores;
    pc_table_span *spans;
    uint8_t *steps;
    void *memory;
} measured;

static void *take(uint8_t **at, size_t count, size_t size) {
    void *start = *at;
    *at += (count * size + 7) / 8 * 8;
    return start;
}

static bool measure(pc_page_data *page, PyObject *list, int angle, const pc_cell_line_settings *settings, measured *m) {
    size_t given, count = 0, words = 0;
    int32_t *ids = pc_read_segment_ids(page, list, &given);
    if (!ids) return false;
    for (size_t i = 0; i < given; i++) {
        const pc_segment *segment = &page->content.segments[ids[i]];
        if (segment->angle == angle) words += segment->words.length, ids[count++] = ids[i];
    }
    size_t for_line = sizeof(pc_cell_line) + sizeof(pc_edge) + sizeof(pc_line_facts) + sizeof(pc_line_scores) +
                      sizeof(pc_table_span) + 3 + 2 * sizeof(uint64_t);
    uint8_t *at = m->memory =
        PyMem_Malloc((count + 2) * for_line + words * 2 * (sizeof(pc_line_cell) + sizeof(uint64_t)));
    if (at) {
        pc_cell_lines lines = {.lines = take(&at, count, sizeof(pc_cell_line))};
        lines.typed_rules.items = take(&at, count, sizeof(pc_edge));
        pc_line_cell *cells = take(&at, 2 * words, sizeof *cells);
        uint64_t *keys = take(&at, 2 * (count + words), sizeof *keys);
        pc_matrix upright = pc_upright_frame(page, angle);
        pc_find_cell_lines(&page->content, &upright, settings, ids, count, &lines, cells, cells + words, keys);
        m->strip = (pc_table_strip){&page->content, lines.lines, take(&at, count + 1, sizeof(pc_line_facts)),
                                    lines.count,    0,           0};
        m->scores = take(&at, count, sizeof *m->scores);
        m->spans = take(&at, count, sizeof *m->spans);
        m->steps = at;
        static const pc_edges NONE[2];
        pc_measure_strip(&m->strip, page->rules && page->rules_angle == angle ? page->rules : NONE, &lines.typed_rules);
    }
    PyMem_Free(ids);
    return m->memory ? true : (PyErr_NoMemory(), false);
}

static PyObject *make_span(const pc_page_data *page, PyObject *type, const pc_table_strip *strip, pc_table_span span) {
    pc_trim_table_span(strip, &span);
    const pc_cell_line *first = &strip->lines[span.first], *last = &strip->lines[span.end - 1];
    pc_box box = {first->left, pc_line_middle(first), first->right, pc_line_middle(last)};
    uint32_t rows = 0;
    for (const pc_cell_line *line = first; line <= last; line++)
        box.x0 = PC_MIN(box.x0, line->left), box.x1 = PC_MAX(box.x1, line->right), rows += line->count > 1;
    const pc_rules_above *top = &strip->facts[span.first].rules, *foot = &strip->facts[span.end].rules;
    if (top->is_typed && box.y0 - top->position < TYPED_REACH * first->size) box.y0 = top->position;
    if (foot->is_typed && foot->position - box.y1 < TYPED_REACH * last->size) box.y1 = foot->position;
    const pc_cell_line *body = &strip->lines[span.header_end];
    float header_end = body == first ? -INFINITY : (pc_line_middle(body - 1) + pc_line_middle(body)) / 2;
    return PC_RECORD(type, pc_make_box(page, box), PyFloat_FromDouble(header_end),
                     PyFloat_FromDouble(span.first ? pc_line_middle(first - 1) : -INFINITY),
                     PyFloat_FromDouble(span.end < strip->count ? pc_line_middle(last + 1) : INFINITY),
                     PyFloat_FromDouble(body->size), PyLong_FromLong(rows), PyFloat_FromDouble(span.score));
}

#define SETTINGS(s) &s.gaps.between_words, &s.gaps.between_numbers, &s.gaps.between_typed_words, &s.line_shift

PyObject *pc_page_table_spans(PyObject *self, PyObject *arguments) {
    pc_page_data *page = (pc_page_data *)self;
    PyObject *list, *type;
    pc_cell_line_settings s;
    int angle;
    float toll, bonus;
    measured m;
    if (!PyArg_ParseTuple(arguments, "Oi(ffff)ffO&", &list, &angle, SETTINGS(s), &toll, &bonus, pc_record_type,
                          &type) ||
        !measure(page, list, angle, &s, &m))
        return NULL;
    pc_features *features = PyMem_Malloc(m.strip.count * sizeof *features);
    PyObject *found = features ? PyList_New(0) : PyErr_NoMemory();
    size_t count = 0;
    if (found && pc_score_strip(&m.strip, bonus, toll, m.scores, features))
        count = pc_find_table_spans(m.scores, m.strip.count, toll, m.spans, m.steps);
    PyMem_Free(features);
    for (size_t i = 0; i < count && found; i++) pc_append(&found, make_span(page, type, &m.strip, m.spans[i]));
    PyMem_Free(m.memory);
    return found;
}

static PyObject *make_sample(const pc_page_data *page, const pc_cell_line *line, const pc_features *features) {
    PyObject *segments = PyList_New(0);
    for (uint32_t i = 0; i < line->count && segments; i++)
        pc_append(&segments, PyLong_FromSsize_t(line->cells[i].segment - page->content.segments));
    Py_ssize_t size = features ? (Py_ssize_t)(features->count * sizeof(float)) : 0;
    return Py_BuildValue("NN", segments,
                         PyBytes_FromStringAndSize(features ? (const char *)features->values : "", size));
}

PyObject *pc_page_table_features(PyObject *self, PyObject *arguments) {
    pc_page_data *page = (pc_page_data *)self;
    PyObject *list;
    pc_cell_line_settings s;
    int angle;
    measured m;
    if (!PyArg_ParseTuple(arguments, "Oi(ffff)", &list, &angle, SETTINGS(s)) || !measure(page, list, angle, &s, &m))
        return NULL;
    const char *known[PC_MOST_FEATURES];
    pc_features features = {.names = known};
    PyObject *lines = PyList_New(0);
    for (size_t i = 0; i < m.strip.count && lines; i++)
        pc_append(&lines,
                  make_sample(page, &m.strip.lines[i], pc_table_features(&m.strip, i, &features) ? &features : NULL));
    PyMem_Free(m.memory);
    PyObject *names = lines ? PyList_New(0) : NULL;
    for (size_t i = 0; names && i < features.count; i++) pc_append(&names, PyUnicode_FromString(known[i]));
    return Py_BuildValue("NN", names, lines);
}
