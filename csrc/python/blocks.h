/* The types and functions that the finder of blocks and the writer of Markdown use. They are listed, with their types,
 * in pdfcore/_native/_objects.pyi. */
#ifndef PC_PYTHON_BLOCKS_H
#define PC_PYTHON_BLOCKS_H

#include "python/page_data.h"
#include "python/strings.h"
// clang-format off
#include "kernel/lines.h"
// clang-format on

/* A Line. Its text follows it in memory. */
typedef struct {
    PyObject_VAR_HEAD pc_line line;
    PyObject *text; /* made when first asked for */
    PyObject *font, *color;
    int32_t mcid;
} pc_line_object;

/* A BlockBuilder. Python may set its members to anything, or delete them. */
typedef struct {
    PyObject_HEAD PyObject *kind, *first, *lines, *column, *edge, *marker, *index, *flags, *size;
    PyObject *level, *is_pseudocode, *is_ruled, *breaks;
} pc_builder;

/* The places of some fields of a Block; see pdfcore/blocks.py. */
enum { PC_BLOCK_KIND, PC_BLOCK_TEXT, PC_BLOCK_LEVEL = 4, PC_BLOCK_RUNS = 6, PC_BLOCK_HIDDEN = 10 };
enum { PC_BLOCK_CONTINUATION = 11, PC_BLOCK_MARKDOWN, PC_BLOCK_FIELDS };

/* The fields of a Run; see pdfcore/runs.py. */
enum { PC_RUN_TEXT, PC_RUN_BOLD, PC_RUN_ITALIC, PC_RUN_CODE, PC_RUN_STRIKEOUT, PC_RUN_SUPERSCRIPT, PC_RUN_SUBSCRIPT };
enum { PC_RUN_LINK = PC_RUN_SUBSCRIPT + 1, PC_RUN_FIELDS };

/* The same for a Column; see pdfcore/layout/blocks/builders.py. */
enum { PC_COLUMN_FLOW, PC_COLUMN_LINES, PC_COLUMN_ANGLE, PC_COLUMN_HIDDEN, PC_COLUMN_EDGE_TEXT, PC_COLUMN_FIELDS };

/* A Column and two lists. The references are borrowed. */
typedef struct {
    PyObject *record, *flow, *lines;
} pc_column;

/* block_columns.c: these two return false, with an exception set, for another object or for null. A part is a pair of
 * a Column and some of its lines. */
bool pc_read_column(PyObject *object, pc_column *column);
bool pc_read_part(PyObject *object, pc_column *part);
/* Returns a flag for each of the page's items, which tells whether the set has it. To be freed with PyMem_Free. */
uint8_t *pc_mark_items(const pc_page_data *page, PyObject *set);

/* lines.c: a converter for PyArg_ParseTuple that accepts the class Line. */
int pc_line_type(PyObject *argument, void *out);
/* Returns a list of the lines of a flow. The page's shared strings must have been made. */
PyObject *pc_make_lines(const pc_page_data *page, PyTypeObject *type, const int32_t *flow, size_t count);

extern PyType_Spec pc_line_spec, pc_builder_spec;

/* These two return null, with an exception set, for another object or for null. */
const pc_line *pc_as_line(PyObject *object);
const pc_builder *pc_as_builder(PyObject *object);

bool pc_is_builder_type(PyTypeObject *type);
/* It steals the reference to `lines`, a list that may be null. */
PyObject *pc_make_builder(PyTypeObject *type, PyObject *kind, PyObject *lines, PyObject *column, PyObject *edge,
                          Py_ssize_t index);

PC_INLINE bool pc_is_string(PyObject *object, const char *ascii) {
    return PyUnicode_CheckExact(object) && !PyUnicode_CompareWithASCIIString(object, ascii);
}

PC_INLINE pc_line_object *pc_object_of(const pc_line *line) {
    return (pc_line_object *)((uintptr_t)line - offsetof(pc_line_object, line));
}

/* The lines of a list, which must not change while they are in use. `at` is to be freed with PyMem_Free. */
typedef struct {
    const pc_line **at;
    size_t count;
} pc_lines;

bool pc_read_lines(PyObject *list, pc_lines *lines);
/* Writes the texts of the lines, with the separator between them. */
void pc_write_lines(pc_buffer *buffer, const pc_line *const *lines, size_t count, char separator);

PC_INLINE bool pc_are_equal(PyObject *a, PyObject *b) {
    return a == b || (!PyErr_Occurred() && PyObject_RichCompareBool(a, b, Py_EQ) > 0);
}

/* The text of a block, its box and its runs. Each is a new reference, or null with an exception set. */
typedef struct {
    PyObject *text, *box, *runs;
} pc_block_text;

/* block_text.c: joins lines into one text, less its first `skip` bytes. It has runs if any of it has one of the
 * `wanted` styles. Each separator is a space, a newline, "+" for nothing or "-" to drop a hyphen; missing ones are
 * spaces. */
pc_block_text pc_join_prose(const pc_page_data *page, const int32_t *flow, size_t count, const char *separators,
                            size_t skip, unsigned wanted, PyObject *run_type);
/* Joins fixed-pitch lines into a listing, with their indentation and blank lines. */
pc_block_text pc_join_code(const pc_page_data *page, const int32_t *flow, size_t count, float leading);

/* scores.c: the log-odds that a measured line goes on with the one above. */
double pc_join_score(const pc_text_page *text, size_t index);

/* joints.c: returns the separator between two lines, or 0 if that takes the document's words to tell. */
char pc_certain_separator(pc_utf8 line, pc_utf8 following);

typedef PyObject *pc_function(PyObject *module, PyObject *arguments);

/* line_lists.c */
pc_function pc_lines_with, pc_lines_text, pc_weigh_styles, pc_count_steps, pc_gapped_lines;
/* line_breaks.c */
pc_function pc_listing_end, pc_room_after_line;
/* block_columns.c */
pc_function pc_split_columns;
/* builders.c */
pc_function pc_builders_with, pc_first_of_kind, pc_free_standing;
/* titles.c */
pc_function pc_worded_as_titles, pc_title_style;
/* margin_lines.c */
pc_function pc_margin_lines, pc_number_pattern;
/* joints.c */
pc_function pc_certain_joint;
/* vocabulary.c */
pc_function pc_index_words, pc_count_word, pc_has_word_from;
/* boxes.c */
pc_function pc_first_overlap, pc_overlapping, pc_covered_area, pc_merge_boxes;
/* links.c */
pc_function pc_index_links, pc_linked_runs;
/* markdown.c */
pc_function pc_escape_markdown, pc_escape_paragraph, pc_escape_label, pc_escape_line_start, pc_write_target,
    pc_write_destination, pc_write_runs, pc_write_heading, pc_write_plain_blocks, pc_write_prose, pc_blocks_with;

/* Copies thresholds that Python has packed into bytes of just that size. */
PC_INLINE bool pc_unpack(PyObject *packed, void *settings, size_t size) {
    pc_utf8 bytes;
    if (!pc_bytes_argument(packed, &bytes)) return false;
    if (pc_size_of(bytes) != size) return PyErr_Format(PyExc_ValueError, "not the kernel's settings");
    return memcpy(settings, bytes.start, size);
}

extern PyMethodDef pc_block_functions[];

#endif
