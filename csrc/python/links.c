/* Finds the stretches of a text whose words lie under links.
 *
 * Links of like width and height share a grid, whose cells are the next power of two larger, so each lies in four at
 * most. The entries are sorted by grid and cell, and a point is looked up by bisection in each grid. */
#include "python/blocks.h"

#include <math.h>
#include <stdlib.h>

static const char INDEX_NAME[] = "pdfcore.link_index";
static const double FARTHEST = 1e9; /* points; a cell's number then fits in 32 bits */
enum { WIDTH, HEIGHT, COLUMN, ROW, LINK, KEYS };

typedef struct {
    int32_t key[KEYS]; /* the width and height of the cell are exponents of two */
    size_t grid_end;   /* in the entries */
    double box[4];
} entry;

typedef struct {
    size_t count, most_in_cell;
    entry entries[];
} link_index;

static int compare_keys(const int32_t *a, const int32_t *b, int count) {
    for (int i = 0; i < count; i++)
        if (a[i] != b[i]) return a[i] < b[i] ? -1 : 1;
    return 0;
}

static int compare_entries(const void *a, const void *b) {
    return compare_keys(((const entry *)a)->key, ((const entry *)b)->key, KEYS);
}

static int32_t cell_of(double place, int exponent) {
    return (int32_t)floor(place / (double)((int64_t)1 << exponent));
}

static bool is_range(double from, double to) {
    return -FARTHEST < from && from <= to && to < FARTHEST;
}

static void add_link(link_index *index, int32_t link, const double *box) {
    if (!is_range(box[0], box[2]) || !is_range(box[1], box[3])) return;
    int width, height;
    frexp(box[2] - box[0] + 1, &width);
    frexp(box[3] - box[1] + 1, &height);
    int32_t left = cell_of(box[0], width), top = cell_of(box[1], height);
    for (int32_t column = left; column <= PC_MIN(cell_of(box[2], width), left + 1); column++)
        for (int32_t row = top; row <= PC_MIN(cell_of(box[3], height), top + 1); row++)
            index->entries[index->count++] =
                (entry){{width, height, column, row, link}, 0, {box[0], box[1], box[2], box[3]}};
}

static void free_index(PyObject *capsule) {
    PyMem_Free(PyCapsule_GetPointer(capsule, INDEX_NAME));
}

PyObject *pc_index_links(PyObject *module, PyObject *arguments) {
    (void)module;
    PyObject *boxes;
    unsigned most_in_cell;
    if (!PyArg_ParseTuple(arguments, "O!I", &PyList_Type, &boxes, &most_in_cell)) return NULL;
    Py_ssize_t count = PyList_Size(boxes);
    link_index *index = PyMem_Malloc(sizeof *index + 4 * (size_t)count * sizeof(entry));
    if (!index) return PyErr_NoMemory();
    index->count = 0, index->most_in_cell = most_in_cell;
    double box[4];
    for (Py_ssize_t i = 0; i < count && pc_read_sides(PyList_GetItem(boxes, i), box); i++)
        add_link(index, (int32_t)i, box);
    entry *entries = index->entries;
    qsort(entries, index->count, sizeof *entries, compare_entries);
    for (size_t i = index->count, end = i; i; i--) {
        if (i < index->count && compare_keys(entries[i - 1].key, entries[i].key, COLUMN)) end = i;
        entries[i - 1].grid_end = end;
    }
    PyObject *capsule = PyErr_Occurred() ? NULL : PyCapsule_New(index, INDEX_NAME, free_index);
    if (!capsule) PyMem_Free(index);
    return capsule;
}

/* Returns the number of the first link at the point, or INT32_MAX. */
static int32_t link_at(const link_index *index, double x, double y) {
    int32_t first = INT32_MAX;
    if (!is_range(x, x) || !is_range(y, y)) return first;
    const entry *entries = index->entries;
    for (size_t start = 0; start < index->count; start = entries[start].grid_end) {
        int32_t width = entries[start].key[WIDTH], height = entries[start].key[HEIGHT];
        const int32_t key[] = {width, height, cell_of(x, width), cell_of(y, height)};
        size_t low = start, end = entries[start].grid_end;
        for (size_t high = end; low < high;) {
            size_t middle = low + (high - low) / 2;
            if (compare_keys(entries[middle].key, key, LINK) < 0)
                low = middle + 1;
            else
                high = middle;
        }
        end = PC_MIN(end, low + index->most_in_cell);
        for (const entry *e = entries + low; e < entries + end && !compare_keys(e->key, key, LINK); e++)
            if (e->box[0] <= x && x <= e->box[2] && e->box[1] <= y && y <= e->box[3])
                first = PC_MIN(first, e->key[LINK]);
    }
    return first;
}

static bool is_hyphen(Py_UCS4 c) {
    return c == '-' || c == 0x2010 || c == 0xAD;
}

/* Finds a word, less any hyphens at its end, at `*end` of the text or just after. Returns its start and moves `*end`
 * past it, or returns a negative number. */
static Py_ssize_t find_word(PyObject *text, PyObject *word, Py_ssize_t *end) {
    enum { WIDEST_JOINT = 2 };
    Py_ssize_t whole = word ? PyUnicode_GetLength(word) : -1, length = whole;
    if (whole < 0) return -1;
    while (length && is_hyphen(PyUnicode_ReadChar(word, length - 1))) length--;
    if (!length) length = whole;
    PyObject *letters = PyUnicode_Substring(word, 0, length);
    Py_ssize_t start = letters ? PyUnicode_Find(text, letters, *end, *end + length + WIDEST_JOINT, 1) : -1;
    Py_XDECREF(letters);
    if (start >= 0) *end = start + length;
    return start;
}

typedef struct {
    Py_ssize_t start, end;
    PyObject *address; /* null while no stretch is open */
} stretch;

static void close_stretch(PyObject **found, stretch *open) {
    if (open->address)
        pc_append(found, PC_TUPLE(PyLong_FromSsize_t(open->start), PyLong_FromSsize_t(open->end), open->address));
    open->address = NULL;
}

PyObject *pc_linked_stretches(PyObject *module, PyObject *arguments) {
    (void)module;
    PyObject *text, *words, *capsule, *addresses;
    if (!PyArg_ParseTuple(arguments, "UO!OO!", &text, &PyList_Type, &words, &capsule, &PyList_Type, &addresses))
        return NULL;
    const link_index *index = PyCapsule_GetPointer(capsule, INDEX_NAME);
    PyObject *found = index ? PyList_New(0) : NULL;
    stretch open = {0};
    for (Py_ssize_t i = 0, end = 0; i < PyList_Size(words) && !PyErr_Occurred(); i++) {
        PyObject *word = PyList_GetItem(words, i);
        Py_ssize_t start = find_word(text, PyTuple_GetItem(word, 0), &end);
        double box[4];
        if (start < 0 || !pc_read_sides(PyTuple_GetItem(word, 1), box)) continue;
        int32_t link = link_at(index, (box[0] + box[2]) / 2, (box[1] + box[3]) / 2);
        PyObject *address = link == INT32_MAX ? NULL : PyList_GetItem(addresses, link);
        if (address && open.address && pc_are_equal(address, open.address)) {
            open.end = end;
        } else {
            close_stretch(&found, &open);
            open = (stretch){start, end, pc_share(address)};
        }
    }
    close_stretch(&found, &open);
    return pc_checked(found);
}
