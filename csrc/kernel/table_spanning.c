/* Makes the cells of a table's body, and finds those that span columns or rows. */
#include <math.h>
#include <string.h>

#include "kernel/table_body.h"

typedef struct {
    const pc_table_body *body;
    const pc_table_row *rows;
    size_t count;
    const pc_span_settings *settings;
    pc_table_cells found;
} grid;

#define FOR_PHRASES(at, g, cell)                                                                                       \
    for (uint32_t at = (cell)->head, left_over = (cell)->count; left_over; left_over--, at = (g)->found.next[at])

static pc_table_cell *cells_of(const grid *g, size_t row) {
    return g->found.cells + row * g->body->column_count;
}

static pc_table_cell blank(uint32_t column) {
    return (pc_table_cell){column, column, 1, 0, 0, 0};
}

/* Adds a chain of phrases to the end of a cell's. */
static void extend(const grid *g, pc_table_cell *cell, uint32_t head, uint32_t tail, uint32_t count) {
    if (!count) return;
    *(cell->count ? &g->found.next[cell->tail] : &cell->head) = head;
    cell->tail = tail, cell->count += count;
}

/* Entries whose columns overlap go into one cell, line by line. */
static void merge_lines(const grid *g, size_t row) {
    const pc_grid_line *first = g->body->lines + g->rows[row].first, *end = g->body->lines + g->rows[row].end;
    pc_table_cell *cells = cells_of(g, row);
    uint32_t *marks = g->found.marks, count = 0;
    memset(marks, 0, g->body->column_count * sizeof *marks);
    for (const pc_grid_line *line = first; line < end; line++)
        for (const pc_entry *entry = line->entries; entry < line->entries + line->entry_count; entry++)
            marks[entry->first] = PC_MAX(marks[entry->first], entry->last + 1);
    for (uint32_t column = 0; column < g->body->column_count; column++) {
        if (!marks[column]) continue;
        if (!count || column > cells[count - 1].last) cells[count++] = blank(column);
        cells[count - 1].last = PC_MAX(cells[count - 1].last, marks[column] - 1);
        marks[column] = count - 1;
    }
    for (const pc_grid_line *line = first; line < end; line++)
        for (const pc_entry *entry = line->entries; entry < line->entries + line->entry_count; entry++)
            for (uint32_t at = (uint32_t)(entry->phrases - g->body->phrases), i = 0; i < entry->count; i++)
                extend(g, &cells[marks[entry->first]], at + i, at + i, 1);
    g->found.counts[row] = count;
}

static double bottom_of(const grid *g, size_t row) {
    return row + 1 < g->count ? g->rows[row + 1].top : g->body->rules[g->body->band_count].position;
}

/* Marks the borders that are mostly drawn, but not whole. Returns whether there are any. */
static bool mark_broken_borders(const grid *g) {
    double top = g->rows->top, bottom = bottom_of(g, g->count - 1);
    bool has_any = false;
    g->found.marks[0] = g->found.marks[g->body->column_count] = false;
    for (size_t i = 1; i < g->body->column_count; i++) {
        const pc_border *border = &g->body->borders[i];
        bool is_whole = border->count == 2 && border->ends[0] <= top + 1 && border->ends[1] >= bottom - 1;
        g->found.marks[i] =
            border->count && !is_whole && pc_drawn_length(border) >= g->settings->mostly_drawn * (bottom - top);
        has_any |= g->found.marks[i] != 0;
    }
    return has_any;
}

/* Widens each cell over the gaps in the broken borders beside it, unless that leads to another cell. */
static void span_gaps(const grid *g, size_t row) {
    const pc_border *borders = g->body->borders;
    double y = (g->rows[row].top + bottom_of(g, row)) / 2;
    pc_table_cell *cells = cells_of(g, row);
    for (uint32_t i = 0, count = g->found.counts[row]; i < count; i++) {
        uint32_t first = cells[i].first, last = cells[i].last;
        uint32_t low = i ? cells[i - 1].last + 1 : 0, end = i + 1 < count ? cells[i + 1].first : UINT32_MAX;
        while (first >= low && g->found.marks[first] && !pc_is_drawn_at(&borders[first], y)) first--;
        while (last < end && g->found.marks[last + 1] && !pc_is_drawn_at(&borders[last + 1], y)) last++;
        if (first >= low && last < end) cells[i].first = first, cells[i].last = last;
    }
}

/* Widens the only text of a row over all columns, or all but the labels, if it is a heading centred on them. */
static void span_section(const grid *g, pc_table_cell *cell) {
    const pc_table_body *body = g->body;
    const pc_grid_phrase *head = &body->phrases[cell->head];
    const pc_column_text *text = &body->texts[cell->first];
    bool is_among_numbers = head->kind != PC_TEXT_NUMBER && 2 * text->numbers > text->entries;
    if (cell->first == cell->last && !is_among_numbers) return;
    for (size_t i = 1; i < body->column_count; i++)
        if (pc_is_drawn_at(&body->borders[i], pc_phrase_middle(head))) return;
    double left = head->left, right = head->right, end = body->borders[body->column_count].position;
    FOR_PHRASES(at, g, cell) {
        left = PC_MIN(left, body->phrases[at].left), right = PC_MAX(right, body->phrases[at].right);
    }
    const double starts[] = {body->borders[0].position, body->borders[1].position, body->texts[1].left};
    for (size_t i = 0; i < PC_COUNT(starts); i++) {
        if (!(fabs(starts[i] + end - (left + right)) < 2 * g->settings->section_off_centre * head->size)) continue;
        cell->first = i > 0, cell->last = (uint32_t)body->column_count - 1;
        return;
    }
}

/* Copies a row's cells to the spare row, with an empty one for each column that has none. Returns their number. */
static uint32_t spare_with_blanks(const grid *g, size_t row) {
    const pc_table_cell *cell = cells_of(g, row), *end = cell + g->found.counts[row];
    pc_table_cell *spare = cells_of(g, g->count);
    uint32_t count = 0;
    for (uint32_t column = 0; column < g->body->column_count; column = spare[count++].last + 1)
        spare[count] = cell < end && cell->first == column ? *cell++ : blank(column);
    return count;
}

/* Whether `cell`, one of the `count` in its `row`, continues the cell above it, given that no rule separates them. */
static bool belong_together(const grid *g, const pc_table_cell *above, const pc_table_cell *cell,
                            const pc_table_cell *row, uint32_t count) {
    if (!above->count || !cell->count) return true;
    const pc_grid_phrase *phrases = g->body->phrases, *upper = &phrases[above->tail], *lower = &phrases[cell->head];
    if ((double)lower->baseline - upper->baseline > g->settings->widest_leading * lower->size) return false;
    if (upper->kind == PC_TEXT_NUMBER && lower->kind == PC_TEXT_NUMBER) return false;
    double slack = g->settings->line_shift * lower->size / 2;
    for (const pc_table_cell *other = row; other < row + count; other++) {
        if (other == cell) continue;
        FOR_PHRASES(at, g, other) {
            if (fabs((double)phrases[at].baseline - lower->baseline) < slack)
                return g->settings->carries_on(g->settings->context, upper, lower);
        }
    }
    return true;
}

static double centre_of(const grid *g, size_t column) {
    return (g->body->borders[column].position + g->body->borders[column + 1].position) / 2;
}

static const pc_border *drawn_rule_above(const grid *g, size_t row) {
    const pc_border *rule = g->rows[row].rule < 0 ? NULL : &g->body->rules[g->rows[row].rule];
    return rule && rule->count ? rule : NULL;
}

/* Joins the cells above and below each gap in the rule above a row. */
static void span_open_rule(const grid *g, size_t row) {
    const pc_border *rule = drawn_rule_above(g, row);
    if (!rule || (rule->count == 2 && rule->ends[0] < centre_of(g, 0) &&
                  rule->ends[1] > centre_of(g, g->body->column_count - 1)))
        return;
    pc_table_cell *spare = cells_of(g, g->count), *above = cells_of(g, row - 1), *kept = cells_of(g, row);
    g->found.counts[row - 1] = spare_with_blanks(g, row - 1);
    memcpy(above, spare, g->found.counts[row - 1] * sizeof *spare);
    uint32_t count = spare_with_blanks(g, row);
    for (const pc_table_cell *cell = spare; cell < spare + count; cell++) {
        while (above->last < cell->first) above++;
        bool is_open = !pc_is_drawn_at(rule, (centre_of(g, cell->first) + centre_of(g, cell->last)) / 2);
        if (is_open && above->first == cell->first && above->last == cell->last &&
            belong_together(g, above, cell, spare, count)) {
            extend(g, above, cell->head, cell->tail, cell->count);
            above->rowspan = cell->rowspan + 1;
        } else {
            *kept++ = *cell;
        }
    }
    g->found.counts[row] = (uint32_t)(kept - cells_of(g, row));
}

/* The only cell of these rows in a column of labels, and its row; null if there are none or several. */
static pc_table_cell *only_label(const grid *g, size_t first, size_t end, uint32_t column, size_t *label_row) {
    pc_table_cell *label = NULL;
    for (size_t row = first; row < end; row++) {
        pc_table_cell *cells = cells_of(g, row);
        for (uint32_t i = 0; i < g->found.counts[row] && cells[i].first <= column; i++) {
            if (cells[i].last < column) continue;
            if (label) return NULL;
            label = &cells[i], *label_row = row;
        }
    }
    return label;
}

/* Whether a label stands at the middle of the text after it in these rows. */
static bool is_centred(const grid *g, size_t first, size_t end, const pc_table_cell *label) {
    const pc_grid_phrase *phrases = g->body->phrases, *top = &phrases[label->head], *foot = &phrases[label->tail];
    double least = INFINITY, most = -INFINITY;
    for (size_t row = first; row < end; row++) {
        for (const pc_table_cell *cell = cells_of(g, row); cell < cells_of(g, row) + g->found.counts[row]; cell++) {
            if (cell->first <= label->first) continue;
            FOR_PHRASES(at, g, cell) {
                least = PC_MIN(least, phrases[at].baseline), most = PC_MAX(most, phrases[at].baseline);
            }
        }
    }
    return least <= most &&
           fabs((double)top->baseline + foot->baseline - least - most) <= 2 * g->settings->off_centre * top->size;
}

/* Whether a cell of an earlier row reaches down into this place. */
static bool is_covered(const grid *g, size_t row, uint32_t column) {
    for (size_t above = row, found; above--;) {
        const pc_table_cell *cell = only_label(g, above, above + 1, column, &found);
        if (cell) return above + cell->rowspan > row;
    }
    return false;
}

/* Lets the only label of the rows between two rules span them all, if it stands at their middle. */
static void span_centred_labels(const grid *g, size_t first, size_t end) {
    uint32_t *counts = g->found.counts;
    for (uint32_t column = 0; column < g->settings->label_columns; column++) {
        size_t row = first;
        pc_table_cell *place = only_label(g, first, end, column, &row);
        if (!place || place->first != place->last || place->rowspan > 1 || !place->count) return;
        if (is_covered(g, first, column) || !is_centred(g, first, end, place)) return;
        pc_table_cell label = *place;
        label.rowspan = (uint32_t)(end - first);
        memmove(place, place + 1, (size_t)(cells_of(g, row) + --counts[row] - place) * sizeof *place);
        for (place = cells_of(g, first) + counts[first]++; place > cells_of(g, first) && place[-1].first > column;
             place--)
            *place = place[-1];
        *place = label;
    }
}

void pc_find_cells(const pc_table_body *body, const pc_table_row *rows, size_t count, const pc_span_settings *settings,
                   const pc_table_cells *found) {
    const grid *g = &(grid){body, rows, count, settings, *found};
    for (size_t row = 0; row < count; row++) merge_lines(g, row);
    if (mark_broken_borders(g))
        for (size_t row = 0; row < count; row++) span_gaps(g, row);
    for (size_t row = 0; row < count && body->column_count > 2; row++)
        if (found->counts[row] == 1 && cells_of(g, row)->first) span_section(g, cells_of(g, row));
    for (size_t row = count - 1; row && settings->are_ruled; row--) span_open_rule(g, row); /* so that spans add up */
    for (size_t first = 0, end; first < count; first = end) {
        for (end = first + 1; end < count && !drawn_rule_above(g, end);) end++;
        if (end - first > 1 && (end - first < count || count <= body->column_count)) span_centred_labels(g, first, end);
    }
}
