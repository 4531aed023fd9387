/* The layout's kernels as methods of PageData. Items are named by their ids, in lists. */
#include "python/page_data.h"

#include <stdlib.h>

#include "base/geometry.h"

bool pc_read_region(pc_page_data *page, PyObject *list, pc_region *region) {
    size_t count;
    int32_t *ids = pc_read_ids(page, list, false, &count);
    if (!ids) return false;
    void *memory = PyMem_Malloc(pc_region_size(count));
    if (memory) *region = pc_load_region(memory, page->items, ids, count);
    PyMem_Free(ids);
    return memory || PyErr_NoMemory();
}

/* Copies a structure that Python has packed. */
static bool unpack(PyObject *packed, void *settings, size_t size) {
    char *bytes;
    Py_ssize_t length;
    if (PyBytes_AsStringAndSize(packed, &bytes, &length) < 0) return false;
    if ((size_t)length != size) return PyErr_Format(PyExc_ValueError, "the settings have the wrong size");
    memcpy(settings, bytes, size);
    return true;
}

bool pc_read_order_settings(PyObject *packed, pc_order_settings *settings) {
    return unpack(packed, settings, sizeof *settings) &&
           (settings->numbers.lone_step || PyErr_Format(PyExc_ValueError, "the step of a lone number is 0"));
}

static int read_column_settings(PyObject *packed, void *settings) {
    return unpack(packed, settings, sizeof(pc_column_settings));
}

PyObject *pc_page_directions(PyObject *self, PyObject *arguments) {
    const pc_page_content *content = &((pc_page_data *)self)->content;
    unsigned char plane = PC_PLANE_BODY;
    if (!PyArg_ParseTuple(arguments, "|b", &plane)) return NULL;
    if (plane > PC_PLANE_HIDDEN) return PyErr_Format(PyExc_ValueError, "not a plane");
    PyObject *directions = PyList_New(0);
    size_t stop = content->plane_ends[plane];
    for (size_t first = plane ? content->plane_ends[plane - 1] : 0, end; first < stop && directions; first = end) {
        size_t length = 0;
        unsigned angle = content->segments[first].angle;
        for (end = first; end < stop && content->segments[end].angle == angle; end++)
            length += content->segments[end].text.length;
        pc_append(&directions, Py_BuildValue("nInn", (Py_ssize_t)length, angle, (Py_ssize_t)first, (Py_ssize_t)end));
    }
    return directions;
}

PyObject *pc_page_add_box(PyObject *self, PyObject *arguments) {
    pc_page_data *page = (pc_page_data *)self;
    pc_box box;
    int angle;
    float size;
    if (!PyArg_ParseTuple(arguments, "(ffff)if", &box.x0, &box.y0, &box.x1, &box.y1, &angle, &size)) return NULL;
    if (!(size > 0) || !isfinite(box.x0 + box.y0 + box.x1 + box.y1)) return PyErr_Format(PyExc_ValueError, "not a box");
    size_t count = page->item_count;
    pc_item *items = realloc(page->items, (count + 1) * sizeof *items);
    if (!items) return PyErr_NoMemory();
    page->items = items;
    double c = cos(angle * (PC_PI / 180)), s = sin(angle * (PC_PI / 180)), way = page->right_to_left ? -1 : 1;
    box = pc_box_transform(box, &(pc_matrix){c * way, -s, s * way, c, 0, 0});
    items[count] =
        (pc_item){box.x0, box.x1, box.y0, box.y1, box.y0 + size / 2, size, (int32_t)count, PC_NO_ITEM, PC_NO_ITEM,
                  0,      false,  false,  {0}};
    return PyLong_FromSize_t(page->item_count++);
}

/* See Gutter in pdfcore/layout/columns.py. */
static PyObject *make_gutter(PyObject *type, const pc_gutter *gutter, const pc_column_settings *settings) {
    return PC_RECORD(type, PyFloat_FromDouble(gutter->x), PyFloat_FromDouble(gutter->top),
                     PyFloat_FromDouble(gutter->bottom), PyLong_FromLong(gutter->before.lines),
                     PyLong_FromLong(gutter->after.lines), PyLong_FromLong(pc_wide_prose_sides(gutter, settings)),
                     PyLong_FromLong(pc_gutter_signs(gutter, settings)));
}

PyObject *pc_page_prose_gutters(PyObject *self, PyObject *arguments) {
    pc_page_data *page = (pc_page_data *)self;
    PyObject *list, *type;
    pc_column_settings settings;
    pc_region region;
    if (!PyArg_ParseTuple(arguments, "OO&O&", &list, read_column_settings, &settings, pc_record_type, &type) ||
        !pc_read_region(page, list, &region))
        return NULL;
    pc_gutter gutters[PC_MOST_GUTTERS];
    size_t count = pc_find_gutters(&region, &settings.gutters, gutters);
    page->work += PC_VISITS_TO_SORT * region.count + region.passed;
    PyMem_Free(region.keys);
    PyObject *found = PyList_New(0);
    for (const pc_gutter *gutter = gutters; gutter < gutters + count && found; gutter++)
        if (pc_wide_prose_sides(gutter, &settings)) pc_append(&found, make_gutter(type, gutter, &settings));
    return found;
}

PyObject *pc_page_arrange(PyObject *self, PyObject *arguments) {
    pc_page_data *page = (pc_page_data *)self;
    PyObject *list, *packed;
    pc_order_settings settings;
    size_t count;
    if (!PyArg_ParseTuple(arguments, "OO", &list, &packed) || !pc_read_order_settings(packed, &settings)) return NULL;
    int32_t *ids = pc_read_ids(page, list, false, &count);
    if (!ids) return NULL;
    int32_t *flow = PyMem_Malloc(2 * count * sizeof *flow);
    size_t length =
        flow ? pc_arrange(page->items, ids, count, &settings.columns, &settings.stacking, &page->work, flow) : SIZE_MAX;
    PyObject *made = length == SIZE_MAX ? PyErr_NoMemory() : pc_make_ids(flow, length);
    PyMem_Free(flow);
    PyMem_Free(ids);
    return made;
}

PyObject *pc_page_order(PyObject *self, PyObject *arguments) {
    (void)arguments;
    const pc_page_data *page = (pc_page_data *)self;
    return page->is_ordered ? pc_make_ids(page->flow, page->flow_length) : pc_share(Py_None);
}

PyObject *pc_page_split(PyObject *self, PyObject *arguments) {
    const pc_page_data *page = (pc_page_data *)self;
    PyObject *list;
    pc_gutter gutter;
    size_t count;
    if (!PyArg_ParseTuple(arguments, "Offf", &list, &gutter.x, &gutter.top, &gutter.bottom)) return NULL;
    PyObject *parts = PyList_New(0);
    for (int i = 0; i < PC_PARTS_AT_GUTTER && parts; i++) pc_append(&parts, PyList_New(0));
    int32_t *ids = parts ? pc_read_ids(page, list, false, &count) : NULL;
    if (!ids) Py_CLEAR(parts);
    for (size_t i = 0; parts && i < count; i++) {
        PyObject *part = PyList_GetItem(parts, pc_part_at_gutter(&page->items[ids[i]], &gutter));
        if (PyList_Append(part, PyList_GetItem(list, (Py_ssize_t)i)) < 0) Py_CLEAR(parts);
    }
    PyMem_Free(ids);
    return parts;
}

PyObject *pc_page_stack(PyObject *self, PyObject *arguments) {
    PyObject *list;
    pc_stack_settings s;
    pc_region region;
    if (!PyArg_ParseTuple(arguments, "O(ffffff)", &list, &s.line_shift, &s.widest_gap, &s.extra_gap, &s.size_ratio,
                          &s.least_indent, &s.most_indent) ||
        !pc_read_region((pc_page_data *)self, list, &region))
        return NULL;
    PyObject *flow = pc_make_ids(region.links, pc_stack_lines(&region, &s, region.links));
    PyMem_Free(region.keys);
    return flow;
}
