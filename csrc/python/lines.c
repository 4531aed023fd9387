/* Makes the block finder's record for each line of a flow. */
#include <math.h>

#include "python/page_data.h"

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

typedef struct {
    pc_page_data *page;
    PyObject *type;
    const int32_t *flow;
    pc_recent left, size, gap;
} line_maker;

static PyObject *make_line(line_maker *m, size_t start, size_t count, const pc_segment *main) {
    const pc_page_data *page = m->page;
    const int32_t *ids = m->flow + start;
    float left = INFINITY, right = -INFINITY, gap = 0;
    for (size_t i = 0; i < count; i++) {
        const pc_item *item = &page->items[ids[i]];
        if (i) gap = PC_MAX(gap, PC_MAX(item->left - right, left - item->right));
        left = PC_MIN(left, item->left);
        right = PC_MAX(right, item->right);
    }
    const pc_item *item = &page->items[main ? main - page->content.segments : ids[0]];
    return PC_RECORD(m->type, pc_join_text(page, ids, count), pc_shared_number(&m->left, left),
                     PyFloat_FromDouble(right), PyFloat_FromDouble(main ? item->baseline : item->bottom),
                     pc_shared_number(&m->size, PC_MAX(item->size, 0.01f)),
                     PyLong_FromLong(main ? line_flags(page, ids, count, main) : PC_STYLE_FLAG_FLOAT),
                     pc_shared_number(&m->gap, gap), main ? pc_font_name(page, main->style.font) : pc_share(Py_None),
                     pc_color_at(page, main ? main->style.fill : -1), pc_make_index(main ? main->style.mcid : -1),
                     PyLong_FromSize_t(start), PyLong_FromSize_t(start + count));
}

PyObject *pc_page_block_lines(PyObject *self, PyObject *arguments) {
    line_maker m = {.page = (pc_page_data *)self};
    PyObject *list;
    size_t count;
    if (!PyArg_ParseTuple(arguments, "OO&", &list, pc_record_type, &m.type) || !pc_prepare_shared(m.page)) return NULL;
    int32_t *flow = pc_read_ids(m.page, list, true, &count);
    PyObject *lines = (m.flow = flow) ? PyList_New(0) : NULL;
    for (size_t start = 0, length; lines && start < count; start += PC_MAX(length, 1u)) {
        const pc_segment *main = pc_main_segment(&m.page->content, flow + start, count - start, &length);
        if (flow[start] >= 0) pc_append(&lines, make_line(&m, start, PC_MAX(length, 1u), main));
    }
    PyMem_Free(flow);
    Py_XDECREF(m.left.object);
    Py_XDECREF(m.size.object);
    Py_XDECREF(m.gap.object);
    return lines;
}
