/* Joins the lines of a block into one text: prose with its styled runs, a code listing with its spaces, or the packed
 * words of the source map. */
#include <math.h>

#include "base/geometry.h"
#include "python/blocks.h"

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
    p->end = mempcpy(p->end, (const char *)text + skipped, length - skipped);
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

static void write_line(prose *p, const pc_page_data *page, const int32_t *ids, size_t count, const pc_segment *main,
                       unsigned wanted) {
    for (size_t i = 0; i < count; i++) {
        const pc_segment *segment = &page->content.segments[ids[i]];
        if (i && !pc_segments_touch(&page->content.segments[ids[i - 1]], segment)) write_separator(p, ' ');
        for (uint32_t j = 0; j < segment->spans.length; j++) {
            const pc_piece *span = &page->content.spans[segment->spans.start + j];
            const uint8_t *text = page->content.text + span->text.start;
            unsigned flags = pc_span_flags(page, span, segment, main) & wanted & RUN_FLAGS;
            if (span->style.confidence >= 0) flags = 0; /* OCR measures the weight of lines, not of words */
            if (flags & EMPHASIS && flags != p->flags && is_punctuation(text, span->text.length)) flags &= ~EMPHASIS;
            write_prose(p, text, span->text.length, flags);
        }
    }
}

PyObject *pc_page_block_text(PyObject *self, PyObject *arguments) {
    const pc_page_data *page = (pc_page_data *)self;
    PyObject *list, *result = NULL;
    const char *separators;
    unsigned wanted;
    Py_ssize_t skip;
    size_t count;
    prose p = {0};
    if (!PyArg_ParseTuple(arguments, "OsnIO&", &list, &separators, &skip, &wanted, pc_record_type, &p.type))
        return NULL;
    int32_t *flow = pc_read_ids(page, list, true, &count);
    if (!flow) return NULL;
    p.skip = (size_t)skip;
    p.text = p.run = p.end = PyMem_Malloc(text_size(page, flow, count) + count);
    p.runs = p.text ? PyList_New(0) : PyErr_NoMemory();
    bool is_first = true;
    for (size_t start = 0, length; p.runs && start < count; start += length + 1) {
        const pc_segment *main = pc_main_segment(page, flow + start, count - start, &length);
        if (!main) continue;
        if (!is_first) write_separator(&p, *separators ? *separators++ : ' ');
        write_line(&p, page, flow + start, length, main, wanted);
        is_first = false;
    }
    if (p.flags || p.run > p.text) end_run(&p);
    if (p.runs)
        result = PC_RECORD((PyObject *)&PyTuple_Type, PyUnicode_DecodeUTF8(p.text, p.end - p.text, "replace"),
                           make_bounds(page, flow, count), PyList_AsTuple(p.runs));
    Py_XDECREF(p.runs);
    PyMem_Free(p.text);
    PyMem_Free(flow);
    return result;
}

static size_t count_characters(const pc_page_data *page, pc_range text) {
    size_t count = 0;
    for (uint32_t i = 0; i < text.length; i++) count += (page->content.text[text.start + i] & 0xC0) != 0x80;
    return count;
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
        pitch = PC_MIN(pitch, (segment->right - segment->left) / (float)count_characters(page, segment->text));
    }
    return PC_MAX(pitch, 0.4f * size);
}

PyObject *pc_page_code_text(PyObject *self, PyObject *arguments) {
    const pc_page_data *page = (pc_page_data *)self;
    PyObject *list;
    float leading, origin = INFINITY;
    size_t count;
    int32_t *flow = PyArg_ParseTuple(arguments, "Of", &list, &leading) ? pc_read_ids(page, list, true, &count) : NULL;
    if (!flow) return NULL;
    float pitch = find_pitch(page, flow, count, &origin);
    char *text = PyMem_Malloc(text_size(page, flow, count) + count * (WIDEST_INDENT + MOST_BLANK_LINES + 1));
    char *end = text;
    const pc_segment *before = NULL;
    for (size_t i = 0; text && i < count; i++) {
        const pc_segment *segment = pc_segment_at(page, flow[i]);
        if (!segment) continue;
        if (before && flow[i - 1] >= 0) {
            end = repeat(end, ' ', (segment->left - before->right) / pitch, !pc_segments_touch(before, segment),
                         WIDEST_INDENT);
        } else {
            if (before)
                end = repeat(end, '\n', (segment->baseline - before->baseline) / leading, 1, MOST_BLANK_LINES + 1);
            end = repeat(end, ' ', (segment->left - origin) / pitch, 0, WIDEST_INDENT);
        }
        end = mempcpy(end, page->content.text + segment->text.start, segment->text.length);
        before = segment;
    }
    PyObject *result = text ? PC_RECORD((PyObject *)&PyTuple_Type, PyUnicode_DecodeUTF8(text, end - text, "replace"),
                                        make_bounds(page, flow, count))
                            : PyErr_NoMemory();
    PyMem_Free(text);
    PyMem_Free(flow);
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
            end = mempcpy(end, page->content.text + word->text.start, word->text.length);
            *end++ = ' ';
        }
    }
    PyObject *result =
        PC_RECORD((PyObject *)&PyTuple_Type, PyUnicode_DecodeUTF8(text, end - text, "replace"),
                  PyBytes_FromStringAndSize((char *)words, text - (char *)words), pc_share(page->font_names));
    PyMem_Free(words);
    PyMem_Free(flow);
    return result;
}
