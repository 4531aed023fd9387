/* The text of a page, in the order of a flow: as one string, or as lines, words, spans or characters. */
#include "python/page_data.h"

#include "base/ascii.h"
#include "base/geometry.h"

/* In ems. Parts of a word that were drawn apart, such as a letter and its index, touch. */
static const float TOUCHING_GAP = 0.1f, TOUCHING_OVERLAP = -0.25f;

typedef struct {
    pc_page_data *page;
    PyObject *type;
    pc_record_maker records, boxes; /* the first only after parse_arguments */
    int32_t *flow;
    size_t count;
    pc_recent edge, top, bottom, size, rotation;
} reader;

static bool start_reading(reader *r, PyObject *self, PyObject *flow) {
    r->page = (pc_page_data *)self;
    return pc_prepare_shared(r->page) && pc_start_records(&r->boxes, r->page->box_type) &&
           (r->flow = pc_read_ids(r->page, flow, true, &r->count));
}

static bool parse_arguments(reader *r, PyObject *self, PyObject *arguments) {
    PyObject *flow;
    return PyArg_ParseTuple(arguments, "OO&", &flow, pc_record_type, &r->type) &&
           pc_start_records(&r->records, r->type) && start_reading(r, self, flow);
}

static PyObject *finish_reading(reader *r, PyObject *result) {
    PyMem_Free(r->flow);
    pc_recent *recents[] = {&r->edge, &r->top, &r->bottom, &r->size, &r->rotation};
    for (size_t i = 0; i < PC_COUNT(recents); i++) Py_XDECREF(recents[i]->object);
    return result;
}

PC_INLINE PyObject *shared_box(reader *r, pc_box box) {
    PyObject *left = pc_shared_number(&r->edge, box.x0);
    return PC_NEXT_RECORD(&r->boxes, left, pc_shared_number(&r->top, box.y0), pc_shared_number(&r->edge, box.x1),
                          pc_shared_number(&r->bottom, box.y1));
}

bool pc_segments_touch(const pc_page_data *page, const pc_segment *before, const pc_segment *segment) {
    float gap = (segment->left - before->right) / PC_MAX(before->style.size, segment->style.size);
    if (!(gap < TOUCHING_GAP && gap > TOUCHING_OVERLAP && fabsf(segment->baseline - before->baseline) > 0))
        return false;
    /* Digits on two baselines are two numbers. The engine has joined those of which one is a script. */
    const uint8_t *text = page->content.text;
    return !pc_is_digit(text[before->text.start + before->text.length - 1]) || !pc_is_digit(text[segment->text.start]);
}

/* `gap` stands between the segments of a line. */
static PyObject *join_text(const pc_page_data *page, const int32_t *flow, size_t count, char gap) {
    size_t size = 0;
    for (size_t i = 0; i < count; i++)
        size += 2 + (pc_segment_at(page, flow[i]) ? pc_segment_at(page, flow[i])->text.length : 0);
    char *text = PyMem_Malloc(size), *end = text;
    if (!text) return PyErr_NoMemory();
    const pc_segment *before = NULL;
    size_t breaks = 0;
    for (size_t i = 0; i < count; i++) {
        const pc_segment *segment = pc_segment_at(page, flow[i]);
        if (!segment) {
            breaks = PC_MAX(breaks, flow[i] == PC_END_OF_LINE ? 1u : 2u);
            continue;
        }
        if (before && breaks)
            end = pc_copy_bytes(end, "\n\n", breaks);
        else if (before && !pc_segments_touch(page, before, segment))
            *end++ = gap;
        end = pc_copy_bytes(end, page->content.text + segment->text.start, segment->text.length);
        before = segment;
        breaks = 0;
    }
    PyObject *joined = PyUnicode_DecodeUTF8(text, end - text, "replace");
    PyMem_Free(text);
    return joined;
}

PyObject *pc_join_text(const pc_page_data *page, const int32_t *flow, size_t count) {
    return join_text(page, flow, count, ' ');
}

PyObject *pc_page_ordered_text(PyObject *self, PyObject *arguments) {
    (void)arguments;
    const pc_page_data *page = (pc_page_data *)self;
    return page->is_ordered ? pc_join_text(page, page->flow, page->flow_length) : pc_share(Py_None);
}

PyObject *pc_page_text(PyObject *self, PyObject *arguments) {
    PyObject *list;
    int has_tabs = false;
    size_t count;
    int32_t *flow = PyArg_ParseTuple(arguments, "O|p", &list, &has_tabs)
                        ? pc_read_ids((pc_page_data *)self, list, true, &count)
                        : NULL;
    PyObject *text = flow ? join_text((pc_page_data *)self, flow, count, has_tabs ? '\t' : ' ') : NULL;
    PyMem_Free(flow);
    return text;
}

/* Returns a span's font record, made once. `made` caches two for each font of the page: as it is, and painted bold. */
static PyObject *shared_font(const pc_page_data *page, PyObject *type, PyObject **made, const pc_style *style) {
    enum { PAINTED = 4, BOLD_WEIGHT = 700 };
    static const char *const SOURCES[] = {NULL, "name", "flags", "weight", "painted"};
    const pc_page_font *font = &page->content.fonts[style->font];
    bool painted = style->flags & PC_STYLE_PAINTED_BOLD && !font->bold_source;
    PyObject **place = &made[2 * style->font + painted];
    if (!*place)
        *place =
            PC_RECORD(type, pc_font_name(page, style->font), pc_text_at(page, font->resource_name),
                      PyLong_FromLong(painted ? BOLD_WEIGHT : font->weight), pc_make_bool(painted || font->bold_source),
                      Py_BuildValue("z", SOURCES[painted ? PAINTED : font->bold_source]), pc_make_bool(font->italic),
                      pc_make_bool(font->fixed_pitch));
    return pc_share(*place);
}

/* Makes spans, with the records and names that they share. */
typedef struct {
    PyObject *type, *font_type, *origin_name;
    PyObject **fonts; /* see shared_font */
} span_maker;

static bool start_spans(span_maker *m, const pc_page_data *page) {
    if (!(m->fonts = PyMem_Calloc(2 * page->content.fonts_count, sizeof *m->fonts))) return PyErr_NoMemory();
    return (m->origin_name = PyUnicode_InternFromString("origin")) != NULL;
}

static void finish_spans(span_maker *m, const pc_page_data *page) {
    for (size_t i = 0; m->fonts && i < 2 * page->content.fonts_count; i++) Py_XDECREF(m->fonts[i]);
    PyMem_Free(m->fonts);
    Py_XDECREF(m->origin_name);
}

static PyObject *make_span(reader *r, span_maker *m, const pc_piece *span) {
    const pc_style *style = &span->style;
    PyObject *record =
        PC_RECORD(m->type, pc_text_at(r->page, span->text), shared_box(r, span->box),
                  shared_font(r->page, m->font_type, m->fonts, style), pc_shared_number(&r->size, style->size),
                  pc_color_at(r->page, style->fill), pc_shared_number(&r->rotation, style->rotation),
                  pc_make_bool(style->flags & PC_STYLE_UNDERLINE), pc_make_bool(style->flags & PC_STYLE_STRIKEOUT),
                  pc_make_number(span->baseline_shift), pc_make_bool(r->page->content.fonts[style->font].advance_known),
                  pc_make_index(style->mcid), pc_make_bool(!(style->flags & PC_STYLE_HIDDEN)));
    return pc_with_attribute(record, m->origin_name, pc_make_point(span->x, span->y));
}

static PyObject *make_spans(reader *r, span_maker *m, const int32_t *flow, size_t count) {
    PyObject *spans = PyList_New(0);
    for (size_t i = 0; spans && i < count; i++) {
        const pc_segment *segment = pc_segment_at(r->page, flow[i]);
        for (uint32_t j = 0; segment && spans && j < segment->spans.length; j++)
            pc_append(&spans, make_span(r, m, &r->page->content.spans[segment->spans.start + j]));
    }
    return spans;
}

PyObject *pc_page_spans(PyObject *self, PyObject *arguments) {
    reader r = {0};
    span_maker m = {0};
    PyObject *flow;
    if (!PyArg_ParseTuple(arguments, "OO&O&", &flow, pc_record_type, &m.type, pc_record_type, &m.font_type))
        return NULL;
    PyObject *spans =
        start_reading(&r, self, flow) && start_spans(&m, r.page) ? make_spans(&r, &m, r.flow, r.count) : NULL;
    finish_spans(&m, r.page);
    return finish_reading(&r, spans);
}

static PyObject *make_line(reader *r, const int32_t *ids, size_t count) {
    const pc_segment *segments = r->page->content.segments, *longest = &segments[ids[0]];
    pc_box box = PC_EMPTY_BOX;
    for (size_t i = 0; i < count; i++) {
        box = pc_box_union(box, segments[ids[i]].box);
        if (segments[ids[i]].text.length > longest->text.length) longest = &segments[ids[i]];
    }
    return PC_RECORD(r->type, pc_join_text(r->page, ids, count), shared_box(r, box),
                     pc_font_name(r->page, longest->style.font), pc_shared_number(&r->size, longest->style.size),
                     pc_shared_number(&r->rotation, longest->style.rotation));
}

PyObject *pc_page_lines(PyObject *self, PyObject *arguments) {
    reader r = {0};
    span_maker m = {0};
    PyObject *flow;
    if (!PyArg_ParseTuple(arguments, "OO&|O&O&", &flow, pc_record_type, &r.type, pc_record_type, &m.type,
                          pc_record_type, &m.font_type))
        return NULL;
    bool is_ready = start_reading(&r, self, flow) && start_spans(&m, r.page);
    PyObject *name = is_ready ? PyUnicode_InternFromString("spans") : NULL, *lines = name ? PyList_New(0) : NULL;
    for (size_t first = 0, end; lines && first < r.count; first = end + 1) {
        for (end = first; end < r.count && pc_segment_at(r.page, r.flow[end]);) end++;
        if (end == first) continue;
        PyObject *line = make_line(&r, r.flow + first, end - first);
        if (line && m.font_type)
            line = pc_with_attribute(line, name, pc_finish_tuple(make_spans(&r, &m, r.flow + first, end - first)));
        pc_append(&lines, line);
    }
    Py_XDECREF(name);
    finish_spans(&m, r.page);
    return finish_reading(&r, lines);
}

PyObject *pc_page_segments(PyObject *self, PyObject *arguments) {
    reader r = {.page = (pc_page_data *)self};
    if (!PyArg_ParseTuple(arguments, "O&", pc_record_type, &r.type) || !pc_prepare_shared(r.page)) return NULL;
    const pc_page_content *content = &r.page->content;
    PyObject *segments = PyList_New(0);
    for (const pc_segment *s = content->segments; segments && s < content->segments + content->segments_count; s++)
        pc_append(&segments,
                  PC_RECORD(r.type, pc_text_at(r.page, s->text), pc_make_number(s->left), pc_make_number(s->right),
                            pc_shared_number(&r.top, s->baseline), pc_shared_number(&r.size, s->style.size),
                            pc_make_bool(s->style.flags & PC_STYLE_HIDDEN), PyLong_FromUnsignedLong(s->drawn)));
    return finish_reading(&r, segments);
}

/* The strings of a page's last short words, by a hash of their bytes. Half of all words are repeats. */
enum { WORD_SLOT_BITS = 8 };
typedef struct {
    uint64_t bytes[1 << WORD_SLOT_BITS];
    PyObject *strings[1 << WORD_SLOT_BITS]; /* borrowed from the records */
} recent_words;

PC_INLINE PyObject *shared_word(const pc_page_data *page, recent_words *recent, pc_range text) {
    if (text.length - 1 >= sizeof(uint64_t) - 1 || text.start + sizeof(uint64_t) > page->content.text_count)
        return pc_text_at(page, text);
    uint64_t bytes = pc_load_little_endian(page->content.text + text.start) << (64 - 8 * text.length) | text.length;
    size_t slot = (size_t)(bytes * 0x9E3779B97F4A7C15u >> (64 - WORD_SLOT_BITS));
    if (recent->bytes[slot] == bytes) return pc_share(recent->strings[slot]);
    recent->bytes[slot] = bytes;
    return recent->strings[slot] = pc_text_at(page, text);
}

/* Makes a list with room for the flow's words or characters, whose range in a segment is at `offset`. */
static PyObject *make_room(const reader *r, size_t offset) {
    size_t count = 0;
    for (size_t i = 0; i < r->count; i++) {
        const char *segment = (const char *)pc_segment_at(r->page, r->flow[i]);
        if (segment) count += ((const pc_range *)(segment + offset))->length;
    }
    return PyList_New((Py_ssize_t)count);
}

PC_INLINE void put(PyObject **list, Py_ssize_t *place, PyObject *record) {
    if (!record || PyList_SetItem(*list, (*place)++, record) < 0) Py_CLEAR(*list);
}

/* The name of the font that was asked for last. */
typedef struct {
    uint32_t font;
    PyObject *name; /* borrowed */
} recent_font;

PC_INLINE PyObject *shared_font_name(const pc_page_data *page, recent_font *recent, uint32_t font) {
    if (!recent->name || recent->font != font) *recent = (recent_font){font, PyTuple_GetItem(page->font_names, font)};
    return pc_share(recent->name);
}

PyObject *pc_page_words(PyObject *self, PyObject *arguments) {
    reader r = {0};
    PyObject *page_number = parse_arguments(&r, self, arguments) ? PyLong_FromLong(r.page->page_number) : NULL;
    PyObject *words = page_number ? make_room(&r, offsetof(pc_segment, words)) : NULL;
    recent_words recent;
    memset(recent.bytes, 0, sizeof recent.bytes);
    recent_font font = {0};
    Py_ssize_t place = 0;
    for (size_t i = 0; words && i < r.count; i++) {
        const pc_segment *segment = pc_segment_at(r.page, r.flow[i]);
        for (uint32_t j = 0; segment && words && j < segment->words.length; j++) {
            const pc_piece *word = &r.page->content.words[segment->words.start + j];
            float confidence = word->style.confidence;
            put(&words, &place,
                PC_NEXT_RECORD(&r.records, shared_word(r.page, &recent, word->text), shared_box(&r, word->box),
                               pc_share(page_number), shared_font_name(r.page, &font, word->style.font),
                               pc_shared_number(&r.size, word->style.size),
                               confidence < 0 ? pc_share(Py_None) : pc_make_number(confidence)));
        }
    }
    Py_XDECREF(page_number);
    return finish_reading(&r, words);
}

PyObject *pc_page_chars(PyObject *self, PyObject *arguments) {
    reader r = {0};
    PyObject *chars = parse_arguments(&r, self, arguments) ? make_room(&r, offsetof(pc_segment, chars)) : NULL;
    PyObject *run = NULL;
    uint32_t run_id = 0;
    recent_font font = {0};
    Py_ssize_t place = 0;
    for (size_t i = 0; chars && i < r.count; i++) {
        const pc_segment *segment = pc_segment_at(r.page, r.flow[i]);
        for (uint32_t j = 0; segment && chars && j < segment->chars.length; j++) {
            const pc_char *c = &r.page->content.chars[segment->chars.start + j];
            if (!run || run_id != c->run_id) {
                Py_XDECREF(run);
                run = PyLong_FromUnsignedLong(run_id = c->run_id);
            }
            put(&chars, &place,
                PC_NEXT_RECORD(&r.records, PyUnicode_FromOrdinal((int)c->character), shared_box(&r, c->box),
                               shared_font_name(r.page, &font, c->font), pc_shared_number(&r.size, c->size),
                               pc_make_bool(c->bold), pc_make_bool(c->italic), pc_color_at(r.page, c->fill),
                               pc_color_at(r.page, c->stroke), pc_shared_number(&r.rotation, c->rotation),
                               pc_share(run), pc_make_index(c->mcid), pc_make_bool(c->visible)));
        }
    }
    Py_XDECREF(run);
    return finish_reading(&r, chars);
}
