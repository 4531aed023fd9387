/* The kernels of search: text reduced to the key that is compared, and the boxes of stretches of a page's text. */
#include "python/page_data.h"

#include "base/geometry.h"

enum { ASCII_COUNT = 128, REMEMBERED = 256 };

/* The bytes that a character outside ASCII stands for. */
typedef struct {
    Py_UCS4 character;
    PyObject *bytes;
} spelling;

typedef struct {
    char *key;
    uint32_t *offsets;
    size_t size, count, capacity; /* of `key`, of `offsets`, and the room in both */
} folding;

static bool make_room(folding *f, size_t extra) {
    if (f->capacity - f->size >= extra && f->key) return true;
    f->capacity = f->size + extra + f->size / 2;
    char *key = PyMem_Realloc(f->key, f->capacity);
    if (key) f->key = key;
    uint32_t *offsets = key ? PyMem_Realloc(f->offsets, f->capacity * sizeof *offsets) : NULL;
    if (offsets) f->offsets = offsets;
    return offsets || PyErr_NoMemory();
}

static PyObject *spell(spelling *known, PyObject *others, Py_UCS4 character) {
    spelling *place = &known[character % REMEMBERED];
    if (place->character == character) return place->bytes;
    PyObject *code = PyLong_FromUnsignedLong(character), *bytes = code ? PyObject_GetItem(others, code) : NULL;
    Py_XDECREF(code);
    if (bytes && PyBytes_Size(bytes) < 0) Py_CLEAR(bytes);
    Py_XDECREF(place->bytes);
    *place = (spelling){bytes ? character : 0, bytes};
    return bytes;
}

static bool fold(folding *f, const Py_UCS4 *text, size_t length, const char *ascii, PyObject *others, spelling *known) {
    if (!make_room(f, length + 1)) return false;
    for (size_t i = 0; i < length; i++) {
        size_t size = f->size, count = f->count;
        char *key = f->key;
        uint32_t *offsets = f->offsets;
        for (; i < length && text[i] < ASCII_COUNT; i++) {
            char byte = key[size] = ascii[text[i]];
            offsets[count] = (uint32_t)i;
            size += byte != 0, count += byte > '\n';
        }
        f->size = size, f->count = count;
        if (i == length) break;
        PyObject *bytes = spell(known, others, text[i]);
        if (!bytes || !make_room(f, (size_t)PyBytes_Size(bytes) + length - i)) return false;
        for (const char *byte = PyBytes_AsString(bytes); *byte; byte++)
            f->key[f->size++] = *byte, f->offsets[f->count++] = (uint32_t)i;
    }
    f->offsets[f->count++] = (uint32_t)length;
    return true;
}

PyObject *pc_fold_text(PyObject *Py_UNUSED(module), PyObject *arguments) {
    PyObject *string, *table, *others, *result = NULL;
    if (!PyArg_ParseTuple(arguments, "USO", &string, &table, &others)) return NULL;
    Py_ssize_t length = PyUnicode_GetLength(string);
    if (PyBytes_Size(table) != ASCII_COUNT || length >= INT32_MAX)
        return PyErr_Format(PyExc_ValueError, "the table must have 128 bytes, and the text under 2**31 characters");
    Py_UCS4 *text = PyUnicode_AsUCS4Copy(string);
    spelling known[REMEMBERED] = {{0}};
    folding f = {0};
    if (text && fold(&f, text, (size_t)length, PyBytes_AsString(table), others, known))
        result = Py_BuildValue("NN", PyBytes_FromStringAndSize(f.key, (Py_ssize_t)f.size),
                               PyBytes_FromStringAndSize((char *)f.offsets, (Py_ssize_t)(f.count * sizeof(uint32_t))));
    for (size_t i = 0; i < REMEMBERED; i++) Py_XDECREF(known[i].bytes);
    PyMem_Free(text), PyMem_Free(f.key), PyMem_Free(f.offsets);
    return result;
}

/* A place in a flow, with the offset in its text at which that entry starts. */
typedef struct {
    const pc_page_data *page;
    const int32_t *flow;
    size_t count, at, offset;
    const pc_segment *segment; /* null at the end */
    bool starts_line;
} flow_cursor;

/* Moves to the next segment, and counts what pc_join_text puts before it. */
static void advance(flow_cursor *c) {
    const pc_segment *before = c->segment;
    size_t breaks = 0;
    if (before) c->offset += before->chars.length, c->at++;
    for (c->segment = NULL; c->at < c->count && !(c->segment = pc_segment_at(c->page, c->flow[c->at])); c->at++)
        breaks = PC_MAX(breaks, c->flow[c->at] == PC_END_OF_LINE ? 1u : 2u);
    c->starts_line = breaks > 0;
    if (before && c->segment) c->offset += breaks ? breaks : !pc_segments_touch(c->page, before, c->segment);
}

/* Makes a box for each line of the text from `start` to `end`, which the cursor has not passed. */
static PyObject *make_places(flow_cursor c, size_t start, size_t end) {
    PyObject *places = PyList_New(0);
    pc_box box = PC_EMPTY_BOX;
    for (; places; advance(&c)) {
        bool is_over = !c.segment || c.offset >= end;
        if ((is_over || c.starts_line) && !pc_box_is_empty(box)) {
            pc_append(&places, pc_make_box(c.page, box));
            box = PC_EMPTY_BOX;
        }
        if (is_over) break;
        const pc_char *chars = c.page->content.chars + c.segment->chars.start;
        for (size_t i = PC_MAX(start, c.offset); i < PC_MIN(end, c.offset + c.segment->chars.length); i++)
            if (chars[i - c.offset].character != ' ') box = pc_box_union(box, chars[i - c.offset].box);
    }
    return pc_finish_tuple(places);
}

PyObject *pc_page_line_boxes(PyObject *self, PyObject *arguments) {
    PyObject *list, *ranges;
    flow_cursor first = {.page = (pc_page_data *)self};
    if (!PyArg_ParseTuple(arguments, "OO!", &list, &PyList_Type, &ranges)) return NULL;
    int32_t *flow = pc_read_ids(first.page, list, true, &first.count);
    PyObject *all = (first.flow = flow) ? PyList_New(0) : NULL;
    if (all) advance(&first);
    flow_cursor c = first;
    for (Py_ssize_t i = 0, start, end; all && i < PyList_Size(ranges); i++) {
        if (!PyArg_Parse(PyList_GetItem(ranges, i), "(nn)", &start, &end)) {
            Py_CLEAR(all);
            break;
        }
        start = PC_MAX(start, 0), end = PC_MAX(end, 0);
        if ((size_t)start + 2 < c.offset) c = first; /* a range may start among the breaks before the cursor */
        while (c.segment && c.offset + c.segment->chars.length <= (size_t)start) advance(&c);
        pc_append(&all, make_places(c, (size_t)start, (size_t)end));
    }
    PyMem_Free(flow);
    return all;
}
