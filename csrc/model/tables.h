/* The features by which each line of a strip of the page is scored: whether it is in a table, whether it goes on with
 * the table of the line above, and whether it is in a header. pdfcore/layout/tables chooses the strips, and decides
 * which of the spans of lines are tables. */
#ifndef PC_MODEL_TABLES_H
#define PC_MODEL_TABLES_H

#include "kernel/table_grid.h"
#include "kernel/table_lines.h"
#include "model/model.h"

/* The rules in the white above a line. */
typedef struct {
    float left, right, position; /* of the level with the most drawn */
    float drawn, pieces, levels;
    bool is_typed;
} pc_rules_above;

/* How the cells of a line stand to those of another. */
typedef struct {
    float aligned, closed, bridging; /* shares of its cells that line up, of its gaps that are closed, and so on */
    float numbers_with_numbers, words_with_numbers, alone;
} pc_fit;

enum { PC_KEPT_FITS = 8 }; /* for each line, since its neighbours ask for the same */

/* What is measured once for each line. Shares are of its cells. */
typedef struct {
    pc_wording first, last; /* of those cells */
    pc_rules_above rules;
    float numbers, amounts, years, bold, colons, long_cells, fixed_pitch, prefixes, leaders, equals, capitals;
    float words, widest_cell, widest_gap, narrowest_gap;
    float inner_verticals, outer_verticals, verticals_from_above, inner_from_above;
    float size; /* of its last cell, as the first may be a heading or a mark */
    uint32_t rgb;
    int32_t row_above, row_below;   /* the nearest other lines with several cells, or -1 */
    int32_t rule_above, rule_below; /* the nearest lines that have a long rule above them, or -1 */
    uint32_t run_first, run_end;    /* of a row: the rows around it whose cells line up */
    float run_rows, run_numbers, run_long, run_downwards, run_cells;
    bool is_caption;
    const pc_cell_line *fitted[PC_KEPT_FITS]; /* the other line of each of `fits`, or null */
    pc_fit fits[PC_KEPT_FITS];
} pc_line_facts;

typedef struct {
    const pc_page_content *content;
    const pc_cell_line *lines;
    pc_line_facts *facts; /* one more than there are lines, for the rules under the last */
    size_t count;
    float left, right;
} pc_table_strip;

/* table_facts.c: `rules` are in order of position. */
void pc_measure_strip(pc_table_strip *strip, const pc_edges rules[2], const pc_edges *typed_rules);

void pc_measure_fit(const pc_cell_line *line, const pc_cell_line *other, pc_fit *fit);

PC_INLINE pc_fit pc_fit_lines(const pc_table_strip *strip, const pc_cell_line *line, const pc_cell_line *other) {
    pc_line_facts *f = &strip->facts[line - strip->lines];
    size_t slot = (size_t)(other - line + (other < line)) % PC_KEPT_FITS;
    if (f->fitted[slot] != other) f->fitted[slot] = other, pc_measure_fit(line, other, &f->fits[slot]);
    return f->fits[slot];
}

/* table_features.c */
/* False for a line that is too far from any line of several cells to be in a table. */
bool pc_table_features(const pc_table_strip *strip, size_t index, pc_features *features);

/* table_scores.c */
typedef struct {
    float inside, joined, header; /* log-odds */
    bool is_open; /* false if it is surely outside, like the line above it; the other two are then not scored */
} pc_line_scores;

/* Scores each line, and adds `bonus` to its log-odds of being inside. Unless that settles it, certainties count too.
 * Returns false, with the scores unfinished, if no lines can be worth the `toll` of a table. `features` has room for
 * one for each line. */
bool pc_score_strip(const pc_table_strip *strip, float bonus, float toll, pc_line_scores *scores,
                    pc_features *features);

/* table_spans.c */
typedef struct {
    uint32_t first, header_end, end;
    float score; /* the mean of its lines' `inside` */
} pc_table_span;

/* Finds the likeliest division into tables by the Viterbi algorithm. Each table costs `toll`. `spans` has room for one
 * for each line, and `steps` for three. */
size_t pc_find_table_spans(const pc_line_scores *scores, size_t count, float toll, pc_table_span *spans,
                           uint8_t *steps);

/* table_certainties.c */
bool pc_is_running_text(const pc_table_strip *strip, size_t index);
/* False if no consecutive lines can sum to `toll` in their log-odds of being inside, whatever certainties add. */
bool pc_may_hold_table(const pc_table_strip *strip, const pc_line_scores *scores, float toll);
void pc_add_table_certainties(const pc_table_strip *strip, pc_line_scores *scores);
/* Drops the end of a paragraph before a table, and the lines of one cell before or after its frame. */
void pc_trim_table_span(const pc_table_strip *strip, pc_table_span *span);

/* table_rows.c */
typedef struct {
    const pc_grid_line *lines;
    const pc_column_text *columns;
    const pc_edges *horizontals; /* of the page, in order of position */
    size_t count, column_count, header_lines;
    float left, right;
    float ruled_share; /* of the borders between its columns */
} pc_placed_table;

typedef void pc_row_visitor(void *context, size_t line, const pc_features *features);
/* Visits each line of the body that no rule parts from the line above. `uppers` has room for one for each column, and
 * `keys` for two for each line. */
void pc_visit_row_starts(const pc_placed_table *table, const pc_entry **uppers, uint64_t *keys, pc_features *features,
                         pc_row_visitor *visit, void *context);

extern const pc_forest pc_table_inside_forest, pc_table_joined_forest, pc_table_header_forest, pc_table_row_forest;

#endif
