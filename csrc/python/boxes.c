/* Compares one box with a list of others, in the arithmetic of BBox in pdfcore/geometry.py. */
#include "python/blocks.h"

enum { X0, Y0, X1, Y1 };

typedef struct {
    double at[4];
} corners;

static double overlap(const double *a, const double *b) {
    double width = PC_MIN(a[X1], b[X1]) - PC_MAX(a[X0], b[X0]), height = PC_MIN(a[Y1], b[Y1]) - PC_MAX(a[Y0], b[Y0]);
    return width > 0 && height > 0 ? width * height : 0;
}

static bool parse_boxes(PyObject *arguments, double *box, PyObject **others) {
    PyObject *own;
    return PyArg_ParseTuple(arguments, "OO!", &own, &PyList_Type, others) && pc_read_sides(own, box);
}

PyObject *pc_first_overlap(PyObject *module, PyObject *arguments) {
    (void)module;
    PyObject *others;
    double box[4], other[4];
    if (!parse_boxes(arguments, box, &others)) return NULL;
    for (Py_ssize_t i = 0; i < PyList_Size(others); i++) {
        if (!pc_read_sides(PyList_GetItem(others, i), other)) return NULL;
        if (overlap(box, other)) return PyLong_FromSsize_t(i);
    }
    return pc_share(Py_None);
}

PyObject *pc_overlapping(PyObject *module, PyObject *arguments) {
    (void)module;
    PyObject *boxes, *list;
    if (!PyArg_ParseTuple(arguments, "O!O!", &PyList_Type, &boxes, &PyList_Type, &list)) return NULL;
    Py_ssize_t size = PyList_Size(list), count = 0;
    corners *others = PyMem_Malloc((size_t)size * sizeof *others), box;
    if (!others) return PyErr_NoMemory();
    while (count < size && pc_read_sides(PyList_GetItem(list, count), others[count].at)) count++;
    PyObject *found = count == size ? PyList_New(0) : NULL;
    for (Py_ssize_t i = 0; found && i < PyList_Size(boxes) && pc_read_sides(PyList_GetItem(boxes, i), box.at); i++) {
        Py_ssize_t other = 0;
        while (other < count && !overlap(box.at, others[other].at)) other++;
        if (other < count) pc_append(&found, PyLong_FromSsize_t(i));
    }
    PyMem_Free(others);
    return pc_checked(found);
}

PyObject *pc_covered_area(PyObject *module, PyObject *arguments) {
    (void)module;
    PyObject *others;
    double box[4], other[4], area = 0;
    if (!parse_boxes(arguments, box, &others)) return NULL;
    for (Py_ssize_t i = 0; i < PyList_Size(others); i++) {
        if (!pc_read_sides(PyList_GetItem(others, i), other)) return NULL;
        area += overlap(box, other);
    }
    return PyFloat_FromDouble(area);
}

static void enclose(corners *box, const corners *other) {
    for (int i = X0; i <= Y0; i++) box->at[i] = PC_MIN(box->at[i], other->at[i]);
    for (int i = X1; i <= Y1; i++) box->at[i] = PC_MAX(box->at[i], other->at[i]);
}

/* Replaces the boxes that `box` touches by one around them all, at the end. Returns how many there are then. */
static size_t merge_into(corners *merged, size_t count, corners box, double reach) {
    double x0 = box.at[X0] - reach, y0 = box.at[Y0] - reach, x1 = box.at[X1] + reach, y1 = box.at[Y1] + reach;
    size_t apart = 0;
    for (size_t i = 0; i < count; i++) {
        const double *other = merged[i].at;
        if (other[Y0] < y1 && other[Y1] > y0 && other[X0] < x1 && other[X1] > x0)
            enclose(&box, &merged[i]);
        else
            merged[apart++] = merged[i];
    }
    merged[apart] = box;
    return apart + 1;
}

PyObject *pc_merge_boxes(PyObject *module, PyObject *arguments) {
    (void)module;
    PyObject *list, *type;
    double reach, smallest;
    Py_ssize_t most;
    if (!PyArg_ParseTuple(arguments, "O!dndO&", &PyList_Type, &list, &reach, &most, &smallest, pc_record_type, &type))
        return NULL;
    Py_ssize_t size = PyList_Size(list), filled = 0;
    corners *boxes = PyMem_Malloc((size_t)size * sizeof *boxes);
    if (!boxes) return PyErr_NoMemory();
    for (Py_ssize_t i = 0; i < size && pc_read_sides(PyList_GetItem(list, i), boxes[filled].at); i++)
        filled += boxes[filled].at[X1] > boxes[filled].at[X0] && boxes[filled].at[Y1] > boxes[filled].at[Y0];
    size_t count = filled > 0;
    for (Py_ssize_t i = 1; i < filled; i++) {
        if (filled > most)
            enclose(boxes, &boxes[i]);
        else
            count = merge_into(boxes, count, boxes[i], reach);
    }
    PyObject *merged = PyErr_Occurred() ? NULL : PyList_New(0);
    for (size_t i = 0; merged && i < count; i++) {
        const double *at = boxes[i].at;
        if (at[X1] - at[X0] >= smallest && at[Y1] - at[Y0] >= smallest) pc_append(&merged, pc_box_of_sides(type, at));
    }
    PyMem_Free(boxes);
    return merged;
}
