/* PageSink: takes the pages that one call of the engine reads, and measures them while the GIL is still released. */
#include "python/page_data.h"

#include <stdlib.h>
#include <structmember.h>

enum { MOST_PAGES = 64, ENOUGH_BYTES = 2 << 20 }; /* that wait to be taken */

typedef struct {
    PyObject_HEAD PyObject *box_type;
    size_t address; /* its own, which the engine passes back */
    bool wants_order;
    pc_order_settings order;
    pc_page_data *pages; /* not yet objects: only the fields after the head are set */
    size_t count, capacity, bytes;
} page_sink;

/* Finds the reading order, unless Python has something to decide first: which numbers count lines, or which of several
 * directions comes first. False if there is no memory. */
static bool order_if_plain(pc_page_data *page, const pc_order_settings *settings) {
    const pc_page_content *content = &page->content;
    size_t count = content->segments_count, work = 0;
    if (content->plane_ends[PC_PLANE_BODY] != count) return true;
    if (count && content->segments[0].angle != content->segments[count - 1].angle) return true;
    int32_t *flow = malloc((2 * count + 1) * sizeof *flow);
    if (!flow) return false;
    pc_number_column columns[PC_MOST_NUMBER_COLUMNS];
    if (pc_find_number_columns(content, page->items, &settings->numbers, flow, columns)) {
        free(flow);
        return true;
    }
    page->flow = flow;
    page->flow_length = pc_arrange(page->items, NULL, count, &settings->columns, &settings->stacking, &work, flow);
    return page->is_ordered = page->flow_length != SIZE_MAX;
}

pc_sink_reply pc_sink_page(void *argument, uint32_t index, const pc_page_content *content) {
    page_sink *sink = argument;
    if (sink->count == sink->capacity) {
        size_t capacity = sink->capacity ? 4 * sink->capacity : 1;
        pc_page_data *pages = realloc(sink->pages, capacity * sizeof *pages);
        if (!pages) return PC_SINK_FAILED;
        sink->pages = pages, sink->capacity = capacity;
    }
    pc_page_data *page = memset(&sink->pages[sink->count], 0, sizeof *page);
    page->page_number = (int)index;
    if (!pc_replace_content(page, content) || (sink->wants_order && !order_if_plain(page, &sink->order))) {
        pc_free_content(page);
        return PC_SINK_FAILED;
    }
    sink->bytes += page->size;
    return ++sink->count < MOST_PAGES && sink->bytes < ENOUGH_BYTES ? PC_SINK_HAS_ROOM : PC_SINK_FULL;
}

static void drop_pages(page_sink *sink, size_t first) {
    for (size_t i = first; i < sink->count; i++) pc_free_content(&sink->pages[i]);
    sink->count = sink->bytes = 0;
}

static PyObject *start(PyObject *self, PyObject *order) {
    page_sink *sink = (page_sink *)self;
    drop_pages(sink, 0);
    sink->wants_order = false;
    if (order != Py_None && !(sink->wants_order = pc_read_order_settings(order, &sink->order))) return NULL;
    return pc_share(Py_None);
}

static PyObject *take(PyObject *self, PyObject *type) {
    page_sink *sink = (page_sink *)self;
    if (!pc_is_page_data_type(type)) return PyErr_Format(PyExc_TypeError, "not PageData");
    PyObject *pages = PyList_New(0);
    size_t taken = 0;
    while (pages && taken < sink->count) {
        pc_page_data *page = (pc_page_data *)PyType_GenericAlloc((PyTypeObject *)type, 0);
        if (page) {
            size_t head = offsetof(pc_page_data, content);
            memcpy((char *)page + head, (char *)&sink->pages[taken++] + head, sizeof *page - head);
            page->box_type = pc_share(sink->box_type);
        }
        pc_append(&pages, (PyObject *)page);
    }
    drop_pages(sink, taken);
    return pages;
}

static PyObject *new_sink(PyTypeObject *type, PyObject *arguments, PyObject *keywords) {
    (void)keywords;
    PyObject *box_type;
    if (!PyArg_ParseTuple(arguments, "O&", pc_record_type, &box_type)) return NULL;
    page_sink *sink = (page_sink *)PyType_GenericAlloc(type, 0);
    if (sink) sink->box_type = pc_share(box_type), sink->address = (size_t)sink;
    return (PyObject *)sink;
}

static void free_sink(PyObject *self) {
    page_sink *sink = (page_sink *)self;
    PyObject *type = (PyObject *)Py_TYPE(self);
    drop_pages(sink, 0);
    free(sink->pages);
    Py_XDECREF(sink->box_type);
    PyObject_Free(self);
    Py_DECREF(type);
}

static PyMemberDef members[] = {{"address", T_PYSSIZET, offsetof(page_sink, address), READONLY, NULL}, {0}};
static PyMethodDef methods[] = {{"start", start, METH_O, NULL}, {"take", take, METH_O, NULL}, {0}};
static PyType_Slot slots[] = {
    {Py_tp_new, new_sink}, {Py_tp_dealloc, free_sink}, {Py_tp_members, members}, {Py_tp_methods, methods}, {0}};

PyType_Spec pc_page_sink_spec = {"pdfcore._native._objects.PageSink", sizeof(page_sink), 0, Py_TPFLAGS_DEFAULT, slots};
