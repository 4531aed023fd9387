/* Finds the lines that start the rows of a table. Rules divide it into bands, and within a band the scores count. */
#include <math.h>
#include <string.h>

#include "kernel/table_body.h"

/* The row that is open, which has the lines from `first` up to the one that is judged. */
typedef struct {
    const pc_row_settings *settings;
    const pc_grid_line *first;
    uint32_t *marks; /* `mark` in each column in which one of its entries starts */
    uint32_t mark;
    uint32_t reach; /* the last column with text */
    bool is_grid;
} open_row;

static const pc_entry *last_entry(const pc_grid_line *line) {
    return &line->entries[line->entry_count - 1];
}

static bool ends_in_number(const pc_entry *entry) {
    return entry->phrases[entry->count - 1].kind == PC_TEXT_NUMBER;
}

static bool has_numbers(const pc_grid_line *line) {
    for (uint32_t i = 0; i < line->entry_count; i++)
        if (ends_in_number(&line->entries[i])) return true;
    return false;
}

static bool has_label(const pc_grid_line *line) {
    return line->entries->first == 0;
}

static double step_to(const pc_grid_line *line) {
    return (double)line->baseline - line[-1].baseline;
}

static double count_words(const pc_grid_line *line) {
    double words = 0;
    for (uint32_t i = 0; i < line->count; i++) words += line->phrases[i].words;
    return words;
}

/* Whether white runs across the table above the line, and it has a label and more. */
static bool is_set_off(const open_row *row, const pc_grid_line *line) {
    return step_to(line) > row->settings->blank_line * line->size && line->entry_count > 1 && has_label(line) &&
           has_label(row->first) && line - row->first > 1 &&
           step_to(row->first + 1) < row->settings->widest_leading * line->size;
}

/* Whether the line has no label, and brings the amounts that a row with a label and a description lacks. */
static bool completes(const open_row *row, const pc_grid_line *line) {
    if (has_label(line) || !has_label(row->first) || row->first->entry_count < 2) return false;
    return step_to(line) <= row->settings->widest_leading * line->size && last_entry(line)->first > row->reach &&
           ends_in_number(last_entry(line));
}

/* In a ruled grid, a row starts without a rule only where several columns start anew. */
static bool starts_row_in_grid(const open_row *row, const pc_grid_line *line, bool is_sure) {
    if (!has_label(line) && has_label(row->first) && !is_sure && !has_numbers(line))
        return false; /* further paragraphs of its cells */
    uint32_t shared = 0;
    for (uint32_t i = 0; i < line->entry_count; i++) shared += row->marks[line->entries[i].first] == row->mark;
    return shared > 1 || (row->first->entry_count == 1 && is_sure && has_label(line) && row->marks[0] == row->mark);
}

static bool starts_row(const open_row *row, const pc_grid_line *line, double score) {
    const pc_row_settings *s = row->settings;
    if (s->fewest_words > 1 && count_words(line) < s->fewest_words) return false;
    if (!s->follows_scores)
        return (has_label(line) && !line->phrases->starts_in_lower_case) || has_numbers(line) ||
               step_to(line) > s->widest_leading * line->size;
    if (score < s->starts_row) return !row->is_grid && is_set_off(row, line);
    if (line->entry_count == 1 && line - row->first > 1 && step_to(line) < s->interleaved * line->size)
        return line->entries->first != line[-2].entries->first || line[-2].entry_count > 1;
    if (row->is_grid) return starts_row_in_grid(row, line, score >= s->surely);
    return score >= s->surely || !completes(row, line);
}

/* Whether the cells of the band that goes on from `first` each have their own line spacing, so that lines side by side
 * are not rows. */
static bool is_band_of_lists(const pc_table_body *body, size_t first, const pc_row_settings *s) {
    int64_t excess = 0;
    for (size_t i = first; i < body->line_count && body->lines[i].band == body->lines[first].band; i++) {
        const pc_grid_line *line = &body->lines[i];
        if (line->entry_count < 2 || !(body->scores[i] >= s->starts_row)) continue;
        const pc_grid_phrase *left = line->entries->phrases, *right = last_entry(line)->phrases;
        bool is_level = fabs((double)left->baseline - right->baseline) < s->level * line->size ||
                        left->kind == PC_TEXT_NUMBER || right->kind == PC_TEXT_NUMBER;
        excess += is_level ? -1 : 1;
    }
    return excess > 1;
}

static pc_table_row row_under_rule(const pc_table_body *body, int64_t rule, size_t line) {
    return (pc_table_row){(uint32_t)line, (uint32_t)line, (int32_t)rule, body->rules[rule].position};
}

static pc_table_row row_under_line(const pc_table_body *body, size_t index) {
    const pc_grid_line *line = &body->lines[index];
    double top = ((double)line[-1].baseline + line->baseline - 2 * PC_EXACT_MIDDLE * line->size) / 2;
    return (pc_table_row){(uint32_t)index, (uint32_t)index, -1, top};
}

static void add_line(open_row *row, const pc_grid_line *line) {
    for (uint32_t i = 0; i < line->entry_count; i++) row->marks[line->entries[i].first] = row->mark;
    row->reach = PC_MAX(row->reach, last_entry(line)->last);
}

size_t pc_find_rows(const pc_table_body *body, size_t first, const pc_row_settings *s, pc_table_row *rows,
                    uint32_t *marks) {
    const pc_grid_line *lines = body->lines;
    memset(marks, 0, body->column_count * sizeof *marks);
    open_row row = {s, NULL, marks, 0, 0, s->keeps_blank_rows && body->band_count > (size_t)s->fewest_ruled_rows + 1};
    size_t count = 0, bands = lines[body->line_count - 1].band - lines[first].band;
    bool may_have_lists = s->keeps_lists && body->line_count - first > bands + s->fewest_ruled_rows, is_whole = false;
    int64_t band = first ? (int64_t)lines[first - 1].band : -1;
    for (size_t i = first; i < body->line_count; i++) {
        const pc_grid_line *line = &lines[i];
        bool is_under_rule = line->band != band;
        if (is_under_rule || i == first) is_whole = may_have_lists && is_band_of_lists(body, i, s);
        if (is_under_rule || i == first || (s->is_by_text && !is_whole && starts_row(&row, line, body->scores[i]))) {
            while (s->keeps_blank_rows && band + 1 < line->band) rows[count++] = row_under_rule(body, ++band, i);
            rows[count++] = is_under_rule ? row_under_rule(body, band + 1, i) : row_under_line(body, i);
            band = line->band;
            row.first = line, row.mark++, row.reach = 0;
        }
        add_line(&row, line);
        rows[count - 1].end++;
    }
    while (s->keeps_blank_rows && band + 1 < (int64_t)body->band_count)
        rows[count++] = row_under_rule(body, ++band, body->line_count);
    return count;
}
