/* Runs the kernels of the table finder on all the upright text of a page, as if it were one table. */
#include <assert.h>
#include <stdlib.h>

#include "base/sort.h"
#include "kernel/table_body.h"
#include "model/tables.h"
#include "reading.h"

/* About what pdfcore/layout/tables passes. */
static const pc_matrix UPRIGHT = {1, 0, 0, 1, 0, 0};
static const pc_rule_settings RULES = {3, 3, 3.5f, {1, 1}};
static const pc_cell_line_settings LINES = {{0.55f, 0.4f, 0.9f}, 0.4f};
static const pc_valley_settings VALLEYS = {0.25f, 0.15f, 0.5f};
static const pc_row_settings ROWS = {0, 3.5, 1.65, 0.8, 0.1, 2.1, 1, 3, true, true, true, true};
enum { MOST_BLOCKS = 48, MOST_WORDS = 2000, MOST_RULES = 200 };

typedef struct {
    void *blocks[MOST_BLOCKS];
    size_t count;
} pool;

/* Each array is a block of its own, so that the sanitizer sees its end. */
static void *take(pool *p, size_t count, size_t size) {
    assert(p->count < MOST_BLOCKS);
    return p->blocks[p->count++] = calloc(PC_MAX(count, (size_t)1), size);
}

static void find_spans(pool *p, const pc_page_content *content, const int32_t *ids, size_t count, size_t words,
                       const pc_edges rules[2]) {
    pc_cell_lines lines = {take(p, count, sizeof(pc_cell_line)), 0, {take(p, count, sizeof(pc_edge)), 0}};
    pc_find_cell_lines(content, &UPRIGHT, &LINES, ids, count, &lines, take(p, words, sizeof(pc_line_cell)),
                       take(p, words, sizeof(pc_line_cell)), take(p, 2 * (count + words), sizeof(uint64_t)));
    pc_table_strip strip = {content, lines.lines, take(p, lines.count + 1, sizeof(pc_line_facts)), lines.count, 0, 0};
    pc_measure_strip(&strip, rules, &lines.typed_rules);
    pc_line_scores *scores = take(p, strip.count, sizeof *scores);
    if (!pc_score_strip(&strip, 3, 2, scores, take(p, strip.count, sizeof(pc_features)))) return;
    pc_table_span *spans = take(p, strip.count, sizeof *spans);
    for (size_t i = pc_find_table_spans(scores, strip.count, 2, spans, take(p, strip.count, 3)); i--;) {
        pc_trim_table_span(&strip, &spans[i]);
        assert(spans[i].first <= spans[i].header_end && spans[i].header_end < spans[i].end &&
               spans[i].end <= strip.count);
    }
}

static void score_row(void *scores, size_t line, const pc_features *features) {
    assert(features->count <= PC_MOST_FEATURES);
    ((float *)scores)[line] = pc_score(&pc_table_row_forest, features);
}

/* Merges the first rules into borders, with an undrawn one at each end. Returns the number of bands between them. */
static size_t find_bands(pool *p, const pc_edges *horizontals, pc_border **borders) {
    size_t count = PC_MIN(horizontals->count, (size_t)MOST_RULES), found = 1;
    pc_rule *rules = take(p, count, sizeof *rules);
    double *ends = take(p, 2 * count, sizeof *ends);
    for (size_t i = 0; i < count; i++)
        rules[i] = (pc_rule){horizontals->items[i].position, horizontals->items[i].start, horizontals->items[i].end, i};
    pc_sort_rules(rules, count);
    *borders = take(p, count + 2, sizeof **borders);
    pc_rule_merging merging = {3, 7, (double[]){300, 100}, 2, false};
    for (size_t first = 0, end; first < count; first = end) {
        end = pc_end_of_border(rules, first, count, &merging);
        pc_border *border = &(*borders)[found++];
        *border = (pc_border){rules[first].position, ends + 2 * first, 0};
        border->count = pc_merge_rules(rules + first, end - first, ends + 2 * first);
    }
    return found;
}

static bool carries_on(void *context, const pc_grid_phrase *upper, const pc_grid_phrase *lower) {
    (void)context;
    return upper->length > lower->length;
}

/* Checks that each phrase of the body is in one cell, and that the cells of a row are apart. */
static void find_cells(pool *p, const pc_table_body *body, size_t phrase_count) {
    size_t columns = body->column_count, placed = 0, expected = 0;
    pc_table_row *rows = take(p, body->line_count + body->band_count, sizeof *rows);
    uint32_t *marks = take(p, columns + 1, sizeof *marks);
    size_t count = pc_find_rows(body, 0, &ROWS, rows, marks);
    pc_table_cells found = {take(p, (count + 1) * columns, sizeof(pc_table_cell)), take(p, count, sizeof(uint32_t)),
                            take(p, phrase_count, sizeof(uint32_t)), marks};
    pc_find_cells(body, rows, count, &(pc_span_settings){0.5, 0.45, 1.5, 1.65, 0.4, 2, true, carries_on, NULL}, &found);
    for (size_t row = 0; row < count; row++) {
        for (const pc_table_cell *first = found.cells + row * columns, *cell = first; cell < first + found.counts[row];
             cell++) {
            assert(cell->last < columns && row + cell->rowspan <= count &&
                   (cell == first || cell[-1].last < cell->first));
            placed += cell->count;
        }
    }
    for (size_t i = 0; i < body->line_count; i++) expected += body->lines[i].count;
    assert(placed == expected);
}

static void lay_out_grid(pool *p, pc_grid_phrase *phrases, size_t count, const pc_edges *horizontals) {
    pc_border *rules;
    size_t band_count = find_bands(p, horizontals, &rules);
    for (pc_grid_phrase *phrase = phrases; phrase < phrases + count; phrase++)
        while (phrase->band + 1 < band_count && rules[phrase->band + 1].position < phrase->baseline) phrase->band++;
    pc_grid_line *lines = take(p, count, sizeof *lines);
    uint64_t *keys = take(p, 4 * count, sizeof *keys);
    size_t line_count =
        pc_sort_into_lines(phrases, count, LINES.line_shift, lines, take(p, count, sizeof *phrases), keys);
    for (size_t i = 0; i < line_count; i++) pc_join_values(&lines[i]);
    pc_extent *extents = take(p, count, sizeof *extents);
    size_t found = pc_find_extents(lines, line_count, NULL, 0, &VALLEYS, extents, take(p, count, sizeof(uint32_t)));
    pc_valley *valleys = take(p, count, sizeof *valleys);
    found = pc_find_valleys(extents, found, 1, 10, &VALLEYS, valleys, keys);
    pc_border *borders = take(p, found + 2, sizeof *borders);
    static const double HALF_DRAWN[] = {0, 400};
    for (size_t i = 0; i < found; i++) borders[i + 1] = (pc_border){valleys[i].x, HALF_DRAWN, i % 2 * 2};
    for (size_t i = 0; i < band_count; i++) pc_parts_rows(&rules[i], borders, found + 2, 3, 0.8, (double *)keys);
    pc_column_text *columns = take(p, found + 1, sizeof *columns);
    pc_place_lines(lines, line_count, 1, borders + 1, found, VALLEYS.overhang, take(p, count, sizeof(pc_entry)),
                   columns);
    pc_placed_table table = {lines, columns, horizontals, line_count, found + 1, 1, 0, 600, 0};
    float *scores = take(p, line_count, sizeof *scores);
    pc_visit_row_starts(&table, take(p, found + 1, sizeof(void *)), keys, &(pc_features){0}, score_row, scores);
    if (line_count)
        find_cells(p,
                   &(pc_table_body){phrases, lines, scores, borders, columns, rules, line_count, found + 1, band_count},
                   count);
}

void find_tables(const pc_page_content *content) {
    pool p = {0};
    int32_t *ids = take(&p, content->segments_count, sizeof *ids);
    size_t count = 0, words = 0, most = pc_most_edges(content), phrase_count = 0;
    for (size_t i = 0; i < content->segments_count && words < MOST_WORDS; i++)
        if (content->segments[i].angle == 0) ids[count++] = (int32_t)i, words += content->segments[i].words.length;
    pc_edges rules[2] = {{take(&p, most, sizeof(pc_edge)), 0}, {take(&p, most, sizeof(pc_edge)), 0}};
    for (pc_axis axis = PC_HORIZONTAL; axis <= PC_VERTICAL; axis++)
        pc_find_rules(content, &UPRIGHT, &RULES, axis, &rules[axis], take(&p, most, sizeof(pc_edge)),
                      take(&p, 4 * most, sizeof(uint64_t)));
    find_spans(&p, content, ids, count, words, rules);
    pc_grid_phrase *phrases = take(&p, words, sizeof *phrases);
    for (size_t i = 0; i < count; i++) {
        const pc_segment *segment = &content->segments[ids[i]];
        for (pc_phrase own = {0}; own.end < segment->words.length;) {
            own = pc_next_phrase(content, &UPRIGHT, &LINES.gaps, segment, own.end);
            phrases[phrase_count++] = (pc_grid_phrase){own.left,
                                                       own.right,
                                                       segment->baseline,
                                                       segment->style.size,
                                                       content->text + own.text.start,
                                                       own.text.length,
                                                       own.end - own.first,
                                                       0,
                                                       0,
                                                       own.kind,
                                                       false,
                                                       own.has_leader,
                                                       false,
                                                       false};
        }
    }
    lay_out_grid(&p, phrases, phrase_count, rules);
    while (p.count) free(p.blocks[--p.count]);
}
