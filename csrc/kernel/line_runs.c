/* Finds the line runs of a region: consecutive lines whose gaps line up, as the rows of a table do. */
#include "base/sort.h"
#include "kernel/tables.h"

typedef struct {
    pc_line_run counts; /* the line as a run of its own */
    float baseline;
    const pc_phrase *cells;
    uint32_t cell_count;
} line;

typedef struct {
    const pc_page_content *content;
    const pc_region *region;
    const pc_line_run_settings *settings;
} scan;

static const pc_item *item_at(const scan *s, size_t place) {
    return &s->region->items[(uint32_t)s->region->keys[place]];
}

/* Takes the items that lie level with the one at `first`, and sorts them from the left. */
static line next_line(const scan *s, uint32_t first) {
    const pc_item *main = item_at(s, first);
    pc_line_run run = {.first = first, .end = first, .box = PC_EMPTY_BOX, .lines = 1};
    uint64_t *keys = s->region->keys;
    for (; run.end < s->region->count; run.end++) {
        const pc_item *item = item_at(s, run.end);
        if (item->baseline - main->baseline > s->settings->line_shift * PC_MAX(item->size, main->size)) break;
        if (item->size > main->size) main = item;
        run.box = pc_box_union(run.box, (pc_box){item->left, item->top, item->right, item->bottom});
        keys[run.end] = pc_sort_key(item->left, (uint32_t)keys[run.end]);
    }
    pc_sort_keys(keys + first, run.end - first, keys + s->region->count);
    run.size = main->size;
    return (line){.counts = run, .baseline = main->baseline};
}

/* Joins the items of a line into cells, and counts what they hold. */
static void find_cells(const scan *s, line *l, pc_phrase *cells) {
    pc_line_run *run = &l->counts;
    uint32_t count = 0;
    for (uint32_t i = run->first; i < run->end; i++) {
        const pc_item *item = item_at(s, i);
        const pc_segment *segment = &s->content->segments[item->id];
        pc_text_kind kind = run->end - run->first == 1 ? PC_TEXT_WORDS : pc_kind_of_text(s->content, segment->text);
        run->fixed_pitch += s->content->fonts[segment->style.font].fixed_pitch;
        pc_phrase *last = count ? &cells[count - 1] : NULL;
        if (!last || (last->kind != PC_TEXT_PREFIX && kind != PC_TEXT_LEADER &&
                      item->left - last->right >= s->settings->narrowest * run->size)) {
            cells[count++] = (pc_phrase){item->left, item->right, i, i + 1, kind, segment->text, false};
        } else {
            if (kind != PC_TEXT_LEADER) last->right = PC_MAX(last->right, item->right);
            if (last->kind == PC_TEXT_PREFIX) last->kind = kind;
            last->end = i + 1;
        }
    }
    l->cells = cells;
    l->cell_count = count;
    if (count < 2) return;
    run->rows = 1;
    run->cells = count;
    for (const pc_phrase *cell = cells; cell < cells + count; cell++) {
        run->numbers += cell > cells && cell->kind == PC_TEXT_NUMBER;
        run->long_cells += cell->right - cell->left >= s->settings->long_cell * run->size;
    }
    for (uint32_t i = cells[1].first; i < run->end; i++) run->later_words += item_at(s, i)->words;
}

/* How many gaps of `row` the cells of `other` close. */
static uint32_t closed_gaps(const line *row, const line *other) {
    uint32_t closed = 0, j = 0;
    for (uint32_t i = 1; i < row->cell_count; i++) {
        while (j < other->cell_count && other->cells[j].right < row->cells[i].left) j++;
        closed += j < other->cell_count && other->cells[j].left < row->cells[i - 1].right;
    }
    return closed;
}

/* True if most gaps of either line stay open in the other. A header may span most of the columns below it, but then its
 * own gaps stay open. */
static bool lines_up(const line *row, const line *next) {
    if (2 * closed_gaps(row, next) < row->cell_count - 1) return true;
    return next->cell_count > 1 && 2 * closed_gaps(next, row) < next->cell_count - 1;
}

/* True if the first cell of `next` was drawn before the second cell of `row`, as page columns are. Never true for OCR,
 * whose order of words tells nothing. */
static bool is_drawn_downwards(const scan *s, const line *row, const line *next) {
    const pc_item *below = item_at(s, next->cells[0].first), *beside = item_at(s, row->cells[1].first);
    return below->right < beside->left && below->drawn < beside->drawn &&
           s->content->segments[below->id].style.confidence < 0;
}

static void extend(pc_line_run *run, const pc_line_run *more) {
    if (!run->lines) {
        *run = *more;
        return;
    }
    run->end = more->end;
    run->box = pc_box_union(run->box, more->box);
    run->size = PC_MIN(run->size, more->size);
    run->lines += more->lines;
    run->rows += more->rows;
    run->cells += more->cells;
    run->numbers += more->numbers;
    run->long_cells += more->long_cells;
    run->fixed_pitch += more->fixed_pitch;
    run->later_words += more->later_words;
    run->downwards += more->downwards;
}

size_t pc_find_line_runs(const pc_page_content *content, pc_region *region, const pc_line_run_settings *settings,
                         pc_line_run *runs, pc_phrase *cells) {
    const scan s = {content, region, settings};
    for (size_t i = 0; i < region->count; i++) region->keys[i] = pc_sort_key(region->items[i].baseline, i);
    pc_sort_keys(region->keys, region->count, region->keys + region->count);
    size_t count = 0;
    pc_line_run loose = {0}; /* the lines of one cell since the last row; a further row takes them into its run */
    line row = {0};          /* the last row, while its run is open */
    float baseline = 0;
    for (uint32_t first = 0; first < region->count;) {
        line next = next_line(&s, first);
        find_cells(&s, &next, cells + first);
        if (row.cells && (next.baseline - baseline > settings->widest_step * row.counts.size ||
                          !lines_up(&row, &next) || loose.lines > settings->most_loose_lines))
            row.cells = NULL;
        if (next.cell_count > 1) {
            next.counts.downwards = row.cells && is_drawn_downwards(&s, &row, &next);
            if (row.cells && loose.lines) extend(&runs[count - 1], &loose);
            if (!row.cells && loose.lines) runs[count++] = loose;
            if (!row.cells) runs[count++] = (pc_line_run){0};
            extend(&runs[count - 1], &next.counts);
            loose = (pc_line_run){0};
            row = next;
        } else {
            /* A line that starts past the first column carries on a cell of the row above. */
            bool wraps = row.cells && !loose.lines && next.cells[0].left > row.cells[0].right &&
                         2 * (next.baseline - baseline) <= settings->widest_step * row.counts.size;
            extend(wraps ? &runs[count - 1] : &loose, &next.counts);
        }
        baseline = next.baseline;
        first = next.counts.end;
    }
    if (loose.lines) runs[count++] = loose;
    return count;
}
