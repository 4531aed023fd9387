/* The layout's kernels as methods of PageData. Items are named by their ids, in lists. */
#include "python/page_data.h"

#include "base/geometry.h"

bool pc_read_region(pc_page_data *page, PyObject *list, pc_region *region) {
    enum { VISITS_TO_SORT = 16 };
    int32_t *ids = pc_read_ids(page, list, false, &region->count);
    if (!ids) return false;
    size_t slots = 2 * region->count + 2;
    region->keys = PyMem_Malloc(slots * (sizeof(uint64_t) + sizeof(int32_t)) + region->count * sizeof(pc_item));
    if (region->keys) {
        region->items = (pc_item *)(region->keys + slots);
        region->links = (int32_t *)(region->items + region->count);
        region->passed = 0;
        page->work += VISITS_TO_SORT * region->count;
        pc_load_region(region, page->items, ids);
    }
    PyMem_Free(ids);
    return region->keys || PyErr_NoMemory();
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
    pc_item *items = PyMem_Realloc(page->items, (count + 1) * sizeof *items);
    if (!items) return PyErr_NoMemory();
    page->items = items;
    double c = cos(angle * (M_PI / 180)), s = sin(angle * (M_PI / 180)), way = page->right_to_left ? -1 : 1;
    box = pc_box_transform(box, &(pc_matrix){c * way, -s, s * way, c, 0, 0});
    items[count] = (pc_item){box.x0,     box.x1, box.y0, box.y1, box.y0 + size / 2, size, (int32_t)count, PC_NO_ITEM,
                             PC_NO_ITEM, 0,      false,  false};
    return PyLong_FromSize_t(page->item_count++);
}

/* See Gutter in pdfcore/layout/columns.py. */
static PyObject *make_gutter(PyObject *type, const pc_gutter *gutter) {
    const pc_gutter_side *before = &gutter->before, *after = &gutter->after;
    double ratio = before->full_lines && after->full_lines
                       ? before->full_width * (float)after->full_lines / (after->full_width * (float)before->full_lines)
                       : INFINITY;
    return PC_RECORD(
        type, PyFloat_FromDouble(gutter->x), PyFloat_FromDouble(gutter->top), PyFloat_FromDouble(gutter->bottom),
        PyLong_FromLong(PC_MIN(before->lines, after->lines)), PyLong_FromLong(before->lines),
        PyLong_FromLong(after->lines), PyLong_FromLong(before->full_lines), PyLong_FromLong(after->full_lines),
        PyFloat_FromDouble(before->width), PyFloat_FromDouble(after->width),
        PyFloat_FromDouble(PC_MAX(ratio, 1 / ratio)), PyLong_FromLong(gutter->aligned),
        PyLong_FromLong(gutter->crossings), PyLong_FromLong(gutter->level_crossings), pc_make_bool(gutter->from_ocr),
        PyLong_FromLong(before->paragraphs), PyLong_FromLong(after->paragraphs), PyLong_FromLong(gutter->level_starts));
}

PyObject *pc_page_gutters(PyObject *self, PyObject *arguments) {
    PyObject *list, *type;
    pc_gutter_settings s;
    unsigned fewest_full_lines;
    pc_region region;
    if (!PyArg_ParseTuple(arguments, "O(fffIf)IO&", &list, &s.narrowest, &s.full_share, &s.full_width, &s.full_words,
                          &s.paragraph_step, &fewest_full_lines, pc_record_type, &type) ||
        !pc_read_region((pc_page_data *)self, list, &region))
        return NULL;
    pc_gutter gutters[PC_MOST_GUTTERS];
    size_t count = pc_find_gutters(&region, &s, gutters);
    ((pc_page_data *)self)->work += region.passed;
    PyMem_Free(region.keys);
    PyObject *found = PyList_New(0);
    for (const pc_gutter *gutter = gutters; gutter < gutters + count && found; gutter++)
        if (PC_MAX(gutter->before.full_lines, gutter->after.full_lines) >= fewest_full_lines)
            pc_append(&found, make_gutter(type, gutter));
    return found;
}

PyObject *pc_page_crosscuts(PyObject *self, PyObject *arguments) {
    PyObject *list;
    float least_gap;
    pc_gutter gutter;
    pc_region region;
    if (!PyArg_ParseTuple(arguments, "Offff", &list, &gutter.x, &gutter.top, &gutter.bottom, &least_gap) ||
        !pc_read_region((pc_page_data *)self, list, &region))
        return NULL;
    pc_crosscut *cuts = PyMem_Malloc(region.count * sizeof *cuts);
    size_t count = cuts ? pc_find_crosscuts(&region, &gutter, cuts) : 0;
    PyObject *found = cuts ? PyList_New(0) : PyErr_NoMemory();
    for (size_t i = 0; i < count && found; i++)
        if (cuts[i].returns || cuts[i].gap >= least_gap)
            pc_append(&found, PC_TUPLE(PyFloat_FromDouble(cuts[i].y), PyFloat_FromDouble(cuts[i].gap),
                                       PyLong_FromLong(cuts[i].above), PyLong_FromLong(cuts[i].below),
                                       pc_make_bool(cuts[i].returns)));
    PyMem_Free(cuts);
    PyMem_Free(region.keys);
    return found;
}

static PyObject *make_parts(size_t count) {
    PyObject *parts = PyList_New(0);
    while (parts && count--) pc_append(&parts, PyList_New(0));
    return parts;
}

static void add_to_part(PyObject **parts, size_t part, PyObject *id) {
    if (PyList_Append(PyList_GetItem(*parts, (Py_ssize_t)part), id) < 0) Py_CLEAR(*parts);
}

PyObject *pc_page_split(PyObject *self, PyObject *arguments) {
    enum { ABOVE, BEFORE, AFTER, BELOW, PARTS };
    const pc_page_data *page = (pc_page_data *)self;
    PyObject *list;
    pc_gutter gutter;
    size_t count;
    if (!PyArg_ParseTuple(arguments, "Offf", &list, &gutter.x, &gutter.top, &gutter.bottom)) return NULL;
    PyObject *parts = make_parts(PARTS);
    int32_t *ids = parts ? pc_read_ids(page, list, false, &count) : NULL;
    if (!ids) Py_CLEAR(parts);
    for (size_t i = 0; parts && i < count; i++) {
        const pc_item *item = &page->items[ids[i]];
        size_t part = !pc_is_beside(item, &gutter)  ? (pc_item_middle(item) <= gutter.top ? ABOVE : BELOW)
                      : pc_is_before(item, &gutter) ? BEFORE
                                                    : AFTER;
        add_to_part(&parts, part, PyList_GetItem(list, (Py_ssize_t)i));
    }
    PyMem_Free(ids);
    return parts;
}

PyObject *pc_page_slice(PyObject *self, PyObject *arguments) {
    const pc_page_data *page = (pc_page_data *)self;
    PyObject *list, *heights;
    size_t count;
    if (!PyArg_ParseTuple(arguments, "OO!", &list, &PyTuple_Type, &heights)) return NULL;
    PyObject *parts = make_parts((size_t)PyTuple_Size(heights) + 1);
    int32_t *ids = parts ? pc_read_ids(page, list, false, &count) : NULL;
    if (!ids) Py_CLEAR(parts);
    for (size_t i = 0; parts && i < count; i++) {
        Py_ssize_t low = 0, high = PyTuple_Size(heights);
        while (low < high) {
            Py_ssize_t middle = (low + high) / 2;
            PyObject *height = PyTuple_GetItem(heights, middle);
            if (PyFloat_CheckExact(height) && PyFloat_AsDouble(height) < pc_item_middle(&page->items[ids[i]]))
                low = middle + 1;
            else
                high = middle;
        }
        add_to_part(&parts, (size_t)low, PyList_GetItem(list, (Py_ssize_t)i));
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
