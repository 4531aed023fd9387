/* The table finder's records as its kernels take them, and its functions. Their types are in _objects.pyi. */
#ifndef PC_PYTHON_TABLE_GRID_H
#define PC_PYTHON_TABLE_GRID_H

#include "python/page_data.h"
#include "python/strings.h"
// clang-format off
#include "kernel/table_grid.h"
// clang-format on

/* ---- table_phrase.c ---- */

typedef struct {
    PyObject_HEAD pc_grid_phrase own; /* its text is that of `text` */
    PyObject *text;
    int segment, first, end, mcid, kind;
    unsigned styles;
} pc_phrase_object;

/* The object as a Phrase. Null with an exception set, like the others here. */
const pc_phrase_object *pc_as_phrase(PyObject *object);
/* Makes a tuple of an iterable, and checks that it holds only phrases. */
PyObject *pc_phrase_tuple(PyObject *iterable);

/* An item of a tuple that pc_phrase_tuple or pc_read_entry has checked. */
PC_INLINE const pc_phrase_object *pc_phrase_at(PyObject *phrases, Py_ssize_t index) {
    return (const pc_phrase_object *)PyTuple_GetItem(phrases, index);
}

PC_INLINE pc_utf8 pc_phrase_text(const pc_grid_phrase *phrase) {
    return (pc_utf8){phrase->text, phrase->text + phrase->length};
}

/* ---- table_text.c ---- */

/* The phrases borrow their text from `records`, a tuple. */
typedef struct {
    PyObject *records;
    pc_grid_phrase *phrases, *spare;
    pc_grid_line *lines;
    uint64_t *keys; /* four for each phrase */
    size_t count, line_count;
} pc_table_text;

/* Reads an iterable of phrases, and sorts them into lines within the bands between `ys`. */
bool pc_read_table_text(PyObject *phrases, const float *ys, size_t y_count, float shift, pc_table_text *text);
void pc_free_table_text(pc_table_text *text);

PC_INLINE PyObject *pc_phrase_record(const pc_table_text *text, const pc_grid_phrase *phrase) {
    return PyTuple_GetItem(text->records, phrase->index);
}

/* Makes a list of a line's phrases. */
PyObject *pc_make_phrase_list(const pc_table_text *text, const pc_grid_line *line);

/* ---- table_values.c ---- */

/* Copies a list of numbers to an array, to be freed with PyMem_Free. */
double *pc_read_doubles(PyObject *list, size_t *count);
PyObject *pc_make_doubles(const double *values, size_t count);
/* Reads a list of two or more Border records. */
pc_border *pc_read_borders(PyObject *list, size_t *count);
void pc_free_borders(pc_border *borders, size_t count);

/* An Entry record. */
typedef struct {
    long first, last, rows;
    PyObject *phrases; /* borrowed */
} pc_entry_fields;

bool pc_read_entry(PyObject *record, pc_entry_fields *entry);

/* ---- The functions of the module. ---- */

/* table_text.c */
pc_page_method pc_phrase_lines, pc_table_gutters;
/* table_measures.c */
pc_page_method pc_crossing_phrases, pc_split_typed_rules, pc_numbered_segments, pc_word_gaps, pc_fit_to_headings,
    pc_count_level_rows, pc_caption_lines, pc_column_extents;
/* table_rules.c */
pc_page_method pc_rules_in, pc_has_inner_rule, pc_ruled_grids, pc_rule_stacks, pc_boxes_between, pc_bounding_rules;
/* table_borders.c */
pc_page_method pc_ruled_borders, pc_parting_rules, pc_rounded_places;
/* table_rows.c */
pc_page_method pc_place_phrases;
/* table_entries.c */
pc_page_method pc_filled_rows, pc_entry_texts;
/* table_cells.c */
pc_page_method pc_count_styles, pc_style_cells;
/* table_tags.c */
pc_page_method pc_tagged_cells, pc_group_by_mcid, pc_word_bounds;
/* table_writing.c */
pc_page_method pc_unwrap, pc_find_words, pc_write_cells, pc_texts_by_place, pc_html_cells, pc_shift_cells;

extern PyType_Spec pc_phrase_spec, pc_table_lines_spec;

/* table_module.c: adds the functions to the module. Returns -1 on failure. */
int pc_add_table_functions(PyObject *module);

#endif
