/* PyMuPDF's plain text, its tuples of words and blocks, and the quadrilaterals of its search. */
#include "python/compat_runs.h"

/* The text of some runs, with a newline after each line. */
static PyObject *join_lines(const pc_compat_runs *runs, size_t first, size_t end) {
    size_t size = 0;
    for (size_t i = first; i < end; i++) size += runs->items[i].text.length + 1;
    char *text = PyMem_Malloc(size), *out = text;
    if (!text) return PyErr_NoMemory();
    for (size_t i = first; i < end; i++) {
        pc_range range = runs->items[i].text;
        memcpy(out, runs->page->content.text + range.start, range.length);
        out += range.length;
        if (i + 1 == end || runs->items[i + 1].starts) *out++ = '\n';
    }
    PyObject *joined = PyUnicode_DecodeUTF8(text, out - text, "replace");
    PyMem_Free(text);
    return joined;
}

PyObject *pc_page_compat_text(PyObject *self, PyObject *arguments) {
    PyObject *view;
    pc_compat_runs runs;
    if (!PyArg_ParseTuple(arguments, "O!", &PyTuple_Type, &view)) return NULL;
    PyObject *text = pc_read_compat_runs(&runs, self, view, 0) ? join_lines(&runs, 0, runs.count) : NULL;
    PyMem_Free(runs.items);
    return text;
}

PyObject *pc_page_compat_blocks(PyObject *self, PyObject *arguments) {
    PyObject *view;
    pc_compat_runs runs;
    if (!PyArg_ParseTuple(arguments, "O!", &PyTuple_Type, &view)) return NULL;
    PyObject *blocks = pc_read_compat_runs(&runs, self, view, PC_READ_SPANS) ? PyList_New(0) : NULL;
    for (size_t first = 0, end, number = 0; blocks && first < runs.count; first = end) {
        end = pc_end_of(&runs, first, PC_STARTS_BLOCK);
        pc_box box = pc_box_of_runs(&runs, first, end);
        pc_append(&blocks, PC_TUPLE(pc_make_number(box.x0), pc_make_number(box.y0), pc_make_number(box.x1),
                                    pc_make_number(box.y1), join_lines(&runs, first, end), PyLong_FromSize_t(number++),
                                    PyLong_FromLong(0)));
    }
    PyMem_Free(runs.items);
    return blocks;
}

typedef struct {
    PyObject *words;
    const Py_UCS4 *delimiters; /* ended by 0 */
    char *text;                /* of the open word */
    size_t size;
    pc_box box;
    long block, line, word;
    pc_recent top, bottom;
} word_writer;

static bool parts_words(const word_writer *w, uint32_t character) {
    for (const Py_UCS4 *delimiter = w->delimiters; *delimiter; delimiter++)
        if (*delimiter == character) return true;
    return character == ' ';
}

static void end_word(word_writer *w) {
    if (w->size && w->words)
        pc_append(&w->words, PC_TUPLE(pc_make_number(w->box.x0), pc_shared_number(&w->top, w->box.y0),
                                      pc_make_number(w->box.x1), pc_shared_number(&w->bottom, w->box.y1),
                                      PyUnicode_DecodeUTF8(w->text, (Py_ssize_t)w->size, "replace"),
                                      PyLong_FromLong(w->block), PyLong_FromLong(w->line), PyLong_FromLong(w->word++)));
    w->size = 0;
    w->box = PC_EMPTY_BOX;
}

static void add_words(word_writer *w, const pc_compat_runs *runs, const pc_compat_run *run) {
    const pc_page_content *content = &runs->page->content;
    if (run->starts) {
        end_word(w);
        w->block += run->starts == PC_STARTS_BLOCK;
        w->line = run->starts == PC_STARTS_BLOCK ? 0 : w->line + 1;
        w->word = 0;
    }
    const uint8_t *text = content->text + run->text.start, *text_end = text + run->text.length;
    const pc_char *c = content->chars + run->chars.start, *stop = c + run->chars.length;
    while (c < stop) {
        pc_box box = PC_EMPTY_BOX;
        size_t size = 0;
        for (; c < stop && !parts_words(w, c->character); c++)
            box = pc_box_union(box, c->box), size += pc_utf8_size(c->character);
        size = PC_MIN(size, (size_t)(text_end - text));
        if (size) w->box = pc_box_union(w->box, pc_run_box(run, pc_extent_of(runs, run, box)));
        memcpy(w->text + w->size, text, size);
        w->size += size, text += size;
        if (c == stop) break;
        end_word(w);
        text += PC_MIN((size_t)pc_utf8_size(c->character), (size_t)(text_end - text));
        c++;
    }
}

static PyObject *make_words(const pc_compat_runs *runs, const Py_UCS4 *delimiters) {
    size_t size = 0;
    for (size_t i = 0; i < runs->count; i++) size += runs->items[i].text.length;
    word_writer w = {.delimiters = delimiters, .text = PyMem_Malloc(size), .block = -1};
    w.words = w.text ? PyList_New(0) : PyErr_NoMemory();
    for (size_t i = 0; w.words && i < runs->count; i++) add_words(&w, runs, &runs->items[i]);
    end_word(&w);
    PyMem_Free(w.text);
    Py_XDECREF(w.top.object);
    Py_XDECREF(w.bottom.object);
    return w.words;
}

PyObject *pc_page_compat_words(PyObject *self, PyObject *arguments) {
    PyObject *view, *string;
    pc_compat_runs runs;
    if (!PyArg_ParseTuple(arguments, "O!U", &PyTuple_Type, &view, &string)) return NULL;
    Py_UCS4 *delimiters =
        pc_read_compat_runs(&runs, self, view, PC_READ_SPANS | PC_READ_CHARS) ? PyUnicode_AsUCS4Copy(string) : NULL;
    PyObject *words = delimiters ? make_words(&runs, delimiters) : NULL;
    PyMem_Free(delimiters);
    PyMem_Free(runs.items);
    return words;
}

/* A run, with the offset at which it starts in the page's text. */
typedef struct {
    size_t run, offset;
} text_cursor;

static void advance(const pc_compat_runs *runs, text_cursor *at) {
    at->offset += runs->items[at->run++].chars.length;
    at->offset += at->run < runs->count && runs->items[at->run].starts;
}

static PyObject *make_corner(const pc_compat_run *run, float along, float below_baseline) {
    pc_point point = pc_run_point(run, along, below_baseline);
    return pc_make_point(point.x, point.y);
}

/* Widens `hit`, which is empty at first, to the characters of `run` from `first` to `end`. */
static void widen(const pc_compat_runs *runs, pc_compat_run *hit, const pc_compat_run *run, size_t first, size_t end) {
    if (first >= end) return;
    if (!hit->span) *hit = *run, hit->extent = (pc_extent){INFINITY, -INFINITY};
    hit->above = PC_MAX(hit->above, run->above + hit->baseline - run->baseline);
    hit->below = PC_MAX(hit->below, run->below + run->baseline - hit->baseline);
    for (size_t i = first; i < end; i++) {
        pc_extent extent = pc_extent_of(runs, hit, runs->page->content.chars[run->chars.start + i].box);
        hit->extent = (pc_extent){PC_MIN(hit->extent.from, extent.from), PC_MAX(hit->extent.to, extent.to)};
    }
}

static void add_quads(PyObject **quads, const pc_compat_runs *runs, text_cursor at, size_t start, size_t end) {
    pc_compat_run hit = {0};
    while (*quads && at.run < runs->count && at.offset < end) {
        const pc_compat_run *run = &runs->items[at.run];
        widen(runs, &hit, run, PC_MAX(start, at.offset) - at.offset,
              PC_MIN(end - at.offset, (size_t)run->chars.length));
        advance(runs, &at);
        if (!hit.span || (at.run < runs->count && at.offset < end && !runs->items[at.run].starts)) continue;
        float from = hit.extent.from, to = hit.extent.to;
        pc_append(quads, PC_TUPLE(make_corner(&hit, from, -hit.above), make_corner(&hit, to, -hit.above),
                                  make_corner(&hit, from, hit.below), make_corner(&hit, to, hit.below)));
        hit.span = NULL;
    }
}

PyObject *pc_page_compat_quads(PyObject *self, PyObject *arguments) {
    PyObject *view, *ranges;
    pc_compat_runs runs;
    if (!PyArg_ParseTuple(arguments, "O!O!", &PyTuple_Type, &view, &PyList_Type, &ranges)) return NULL;
    PyObject *quads = pc_read_compat_runs(&runs, self, view, PC_READ_SPANS | PC_READ_CHARS) ? PyList_New(0) : NULL;
    text_cursor at = {0, 0};
    for (Py_ssize_t i = 0, start, end; quads && i < PyList_Size(ranges); i++) {
        if (!PyArg_Parse(PyList_GetItem(ranges, i), "(nn)", &start, &end)) {
            Py_CLEAR(quads);
            break;
        }
        while (at.run < runs.count && at.offset + runs.items[at.run].chars.length <= (size_t)start) advance(&runs, &at);
        add_quads(&quads, &runs, at, (size_t)start, (size_t)end);
    }
    PyMem_Free(runs.items);
    return quads;
}
