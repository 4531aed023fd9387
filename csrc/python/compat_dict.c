/* PyMuPDF's "dict" and "rawdict": text blocks of lines, spans and characters. */
#include "python/compat_runs.h"

enum { SUPERSCRIPT = 1, ITALIC = 2, SERIF = 4, MONOSPACED = 8, BOLD = 16 }; /* a span's "flags" */
enum { CHAR_BOLD = 8, CHAR_FILLED = 16 };                                   /* its "char_flags" */
enum { OPAQUE = 255 };
enum { REMEMBERED_STYLES = 16 }; /* few pages have more */

#define SPAN_KEYS(X) X(size) X(flags) X(bidi) X(char_flags) X(font) X(color) X(alpha) X(ascender) X(descender) X(text)
#define KEYS(X) SPAN_KEYS(X) X(chars) X(origin) X(bbox) X(c) X(spans) X(wmode) X(dir) X(type) X(number) X(lines)
#define AS_ENUM(name) KEY_##name,
#define AS_STRING(name) #name,
typedef enum { KEYS(AS_ENUM) KEY_synthetic, KEY_COUNT } key;
static const char *const KEY_NAMES[] = {KEYS(AS_STRING) "synthetic"};

/* What all characters of a span share. It has no padding, so memcmp compares it. */
typedef struct {
    float size;
    uint32_t font, flags, char_flags, color, bidi;
} span_style;

typedef struct {
    pc_compat_runs runs;
    bool with_chars;
    PyObject *keys[KEY_COUNT];
    /* Copying a dictionary and replacing a few values is several times as fast as filling a new one. */
    span_style styles[REMEMBERED_STYLES];
    PyObject *span_models[REMEMBERED_STYLES], *char_model, *level;
    size_t style_count;
    pc_recent left, top, right, bottom, baseline;
} writer;

/* Sets an item, and steals the value's reference. On failure it clears `*dict`. */
static void put(const writer *w, PyObject **dict, key name, PyObject *value) {
    if (*dict && (!value || PyDict_SetItem(*dict, w->keys[name], value) < 0)) Py_CLEAR(*dict);
    Py_XDECREF(value);
}

static PyObject *make_box(writer *w, pc_box box) {
    return PC_TUPLE(pc_shared_number(&w->left, box.x0), pc_shared_number(&w->top, box.y0),
                    pc_shared_number(&w->right, box.x1), pc_shared_number(&w->bottom, box.y1));
}

static PyObject *make_origin(writer *w, const pc_compat_run *run, float along) {
    pc_point point = pc_run_point(run, along, 0);
    return PC_TUPLE(pc_shared_number(&w->left, point.x), pc_shared_number(&w->baseline, point.y));
}

static uint32_t channel(float value) {
    return value > 0 ? (uint32_t)(PC_MIN(value, 1) * 255 + 0.5f) : 0;
}

static span_style style_of(const pc_page_content *content, const pc_compat_run *run) {
    const pc_style *style = &run->span->style;
    const pc_page_font *font = &content->fonts[style->font];
    int32_t paint = style->fill >= 0 ? style->fill : style->stroke;
    pc_color color = paint >= 0 ? content->colors[paint] : (pc_color){0, 0, 0};
    bool is_raised = pc_span_flags(content, run->span, run->segment, run->segment) & PC_STYLE_FLAG_RAISED;
    bool is_painted = !(style->flags & PC_STYLE_HIDDEN) || style->flags & PC_STYLE_PAINTED_OUT;
    return (span_style){
        .size = style->size,
        .font = style->font,
        .flags = (is_raised ? SUPERSCRIPT : 0u) | (font->italic ? ITALIC : 0u) | (font->serif ? SERIF : 0u) |
                 (font->fixed_pitch ? MONOSPACED : 0u) | (font->bold_source ? BOLD : 0u),
        .char_flags = (font->bold_source || style->flags & PC_STYLE_PAINTED_BOLD ? CHAR_BOLD : 0u) |
                      (is_painted ? CHAR_FILLED : 0u),
        .color = channel(color.red) << 16 | channel(color.green) << 8 | channel(color.blue),
        .bidi = run->segment->right_to_left,
    };
}

static PyObject *make_span_model(const writer *w, const span_style *style) {
    const pc_page_font *font = &w->runs.page->content.fonts[style->font];
    pc_font_reach reach = pc_reach_of(font);
    PyObject *span = PyDict_New();
    put(w, &span, KEY_size, pc_make_number(style->size));
    put(w, &span, KEY_flags, PyLong_FromLong(style->flags));
    put(w, &span, KEY_bidi, PyLong_FromLong(style->bidi));
    put(w, &span, KEY_char_flags, PyLong_FromLong(style->char_flags));
    put(w, &span, KEY_font, pc_text_at(w->runs.page, font->name.length ? font->name : font->resource_name));
    put(w, &span, KEY_color, PyLong_FromLong(style->color));
    put(w, &span, KEY_alpha, PyLong_FromLong(style->char_flags & CHAR_FILLED ? OPAQUE : 0));
    put(w, &span, KEY_ascender, pc_make_number(reach.ascender));
    put(w, &span, KEY_descender, pc_make_number(reach.descender));
    put(w, &span, w->with_chars ? KEY_chars : KEY_text, pc_share(Py_None));
    put(w, &span, KEY_origin, pc_share(Py_None));
    put(w, &span, KEY_bbox, pc_share(Py_None));
    return span;
}

static PyObject *start_span(writer *w, const span_style *style) {
    for (size_t i = 0; i < PC_MIN(w->style_count, (size_t)REMEMBERED_STYLES); i++)
        if (!memcmp(&w->styles[i], style, sizeof *style)) return PyDict_Copy(w->span_models[i]);
    PyObject *model = make_span_model(w, style);
    if (!model) return NULL;
    size_t place = w->style_count++ % REMEMBERED_STYLES;
    Py_XDECREF(w->span_models[place]);
    w->span_models[place] = model, w->styles[place] = *style;
    return PyDict_Copy(model);
}

static PyObject *make_chars(writer *w, size_t first, size_t end) {
    PyObject *chars = PyList_New(0);
    for (const pc_compat_run *run = w->runs.items + first; run < w->runs.items + end; run++) {
        for (uint32_t i = 0; chars && i < run->chars.length; i++) {
            const pc_char *c = &w->runs.page->content.chars[run->chars.start + i];
            pc_extent extent = pc_extent_of(&w->runs, run, c->box);
            PyObject *item = PyDict_Copy(w->char_model);
            put(w, &item, KEY_origin, make_origin(w, run, extent.from));
            put(w, &item, KEY_bbox, make_box(w, pc_run_box(run, extent)));
            put(w, &item, KEY_c, PyUnicode_FromOrdinal((int)c->character));
            pc_append(&chars, item);
        }
    }
    return chars;
}

/* Makes a span of the run at `*next` and of those that go on in its style, up to `stop`. Moves `*next` past them. */
static PyObject *make_span(writer *w, size_t *next, size_t stop) {
    const pc_page_content *content = &w->runs.page->content;
    const pc_compat_run *runs = w->runs.items;
    size_t first = *next, end = first + 1;
    span_style style = style_of(content, &runs[first]);
    pc_range text = runs[first].text;
    for (; end < stop && runs[end].text.start == text.start + text.length; end++) {
        span_style other = style_of(content, &runs[end]);
        if (memcmp(&style, &other, sizeof style)) break;
        text.length += runs[end].text.length;
    }
    *next = end;
    PyObject *span = start_span(w, &style);
    if (!span) return NULL;
    if (w->with_chars)
        put(w, &span, KEY_chars, make_chars(w, first, end));
    else
        put(w, &span, KEY_text, pc_text_at(w->runs.page, text));
    put(w, &span, KEY_origin, make_origin(w, &runs[first], runs[first].extent.from));
    put(w, &span, KEY_bbox, make_box(w, pc_box_of_runs(&w->runs, first, end)));
    return span;
}

static PyObject *make_line(writer *w, size_t first, size_t end) {
    const pc_compat_run *run = &w->runs.items[first];
    PyObject *spans = PyList_New(0);
    for (size_t next = first; spans && next < end;) pc_append(&spans, make_span(w, &next, end));
    PyObject *line = spans ? PyDict_New() : NULL;
    put(w, &line, KEY_spans, spans);
    put(w, &line, KEY_wmode, PyLong_FromLong(run->is_vertical));
    put(w, &line, KEY_dir,
        run->dx == 1 ? pc_share(w->level) : PC_TUPLE(PyFloat_FromDouble(run->dx), PyFloat_FromDouble(run->dy)));
    put(w, &line, KEY_bbox, make_box(w, pc_box_of_runs(&w->runs, first, end)));
    return line;
}

static PyObject *make_block(writer *w, size_t first, size_t end, Py_ssize_t number) {
    PyObject *lines = PyList_New(0);
    for (size_t start = first, stop; lines && start < end; start = stop) {
        stop = pc_end_of(&w->runs, start, PC_STARTS_LINE);
        pc_append(&lines, make_line(w, start, stop));
    }
    PyObject *block = lines ? PyDict_New() : NULL;
    put(w, &block, KEY_type, PyLong_FromLong(0));
    put(w, &block, KEY_number, PyLong_FromSsize_t(number));
    put(w, &block, KEY_flags, PyLong_FromLong(0));
    put(w, &block, KEY_bbox, make_box(w, pc_box_of_runs(&w->runs, first, end)));
    put(w, &block, KEY_lines, lines);
    return block;
}

static bool start_writing(writer *w) {
    for (size_t i = 0; i < KEY_COUNT; i++)
        if (!(w->keys[i] = PyUnicode_InternFromString(KEY_NAMES[i]))) return false;
    w->char_model = PyDict_New();
    put(w, &w->char_model, KEY_origin, pc_share(Py_None));
    put(w, &w->char_model, KEY_bbox, pc_share(Py_None));
    put(w, &w->char_model, KEY_c, pc_share(Py_None));
    put(w, &w->char_model, KEY_synthetic, pc_make_bool(false));
    return w->char_model && (w->level = pc_make_point(1, 0));
}

static void finish_writing(writer *w) {
    PyObject *others[] = {w->char_model,   w->level,         w->left.object,    w->top.object,
                          w->right.object, w->bottom.object, w->baseline.object};
    for (size_t i = 0; i < PC_COUNT(others); i++) Py_XDECREF(others[i]);
    for (size_t i = 0; i < KEY_COUNT; i++) Py_XDECREF(w->keys[i]);
    for (size_t i = 0; i < REMEMBERED_STYLES; i++) Py_XDECREF(w->span_models[i]);
    PyMem_Free(w->runs.items);
}

PyObject *pc_page_compat_dict(PyObject *self, PyObject *arguments) {
    PyObject *view;
    int with_chars;
    if (!PyArg_ParseTuple(arguments, "O!p", &PyTuple_Type, &view, &with_chars)) return NULL;
    writer w = {.with_chars = with_chars};
    bool is_ready =
        pc_read_compat_runs(&w.runs, self, view, PC_READ_SPANS | (with_chars ? PC_READ_CHARS : 0)) && start_writing(&w);
    PyObject *blocks = is_ready ? PyList_New(0) : NULL;
    for (size_t first = 0, end; blocks && first < w.runs.count; first = end) {
        end = pc_end_of(&w.runs, first, PC_STARTS_BLOCK);
        pc_append(&blocks, make_block(&w, first, end, PyList_Size(blocks)));
    }
    finish_writing(&w);
    return blocks;
}
