/* The scores of the layout's model, as methods of PageData. */
#include "python/blocks.h"

static const float NEVER = -1000; /* the log-odds of what is not scored */

/* Takes the features of each thing: it scores them, or with `rows` keeps them for training. */
typedef struct {
    const pc_forest *forest;
    float least;
    PyObject *found, *rows;
    const char *names[PC_MOST_FEATURES];
    size_t name_count;
} collector;

static void keep_row(collector *c, int32_t number, const pc_features *features) {
    c->name_count = features->count;
    if (c->found) pc_append(&c->found, PyLong_FromLong(number));
    if (c->found && !pc_append(&c->rows, PyBytes_FromStringAndSize((const char *)features->values,
                                                                   (Py_ssize_t)(features->count * sizeof(float)))))
        Py_CLEAR(c->found);
}

static pc_upright_page upright_page(const pc_page_data *page, int angle) {
    return (pc_upright_page){&page->content, page->items, (uint16_t)((unsigned)angle % 360), page->right_to_left};
}

static void take_margin(void *context, int32_t item, pc_page_edge edge, const pc_features *features) {
    collector *c = context;
    if (!c->found) return;
    if (!c->forest) {
        keep_row(c, item, features);
        return;
    }
    float score = pc_score(c->forest, features);
    if (score >= c->least)
        pc_append(&c->found, PC_TUPLE(PyLong_FromLong(item), PyLong_FromLong(edge), PyFloat_FromDouble(score)));
}

static void visit_margins(const pc_page_data *page, int angle, collector *c) {
    pc_upright_page upright = upright_page(page, angle);
    void *scratch = PyMem_Malloc(page->content.segments_count * PC_MARGIN_SCRATCH);
    if (scratch) {
        pc_visit_margins(&upright, scratch, c->forest ? NULL : c->names, take_margin, c);
    } else {
        Py_CLEAR(c->found);
        PyErr_NoMemory();
    }
    PyMem_Free(scratch);
}

PyObject *pc_page_score_margins(PyObject *self, PyObject *arguments) {
    collector c;
    int angle;
    if (!PyArg_ParseTuple(arguments, "if", &angle, &c.least)) return NULL;
    c.forest = &pc_furniture_forest;
    c.found = PyList_New(0);
    visit_margins((pc_page_data *)self, angle, &c);
    return c.found;
}

/* Replaces the page's lines by room for those of the flows, in one block of memory. */
static bool make_room(pc_page_data *page, size_t columns, size_t entries) {
    PyMem_Free(page->lines);
    pc_text_page *text = page->lines =
        PyMem_Malloc(sizeof *text + entries * (sizeof(pc_text_line) + 1) + columns * sizeof(pc_text_column));
    if (!text) return PyErr_NoMemory();
    text->lines = (pc_text_line *)(text + 1);
    text->columns = (pc_text_column *)(text->lines + entries);
    text->groups_of_lines = (uint8_t *)(text->columns + columns);
    text->count = text->column_count = text->group_count = 0;
    text->characters = text->largest_size = 0;
    return true;
}

/* Returns the stretch of its column's flow that a part holds. */
static PyObject *flow_of(PyObject *object) {
    pc_column part;
    if (!pc_read_part(object, &part)) return NULL;
    const pc_line *first = pc_as_line(PyList_GetItem(part.lines, 0));
    const pc_line *last = first ? pc_as_line(PyList_GetItem(part.lines, PyList_Size(part.lines) - 1)) : NULL;
    if (!last) return NULL;
    bool is_whole = !first->start && last->end + 1 == PyList_Size(part.flow) &&
                    PyTuple_GetItem(part.record, PC_COLUMN_LINES) == part.lines;
    return is_whole ? pc_share(part.flow) : PyList_GetSlice(part.flow, first->start, last->end);
}

static bool measure_flows(pc_page_data *page, PyObject *flows, int angle, const pc_body *body) {
    size_t entries = 0;
    for (Py_ssize_t i = 0; i < PyList_Size(flows); i++) entries += (size_t)PyList_Size(PyList_GetItem(flows, i));
    if (!make_room(page, (size_t)PyList_Size(flows), entries)) return false;
    pc_upright_page upright = upright_page(page, angle);
    page->lines->body = *body;
    pc_find_artwork(&upright, &page->lines->artwork);
    bool is_read = true;
    for (Py_ssize_t i = 0; is_read && i < PyList_Size(flows); i++) {
        size_t count;
        int32_t *flow = pc_read_ids(page, PyList_GetItem(flows, i), true, &count);
        if ((is_read = flow)) pc_add_text_column(&upright, page->lines, flow, count);
        PyMem_Free(flow);
    }
    pc_group_styles(page->lines);
    return is_read;
}

static bool follows_text(const pc_text_page *text, size_t index) {
    const pc_text_line *line = &text->lines[index];
    return index && line[-1].column == line->column && !line[-1].is_float && !line->is_float;
}

double pc_join_score(const pc_text_page *text, size_t index) {
    if (!follows_text(text, index)) return NEVER;
    pc_features features;
    features.names = NULL;
    pc_join_features(text, index, &features);
    return pc_score(&pc_join_forest, &features);
}

PyObject *pc_page_measure_lines(PyObject *self, PyObject *arguments) {
    pc_page_data *page = (pc_page_data *)self;
    PyObject *parts, *packed;
    int angle;
    const char *font;
    Py_ssize_t length;
    struct {
        float size, leading, extra_step;
        pc_color color;
        uint16_t weight, flags;
    } style;
    if (!PyArg_ParseTuple(arguments, "O!is#O", &PyList_Type, &parts, &angle, &font, &length, &packed) ||
        !pc_unpack(packed, &style, sizeof style))
        return NULL;
    pc_body body = {
        {style.size, 0, pc_pack_color(style.color), style.weight, style.flags}, style.leading, style.extra_step};
    uint16_t weight = body.style.weight; /* the font knows better, unless it is painted bold */
    body.style.font = pc_hash_name((const uint8_t *)font, (size_t)length);
    for (const pc_page_font *own = page->content.fonts; own < page->content.fonts + page->content.fonts_count; own++)
        if (own->name.length == (size_t)length && !memcmp(page->content.text + own->name.start, font, (size_t)length) &&
            own->weight < body.style.weight + 200 && own->weight + 300 > body.style.weight)
            weight = own->weight;
    body.style.weight = weight;
    PyObject *flows = PyList_New(0);
    for (Py_ssize_t i = 0; flows && i < PyList_Size(parts); i++) pc_append(&flows, flow_of(PyList_GetItem(parts, i)));
    bool is_done = flows && measure_flows(page, flows, angle, &body);
    Py_XDECREF(flows);
    return is_done ? pc_share(Py_None) : NULL;
}

/* Returns the index of a block's first line, or -1. The block is a BlockBuilder, or that number. */
static long start_of(PyObject *block) {
    if (PyLong_CheckExact(block)) return PyLong_AsLong(block);
    const pc_builder *builder = pc_as_builder(block);
    return builder && PyLong_CheckExact(builder->index) ? PyLong_AsLong(builder->index) : -1;
}

/* Reads the first line of each block, and adds the number of lines. To be freed with PyMem_Free. */
static int32_t *read_starts(const pc_page_data *page, PyObject *list, size_t *count) {
    Py_ssize_t size = PyList_Size(list);
    int32_t *starts = size < 0 ? NULL : PyMem_Malloc(((size_t)size + 1) * sizeof *starts);
    if (!starts) return size < 0 ? NULL : (int32_t *)PyErr_NoMemory();
    long lines = page->lines ? (long)page->lines->count : 0, last = -1;
    for (Py_ssize_t i = 0; i < size; i++) {
        long start = start_of(PyList_GetItem(list, i));
        if (start <= last || start >= lines) {
            PyMem_Free(starts);
            return (int32_t *)PyErr_Format(PyExc_ValueError, "not the first lines of blocks");
        }
        starts[i] = (int32_t)(last = start);
    }
    starts[ *count = (size_t)size] = (int32_t)lines;
    if (size) pc_count_blocks(page->lines, starts, *count);
    return starts;
}

PyObject *pc_page_score_headings(PyObject *self, PyObject *arguments) {
    const pc_page_data *page = (pc_page_data *)self;
    PyObject *list, *chosen;
    int most_lines;
    double least;
    size_t count = 0;
    int32_t *starts = PyArg_ParseTuple(arguments, "OO!id", &list, &PyList_Type, &chosen, &most_lines, &least)
                          ? read_starts(page, list, &count)
                          : NULL;
    PyObject *scores = starts ? PyList_New(0) : NULL;
    pc_features features;
    features.names = NULL;
    for (Py_ssize_t at = 0; scores && at < PyList_Size(chosen); at++) {
        size_t i = PyLong_AsSize_t(PyList_GetItem(chosen, at));
        if (i >= count) {
            Py_CLEAR(scores);
            PyErr_SetString(PyExc_IndexError, "there is no such block");
            break;
        }
        bool is_scored = starts[i + 1] - starts[i] <= most_lines && !page->lines->lines[starts[i]].is_float;
        if (is_scored) pc_heading_features(page->lines, starts, count, i, &features);
        double score = is_scored ? pc_score(&pc_heading_forest, &features) : NEVER;
        if (score >= least) pc_append(&scores, PC_TUPLE(PyLong_FromSize_t(i), PyFloat_FromDouble(score)));
    }
    PyMem_Free(starts);
    return scores;
}

static void collect_features(const pc_page_data *page, const char *decision, PyObject *argument, collector *c) {
    pc_features features = {.names = c->names};
    if (strcmp(decision, "furniture") == 0) {
        int angle = (int)PyLong_AsLong(argument);
        if (!PyErr_Occurred()) visit_margins(page, angle, c);
    } else if (strcmp(decision, "join") == 0) {
        for (size_t i = 0; page->lines && i < page->lines->count; i++)
            if (follows_text(page->lines, i))
                pc_join_features(page->lines, i, &features), keep_row(c, (int32_t)i, &features);
    } else {
        size_t count = 0;
        int32_t *starts = read_starts(page, argument, &count);
        for (size_t i = 0; starts && i < count; i++)
            if (!page->lines->lines[starts[i]].is_float)
                pc_heading_features(page->lines, starts, count, i, &features), keep_row(c, (int32_t)i, &features);
        PyMem_Free(starts);
    }
}

PyObject *pc_page_features(PyObject *self, PyObject *arguments) {
    const char *decision;
    PyObject *argument;
    if (!PyArg_ParseTuple(arguments, "sO", &decision, &argument)) return NULL;
    collector c = {.found = PyList_New(0), .rows = PyList_New(0)};
    if (c.found && c.rows) collect_features((pc_page_data *)self, decision, argument, &c);
    PyObject *names = PyErr_Occurred() ? NULL : PyList_New(0);
    for (size_t i = 0; names && i < c.name_count; i++) pc_append(&names, PyUnicode_FromString(c.names[i]));
    PyObject *all = names ? PyTuple_Pack(3, names, c.found, c.rows) : NULL;
    Py_XDECREF(names);
    Py_XDECREF(c.found);
    Py_XDECREF(c.rows);
    return all;
}
