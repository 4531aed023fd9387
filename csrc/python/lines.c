/* Makes the block finder's record for each line of a flow, and lists the hidden items. */
#include <math.h>

#include "python/blocks.h"

/* A superscript or subscript is smaller than its line, and off its baseline by more than this many ems. */
static const float LARGEST_SCRIPT = 0.92f, LEAST_RAISE = 0.15f, LEAST_DROP = 0.08f;
enum { FIRST_CJK_LEAD_BYTE = 0xE3, FIRST_PUNCTUATION_LEAD_BYTE = 0xE2 };

/* True if the text has CJK characters, whose fonts have a fixed pitch without being code. */
static bool has_cjk(const uint8_t *text, size_t length) {
    for (size_t i = 0; i < length; i++)
        if (text[i] >= FIRST_CJK_LEAD_BYTE) return true;
    return false;
}

static bool has_letter(const uint8_t *text, size_t length) {
    for (size_t i = 0; i < length; i++)
        if ((unsigned)((text[i] | 0x20) - 'a') < 26 ||
            (text[i] > 0xC2 && text[i] != FIRST_PUNCTUATION_LEAD_BYTE && text[i] != 0xEF))
            return true;
    return false;
}

unsigned pc_span_flags(const pc_page_data *page, const pc_piece *span, const pc_segment *segment,
                       const pc_segment *main) {
    const pc_page_font *font = &page->content.fonts[span->style.font];
    uint32_t drawn = span->style.flags;
    unsigned flags = (font->bold_source || drawn & PC_STYLE_PAINTED_BOLD ? PC_STYLE_FLAG_BOLD : 0) |
                     (font->italic ? PC_STYLE_FLAG_ITALIC : 0) |
                     (drawn & PC_STYLE_STRIKEOUT ? PC_STYLE_FLAG_STRUCK : 0) |
                     (drawn & PC_STYLE_UNDERLINE ? PC_STYLE_FLAG_UNDERLINED : 0) |
                     (drawn & PC_STYLE_ARTIFACT ? PC_STYLE_FLAG_ARTIFACT : 0);
    if (drawn & PC_STYLE_HIDDEN) return 0;                              /* a scan's text layer knows nothing of fonts */
    if (span->style.confidence >= 0) return flags & PC_STYLE_FLAG_BOLD; /* our own OCR measures the weight */
    if (font->fixed_pitch && !has_cjk(page->content.text + span->text.start, span->text.length))
        flags |= PC_STYLE_FLAG_CODE;
    if (span->style.size < LARGEST_SCRIPT * main->style.size) {
        float shift = (span->baseline_shift + main->baseline - segment->baseline) / main->style.size;
        flags |= shift > LEAST_RAISE ? PC_STYLE_FLAG_RAISED : shift < -LEAST_DROP ? PC_STYLE_FLAG_LOWERED : 0;
    }
    return flags;
}

const pc_segment *pc_main_segment(const pc_page_data *page, const int32_t *flow, size_t count, size_t *length) {
    const pc_segment *main = NULL, *segment;
    for (*length = 0; *length < count && (segment = pc_segment_at(page, flow[*length])); ++*length)
        if (!main || segment->text.length > main->text.length) main = segment;
    return main;
}

/* Returns a line's style flags. It is bold or italic if all its words are, apart from code, superscripts and
 * subscripts. It is code if every character is. */
static unsigned line_flags(const pc_page_data *page, const int32_t *ids, size_t count, const pc_segment *main) {
    unsigned of_all = ~0u, of_words = ~0u, opening = 0;
    for (size_t i = 0; i < count; i++) {
        const pc_segment *segment = &page->content.segments[ids[i]];
        for (uint32_t j = 0; j < segment->spans.length; j++) {
            const pc_piece *span = &page->content.spans[segment->spans.start + j];
            unsigned flags = pc_span_flags(page, span, segment, main);
            if (!i && !j) opening = flags;
            of_all &= flags;
            if (!(flags & (PC_STYLE_FLAG_CODE | PC_STYLE_FLAG_RAISED | PC_STYLE_FLAG_LOWERED)) &&
                has_letter(page->content.text + span->text.start, span->text.length))
                of_words &= flags;
        }
    }
    if (of_all == ~0u) return 0;
    return (of_words == ~0u ? of_all : of_words) | (opening & PC_STYLE_FLAG_BOLD ? PC_STYLE_FLAG_OPENS_BOLD : 0) |
           (opening & PC_STYLE_FLAG_RAISED ? PC_STYLE_FLAG_OPENS_RAISED : 0) |
           (opening & PC_STYLE_FLAG_CODE ? PC_STYLE_FLAG_OPENS_CODE : 0);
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
        const pc_segment *main = pc_main_segment(m.page, flow + start, count - start, &length);
        if (flow[start] >= 0) pc_append(&lines, make_line(&m, start, PC_MAX(length, 1u), main));
    }
    PyMem_Free(flow);
    Py_XDECREF(m.left.object);
    Py_XDECREF(m.size.object);
    Py_XDECREF(m.gap.object);
    return lines;
}

PyObject *pc_page_hidden_items(PyObject *self, PyObject *arguments) {
    (void)arguments;
    const pc_page_content *content = &((pc_page_data *)self)->content;
    PyObject *items = PyList_New(0);
    for (size_t i = 0; items && i < content->segments_count; i++)
        if (content->segments[i].style.flags & PC_STYLE_HIDDEN) pc_append(&items, PyLong_FromSize_t(i));
    return items;
}
