/* Compares the measurements of a gutter with the thresholds of pdfcore/layout/columns.py. */
#include "kernel/columns.h"

static uint32_t fewer_lines(const pc_gutter *gutter) {
    return PC_MIN(gutter->before.lines, gutter->after.lines);
}

/* Whether nearly every line of the shorter side has a neighbour across the gutter on its own baseline. */
static bool is_aligned(const pc_gutter *gutter, const pc_column_settings *s) {
    return gutter->aligned >= s->aligned_share * fewer_lines(gutter);
}

static bool is_drawn_apart(const pc_gutter *gutter, const pc_column_settings *s) {
    return gutter->crossings <= s->crossings_in_columns;
}

static bool is_prose(const pc_gutter *gutter, const pc_gutter_side *side, const pc_column_settings *s) {
    bool aligned = is_aligned(gutter, s);
    if (side->full_lines < (aligned ? s->aligned_prose_lines : s->prose_lines)) return false;
    double least_share = gutter->from_ocr || is_drawn_apart(gutter, s) ? s->loose_prose_share : s->prose_share;
    return (double)side->full_lines / side->lines >= least_share ||
           (side->full_lines >= s->many_prose_lines && !aligned);
}

static bool are_both_prose(const pc_gutter *gutter, const pc_column_settings *s) {
    const pc_gutter_side *before = &gutter->before, *after = &gutter->after;
    if (!before->full_lines || !after->full_lines) return false;
    double ratio = before->full_width * (float)after->full_lines / (after->full_width * (float)before->full_lines);
    return PC_MAX(ratio, 1 / ratio) < s->prose_width_ratio && is_prose(gutter, before, s) && is_prose(gutter, after, s);
}

unsigned pc_wide_prose_sides(const pc_gutter *gutter, const pc_column_settings *s) {
    return (unsigned)(gutter->before.width >= s->wide_prose && is_prose(gutter, &gutter->before, s)) +
           (unsigned)(gutter->after.width >= s->wide_prose && is_prose(gutter, &gutter->after, s));
}

static bool is_offset_in_ocr(const pc_gutter *gutter, const pc_column_settings *s) {
    if (!gutter->from_ocr || is_drawn_apart(gutter, s) || !pc_wide_prose_sides(gutter, s)) return false;
    if (gutter->aligned < s->level_in_rows * fewer_lines(gutter)) return true;
    const pc_gutter_side *before = &gutter->before, *after = &gutter->after;
    return before->lines >= s->paragraph_lines * before->paragraphs &&
           after->lines >= s->paragraph_lines * after->paragraphs &&
           gutter->level_starts < s->level_in_rows * PC_MAX(before->paragraphs, after->paragraphs);
}

unsigned pc_gutter_signs(const pc_gutter *gutter, const pc_column_settings *s) {
    double often = s->crossings_in_rows * fewer_lines(gutter);
    bool is_narrow = PC_MIN(gutter->before.width, gutter->after.width) < s->narrow_cell;
    return (are_both_prose(gutter, s) ? PC_SIGN_BOTH_PROSE : 0) |
           (is_narrow && is_aligned(gutter, s) ? PC_SIGN_NARROW_CELLS : 0) |
           (is_drawn_apart(gutter, s) ? PC_SIGN_DRAWN_APART : 0) |
           (gutter->level_crossings > often ? PC_SIGN_DRAWN_BY_ROWS : 0) |
           (gutter->crossings - s->crossings_in_columns > often ? PC_SIGN_DRAWN_TOP_DOWN : 0) |
           (is_offset_in_ocr(gutter, s) ? PC_SIGN_OFFSET_IN_OCR : 0);
}
