/* PageSink: what the engine calls back while the GIL is released. It takes the pages that are read and measures them,
 * and runs the handlers of signals. */
#include "python/page_data.h"

#include <stdlib.h>

enum { MOST_PAGES = 64, ENOUGH_BYTES = 2 << 20 }; /* that wait to be taken */

typedef struct {
    PyObject_HEAD PyObject *page_type, *box_type;
    PyObject *raised; /* by a signal handler, or null */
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

static pc_sink_reply take_page(uintptr_t context, uint32_t index, const pc_page_content *content) {
    page_sink *sink = (page_sink *)context;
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

static int is_interrupted(uintptr_t context) {
    page_sink *sink = (page_sink *)context;
    PyGILState_STATE gil = PyGILState_Ensure();
    bool interrupted = PyErr_CheckSignals() < 0;
    if (interrupted) {
        PyObject *type, *traceback;
        Py_CLEAR(sink->raised);
        PyErr_Fetch(&type, &sink->raised, &traceback);
        PyErr_NormalizeException(&type, &sink->raised, &traceback);
        Py_XDECREF(type);
        Py_XDECREF(traceback);
    }
    PyGILState_Release(gil);
    return interrupted;
}

const pc_callbacks pc_sink_callbacks = {is_interrupted, take_page};

static PyObject *take_interrupt(PyObject *self, PyObject *unused) {
    (void)unused;
    page_sink *sink = (page_sink *)self;
    PyObject *raised = sink->raised;
    sink->raised = NULL;
    return raised ? raised : PyErr_Format(PyExc_RuntimeError, "no signal handler raised");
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

static PyObject *take(PyObject *self, PyObject *unused) {
    (void)unused;
    page_sink *sink = (page_sink *)self;
    PyObject *pages = PyList_New(0);
    size_t taken = 0;
    while (pages && taken < sink->count) {
        pc_page_data *page = (pc_page_data *)PyType_GenericAlloc((PyTypeObject *)sink->page_type, 0);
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
    PyObject *page_type = PyTuple_GetItem(arguments, 0), *box_type = page_type ? PyTuple_GetItem(arguments, 1) : NULL;
    if (!box_type || !pc_record_type(box_type, &box_type)) return NULL;
    if (!pc_is_page_data_type(page_type)) return PyErr_Format(PyExc_TypeError, "not PageData");
    page_sink *sink = (page_sink *)PyType_GenericAlloc(type, 0);
    if (sink) sink->page_type = pc_share(page_type), sink->box_type = pc_share(box_type);
    return (PyObject *)sink;
}

static void free_sink(PyObject *self) {
    page_sink *sink = (page_sink *)self;
    drop_pages(sink, 0);
    free(sink->pages);
    Py_XDECREF(sink->page_type);
    Py_XDECREF(sink->box_type);
    Py_XDECREF(sink->raised);
    pc_free_object(self);
}

static PyMethodDef methods[] = {{"start", start, METH_O, NULL},
                                {"take", take, METH_NOARGS, NULL},
                                {"take_interrupt", take_interrupt, METH_NOARGS, NULL},
                                {0}};
static PyType_Slot slots[] = {{Py_tp_new, new_sink}, {Py_tp_dealloc, free_sink}, {Py_tp_methods, methods}, {0}};

PyType_Spec pc_page_sink_spec = {"pdfcore._native._objects.PageSink", sizeof(page_sink), 0, Py_TPFLAGS_DEFAULT, slots};
