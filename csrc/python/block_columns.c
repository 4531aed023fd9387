/* Makes the columns of a page with their lines, and parts them at their headers and footers. */
#include "python/blocks.h"

enum { GROUP_FIRST, GROUP_END, GROUP_ITEMS, GROUP_ANGLE, GROUP_HIDDEN, GROUP_EDGE_TEXT, GROUP_FIELDS };

typedef struct {
    pc_page_data *page;
    pc_order_settings settings;
    uint8_t *is_taken; /* for each item */
    Py_ssize_t lines_left;
    PyObject *column_type, *columns;
    PyTypeObject *line_type;
} maker;

bool pc_read_column(PyObject *object, pc_column *column) {
    if (!object) return false;
    if (!PyTuple_Check(object) || PyTuple_Size(object) != PC_COLUMN_FIELDS)
        return PyErr_Format(PyExc_TypeError, "not a Column");
    *column = (pc_column){object, PyTuple_GetItem(object, PC_COLUMN_FLOW), PyTuple_GetItem(object, PC_COLUMN_LINES)};
    return (PyList_Check(column->flow) && PyList_Check(column->lines)) || PyErr_Format(PyExc_TypeError, "not a Column");
}

bool pc_read_part(PyObject *object, pc_column *part) {
    if (!object || !pc_read_column(PyTuple_GetItem(object, 0), part)) return false;
    part->lines = PyTuple_GetItem(object, 1);
    return part->lines && (PyList_Check(part->lines) || PyErr_Format(PyExc_TypeError, "lines must be a list"));
}

uint8_t *pc_mark_items(const pc_page_data *page, PyObject *set) {
    uint8_t *marks = PyMem_Calloc(page->item_count, 1);
    if (!marks) return (uint8_t *)PyErr_NoMemory();
    PyObject *iterator = PySet_Size(set) > 0 ? PyObject_GetIter(set) : NULL;
    for (PyObject *item; iterator && (item = PyIter_Next(iterator));) {
        Py_ssize_t id = PyLong_AsSsize_t(item);
        Py_DECREF(item);
        if (id == -1 && PyErr_Occurred()) break;
        if ((size_t)id < page->item_count) marks[id] = true; /* a flow's ends are no items */
    }
    Py_XDECREF(iterator);
    if (!PyErr_Occurred()) return marks;
    PyMem_Free(marks);
    return NULL;
}

/* Returns the items of a group, to be freed with PyMem_Free. */
static int32_t *read_group(const maker *m, PyObject *group, size_t *count) {
    if (!PyTuple_Check(group) || PyTuple_Size(group) != GROUP_FIELDS)
        return (int32_t *)PyErr_Format(PyExc_TypeError, "not a group of items");
    size_t first = PyLong_AsSize_t(PyTuple_GetItem(group, GROUP_FIRST)), more;
    size_t end = PyErr_Occurred() ? 0 : PyLong_AsSize_t(PyTuple_GetItem(group, GROUP_END));
    if (first > end || end > m->page->item_count)
        return (int32_t *)PyErr_Format(PyExc_IndexError, "the page has no such items");
    int32_t *listed = pc_read_ids(m->page, PyTuple_GetItem(group, GROUP_ITEMS), false, &more);
    if (!listed) return NULL;
    int32_t *ids = PyMem_Malloc((end - first + more) * sizeof *ids);
    *count = 0;
    for (size_t id = first; ids && id < end; id++)
        if (!m->is_taken[id]) ids[(*count)++] = (int32_t)id;
    for (size_t i = 0; ids && i < more; i++) ids[(*count)++] = listed[i];
    PyMem_Free(listed);
    return ids ? ids : (int32_t *)PyErr_NoMemory();
}

static void add_column(maker *m, pc_region *region, PyObject *group, int32_t *flow) {
    size_t length = pc_stack_lines(region, &m->settings.stacking, flow);
    m->lines_left -= (Py_ssize_t)(length - region->count);
    if (m->lines_left < 0) return;
    PyObject *items = pc_make_ids(flow, length);
    PyObject *lines = items ? pc_make_lines(m->page, m->line_type, flow, length) : NULL;
    pc_append(&m->columns, PC_RECORD(m->column_type, items, lines, pc_share(PyTuple_GetItem(group, GROUP_ANGLE)),
                                     pc_share(PyTuple_GetItem(group, GROUP_HIDDEN)),
                                     pc_share(PyTuple_GetItem(group, GROUP_EDGE_TEXT))));
}

static void add_group(maker *m, PyObject *group) {
    size_t count = 0;
    int32_t *ids = read_group(m, group, &count);
    if (!ids) return;
    void *memory = PyMem_Malloc(pc_region_size(count));
    uint32_t *ends = PyMem_Malloc(count * sizeof *ends);
    int32_t *flow = PyMem_Malloc(2 * count * sizeof *flow);
    pc_region region = {0};
    size_t found = SIZE_MAX;
    if (memory && ends && flow) {
        region = pc_load_region(memory, m->page->items, ids, count);
        found = pc_cut_columns(&region, &m->settings.columns, &m->page->work, ends);
    }
    if (found == SIZE_MAX) PyErr_NoMemory();
    for (size_t i = 0, first = 0; i < found && m->lines_left >= 0 && !PyErr_Occurred(); first = ends[i++]) {
        pc_region column = region;
        column.items += first, column.count = ends[i] - first;
        add_column(m, &column, group, flow);
    }
    PyMem_Free(flow);
    PyMem_Free(ends);
    PyMem_Free(memory);
    PyMem_Free(ids);
}

PyObject *pc_page_block_columns(PyObject *self, PyObject *arguments) {
    maker m = {.page = (pc_page_data *)self};
    PyObject *groups, *taken, *packed;
    if (!PyArg_ParseTuple(arguments, "O!OOnO&O&", &PyList_Type, &groups, &taken, &packed, &m.lines_left, pc_record_type,
                          &m.column_type, pc_line_type, &m.line_type) ||
        !pc_read_order_settings(packed, &m.settings) || !pc_prepare_shared(m.page) ||
        !(m.is_taken = pc_mark_items(m.page, taken)))
        return NULL;
    m.columns = PyList_New(0);
    for (Py_ssize_t i = 0; i < PyList_Size(groups) && m.lines_left >= 0 && !PyErr_Occurred(); i++) {
        PyObject *group = pc_share(PyList_GetItem(groups, i));
        add_group(&m, group);
        Py_DECREF(group);
    }
    PyMem_Free(m.is_taken);
    if (m.lines_left >= 0) return pc_checked(m.columns);
    Py_XDECREF(m.columns);
    return pc_checked(pc_share(Py_None));
}

static void add_part(PyObject **parts, const pc_column *column, Py_ssize_t start, Py_ssize_t end) {
    if (start >= end) return;
    bool is_whole = end - start == PyList_Size(column->lines);
    pc_append(parts, PC_TUPLE(pc_share(column->record),
                              is_whole ? pc_share(column->lines) : PyList_GetSlice(column->lines, start, end)));
}

PyObject *pc_split_columns(PyObject *module, PyObject *arguments) {
    (void)module;
    PyObject *columns, *apart;
    if (!PyArg_ParseTuple(arguments, "O!O!", &PyList_Type, &columns, &PyDict_Type, &apart)) return NULL;
    PyObject *parts = PyList_New(0), *taken = PyList_New(0);
    Py_ssize_t left = PyDict_Size(apart);
    pc_column column;
    for (Py_ssize_t i = 0; i < PyList_Size(columns) && !PyErr_Occurred(); i++) {
        if (!pc_read_column(PyList_GetItem(columns, i), &column)) break;
        Py_ssize_t start = 0, count = PyList_Size(column.lines);
        for (Py_ssize_t at = 0; left && at < count; at++) {
            PyObject *line = PyList_GetItem(column.lines, at);
            if (!pc_as_line(line)) break;
            if (PyDict_Contains(apart, line) <= 0) continue;
            add_part(&parts, &column, start, at);
            pc_append(&taken, PC_TUPLE(pc_share(column.record), pc_share(line)));
            start = at + 1, left--;
        }
        add_part(&parts, &column, start, count);
    }
    return pc_checked(PC_TUPLE(parts, taken));
}

PyObject *pc_page_body_length(PyObject *self, PyObject *arguments) {
    const pc_page_data *page = (pc_page_data *)self;
    PyObject *without;
    Py_ssize_t most, length = 0;
    uint8_t *is_left_out = PyArg_ParseTuple(arguments, "On", &without, &most) ? pc_mark_items(page, without) : NULL;
    if (!is_left_out) return NULL;
    const pc_segment *before = NULL;
    for (size_t i = 0; i < page->content.plane_ends[PC_PLANE_BODY] && length < most; i++) {
        if (is_left_out[i]) continue;
        const pc_segment *segment = &page->content.segments[i];
        const uint8_t *text = page->content.text + segment->text.start;
        length += before && !pc_segments_touch(page, before, segment);
        length += pc_count_characters((pc_utf8){text, text + segment->text.length});
        before = segment;
    }
    PyMem_Free(is_left_out);
    return PyLong_FromSsize_t(PC_MIN(length, most));
}
