/* Line: the block finder's measures of one line of a flow. */
#include "python/blocks.h"

#include <math.h>
#include <structmember.h>

#include "python/threads.h"

/* Returns a line's style flags. It is bold or italic if all its words are, apart from code, superscripts and
 * subscripts. It is code if every character is. */
static unsigned line_flags(const pc_page_data *page, const int32_t *ids, size_t count, const pc_segment *main) {
    unsigned of_all = ~0u, of_words = ~0u, opening = 0;
    for (size_t i = 0; i < count; i++) {
        const pc_segment *segment = &page->content.segments[ids[i]];
        for (uint32_t j = 0; j < segment->spans.length; j++) {
            const pc_piece *span = &page->content.spans[segment->spans.start + j];
            unsigned flags = pc_span_flags(&page->content, span, segment, main);
            if (!i && !j) opening = flags;
            of_all &= flags;
            if (!(flags & (PC_STYLE_FLAG_CODE | PC_STYLE_FLAG_RAISED | PC_STYLE_FLAG_LOWERED)) &&
                pc_has_letter(page->content.text + span->text.start, span->text.length))
                of_words &= flags;
        }
    }
    if (of_all == ~0u) return 0;
    return (of_words == ~0u ? of_all : of_words) | (opening & PC_STYLE_FLAG_BOLD ? PC_STYLE_FLAG_OPENS_BOLD : 0) |
           (opening & PC_STYLE_FLAG_RAISED ? PC_STYLE_FLAG_OPENS_RAISED : 0) |
           (opening & PC_STYLE_FLAG_CODE ? PC_STYLE_FLAG_OPENS_CODE : 0) |
           (pc_opens_with_symbol(&page->content, ids, count) ? PC_STYLE_FLAG_OPENS_SYMBOL : 0);
}

static void free_line(PyObject *self) {
    pc_line_object *line = (pc_line_object *)self;
    Py_XDECREF(line->text);
    Py_XDECREF(line->font);
    Py_XDECREF(line->color);
    pc_free_object(self);
}

static bool is_line_type(PyTypeObject *type) {
    return PyType_GetSlot(type, Py_tp_dealloc) == (void *)free_line;
}

int pc_line_type(PyObject *argument, void *out) {
    *(PyObject **)out = argument;
    return (PyType_Check(argument) && is_line_type((PyTypeObject *)argument)) ||
           PyErr_Format(PyExc_TypeError, "not the class Line");
}

const pc_line *pc_as_line(PyObject *object) {
    if (object && is_line_type(Py_TYPE(object))) return &((pc_line_object *)object)->line;
    if (!PyErr_Occurred()) PyErr_SetString(PyExc_TypeError, "not a Line");
    return NULL;
}

bool pc_read_lines(PyObject *list, pc_lines *lines) {
    *lines = (pc_lines){0};
    if (!list || !PyList_Check(list)) return PyErr_Format(PyExc_TypeError, "lines must be a list");
    size_t count = (size_t)PyList_Size(list);
    const pc_line **at = PyMem_Malloc(count * sizeof *at);
    if (!at) return PyErr_NoMemory();
    const PyTypeObject *checked = NULL;
    for (size_t i = 0; i < count; i++) {
        PyObject *object = PyList_GetItem(list, (Py_ssize_t)i);
        if ((!object || Py_TYPE(object) != checked) && !pc_as_line(object)) return PyMem_Free(at), false;
        checked = Py_TYPE(object);
        at[i] = &((pc_line_object *)object)->line;
    }
    *lines = (pc_lines){at, count};
    return true;
}

void pc_write_lines(pc_buffer *buffer, const pc_line *const *lines, size_t count, char separator) {
    size_t size = count;
    for (size_t i = 0; i < count; i++) size += pc_size_of(lines[i]->text);
    if (!pc_grow(buffer, size)) return;
    for (size_t i = 0; i < count; i++) {
        if (i) pc_write_byte(buffer, (uint8_t)separator);
        pc_write(buffer, lines[i]->text);
    }
}

static PyObject *get_text(PyObject *self, void *unused) {
    (void)unused;
    pc_line_object *object = (pc_line_object *)self;
    pc_utf8 text = object->line.text;
    PyObject *string;
    PC_LOCK(self);
    if (!object->text)
        object->text = PyUnicode_DecodeUTF8((const char *)text.start, (Py_ssize_t)pc_size_of(text), "replace");
    string = pc_share(object->text);
    PC_UNLOCK();
    return string;
}

static PyObject *get_mcid(PyObject *self, void *unused) {
    (void)unused;
    return pc_make_index(((pc_line_object *)self)->mcid);
}

#define MEASURE(name, type) {#name, type, offsetof(pc_line_object, line.name), READONLY, NULL}
static PyMemberDef members[] = {
    MEASURE(left, T_DOUBLE),
    MEASURE(right, T_DOUBLE),
    MEASURE(baseline, T_DOUBLE),
    MEASURE(size, T_DOUBLE),
    MEASURE(gap, T_DOUBLE),
    MEASURE(start, T_INT),
    MEASURE(end, T_INT),
    {"flags", T_UINT, offsetof(pc_line_object, line.flags), 0, NULL},
    {"font", T_OBJECT_EX, offsetof(pc_line_object, font), READONLY, NULL},
    {"color", T_OBJECT_EX, offsetof(pc_line_object, color), READONLY, NULL},
    {0},
};
static PyGetSetDef getters[] = {{"text", get_text, NULL, NULL, NULL}, {"mcid", get_mcid, NULL, NULL, NULL}, {0}};
static PyType_Slot slots[] = {{Py_tp_dealloc, free_line}, {Py_tp_members, members}, {Py_tp_getset, getters}, {0}};

PyType_Spec pc_line_spec = {"pdfcore._native._objects.Line", sizeof(pc_line_object), 1,
                            Py_TPFLAGS_DEFAULT | Py_TPFLAGS_DISALLOW_INSTANTIATION, slots};

/* Writes the text of a line's segments to `out`, which has room for it, and for a space after each. */
static pc_utf8 join_segments(const pc_page_data *page, const int32_t *ids, size_t count, uint8_t *out) {
    const pc_segment *segments = page->content.segments;
    uint8_t *end = out;
    for (size_t i = 0; i < count; i++) {
        pc_range text = segments[ids[i]].text;
        if (i && !pc_segments_touch(page, &segments[ids[i - 1]], &segments[ids[i]])) *end++ = ' ';
        memcpy(end, page->content.text + text.start, text.length);
        end += text.length;
    }
    return (pc_utf8){out, end};
}

static unsigned traits_of(pc_utf8 text) {
    return pc_text_traits(text) | (pc_is_lower(pc_first_of(text)) ? PC_TRAIT_OPENS_LOWER : 0) |
           (pc_is_any_digit(pc_last_of(text)) ? PC_TRAIT_ENDS_DIGIT : 0);
}

/* Without a `main` segment, the one item is the box of a table or a figure. */
static PyObject *make_line(const pc_page_data *page, PyTypeObject *type, const int32_t *flow, size_t start,
                           size_t count, const pc_segment *main) {
    const int32_t *ids = flow + start;
    float left = INFINITY, right = -INFINITY, gap = 0;
    size_t size = 0;
    for (size_t i = 0; i < count; i++) {
        const pc_item *item = &page->items[ids[i]];
        if (i) gap = PC_MAX(gap, PC_MAX(item->left - right, left - item->right));
        left = PC_MIN(left, item->left);
        right = PC_MAX(right, item->right);
        if (main) size += page->content.segments[ids[i]].text.length + 1;
    }
    pc_line_object *object = PyObject_NewVar(pc_line_object, type, (Py_ssize_t)size);
    if (!object) return NULL;
    const pc_item *item = &page->items[main ? main - page->content.segments : ids[0]];
    pc_utf8 text = join_segments(page, ids, main ? count : 0, (uint8_t *)(object + 1));
    object->line = (pc_line){.left = pc_rounded(left),
                             .right = right,
                             .baseline = main ? item->baseline : item->bottom,
                             .size = pc_rounded(PC_MAX(item->size, 0.01f)),
                             .gap = pc_rounded(gap),
                             .flags = main ? (line_flags(page, ids, count, main) & PC_STYLE_FLAGS) | traits_of(text)
                                           : PC_STYLE_FLAG_FLOAT,
                             .start = (int)start,
                             .end = (int)(start + count),
                             .length = pc_count_characters(text),
                             .text = text};
    object->text = NULL;
    object->font = main ? pc_font_name(page, main->style.font) : pc_share(Py_None);
    object->color = pc_color_at(page, main ? main->style.fill : -1);
    object->mcid = main ? main->style.mcid : -1;
    return (PyObject *)object;
}

PyObject *pc_make_lines(const pc_page_data *page, PyTypeObject *type, const int32_t *flow, size_t count) {
    PyObject *lines = PyList_New(0);
    for (size_t start = 0, length; lines && start < count; start += PC_MAX(length, 1u)) {
        const pc_segment *main = pc_main_segment(&page->content, flow + start, count - start, &length);
        if (flow[start] >= 0) pc_append(&lines, make_line(page, type, flow, start, PC_MAX(length, 1u), main));
    }
    return pc_checked(lines);
}

PyObject *pc_page_block_lines(PyObject *self, PyObject *arguments) {
    pc_page_data *page = (pc_page_data *)self;
    PyObject *list;
    PyTypeObject *type;
    size_t count;
    if (!PyArg_ParseTuple(arguments, "OO&", &list, pc_line_type, &type) || !pc_prepare_shared(page)) return NULL;
    int32_t *flow = pc_read_ids(page, list, true, &count);
    PyObject *lines = flow ? pc_make_lines(page, type, flow, count) : NULL;
    PyMem_Free(flow);
    return lines;
}

static bool has_gap(const pc_item *before, const pc_item *item, double ems) {
    return pc_rounded(item->left) - before->right > ems * pc_rounded(PC_MAX(PC_MIN(before->size, item->size), 0.01f));
}

PyObject *pc_page_line_pieces(PyObject *self, PyObject *arguments) {
    pc_page_data *page = (pc_page_data *)self;
    PyObject *list;
    double least_gap;
    PyTypeObject *type;
    size_t count;
    if (!PyArg_ParseTuple(arguments, "OdO&", &list, &least_gap, pc_line_type, &type) || !pc_prepare_shared(page))
        return NULL;
    int32_t *ids = pc_read_segment_ids(page, list, &count);
    PyObject *pieces = ids ? PyList_New(0) : NULL;
    for (size_t start = 0, end, length; pieces && start < count; start = end) {
        for (end = start + 1; end < count && !has_gap(&page->items[ids[end - 1]], &page->items[ids[end]], least_gap);)
            end++;
        const pc_segment *main = pc_main_segment(&page->content, ids + start, end - start, &length);
        PyObject *line = make_line(page, type, ids + start, 0, length, main);
        pc_append(&pieces, PC_TUPLE(pc_make_ids(ids + start, length), line));
    }
    PyMem_Free(ids);
    return pc_checked(pieces);
}
