/* Makes the blocks of a page from its builders: their text, box, runs and alignment. */
#include "python/blocks.h"

#include <math.h>

typedef enum { PARAGRAPH, HEADING, LIST_ITEM, CODE, OTHER } kind;

typedef struct {
    const pc_page_data *page;
    PyObject *page_number;
    unsigned run_flags;
    PyObject *ask_separator;
    PyObject *block_type, *run_type, *alignments[4];
    Py_ssize_t column_lines; /* the fewest that show a column's margins */
    double widest_leading;   /* of a listing, in ems */
    pc_alignment_settings alignment;
    kind kind;           /* of the present block */
    PyObject *column;    /* the last block's */
    double left, right;  /* of the text in that column */
    Py_ssize_t text_end; /* the index after the last block's lines, if that is prose of this column; or -1 */
    PyObject *blocks, *flows, *unfinished;
} maker;

static kind kind_of(PyObject *name) {
    static const char *const NAMES[OTHER] = {"paragraph", "heading", "list_item", "code"};
    const char *text = PyUnicode_AsUTF8AndSize(name, NULL);
    kind found = PARAGRAPH;
    while (text && found < OTHER && (*text != *NAMES[found] || strcmp(text, NAMES[found]))) found++;
    return found;
}

static bool enter_column(maker *m, PyObject *column, const pc_line *first) {
    pc_column read;
    pc_lines lines;
    if (!pc_read_column(column, &read) || !pc_read_lines(read.lines, &lines)) return false;
    Py_XDECREF(m->column);
    m->column = pc_share(column), m->text_end = -1, m->left = INFINITY, m->right = -INFINITY;
    for (size_t i = 0; i < lines.count; i++)
        m->left = PC_MIN(m->left, lines.at[i]->left), m->right = PC_MAX(m->right, lines.at[i]->right);
    PyMem_Free(lines.at);
    if ((Py_ssize_t)lines.count >= m->column_lines || PyLong_AsLong(PyTuple_GetItem(column, PC_COLUMN_ANGLE)))
        return !PyErr_Occurred();
    double width = m->page->content.frame.width;
    double left = m->page->right_to_left ? -width : 0, right = m->page->right_to_left ? 0 : width;
    double margin = PC_MIN(first->left - left, right - first->right);
    m->left = left + margin, m->right = right - margin;
    return true;
}

/* The distance between the baselines of a listing, by which its blank lines are counted. */
static float leading_of(const maker *m, pc_lines lines) {
    double size = lines.at[0]->size, least = lines.count > 1 ? INFINITY : size;
    for (size_t i = 1; i < lines.count; i++) least = PC_MIN(least, lines.at[i]->baseline - lines.at[i - 1]->baseline);
    return (float)PC_MIN(PC_MAX(least, size), m->widest_leading * size);
}

static char ask_separator(const maker *m, const pc_builder *builder, const pc_line *above, const pc_line *line) {
    PyObject *answer =
        PyObject_CallFunctionObjArgs(m->ask_separator, builder, pc_object_of(above), pc_object_of(line), NULL);
    const char *code = answer ? PyUnicode_AsUTF8AndSize(answer, NULL) : NULL;
    char separator = code ? *code : 0;
    Py_XDECREF(answer);
    return separator;
}

/* Writes one character for each line end inside the block, and a NUL. */
static bool find_separators(const maker *m, const pc_builder *builder, pc_lines lines, bool has_breaks, char *out) {
    memset(out, 0, lines.count);
    for (Py_ssize_t i = 0; has_breaks && i < PyTuple_Size(builder->breaks); i++) {
        size_t line = PyLong_AsSize_t(PyTuple_GetItem(builder->breaks, i));
        if (line && line < lines.count) out[line - 1] = '\n';
    }
    for (size_t i = 1; i < lines.count && !PyErr_Occurred(); i++) {
        if (!out[i - 1]) out[i - 1] = pc_certain_separator(lines.at[i - 1]->text, lines.at[i]->text);
        if (!out[i - 1]) out[i - 1] = ask_separator(m, builder, lines.at[i - 1], lines.at[i]);
    }
    return !PyErr_Occurred();
}

static pc_block_text join_prose(const maker *m, const pc_builder *builder, pc_lines lines, const int32_t *flow,
                                size_t count, size_t skip) {
    bool is_heading = m->kind == HEADING;
    unsigned wanted = m->run_flags & ~(is_heading ? PC_STYLE_FLAG_BOLD | lines.at[0]->flags : 0);
    pc_block_text text = {0};
    char *separators = PyMem_Malloc(lines.count);
    if (!separators)
        PyErr_NoMemory();
    else if (find_separators(m, builder, lines, !is_heading, separators))
        text = pc_join_prose(m->page, flow, count, separators, skip, wanted, m->run_type);
    PyMem_Free(separators);
    return text;
}

/* See Block in pdfcore/blocks.py. */
static PyObject *make_block(const maker *m, const pc_builder *builder, pc_lines lines, PyObject *items) {
    Py_ssize_t marker_size;
    const char *marker_bytes = PyUnicode_AsUTF8AndSize(builder->marker, &marker_size);
    size_t count;
    int32_t *flow = marker_bytes ? pc_read_ids(m->page, items, true, &count) : NULL;
    if (!flow) return NULL;
    pc_utf8 marked = {(const uint8_t *)marker_bytes, (const uint8_t *)marker_bytes + marker_size};
    PyObject *marker = marker_size ? pc_decode(pc_stripped_end(marked)) : pc_share(builder->marker);
    bool is_code = m->kind == CODE;
    pc_block_text text = is_code ? pc_join_code(m->page, flow, count, leading_of(m, lines))
                                 : join_prose(m, builder, lines, flow, count, (size_t)marker_size);
    PyMem_Free(flow);
    pc_alignment alignment =
        is_code || marker_size ? PC_ALIGN_LEFT : pc_align(lines.at, lines.count, m->left, m->right, &m->alignment);
    return PC_RECORD(m->block_type, pc_share(builder->kind), text.text, pc_share(m->page_number), text.box,
                     pc_share(builder->level), pc_share(m->alignments[alignment]), text.runs, marker, pc_share(Py_None),
                     pc_share(Py_None), pc_share(PyTuple_GetItem(m->column, PC_COLUMN_HIDDEN)), pc_share(Py_None),
                     pc_share(Py_None));
}

/* Tells whether Python has nothing to add to a block: it is no heading, algorithm or float, and if it is a paragraph,
 * it directly follows other text, and has no runs or opens with no number. */
static bool is_finished(maker *m, const pc_builder *builder, pc_lines lines, PyObject *block) {
    Py_ssize_t index = PyLong_AsSsize_t(builder->index), expected = m->text_end;
    unsigned flags = lines.at[0]->flags;
    bool is_paragraph = m->kind == PARAGRAPH, is_heading = m->kind == HEADING;
    bool is_text = is_paragraph || is_heading || m->kind == LIST_ITEM;
    m->text_end = is_text && !(flags & PC_STYLE_FLAG_FLOAT) ? index + (Py_ssize_t)lines.count : -1;
    if (is_heading || flags & PC_STYLE_FLAG_FLOAT || builder->is_pseudocode != Py_False) return false;
    bool may_have_title = flags & (PC_TRAIT_MAY_OPEN_NUMBER | PC_TRAIT_MAY_OPEN_LABEL) &&
                          PyTuple_Size(PyTuple_GetItem(block, PC_BLOCK_RUNS)) > 1;
    return !is_paragraph || (index == expected && !may_have_title);
}

static void add_block(maker *m, const pc_builder *builder, Py_ssize_t place) {
    pc_lines lines;
    m->kind = kind_of(builder->kind);
    if (PyErr_Occurred() || !pc_read_lines(builder->lines, &lines)) return;
    if (!lines.count) {
        PyErr_SetString(PyExc_ValueError, "a block has no lines");
    } else if (builder->column == m->column || enter_column(m, builder->column, lines.at[0])) {
        const pc_line *first = lines.at[0], *last = lines.at[lines.count - 1];
        PyObject *items = PyList_GetSlice(PyTuple_GetItem(m->column, PC_COLUMN_FLOW), first->start, last->end);
        PyObject *block = !items                               ? NULL
                          : first->flags & PC_STYLE_FLAG_FLOAT ? pc_share(Py_None)
                                                               : make_block(m, builder, lines, items);
        if (block && !is_finished(m, builder, lines, block)) pc_append(&m->unfinished, PyLong_FromSsize_t(place));
        pc_append(&m->blocks, block);
        pc_append(&m->flows, items);
    }
    PyMem_Free(lines.at);
}

PyObject *pc_page_make_blocks(PyObject *self, PyObject *arguments) {
    maker m = {.page = (pc_page_data *)self};
    PyObject *builders, **names = m.alignments;
    if (!PyArg_ParseTuple(arguments, "O!IO(UUUU)(ndddd)O&O&", &PyList_Type, &builders, &m.run_flags, &m.ask_separator,
                          names, names + 1, names + 2, names + 3, &m.column_lines, &m.widest_leading,
                          &m.alignment.flush, &m.alignment.least_indent, &m.alignment.least_right_indent,
                          pc_record_type, &m.block_type, pc_record_type, &m.run_type))
        return NULL;
    m.page_number = PyLong_FromLong(m.page->page_number);
    m.blocks = PyList_New(0), m.flows = PyList_New(0), m.unfinished = PyList_New(0);
    for (Py_ssize_t i = 0; i < PyList_Size(builders) && !PyErr_Occurred(); i++) {
        const pc_builder *builder = pc_as_builder(PyList_GetItem(builders, i));
        if (builder) add_block(&m, builder, i);
    }
    Py_XDECREF(m.column);
    Py_XDECREF(m.page_number);
    return pc_checked(PC_TUPLE(m.blocks, m.flows, m.unfinished));
}
