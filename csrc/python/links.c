/* Finds the stretches of a text whose words lie under links, and splits its runs there.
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
    PyObject *address; /* borrowed; null for text under no link */
} stretch;

typedef struct {
    PyObject *text, *runs, *addresses, *run_type;
    const link_index *index;
    Py_ssize_t end; /* of the last word that was found in the text */
    stretch open;
    pc_buffer stretches;
} linker;

static bool is_opener(Py_UCS4 c) {
    return pc_is_among(c, "([{<\"'") || c == 0x201C || c == 0x2018;
}

static bool is_closer(Py_UCS4 c) {
    return pc_is_among(c, ".,;:!?)]}>\"'") || c == 0x201D || c == 0x2019;
}

/* Trims brackets and punctuation from the ends of a link, as they belong to the sentence. */
static stretch without_punctuation(PyObject *text, stretch whole) {
    stretch core = whole;
    while (core.start < core.end && is_opener(PyUnicode_ReadChar(text, core.start))) core.start++;
    while (core.start < core.end && is_closer(PyUnicode_ReadChar(text, core.end - 1))) core.end--;
    Py_ssize_t unclosed = 0;
    for (Py_ssize_t i = core.start; core.end - core.start < whole.end - whole.start && i < core.end; i++) {
        Py_UCS4 c = PyUnicode_ReadChar(text, i);
        unclosed += (c == '(') - (c == ')');
    }
    return core.start == core.end || unclosed ? whole : core;
}

static void close_stretch(linker *l) {
    if (!l->open.address) return;
    stretch trimmed = without_punctuation(l->text, l->open);
    pc_write(&l->stretches, (pc_utf8){(const uint8_t *)&trimmed, (const uint8_t *)(&trimmed + 1)});
}

static void add_word(linker *l, PyObject *word, const double *box) {
    Py_ssize_t start = find_word(l->text, word, &l->end);
    if (start < 0) return;
    int32_t link = link_at(l->index, (box[0] + box[2]) / 2, (box[1] + box[3]) / 2);
    PyObject *address = link == INT32_MAX ? NULL : PyTuple_GetItem(l->addresses, link);
    if (address && l->open.address && pc_are_equal(address, l->open.address)) {
        l->open.end = l->end;
    } else {
        close_stretch(l);
        l->open = (stretch){start, l->end, address};
    }
}

/* Appends a stretch of the text in the style of `run`, which is null for plain text. */
static void add_run(PyObject **runs, const linker *l, PyObject *run, stretch s) {
    PyObject *fields[PC_RUN_FIELDS] = {PyUnicode_Substring(l->text, s.start, s.end)};
    for (int i = PC_RUN_TEXT + 1; i < PC_RUN_LINK; i++) fields[i] = pc_share(run ? PyTuple_GetItem(run, i) : Py_False);
    fields[PC_RUN_LINK] = pc_share(s.address ? s.address : run ? PyTuple_GetItem(run, PC_RUN_LINK) : Py_None);
    pc_append(runs, pc_make_record(l->run_type, fields, PC_RUN_FIELDS));
}

static PyObject *split_runs(const linker *l, const stretch *next, const stretch *stop) {
    PyObject *runs = PyList_New(0);
    Py_ssize_t count = PyTuple_Size(l->runs), start = 0;
    for (Py_ssize_t i = 0; i < PC_MAX(count, 1) && !PyErr_Occurred(); i++) {
        PyObject *run = count ? PyTuple_GetItem(l->runs, i) : NULL;
        PyObject *text = run ? PyTuple_GetItem(run, PC_RUN_TEXT) : l->text;
        Py_ssize_t length = text ? PyUnicode_GetLength(text) : -1, end = start + length;
        if (length < 0) break;
        while (next < stop && start < end && next->start < end) {
            stretch s = *next;
            next += s.end <= end;
            if (s.start > start) add_run(&runs, l, run, (stretch){start, s.start, NULL});
            s.start = PC_MAX(s.start, start), start = s.end = PC_MIN(s.end, end);
            add_run(&runs, l, run, s);
        }
        if (start < end && run && end - start == length)
            pc_append(&runs, pc_share(run));
        else if (start < end)
            add_run(&runs, l, run, (stretch){start, end, NULL});
        start = end;
    }
    return pc_finish_tuple(runs);
}

static PyObject *finish_linking(linker *l) {
    if (!PyErr_Occurred()) close_stretch(l);
    const stretch *first = (const stretch *)l->stretches.bytes;
    size_t count = PyErr_Occurred() ? 0 : l->stretches.size / sizeof *first;
    PyObject *runs = count ? split_runs(l, first, first + count) : PyTuple_New(0);
    PyMem_Free(l->stretches.bytes);
    return pc_checked(runs);
}

PyObject *pc_linked_runs(PyObject *module, PyObject *arguments) {
    (void)module;
    PyObject *words, *capsule;
    linker l = {0};
    if (!PyArg_ParseTuple(arguments, "O!UO!OO!O&", &PyList_Type, &words, &l.text, &PyTuple_Type, &l.runs, &capsule,
                          &PyTuple_Type, &l.addresses, pc_record_type, &l.run_type) ||
        !(l.index = PyCapsule_GetPointer(capsule, INDEX_NAME)))
        return NULL;
    for (Py_ssize_t i = 0; i < PyList_Size(words) && !PyErr_Occurred(); i++) {
        PyObject *word = pc_share(PyList_GetItem(words, i));
        double box[4];
        if (pc_read_sides(PyTuple_GetItem(word, 1), box)) add_word(&l, PyTuple_GetItem(word, 0), box);
        Py_DECREF(word);
    }
    return finish_linking(&l);
}

static void add_piece(linker *l, const pc_page_data *page, const pc_piece *piece) {
    pc_box box = piece->box;
    PyObject *word = pc_text_at(page, piece->text);
    add_word(l, word, (double[]){pc_rounded(box.x0), pc_rounded(box.y0), pc_rounded(box.x1), pc_rounded(box.y1)});
    Py_XDECREF(word);
}

PyObject *pc_page_linked_runs(PyObject *self, PyObject *arguments) {
    const pc_page_data *page = (pc_page_data *)self;
    PyObject *list, *capsule;
    Py_ssize_t skipped;
    size_t count;
    linker l = {0};
    if (!PyArg_ParseTuple(arguments, "OnUO!OO!O&", &list, &skipped, &l.text, &PyTuple_Type, &l.runs, &capsule,
                          &PyTuple_Type, &l.addresses, pc_record_type, &l.run_type) ||
        !(l.index = PyCapsule_GetPointer(capsule, INDEX_NAME)))
        return NULL;
    int32_t *flow = pc_read_ids(page, list, true, &count);
    for (size_t i = 0; flow && i < count; i++) {
        const pc_segment *segment = pc_segment_at(page, flow[i]);
        for (uint32_t j = 0; segment && j < segment->words.length && !PyErr_Occurred(); j++)
            if (skipped > 0)
                skipped--;
            else
                add_piece(&l, page, &page->content.words[segment->words.start + j]);
    }
    PyMem_Free(flow);
    return finish_linking(&l);
}
