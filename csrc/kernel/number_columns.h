/* Finds columns of numbers that count upwards, and measures the text beside them. pdfcore/layout/line_numbers.py
 * decides which of them number lines. */
#ifndef PC_KERNEL_NUMBER_COLUMNS_H
#define PC_KERNEL_NUMBER_COLUMNS_H

#include "kernel/layout.h"

enum { PC_MOST_NUMBER_COLUMNS = 24 };

typedef struct {
    double row_share;      /* if more of the numbers have cells beside them, they index a table */
    uint32_t longest_step; /* between the values of two numbers */
    uint32_t lone_step;    /* a number that is alone is a column if it is a multiple of this, and the leftmost text */
    float line_shift;      /* between baselines of one line, in ems */
    float deepest_indent;  /* of a line in the column of text, in ems */
    float widest_cell;     /* in ems */
    float heading_step;    /* the farthest that a heading's baseline is above the first number, in ems */
} pc_number_settings;

/* The text on one side of the numbers, from the first of them to the last. */
typedef struct {
    float near, far; /* the edges of the nearest column of text */
    uint32_t items;  /* in that column */
    uint32_t fixed_pitch;
    uint32_t rows; /* numbers that are level with two items or more, of which a further one is as short as a cell */
} pc_number_side;

/* Numbers that stand one under another and rise in equal steps, with no other text between them. */
typedef struct {
    int32_t first, last; /* items */
    uint32_t count;
    uint32_t first_value, last_value, step;
    uint32_t attached; /* numbers that are only the first word of a segment of fixed pitch */
    float left, right;
    uint32_t in_line; /* other items, anywhere on the page, that are straight above or below the numbers */
    pc_number_side before, after;
} pc_number_column;

/* The length of a segment's first word if that is a number, and otherwise 0. In a fixed pitch it may end in a colon. */
uint32_t pc_leading_number(const pc_page_content *content, const pc_segment *segment);
/* Returns how many columns it wrote, which are those with neither a heading nor rows beside them. `next` has room for
 * each segment, and links the items of a column. */
size_t pc_find_number_columns(const pc_page_content *content, const pc_item *items, const pc_number_settings *settings,
                              int32_t *next, pc_number_column *out);

#endif
