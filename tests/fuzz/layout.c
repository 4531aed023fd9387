#include <assert.h>
#include <stdlib.h>

#include "kernel/columns.h"
#include "kernel/tables.h"
#include "model/model.h"
#include "reading.h"

enum { MOST_SCORED_LINES = 200 };
/* About what pdfcore/layout passes. */
static const pc_column_settings COLUMNS = {
    0.6, 0.5, 3, 4, 10, 2.3, 11, 6, 0.9, 2, 0.33, 0.6, 2, 2.5, 1.2, 3, 40, 1e6, {0.6f, 0.75f, 10, 3, 1.7f}, {0}};
static const pc_stack_settings STACKING = {0.5f, 0.8f, 0.27f, 1.15f, 0.7f, 4.5f};

/* Writes the flow, and returns its length. Every kind of cut is made at some gutters. */
static size_t cut_and_stack(const pc_item *items, size_t count, int32_t *flow) {
    pc_column_settings columns = COLUMNS;
    for (size_t signs = 0; signs < PC_SIGN_SETS; signs++) columns.cuts[signs] = (signs + signs / 8 + count) % 8;
    size_t work = 0, length = pc_arrange(items, NULL, count, &columns, &STACKING, &work, flow), stacked = 0;
    bool *seen = calloc(count, sizeof *seen);
    for (size_t i = 0; i < length; i++) {
        int32_t id = flow[i];
        if (id < 0) continue;
        assert(!seen[id]);
        seen[id] = true;
        stacked++;
    }
    assert(stacked == count);
    free(seen);
    return length;
}

static void score_margin(void *context, int32_t item, pc_page_edge edge, const pc_features *features) {
    (void)edge;
    assert((size_t)item < ((const pc_page_content *)context)->segments_count && features->count <= PC_MOST_FEATURES);
    pc_score(&pc_furniture_forest, features);
}

/* Scores each line as a join, and as a block of its own. */
static void score(const pc_upright_page *upright, const int32_t *flow, size_t length) {
    void *scratch = malloc(upright->content->segments_count * PC_MARGIN_SCRATCH);
    pc_visit_margins(upright, scratch, NULL, score_margin, (void *)upright->content);
    pc_text_column column;
    pc_text_page page = {.lines = malloc(length * sizeof(pc_text_line)),
                         .columns = &column,
                         .groups_of_lines = malloc(length),
                         .body = {{.size = 10}, 1.2f, 0}};
    int32_t *starts = malloc((length + 1) * sizeof *starts);
    pc_find_artwork(upright, &page.artwork);
    pc_add_text_column(upright, &page, flow, length);
    pc_group_styles(&page);
    for (size_t i = 0; i <= page.count; i++) starts[i] = (int32_t)i;
    pc_count_blocks(&page, starts, page.count);
    pc_features features = {0};
    for (size_t i = 0; i < PC_MIN(page.count, (size_t)MOST_SCORED_LINES); i++) {
        if (i) pc_join_features(&page, i, &features), pc_score(&pc_join_forest, &features);
        pc_heading_features(&page, starts, page.count, i, &features);
        pc_score(&pc_heading_forest, &features);
    }
    void *blocks[] = {scratch, page.lines, page.groups_of_lines, starts};
    for (size_t i = 0; i < PC_COUNT(blocks); i++) free(blocks[i]);
}

static void find_bars(const pc_page_content *content) {
    uint64_t *keys = malloc((6 * content->shapes_count + 1) * sizeof *keys);
    pc_bar_set *sets = malloc((2 * content->shapes_count + 1) * sizeof *sets);
    pc_find_bar_sets(content, &(pc_matrix){1, 0, 0, 1, 0, 0}, (pc_box){0, 0, 600, 800}, 3.5f, sets, keys);
    free(sets);
    free(keys);
}

/* The kernels are only given a copy of the content, in which no array is null. */
static pc_page_content without_nulls(pc_page_content content) {
    static const pc_shape NO_SHAPES[1];
    static const pc_piece NO_PIECES[1];
    if (!content.shapes) content.shapes = NO_SHAPES;
    if (!content.words) content.words = NO_PIECES;
    if (!content.spans) content.spans = NO_PIECES;
    return content;
}

void lay_out(const pc_page_content *read) {
    const pc_page_content copy = without_nulls(*read), *content = &copy;
    size_t count = content->segments_count;
    if (!count) return;
    find_bars(content);
    find_tables(content);
    pc_item *items = malloc(count * sizeof *items);
    int32_t *flow = malloc(2 * count * sizeof *flow);
    bool is_mirrored = pc_make_items(content->segments, count, items);
    size_t length = cut_and_stack(items, count, flow);
    score(&(pc_upright_page){content, items, content->segments->angle, is_mirrored}, flow, length);
    free(items);
    free(flow);
}
