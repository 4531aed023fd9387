/* The text of a part of a page as lines of cells, before anything is known about its tables. */
#ifndef PC_KERNEL_TABLE_LINES_H
#define PC_KERNEL_TABLE_LINES_H

#include "kernel/table_grid.h"
#include "kernel/tables.h"

/* Phrases of one line that belong together, such as a currency sign, its number and a closing bracket. */
typedef struct {
    float left, right;
    float hang;    /* where its words start after a number, as in a sheet whose cells almost touch; or its left */
    pc_range text; /* of its main phrase */
    const pc_segment *segment;
    const pc_style *style;
    uint32_t words;
    pc_text_kind kind;
    bool has_leader, has_prefix;
} pc_line_cell;

typedef struct {
    float left, right, baseline, size;
    pc_line_cell *cells;
    uint32_t count;
} pc_cell_line;

static inline float pc_line_middle(const pc_cell_line *line) {
    return line->baseline - PC_LINE_MIDDLE * line->size;
}

typedef struct {
    pc_cell_line *lines;
    size_t count;
    pc_edges typed_rules; /* lines of dashes or the like, which are not among the lines */
} pc_cell_lines;

typedef struct {
    pc_phrase_settings gaps;
    float line_shift; /* between baselines of one line, in ems */
} pc_cell_line_settings;

/* Sorts segments of one angle into lines, from the top. `found` has room for a line and a rule for each segment,
 * `cells` for one for each word, and `keys` for two for each word. */
void pc_find_cell_lines(const pc_page_content *content, const pc_matrix *upright, const pc_cell_line_settings *settings,
                        const int32_t *ids, size_t count, pc_cell_lines *found, pc_line_cell *cells,
                        pc_line_cell *spare, uint64_t *keys);

#endif
