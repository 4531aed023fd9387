/* PageData: a copy of what the engine read from one page, which outlives the document. Its methods are listed, with
 * their types, in pdfcore/_native/_objects.pyi. */
#ifndef PC_PYTHON_PAGE_DATA_H
#define PC_PYTHON_PAGE_DATA_H

#include "python/values.h"
// clang-format off
#include "kernel/columns.h"
#include "kernel/number_columns.h"
#include "kernel/span_flags.h"
#include "kernel/tables.h"
#include "model/model.h"
// clang-format on

typedef struct {
    PyObject_HEAD pc_page_content content; /* points into `memory` */
    void *memory;
    size_t size; /* of `memory` */
    int page_number;
    bool right_to_left;
    bool has_detached; /* numbers from their lines, which renumbers the items and so is done only once */
    pc_item *items;    /* one for each segment, and then the boxes that the layout added */
    size_t item_count;
    bool is_ordered; /* as it was read, and then `flow` is its reading order */
    int32_t *flow;
    size_t flow_length;
    size_t work;         /* of the layout's kernels so far, in visits to an item */
    pc_text_page *lines; /* as last measured, or null */
    pc_edges *rules;     /* by axis, as last found, or null */
    int rules_angle;
    PyObject *rule_groups, *rule_arguments; /* the last answer of the method `rules` and its question, or null */
    bool are_groups_current;                /* the content has not been replaced since */
    PyObject *box_type;
    PyObject *font_names, *colors; /* tuples, made when first needed */
} pc_page_data;

/* All the thresholds of the reading order, as pdfcore/layout/order.py packs them. */
typedef struct {
    pc_column_settings columns;
    pc_number_settings numbers;
    pc_stack_settings stacking;
} pc_order_settings;

bool pc_read_order_settings(PyObject *packed, pc_order_settings *settings);
/* Their context is the address of a PageSink. */
extern const pc_callbacks pc_sink_callbacks;
bool pc_is_page_data_type(PyObject *type);

/* Frees what pc_replace_content made. Neither needs the GIL. */
void pc_free_content(pc_page_data *page);
/* Copies `content`, which may point into the page's own, in place of it. The items are made anew, without the boxes. */
bool pc_replace_content(pc_page_data *page, const pc_page_content *content);
/* Makes the shared strings and colours, for pc_font_name and pc_color_at. */
bool pc_prepare_shared(pc_page_data *page);

PC_INLINE PyObject *pc_font_name(const pc_page_data *page, uint32_t font) {
    return pc_share(PyTuple_GetItem(page->font_names, font));
}

PC_INLINE PyObject *pc_color_at(const pc_page_data *page, int32_t color) {
    return pc_share(color < 0 ? Py_None : PyTuple_GetItem(page->colors, color));
}

PC_INLINE PyObject *pc_text_at(const pc_page_data *page, pc_range text) {
    return PyUnicode_DecodeUTF8((const char *)page->content.text + text.start, text.length, "replace");
}

PC_INLINE PyObject *pc_make_box(const pc_page_data *page, pc_box box) {
    return PC_RECORD(page->box_type, pc_make_number(box.x0), pc_make_number(box.y0), pc_make_number(box.x1),
                     pc_make_number(box.y1));
}

/* Copies a list of item ids to an array, to be freed with PyMem_Free. A flow is such a list in reading order, which
 * also holds PC_END_OF_LINE and PC_END_OF_BLOCK. */
int32_t *pc_read_ids(const pc_page_data *page, PyObject *list, bool is_flow, size_t *count);
/* Like pc_read_ids, but refuses the boxes that the layout added. */
int32_t *pc_read_segment_ids(const pc_page_data *page, PyObject *list, size_t *count);
/* Turns the page so that text at `angle` reads upright, and mirrors it if it reads from right to left. */
pc_matrix pc_upright_frame(const pc_page_data *page, int angle);
/* The same list as a region. On success, `region->keys` is to be freed with PyMem_Free. */
bool pc_read_region(pc_page_data *page, PyObject *list, pc_region *region);
PyObject *pc_make_ids(const int32_t *ids, size_t count);

/* The segment behind an entry of a flow; null for an end, or a box. */
PC_INLINE const pc_segment *pc_segment_at(const pc_page_data *page, int32_t id) {
    return (size_t)id < page->content.segments_count ? &page->content.segments[id] : NULL;
}

/* Whether two segments of a line have no space between them. */
bool pc_segments_touch(const pc_page_data *page, const pc_segment *before, const pc_segment *segment);
PyObject *pc_join_text(const pc_page_data *page, const int32_t *flow, size_t count);

/* Returns the styles of a run that any of a segment's `text` has, with PC_PHRASE_IS_MIXED unless all of it has them. */
enum { PC_PHRASE_IS_MIXED = 64, PC_PHRASE_HAS_LEADER = 128 };
unsigned pc_phrase_styles(const pc_page_data *page, const pc_segment *segment, pc_range text);

typedef PyObject *pc_page_method(PyObject *self, PyObject *arguments);

/* layout.c */
pc_page_method pc_page_directions, pc_page_add_box, pc_page_prose_gutters, pc_page_split, pc_page_arrange,
    pc_page_order, pc_page_stack;
/* text.c */
pc_page_method pc_page_ordered_text, pc_page_text, pc_page_lines, pc_page_segments, pc_page_words, pc_page_spans,
    pc_page_chars;
/* search.c */
pc_page_method pc_page_line_boxes, pc_fold_text;
/* lines.c */
pc_page_method pc_page_block_lines, pc_page_line_pieces;
/* block_columns.c */
pc_page_method pc_page_block_columns, pc_page_body_length;
/* line_breaks.c */
pc_page_method pc_page_line_stretches;
/* links.c */
pc_page_method pc_page_linked_runs;
/* line_edges.c */
pc_page_method pc_page_number_columns, pc_page_detach_numbers, pc_page_ends_in_space;
/* scores.c */
pc_page_method pc_page_score_margins, pc_page_measure_lines, pc_page_score_headings, pc_page_features;
/* figures.c */
pc_page_method pc_page_drawings;
/* block_text.c */
pc_page_method pc_page_block_text, pc_page_pack_words;
/* blocks.c */
pc_page_method pc_page_make_blocks;
/* drawing.c */
pc_page_method pc_page_shapes, pc_page_paths, pc_page_images, pc_page_coverage;
/* symbols.c */
pc_page_method pc_page_fonts, pc_page_text_in_fonts, pc_page_has_math_letters;
/* formulas.c and stand_ins.c */
pc_page_method pc_page_formulas, pc_page_lone_formulas;
/* ocr_signals.c */
pc_page_method pc_page_image_cover, pc_page_outlined_letters, pc_page_body_text, pc_page_text_sample,
    pc_page_unusual_samples;
PyObject *pc_count_byte_kinds(PyObject *module, PyObject *arguments);
/* tables.c */
pc_page_method pc_page_rules, pc_page_artwork, pc_page_bar_sets, pc_page_within, pc_page_crossing, pc_page_line_runs,
    pc_page_usual_space, pc_page_outer_segments, pc_page_phrase_runs, pc_page_has_marked_text;
/* table_spans.c */
pc_page_method pc_page_table_spans, pc_page_table_features;
/* table_phrase.c */
pc_page_method pc_page_phrases;
/* table_rows.c */
pc_page_method pc_page_score_rows, pc_page_row_features;
/* table_cells.c */
pc_page_method pc_page_table_cells;
/* compat_text.c */
pc_page_method pc_page_compat_text, pc_page_compat_words, pc_page_compat_blocks, pc_page_compat_quads;
/* compat_dict.c */
pc_page_method pc_page_compat_dict;
/* char_array.c */
pc_page_method pc_page_char_array;

extern PyType_Spec pc_page_data_spec, pc_page_sink_spec, pc_char_array_spec;

#endif
