/* Carries out the recursive XY-cut of pdfcore/layout/columns.py, which gives the thresholds, and the cut to make for
 * each set of signs that a gutter can show. */
#ifndef PC_KERNEL_COLUMNS_H
#define PC_KERNEL_COLUMNS_H

#include "kernel/layout.h"

/* The signs of a gutter, in the order of `Signs` in columns.py. */
enum {
    PC_SIGN_BOTH_PROSE = 1,
    PC_SIGN_NARROW_CELLS = 2,
    PC_SIGN_DRAWN_APART = 4,
    PC_SIGN_DRAWN_BY_ROWS = 8,
    PC_SIGN_DRAWN_TOP_DOWN = 16,
    PC_SIGN_OFFSET_IN_OCR = 32,
    PC_SIGN_SETS = 64
};

/* What may be done at a gutter. A cut into sections is tried first. */
enum {
    PC_CUT_SECTIONS = 1, /* across, where the columns beside it end */
    PC_CUT_IN_ROWS = 2,  /* the sides were drawn row by row, so only the width of white tells where that is */
    PC_CUT_ALONG = 4
};

/* columns.py has the reason for each. */
typedef struct {
    double prose_share, loose_prose_share, prose_lines, aligned_prose_lines, many_prose_lines;
    double prose_width_ratio, wide_prose, narrow_cell, aligned_share;
    double crossings_in_columns, crossings_in_rows, level_in_rows, paragraph_lines;
    double section_gap, furniture_gap, furniture_items;
    double deepest_cut, most_work;
    pc_gutter_settings gutters;
    uint8_t cuts[PC_SIGN_SETS]; /* PC_CUT_..., for each set of signs */
} pc_column_settings;

unsigned pc_gutter_signs(const pc_gutter *gutter, const pc_column_settings *settings);
/* Counts the sides that are running text, and too wide to be taken for wrapped cells. */
unsigned pc_wide_prose_sides(const pc_gutter *gutter, const pc_column_settings *settings);

/* The part of a cut along a gutter that holds the item: above, before, after or below it. */
enum { PC_PARTS_AT_GUTTER = 4 };
PC_INLINE uint32_t pc_part_at_gutter(const pc_item *item, const pc_gutter *gutter) {
    if (!pc_is_beside(item, gutter)) return pc_item_middle(item) <= gutter->top ? 0 : 3;
    return pc_is_before(item, gutter) ? 1 : 2;
}

/* Rearranges the region's items column by column, in reading order, and writes where each column ends to `ends`, which
 * has room for one for each item. Returns how many there are, or SIZE_MAX if there is no memory. `work` grows by the
 * visits to an item. */
size_t pc_cut_columns(pc_region *region, const pc_column_settings *settings, size_t *work, uint32_t *ends);

/* Writes the flow of the items that `ids` names, or of the first `count` if it is null. `flow` has room for 2 * count.
 * Returns its length, or SIZE_MAX if there is no memory. */
size_t pc_arrange(const pc_item *items, const int32_t *ids, size_t count, const pc_column_settings *columns,
                  const pc_stack_settings *stacking, size_t *work, int32_t *flow);

#endif
