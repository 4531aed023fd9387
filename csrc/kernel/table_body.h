/* The rows and cells under a table's header. pdfcore/layout/tables gives every threshold, in rows.py and cells.py. */
#ifndef PC_KERNEL_TABLE_BODY_H
#define PC_KERNEL_TABLE_BODY_H

#include "kernel/table_grid.h"

/* The lines of a table, after pc_place_lines. */
typedef struct {
    const pc_grid_phrase *phrases; /* the array that the lines point into */
    const pc_grid_line *lines;
    const float *scores;      /* for each line, the log-odds that it starts a row */
    const pc_border *borders; /* between columns, with the table's edges */
    const pc_column_text *texts;
    const pc_border *rules; /* between bands, with the table's edges */
    size_t line_count, column_count, band_count;
} pc_table_body;

/* ---- Rows. ---- */

typedef struct {
    uint32_t first, end; /* lines; a blank row has none */
    int32_t rule;        /* above it, or -1 */
    double top;
} pc_table_row;

typedef struct {
    double starts_row, surely;                             /* log-odds */
    double widest_leading, interleaved, level, blank_line; /* ems */
    double fewest_words;                                   /* in a line that starts a row */
    uint32_t fewest_ruled_rows;
    int is_by_text;       /* lines that no rule parts may be rows */
    int follows_scores;   /* or else labels and numbers start rows */
    int keeps_blank_rows; /* for the bands without text */
    int keeps_lists;      /* a band is one row if its cells each have their own line spacing */
} pc_row_settings;

/* Divides the lines from `first` on into rows, and returns how many. `rows` has room for one for each line and band,
 * and `marks` for one for each column. */
size_t pc_find_rows(const pc_table_body *body, size_t first, const pc_row_settings *settings, pc_table_row *rows,
                    uint32_t *marks);

/* ---- Cells. ---- */

typedef struct {
    uint32_t first, last, rowspan;
    uint32_t head, tail, count; /* of its chain of phrases */
} pc_table_cell;

typedef struct {
    double mostly_drawn;                                   /* share of a border's length */
    double off_centre, section_off_centre, widest_leading; /* ems, like the next */
    double line_shift;
    uint32_t label_columns;
    int are_ruled; /* the rows, so that a gap in a rule joins cells */
    /* Whether the wording shows that `upper` continues in `lower`. */
    bool (*carries_on)(void *context, const pc_grid_phrase *upper, const pc_grid_phrase *lower);
    void *context;
} pc_span_settings;

typedef struct {
    pc_table_cell *cells; /* for each row and a spare one, room for as many as there are columns */
    uint32_t *counts;     /* of each row's cells */
    uint32_t *next;       /* for each phrase, the one after it in its cell */
    uint32_t *marks;      /* scratch, for each column and one more */
} pc_table_cells;

/* Merges the lines of each row into cells. Then widens and lengthens them, where a rule is left out or a label is
 * centred. */
void pc_find_cells(const pc_table_body *body, const pc_table_row *rows, size_t count, const pc_span_settings *settings,
                   const pc_table_cells *found);

#endif
