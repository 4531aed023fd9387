/* What stands at the two ends of a line, as methods of PageData: a number before it, and a space after it. */
#include "python/page_data.h"

#include "kernel/number_columns.h"

static PyObject *make_side(PyObject *type, const pc_number_side *side) {
    return PC_RECORD(type, PyFloat_FromDouble(side->near), PyFloat_FromDouble(side->far), PyLong_FromLong(side->items),
                     PyLong_FromLong(side->fixed_pitch));
}

/* See NumberColumn in pdfcore/layout/line_numbers.py. */
static PyObject *make_column(const pc_page_data *page, PyObject *type, PyObject *side, const pc_number_column *column,
                             const int32_t *next) {
    PyObject *items = PyTuple_New(column->count);
    for (int32_t id = column->first, i = 0; items && id != PC_NO_ITEM; id = next[id]) {
        PyObject *item = PyLong_FromLong(id);
        if (!item || PyTuple_SetItem(items, i++, item) < 0) Py_CLEAR(items);
    }
    const pc_segment *last = &page->content.segments[column->last];
    return PC_RECORD(type, items, PyLong_FromLong(last->angle), PyLong_FromLong(column->first_value),
                     PyLong_FromLong(column->step), PyLong_FromLong(column->attached), PyFloat_FromDouble(column->left),
                     PyFloat_FromDouble(column->right), PyFloat_FromDouble(last->style.size),
                     PyLong_FromLong(column->in_line), make_side(side, &column->before),
                     make_side(side, &column->after));
}

PyObject *pc_page_number_columns(PyObject *self, PyObject *arguments) {
    const pc_page_data *page = (pc_page_data *)self;
    pc_number_settings s;
    Py_buffer packed; /* parsing a tuple of settings would cost more than the search does on most pages */
    PyObject *type, *side;
    if (!PyArg_ParseTuple(arguments, "y*O&O&", &packed, pc_record_type, &type, pc_record_type, &side)) return NULL;
    bool fits = packed.len == sizeof s;
    if (fits) memcpy(&s, packed.buf, sizeof s);
    PyBuffer_Release(&packed);
    if (!fits || !s.lone_step) return PyErr_Format(PyExc_ValueError, "not a pc_number_settings");
    int32_t *next = PyMem_Malloc(page->content.segments_count * sizeof *next);
    if (!next) return PyErr_NoMemory();
    pc_number_column columns[PC_MOST_NUMBER_COLUMNS];
    size_t count = pc_find_number_columns(&page->content, page->items, &s, next, columns);
    PyObject *found = PyList_New(0);
    for (size_t i = 0; i < count && found; i++) pc_append(&found, make_column(page, type, side, &columns[i], next));
    PyMem_Free(next);
    return found;
}

static void drop_start(pc_range *range, uint32_t count) {
    count = PC_MIN(count, range->length);
    *range = (pc_range){range->start + count, range->length - count};
}

/* Moves the first word of `rest`, an upright segment, to `number`. A span for it is added to `spans`. */
static void detach(pc_page_content *content, pc_piece *spans, pc_segment *number, pc_segment *rest, uint32_t digits) {
    float pitch = (rest->right - rest->left) / (float)rest->text.length;
    *number = *rest;
    number->right = rest->left + pitch * (float)digits;
    rest->left = number->right + pitch;
    if (rest->words.length > 1) {
        const pc_piece *word = &content->words[rest->words.start];
        number->style = word->style;
        number->right = word->box.x1;
        rest->left = word[1].box.x0;
    }
    number->box.x1 = number->right;
    rest->box.x0 = rest->left;
    number->text.length = digits;
    number->chars.length = PC_MIN(digits, rest->chars.length);
    number->words.length = PC_MIN(1u, rest->words.length);
    number->word_count = 1;
    rest->word_count--;
    drop_start(&rest->text, digits + 1);
    drop_start(&rest->chars, digits + 1);
    drop_start(&rest->words, 1);
    if (!rest->spans.length) return;
    number->spans = (pc_range){(uint32_t)content->spans_count, 1};
    spans[content->spans_count++] = (pc_piece){
        number->text, number->box, spans[rest->spans.start].style, 0, number->box.x0, spans[rest->spans.start].y};
    for (; rest->spans.length; drop_start(&rest->spans, 1)) {
        pc_piece *span = &spans[rest->spans.start];
        drop_start(&span->text, rest->text.start - PC_MIN(span->text.start, rest->text.start));
        span->x = span->box.x0 = rest->left;
        if (span->text.length) break;
    }
}

PyObject *pc_page_detach_numbers(PyObject *self, PyObject *arguments) {
    pc_page_data *page = (pc_page_data *)self;
    pc_page_content content = page->content;
    PyObject *list;
    size_t count;
    if (page->has_detached) return pc_share(Py_None);
    int32_t *ids = PyArg_ParseTuple(arguments, "O", &list) ? pc_read_ids(page, list, false, &count) : NULL;
    if (!ids) return NULL;
    pc_segment *segments = PyMem_Malloc((content.segments_count + count) * sizeof *segments), *out = segments;
    pc_piece *spans = PyMem_Malloc((content.spans_count + count) * sizeof *spans);
    bool is_done = segments && spans;
    if (is_done) {
        if (content.spans_count) memcpy(spans, content.spans, content.spans_count * sizeof *spans);
        for (size_t id = 0, i = 0; id < content.segments_count; id++) {
            pc_segment segment = content.segments[id];
            if (i < count && (size_t)ids[i] == id && id < content.plane_ends[PC_PLANE_BODY]) {
                uint32_t digits = pc_leading_number(&content, &segment);
                if (digits && digits + 1 < segment.text.length) detach(&content, spans, out++, &segment, digits);
                i++;
            }
            *out++ = segment;
        }
        for (size_t plane = 0; plane < PC_COUNT(content.plane_ends); plane++) /* all the numbers are in the body */
            content.plane_ends[plane] += (size_t)(out - segments) - content.segments_count;
        content.segments = segments;
        content.segments_count = (size_t)(out - segments);
        content.spans = spans;
        is_done = page->has_detached = pc_replace_content(page, &content);
    }
    PyMem_Free(spans);
    PyMem_Free(segments);
    PyMem_Free(ids);
    return is_done ? pc_share(Py_None) : PyErr_NoMemory();
}

PyObject *pc_page_ends_in_space(PyObject *self, PyObject *arguments) {
    int id;
    if (!PyArg_ParseTuple(arguments, "i", &id)) return NULL;
    const pc_segment *segment = pc_segment_at((pc_page_data *)self, id);
    return pc_make_bool(segment && segment->ends_in_space);
}
