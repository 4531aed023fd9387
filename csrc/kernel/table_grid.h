/* The arithmetic of laying the phrases of one table out in columns. pdfcore/layout/tables decides which gutters part
 * columns, and which lines make a row. */
#ifndef PC_KERNEL_TABLE_GRID_H
#define PC_KERNEL_TABLE_GRID_H

#include "kernel/table_borders.h"
#include "kernel/tables.h"

static const float PC_LINE_MIDDLE = 0.3f;  /* ems above the baseline */
static const double PC_EXACT_MIDDLE = 0.3; /* the same, for places that Python compares with its own */

typedef struct {
    float left, right, baseline, size;
    const uint8_t *text;
    uint32_t length, words;
    uint32_t index; /* the caller's */
    uint32_t band;  /* of rules, from the top */
    pc_text_kind kind;
    bool is_bold, has_leader;
    bool joins_previous;       /* it is one value with the phrase before it, as a number is with its currency sign */
    bool starts_in_lower_case; /* set only where rows are found without scores */
} pc_grid_phrase;

PC_INLINE double pc_phrase_middle(const pc_grid_phrase *phrase) {
    return phrase->baseline - PC_EXACT_MIDDLE * phrase->size;
}

/* Phrases of one line that are in one cell. */
typedef struct {
    const pc_grid_phrase *phrases, *main; /* the second is the first that is no sign or bullet */
    uint32_t count;
    uint32_t first, last; /* columns */
    float left, right;
} pc_entry;

typedef struct {
    pc_grid_phrase *phrases;
    pc_entry *entries;
    uint32_t count, entry_count, band;
    float baseline, size;
} pc_grid_line;

/* Sorts phrases by band and line, and each line from the left. Returns the number of lines. `spare` and `lines` have
 * room for as many as there are phrases, and `keys` for twice as many. */
size_t pc_sort_into_lines(pc_grid_phrase *phrases, size_t count, float shift, pc_grid_line *lines,
                          pc_grid_phrase *spare, uint64_t *keys);
/* Marks the phrases that are one value with the one before, and takes out those that are only a leader. */
void pc_join_values(pc_grid_line *line);

/* ---- Columns. ---- */

typedef struct {
    float narrowest; /* the least white between columns, in ems like the next */
    float overhang;  /* that text may reach over a border */
    float deepest;   /* the lines that may cross a gutter, as a share of those in the columns beside it */
} pc_valley_settings;

typedef struct {
    float x, width;
} pc_valley;

/* The stretch of a line that one cell takes. */
typedef struct {
    float left, right;
    uint32_t line;
    bool is_number, is_alone; /* in its line */
} pc_extent;

/* Writes the extents of the lines' cells, in order. */
size_t pc_find_extents(const pc_grid_line *lines, size_t count, const float *ruled, size_t ruled_count,
                       const pc_valley_settings *settings, pc_extent *extents, uint32_t *columns);
/* Finds the valleys of the projection profile, which counts the lines with text at each x. A line of the header counts
 * half. `keys` has room for four for each extent, and `valleys` for one. */
size_t pc_find_valleys(const pc_extent *extents, size_t count, uint32_t header_lines, float em,
                       const pc_valley_settings *settings, pc_valley *valleys, uint64_t *keys);

/* The body's text in one column. */
typedef struct {
    float left, right, widest;
    uint32_t entries, numbers;
    uint32_t signs_moved; /* to the column of their number */
} pc_column_text;

/* Fills each line's entries. `borders` are the inner ones, and `columns` has room for one more. */
void pc_place_lines(pc_grid_line *lines, size_t count, size_t header_lines, const pc_border *borders,
                    size_t border_count, float overhang, pc_entry *entries, pc_column_text *columns);

/* The number of sorted `places` that are no greater than `x`. They stand `stride` bytes apart. */
PC_INLINE size_t pc_bisect(const float *places, size_t count, size_t stride, float x) {
    size_t low = 0;
    while (low < count) {
        size_t middle = (low + count) / 2;
        if (x < *(const float *)((const char *)places + middle * stride))
            count = middle;
        else
            low = middle + 1;
    }
    return low;
}

#endif
