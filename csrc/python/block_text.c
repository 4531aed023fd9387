/* Joins the lines of a block into one text: prose with its styled runs, a code listing with its spaces, or the packed
 * words of the source map. The phrases of a table's cells get their styled runs in the same way. */
#include "python/blocks.h"

#include <math.h>

#include "base/geometry.h"
#include "base/utf8.h"

enum { RUN_FLAGS = 2 * PC_STYLE_FLAG_LOWERED - 1, EMPHASIS = PC_STYLE_FLAG_BOLD | PC_STYLE_FLAG_ITALIC };
enum { WIDEST_INDENT = 160, MOST_BLANK_LINES = 2 }; /* keep a listing's size in line with its text */

static size_t text_size(const pc_page_data *page, const int32_t *flow, size_t count) {
    size_t size = 0;
    for (size_t i = 0; i < count; i++)
        if (pc_segment_at(page, flow[i])) size += pc_segment_at(page, flow[i])->text.length;
    return size;
}

static PyObject *make_bounds(const pc_page_data *page, const int32_t *flow, size_t count) {
    pc_box box = PC_EMPTY_BOX;
    for (size_t i = 0; i < count; i++)
        if (pc_segment_at(page, flow[i])) box = pc_box_union(box, pc_segment_at(page, flow[i])->box);
    return pc_make_box(page, box);
}

typedef struct {
    PyObject *type, *runs;
    char *text, *run, *end; /* `run` is where the unfinished run starts */
    unsigned flags;
    size_t skip; /* bytes still to be left out at the start */
} prose;

static void end_run(prose *p) {
    if (p->end > p->run)
        pc_append(&p->runs,
                  PC_RECORD(p->type, PyUnicode_DecodeUTF8(p->run, p->end - p->run, "replace"),
                            pc_make_bool(p->flags & PC_STYLE_FLAG_BOLD), pc_make_bool(p->flags & PC_STYLE_FLAG_ITALIC),
                            pc_make_bool(p->flags & PC_STYLE_FLAG_CODE), pc_make_bool(p->flags & PC_STYLE_FLAG_STRUCK),
                            pc_make_bool(p->flags & PC_STYLE_FLAG_RAISED),
                            pc_make_bool(p->flags & PC_STYLE_FLAG_LOWERED), pc_share(Py_None)));
    p->run = p->end;
}

/* Appends text, and starts a new styled run if its flags differ. A space between two styles goes to the plain one, if
 * either is plain. */
static void write_prose(prose *p, const void *text, size_t length, unsigned flags) {
    size_t skipped = PC_MIN(p->skip, length);
    p->skip -= skipped;
    if (skipped == length) return;
    if (flags != p->flags) {
        bool gives_space = !flags && p->end > p->run && p->end[-1] == ' ';
        p->end -= gives_space;
        end_run(p);
        p->end += gives_space;
        p->flags = flags;
    }
    p->end = pc_copy_bytes(p->end, (const char *)text + skipped, length - skipped);
}

static void write_separator(prose *p, char separator) {
    if (separator == ' ' || separator == '\n') write_prose(p, &separator, 1, p->flags);
    if (separator != '-') return;
    while (p->end > p->run && (*--p->end & 0xC0) == 0x80) continue;
}

/* True for stops, braces and dot leaders. They often come from another font, which is then no emphasis. */
static bool is_punctuation(const uint8_t *text, size_t length) {
    for (size_t i = 0; i < length; i++)
        if (!strchr(" .,:;{}", text[i])) return false;
    return true;
}

/* Takes italics off a span of mathematical signs, which TeX sets in a font that calls itself italic. */
static unsigned with_upright_signs(const pc_page_data *page, const pc_piece *span, unsigned flags) {
    enum { SIGNS_LEAD = 0xE2, LATIN_1_LEAD = 0xC3, TIMES_TRAIL = 0x97 };
    const uint8_t *text = page->content.text + span->text.start;
    for (uint32_t i = 0; flags & PC_STYLE_FLAG_ITALIC && i < span->text.length; i++) {
        bool is_times = text[i] == LATIN_1_LEAD && i + 1 < span->text.length && text[i + 1] == TIMES_TRAIL;
        if (text[i] >= LATIN_1_LEAD ? text[i] != SIGNS_LEAD && !is_times
                                    : (unsigned)((text[i] | 0x20) - 'a') < 26 || (unsigned)(text[i] - '0') < 10)
            return flags;
    }
    return flags & ~(unsigned)PC_STYLE_FLAG_ITALIC;
}

static void write_line(prose *p, const pc_page_data *page, const int32_t *ids, size_t count, const pc_segment *main,
                       unsigned wanted) {
    for (size_t i = 0; i < count; i++) {
        const pc_segment *segment = &page->content.segments[ids[i]];
        if (i && !pc_segments_touch(page, &page->content.segments[ids[i - 1]], segment)) write_separator(p, ' ');
        for (uint32_t j = 0; j < segment->spans.length; j++) {
            const pc_piece *span = &page->content.spans[segment->spans.start + j];
            const uint8_t *text = page->content.text + span->text.start;
            unsigned flags = pc_span_flags(&page->content, span, segment, main) & wanted & RUN_FLAGS;
            if (span->style.confidence >= 0) flags = 0; /* OCR measures the weight of lines, not of words */
            if (span->style.flags & PC_STYLE_RAISED) flags = with_upright_signs(page, span, flags);
            if (flags & EMPHASIS && flags != p->flags && is_punctuation(text, span->text.length)) flags &= ~EMPHASIS;
            write_prose(p, text, span->text.length, flags);
        }
    }
}

pc_block_text pc_join_prose(const pc_page_data *page, const int32_t *flow, size_t count, const char *separators,
                            size_t skip, unsigned wanted, PyObject *run_type) {
    pc_block_text result = {0};
    prose p = {.type = run_type, .skip = skip};
    p.text = p.run = p.end = PyMem_Malloc(text_size(page, flow, count) + count);
    p.runs = p.text ? PyList_New(0) : PyErr_NoMemory();
    bool is_first = true;
    for (size_t start = 0, length; p.runs && start < count; start += length + 1) {
        const pc_segment *main = pc_main_segment(&page->content, flow + start, count - start, &length);
        if (!main) continue;
        if (!is_first) write_separator(&p, *separators ? *separators++ : ' ');
        write_line(&p, page, flow + start, length, main, wanted);
        is_first = false;
    }
    if (p.flags || p.run > p.text) end_run(&p);
    if (p.runs)
        result = (pc_block_text){PyUnicode_DecodeUTF8(p.text, p.end - p.text, "replace"),
                                 make_bounds(page, flow, count), pc_finish_tuple(p.runs)};
    PyMem_Free(p.text);
    return result;
}

PyObject *pc_page_block_text(PyObject *self, PyObject *arguments) {
    const pc_page_data *page = (pc_page_data *)self;
    PyObject *list;
    size_t count;
    int32_t *flow = PyArg_ParseTuple(arguments, "O", &list) ? pc_read_ids(page, list, true, &count) : NULL;
    if (!flow) return NULL;
    pc_block_text joined = pc_join_prose(page, flow, count, "", 0, 0, NULL);
    PyMem_Free(flow);
    Py_XDECREF(joined.runs);
    return PC_TUPLE(joined.text, joined.box);
}

/* A cell's text may be shorter than its mark, so scripts are measured against its first span if that is larger. */
static pc_segment body_of(const pc_page_data *page, const pc_segment *segment) {
    const pc_piece *first = &page->content.spans[segment->spans.start];
    pc_segment body = *segment;
    if (first->style.size > body.style.size)
        body.style.size = first->style.size, body.baseline -= first->baseline_shift;
    return body;
}

/* Returns the spans of a segment that hold some of `text`. */
static pc_range spans_holding(const pc_page_data *page, const pc_segment *segment, pc_range text) {
    const pc_piece *spans = page->content.spans;
    uint32_t first = segment->spans.start, stop = first + segment->spans.length, end;
    for (uint32_t high = stop; first + 1 < high;) {
        uint32_t middle = first + (high - first) / 2;
        *(spans[middle].text.start <= text.start ? &first : &high) = middle;
    }
    for (end = first; end < stop && spans[end].text.start < text.start + text.length;) end++;
    return (pc_range){first, end - first};
}

static unsigned flags_in_cell(const pc_page_data *page, const pc_piece *span, const pc_segment *segment) {
    if (span->style.confidence >= 0) return 0;
    pc_segment body;
    const pc_segment *main = segment->spans.length > 1 ? (body = body_of(page, segment), &body) : segment;
    unsigned flags = pc_span_flags(&page->content, span, segment, main) & RUN_FLAGS;
    return segment->spans.length > 1 ? with_upright_signs(page, span, flags) : flags;
}

unsigned pc_phrase_styles(const pc_page_data *page, const pc_segment *segment, pc_range text) {
    pc_range spans = spans_holding(page, segment, text);
    unsigned of_any = 0, of_all = RUN_FLAGS;
    for (uint32_t i = spans.start; i < spans.start + spans.length; i++) {
        unsigned flags = flags_in_cell(page, &page->content.spans[i], segment);
        of_any |= flags, of_all &= flags;
    }
    return of_any | (of_any & ~of_all ? PC_PHRASE_IS_MIXED : 0);
}

PyObject *pc_page_phrase_runs(PyObject *self, PyObject *arguments) {
    const pc_page_data *page = (pc_page_data *)self;
    int id;
    unsigned first, end, wanted;
    prose p = {0};
    if (!PyArg_ParseTuple(arguments, "iIIIO&", &id, &first, &end, &wanted, pc_record_type, &p.type)) return NULL;
    const pc_segment *segment = pc_segment_at(page, id);
    if (!segment || first >= end || end > segment->words.length)
        return PyErr_Format(PyExc_IndexError, "the page has no such words");
    const pc_piece *words = page->content.words + segment->words.start;
    uint32_t start = words[first].text.start, stop = words[end - 1].text.start + words[end - 1].text.length;
    pc_range spans = spans_holding(page, segment, (pc_range){start, stop - start});
    p.text = p.run = p.end = PyMem_Malloc(stop - start);
    p.runs = p.text ? PyList_New(0) : PyErr_NoMemory();
    for (uint32_t i = spans.start; p.runs && i < spans.start + spans.length; i++) {
        const pc_piece *span = &page->content.spans[i];
        uint32_t from = PC_MAX(start, span->text.start), to = PC_MIN(stop, span->text.start + span->text.length);
        if (from >= to) continue;
        const uint8_t *text = page->content.text + from;
        unsigned flags = flags_in_cell(page, span, segment) & wanted;
        if (flags & EMPHASIS && flags != p.flags && is_punctuation(text, to - from)) flags &= ~EMPHASIS;
        write_prose(&p, text, to - from, flags);
    }
    if (p.runs) end_run(&p);
    PyMem_Free(p.text);
    return p.runs;
}

static char *repeat(char *out, char character, float times, int least, int most) {
    size_t count = (size_t)(times >= (float)most ? most : times > (float)least ? (int)lroundf(times) : least);
    return (char *)memset(out, character, count) + count;
}

/* Returns the character width of a listing, and lowers `*origin` to its left edge. It takes the narrowest width, since
 * extra space inside a segment makes its characters seem wider. */
static float find_pitch(const pc_page_data *page, const int32_t *flow, size_t count, float *origin) {
    float pitch = INFINITY, size = 0;
    for (size_t i = 0; i < count; i++) {
        const pc_segment *segment = pc_segment_at(page, flow[i]);
        if (!segment) continue;
        *origin = PC_MIN(*origin, segment->left);
        if (!page->content.fonts[segment->style.font].fixed_pitch) continue;
        size = PC_MAX(size, segment->style.size);
        uint32_t length = pc_utf8_count(page->content.text + segment->text.start, segment->text.length);
        pitch = PC_MIN(pitch, (segment->right - segment->left) / (float)length);
    }
    return PC_MAX(pitch, 0.4f * size);
}

pc_block_text pc_join_code(const pc_page_data *page, const int32_t *flow, size_t count, float leading) {
    float origin = INFINITY;
    float pitch = find_pitch(page, flow, count, &origin);
    char *text = PyMem_Malloc(text_size(page, flow, count) + count * (WIDEST_INDENT + MOST_BLANK_LINES + 1));
    char *end = text;
    const pc_segment *before = NULL;
    for (size_t i = 0; text && i < count; i++) {
        const pc_segment *segment = pc_segment_at(page, flow[i]);
        if (!segment) continue;
        if (before && flow[i - 1] >= 0) {
            end = repeat(end, ' ', (segment->left - before->right) / pitch, !pc_segments_touch(page, before, segment),
                         WIDEST_INDENT);
        } else {
            if (before)
                end = repeat(end, '\n', (segment->baseline - before->baseline) / leading, 1, MOST_BLANK_LINES + 1);
            end = repeat(end, ' ', (segment->left - origin) / pitch, 0, WIDEST_INDENT);
        }
        end = pc_copy_bytes(end, page->content.text + segment->text.start, segment->text.length);
        before = segment;
    }
    pc_block_text result = {text ? PyUnicode_DecodeUTF8(text, end - text, "replace") : PyErr_NoMemory(),
                            make_bounds(page, flow, count), PyTuple_New(0)};
    PyMem_Free(text);
    return result;
}

/* See PackedWords in pdfcore/pipeline/source_map.py. */
typedef struct {
    pc_box box;
    float size, confidence;
    uint32_t font;
} packed_word;

PyObject *pc_page_pack_words(PyObject *self, PyObject *arguments) {
    pc_page_data *page = (pc_page_data *)self;
    PyObject *list;
    size_t count, word_count = 0;
    if (!PyArg_ParseTuple(arguments, "O", &list) || !pc_prepare_shared(page)) return NULL;
    int32_t *flow = pc_read_ids(page, list, true, &count);
    if (!flow) return NULL;
    for (size_t i = 0; i < count; i++)
        if (pc_segment_at(page, flow[i])) word_count += pc_segment_at(page, flow[i])->words.length;
    packed_word *words = PyMem_Malloc(word_count * sizeof *words + text_size(page, flow, count) + word_count + count);
    if (!words) return PyMem_Free(flow), PyErr_NoMemory();
    packed_word *next = words;
    char *text = (char *)(words + word_count), *end = text;
    for (size_t i = 0; i < count; i++) {
        const pc_segment *segment = pc_segment_at(page, flow[i]);
        if (flow[i] == PC_END_OF_BLOCK) *end++ = '\0';
        for (uint32_t j = 0; segment && j < segment->words.length; j++) {
            const pc_piece *word = &page->content.words[segment->words.start + j];
            *next++ = (packed_word){word->box, word->style.size, word->style.confidence, word->style.font};
            end = pc_copy_bytes(end, page->content.text + word->text.start, word->text.length);
            *end++ = ' ';
        }
    }
    PyObject *result =
        PC_TUPLE(PyUnicode_DecodeUTF8(text, end - text, "replace"),
                 PyBytes_FromStringAndSize((char *)words, text - (char *)words), pc_share(page->font_names));
    PyMem_Free(words);
    PyMem_Free(flow);
    return result;
}
