/* What a page holds besides its text: shapes, images, and how well its fonts could be read. */
#include "python/page_data.h"

static PyObject *make_points(const pc_page_data *page, pc_range range) {
    PyObject *list = PyList_New(0);
    for (const pc_point *point = page->content.points + range.start; list && range.length--; point++)
        pc_append(&list, pc_make_point(point->x, point->y));
    return pc_finish_tuple(list);
}

static PyObject *make_shape(const pc_page_data *page, PyObject *type, const pc_shape *shape) {
    PyObject *width = pc_make_number(shape->line_width), *stroke = pc_color_at(page, shape->stroke);
    pc_box box = shape->box;
    if (shape->kind == PC_SHAPE_LINE)
        return PC_RECORD(type, pc_make_number(box.x0), pc_make_number(box.y0), pc_make_number(box.x1),
                         pc_make_number(box.y1), width, stroke);
    if (shape->kind == PC_SHAPE_RECT)
        return PC_RECORD(type, pc_make_box(page, box), width, stroke, pc_color_at(page, shape->fill));
    return PC_RECORD(type, pc_make_box(page, box), width, stroke, pc_color_at(page, shape->fill),
                     make_points(page, shape->points));
}

PyObject *pc_page_shapes(PyObject *self, PyObject *arguments) {
    pc_page_data *page = (pc_page_data *)self;
    unsigned kind;
    PyObject *type;
    if (!PyArg_ParseTuple(arguments, "IO&", &kind, pc_record_type, &type) || !pc_prepare_shared(page)) return NULL;
    PyObject *shapes = PyList_New(0);
    for (size_t i = 0; shapes && i < page->content.shapes_count; i++)
        if (page->content.shapes[i].kind == kind) pc_append(&shapes, make_shape(page, type, &page->content.shapes[i]));
    return shapes;
}

static PyObject *make_segments(const pc_page_data *page, pc_range range, PyObject *verbs) {
    static const uint8_t STEPS[] = {1, 1, 3, 5, 1}, POINTS[] = {1, 1, 3, 4, 0}; /* by pc_verb */
    PyObject *segments = PyList_New(0);
    const pc_path_step *step = page->content.steps + range.start, *stop = step + range.length;
    for (; segments && step < stop && STEPS[step->verb] <= stop - step; step += STEPS[step->verb]) {
        PyObject *points[4];
        for (int i = 0; i < POINTS[step->verb]; i++) points[i] = pc_make_point(step[i].x, step[i].y);
        pc_append(&segments, PC_TUPLE(pc_share(PyTuple_GetItem(verbs, step->verb)),
                                      pc_make_record((PyObject *)&PyTuple_Type, points, POINTS[step->verb])));
    }
    return pc_finish_tuple(segments);
}

static PyObject *make_dashes(const pc_page_data *page, pc_range range) {
    PyObject *dashes = PyList_New(0);
    for (uint32_t i = 0; dashes && i < range.length; i++)
        pc_append(&dashes, pc_make_number(page->content.dashes[range.start + i]));
    return pc_finish_tuple(dashes);
}

PyObject *pc_page_paths(PyObject *self, PyObject *arguments) {
    pc_page_data *page = (pc_page_data *)self;
    PyObject *type;
    if (!PyArg_ParseTuple(arguments, "O&", pc_record_type, &type) || !pc_prepare_shared(page)) return NULL;
    PyObject *verbs = Py_BuildValue("sssss", "move", "line", "curve", "rect", "close");
    PyObject *paths = verbs ? PyList_New(0) : NULL;
    for (size_t i = 0; paths && i < page->content.paths_count; i++) {
        const pc_painted_path *path = &page->content.paths[i];
        pc_append(&paths,
                  PC_RECORD(type, PyLong_FromUnsignedLong(path->order), pc_make_box(page, path->box),
                            make_segments(page, path->steps, verbs), pc_make_number(path->line_width),
                            pc_color_at(page, path->stroke), pc_color_at(page, path->fill),
                            pc_make_number(path->stroke_alpha), pc_make_number(path->fill_alpha),
                            make_dashes(page, path->dashes), pc_make_number(path->dash_phase),
                            PyLong_FromLong(path->cap), PyLong_FromLong(path->join), pc_make_bool(path->stroked),
                            pc_make_bool(path->filled), pc_make_bool(path->is_even_odd)));
    }
    Py_XDECREF(verbs);
    return paths;
}

PyObject *pc_page_images(PyObject *self, PyObject *arguments) {
    const pc_page_data *page = (pc_page_data *)self;
    PyObject *type, *images = PyArg_ParseTuple(arguments, "O&", pc_record_type, &type) ? PyList_New(0) : NULL;
    for (size_t i = 0; images && i < page->content.images_count; i++) {
        const pc_drawn_image *image = &page->content.images[i];
        const char *source = (const char *)page->content.text + image->source.start;
        pc_append(&images, PC_RECORD(type, pc_make_box(page, image->box), PyLong_FromLong(image->width),
                                     PyLong_FromLong(image->height), pc_make_bool(image->is_mask),
                                     PyLong_FromLong(image->object_number), PyLong_FromLong(image->owner),
                                     PyBytes_FromStringAndSize(source, image->source.length),
                                     pc_make_box(page, image->visible), pc_make_index(image->mcid),
                                     pc_make_bool(image->is_gray), PyLong_FromUnsignedLong(image->order)));
    }
    return images;
}

PyObject *pc_page_coverage(PyObject *self, PyObject *arguments) {
    const pc_page_data *page = (pc_page_data *)self;
    PyObject *type, *fonts = PyArg_ParseTuple(arguments, "O&", pc_record_type, &type) ? PyList_New(0) : NULL;
    for (size_t i = 0; fonts && i < page->content.fonts_count; i++) {
        const pc_page_font *font = &page->content.fonts[i];
        if (font->shown)
            pc_append(&fonts, PC_RECORD(type, pc_text_at(page, font->name.length ? font->name : font->resource_name),
                                        PyLong_FromLong(font->shown), PyLong_FromLong(font->recovered),
                                        PyLong_FromLong(font->unmapped)));
    }
    return fonts;
}
