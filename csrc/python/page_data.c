#include "python/page_data.h"

#include <math.h>
#include <stdlib.h>
#include <structmember.h>

#include "python/threads.h"

/* Each array of a page's content, as X(name). */
#define TEXT_ARRAYS(X) X(fonts) X(colors) X(segments) X(words) X(spans) X(chars) X(symbols)
#define ARRAYS(X) TEXT_ARRAYS(X) X(shapes) X(points) X(paths) X(steps) X(dashes) X(images) X(text)

static bool copy_content(pc_page_data *page, const pc_page_content *from) {
    size_t size = 1;
#define MEASURE(name) size += from->name##_count * sizeof *from->name;
    ARRAYS(MEASURE)
    uint8_t *next = page->memory = malloc(page->size = size);
    if (!next) return false;
    page->content = *from;
#define COPY(name)                                                                                                     \
    page->content.name = (const void *)next;                                                                           \
    if (from->name##_count) next = pc_copy_bytes(next, from->name, from->name##_count * sizeof *from->name);
    ARRAYS(COPY)
    return true;
}

static bool make_items(pc_page_data *page) {
    size_t count = page->item_count = page->content.segments_count;
    pc_item *items = page->items = malloc((count + 1) * sizeof *items);
    if (items) page->right_to_left = pc_make_items(page->content.segments, count, items);
    return items != NULL;
}

void pc_free_content(pc_page_data *page) {
    free(page->memory);
    free(page->items);
    free(page->flow);
}

bool pc_replace_content(pc_page_data *page, const pc_page_content *content) {
    pc_page_data old = *page;
    page->items = NULL, page->flow = NULL, page->is_ordered = page->are_groups_current = false;
    bool is_done = copy_content(page, content) && make_items(page);
    pc_free_content(is_done ? &old : page);
    if (!is_done) *page = old;
    return is_done;
}

static void free_page_data(PyObject *self) {
    pc_page_data *page = (pc_page_data *)self;
    pc_free_content(page);
    PyMem_Free(page->lines);
    PyMem_Free(page->rules);
    Py_XDECREF(page->rule_groups);
    Py_XDECREF(page->rule_arguments);
    Py_XDECREF(page->box_type);
    Py_XDECREF(page->font_names);
    Py_XDECREF(page->colors);
    pc_free_object(self);
}

bool pc_is_page_data_type(PyObject *type) {
    return PyType_Check(type) && PyType_GetSlot((PyTypeObject *)type, Py_tp_dealloc) == (void *)free_page_data;
}

static PyObject *make_component(float value) {
    return PyFloat_FromDouble(round((double)value * 1e4) / 1e4);
}

bool pc_prepare_shared(pc_page_data *page) {
    if (page->font_names) return true;
    const pc_page_content *content = &page->content;
    PyObject *names = PyList_New(0), *colors = PyList_New(0);
    for (size_t i = 0; i < content->fonts_count && names; i++)
        pc_append(&names, pc_text_at(page, content->fonts[i].name));
    for (const pc_color *color = content->colors; color < content->colors + content->colors_count && colors; color++)
        pc_append(&colors, Py_BuildValue("NNN", make_component(color->red), make_component(color->green),
                                         make_component(color->blue)));
    names = pc_finish_tuple(names), colors = pc_finish_tuple(colors);
    /* An allocation may run the collector and let another thread in, so none comes between the test and the stores. */
    if (names && colors && !page->font_names) page->colors = pc_share(colors), page->font_names = pc_share(names);
    bool is_made = names && colors;
    Py_XDECREF(names);
    Py_XDECREF(colors);
    return is_made;
}

int32_t *pc_read_ids(const pc_page_data *page, PyObject *list, bool is_flow, size_t *count) {
    if (!PyList_Check(list)) return (int32_t *)PyErr_Format(PyExc_TypeError, "items must be a list");
    *count = (size_t)PyList_Size(list);
    int32_t *ids = PyMem_Malloc(*count * sizeof *ids);
    if (!ids) return (int32_t *)PyErr_NoMemory();
    for (size_t i = 0; i < *count; i++) {
        PyObject *item = PyList_GetItem(list, (Py_ssize_t)i);
        long id = PyLong_CheckExact(item) ? PyLong_AsLong(item) : LONG_MAX;
        if (id >= (long)page->item_count || id < (is_flow ? PC_END_OF_BLOCK : 0) || (id == -1 && PyErr_Occurred())) {
            PyMem_Free(ids);
            return (int32_t *)PyErr_Format(PyExc_IndexError, "the page has no such item");
        }
        ids[i] = (int32_t)id;
    }
    return ids;
}

PyObject *pc_make_ids(const int32_t *ids, size_t count) {
    PyObject *list = PyList_New((Py_ssize_t)count);
    for (size_t i = 0; i < count && list; i++) {
        PyObject *id = PyLong_FromLong(ids[i]);
        if (!id || PyList_SetItem(list, (Py_ssize_t)i, id) < 0) Py_CLEAR(list);
    }
    return list;
}

#define CONTENT(field) offsetof(pc_page_data, content.field), READONLY, NULL
static PyMemberDef members[] = {
    {"page_number", T_INT, offsetof(pc_page_data, page_number), READONLY, NULL},
    {"right_to_left", T_BOOL, offsetof(pc_page_data, right_to_left), READONLY, NULL},
    {"size", T_PYSSIZET, offsetof(pc_page_data, size), READONLY, NULL},
    {"work", T_PYSSIZET, offsetof(pc_page_data, work), 0, NULL},
    {"width", T_DOUBLE, CONTENT(frame.width)},
    {"height", T_DOUBLE, CONTENT(frame.height)},
    {"segment_count", T_PYSSIZET, CONTENT(segments_count)},
    {"body_count", T_PYSSIZET, CONTENT(plane_ends[PC_PLANE_BODY])},
    {"image_count", T_PYSSIZET, CONTENT(images_count)},
    {"glyphs", T_UINT, CONTENT(counts.glyphs)},
    {"hidden_glyphs", T_UINT, CONTENT(counts.hidden_glyphs)},
    {"unmapped_glyphs", T_UINT, CONTENT(counts.unmapped_glyphs)},
    {"placed_words", T_UINT, CONTENT(counts.placed_words)},
    {"annotations", T_UINT, CONTENT(counts.annotations)},
    {"painted_paths", T_UINT, CONTENT(counts.painted_paths)},
    {"filled_outlines", T_UINT, CONTENT(counts.filled_outlines)},
    {0},
};

// clang-format off
#define METHODS(X) \
    X(directions) X(add_box) X(prose_gutters) X(split) X(arrange) X(order) X(stack) X(number_columns) \
    X(detach_numbers) X(ends_in_space) X(ordered_text) X(text) X(lines) X(segments) X(words) X(spans) X(chars) \
    X(line_boxes) X(shapes) X(paths) X(images) X(coverage) X(fonts) X(text_in_fonts) X(has_math_letters) X(formulas) \
    X(lone_formulas) X(char_array) X(block_lines) X(line_pieces) X(block_columns) X(body_length) X(linked_runs) \
    X(score_margins) X(measure_lines) X(line_stretches) X(score_headings) X(features) X(drawings) X(block_text) \
    X(make_blocks) X(pack_words) X(rules) X(artwork) X(bar_sets) X(score_rows) X(row_features) X(outer_segments) \
    X(table_cells) X(table_spans) X(table_features) X(within) X(crossing) X(line_runs) X(has_marked_text) \
    X(usual_space) X(phrases) X(phrase_runs) X(image_cover) X(outlined_letters) X(body_text) X(text_sample) \
    X(unusual_samples) X(compat_text) X(compat_words) X(compat_blocks) X(compat_quads) X(compat_dict)
// clang-format on

/* Methods fill fields on first use, and threads may share a page. Without a GIL, each therefore locks the page. */
#ifdef Py_GIL_DISABLED
#define DEFINE_LOCKED(name)                                                                                            \
    static PyObject *locked_##name(PyObject *self, PyObject *arguments) {                                              \
        PyObject *result;                                                                                              \
        PC_LOCK(self);                                                                                                 \
        result = pc_page_##name(self, arguments);                                                                      \
        PC_UNLOCK();                                                                                                   \
        return result;                                                                                                 \
    }
METHODS(DEFINE_LOCKED)
#define METHOD(name) {#name, locked_##name, METH_VARARGS, NULL},
#else
#define METHOD(name) {#name, pc_page_##name, METH_VARARGS, NULL},
#endif
static PyMethodDef methods[] = {METHODS(METHOD){0}};

static PyType_Slot slots[] = {{Py_tp_dealloc, free_page_data}, {Py_tp_members, members}, {Py_tp_methods, methods}, {0}};

PyType_Spec pc_page_data_spec = {"pdfcore._native._objects.PageData", sizeof(pc_page_data), 0,
                                 Py_TPFLAGS_DEFAULT | Py_TPFLAGS_DISALLOW_INSTANTIATION, slots};
