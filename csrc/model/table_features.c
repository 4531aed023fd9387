/* The features of a line of a strip. A row is a line with several cells. Distances are in ems of the line. */
#include <math.h>

#include "model/tables.h"

enum { NEAR_ROWS = 3, MOST_LINES_FROM_A_ROW = 12 };
static const float FARTHEST = 16; /* rows that are further off say nothing */
static const pc_line_facts NO_FACTS = {.row_above = -1, .row_below = -1, .size = 1};

#define PUT(name, value) pc_put(out, name, (float)(value))

/* A line, and how it stands to the one that is judged. */
typedef struct {
    const pc_cell_line *line;
    const pc_line_facts *facts;
    float cells, step, lines_apart, size;
    float left, right; /* by how much it starts and ends further right */
    pc_fit to_it, from_it;
} neighbour;

static float step_above(const pc_table_strip *strip, ptrdiff_t index) {
    if (index < 1 || (size_t)index >= strip->count) return PC_FAR;
    const pc_cell_line *line = &strip->lines[index];
    return (line->baseline - line[-1].baseline) / PC_MIN(line->size, line[-1].size);
}

static neighbour neighbour_at(const pc_table_strip *strip, size_t own, ptrdiff_t index) {
    const pc_cell_line *line = &strip->lines[own];
    const pc_cell_line *other = index >= 0 && (size_t)index < strip->count ? &strip->lines[index] : NULL;
    float step = other ? fabsf(other->baseline - line->baseline) / line->size : PC_FAR;
    if (!other || !(step < FARTHEST))
        return (neighbour){.facts = &NO_FACTS, .step = PC_FAR, .lines_apart = PC_FAR, .size = 1};
    return (neighbour){other,
                       &strip->facts[index],
                       (float)other->count,
                       step,
                       fabsf((float)(index - (ptrdiff_t)own)),
                       strip->facts[index].size / strip->facts[own].size,
                       (other->left - line->left) / line->size,
                       (other->right - line->right) / line->size,
                       pc_fit_lines(strip, line, other),
                       pc_fit_lines(strip, other, line)};
}

static void put_own(const pc_table_strip *strip, size_t index, pc_features *out) {
    const pc_cell_line *line = &strip->lines[index];
    const pc_line_facts *f = &strip->facts[index];
    PUT("cells", line->count);
    PUT("numbers", f->numbers);
    PUT("amounts", f->amounts);
    PUT("years", f->years);
    PUT("bold", f->bold);
    PUT("colons", f->colons);
    PUT("capitals", f->capitals);
    PUT("fixed_pitch", f->fixed_pitch);
    PUT("prefixes", f->prefixes);
    PUT("leaders", line->count == 2 ? f->leaders : 0); /* as in a table of contents */
    PUT("equals", f->equals);
    PUT("words_in_cell", f->words / (float)line->count);
    PUT("widest_cell", f->widest_cell);
    PUT("widest_gap", f->widest_gap);
    PUT("gap_spread", f->widest_gap - f->narrowest_gap);
    PUT("lead", f->first.lead);
    PUT("first_sign", f->first.first);
    PUT("first_length", pc_text_length(&f->first));
    PUT("first_closes", f->first.last);
    PUT("last_sign", f->last.first);
    PUT("last_length", pc_text_length(&f->last));
    PUT("last_closes", f->last.last);
    PUT("inner_colons", f->first.inner_colons + f->last.inner_colons);
    PUT("is_caption", f->is_caption);
    PUT("size_spread", line->size / f->size);
    PUT("inner_verticals", f->inner_verticals);
    PUT("outer_verticals", f->outer_verticals);
    PUT("verticals_from_above", f->verticals_from_above);
    PUT("inner_from_above", f->inner_from_above);
    PUT("verticals_below", f[1].verticals_from_above);
    PUT("run_rows", f->run_rows);
    PUT("run_before", f->run_rows > 0 ? (float)(index - f->run_first) : -1);
    PUT("run_after", f->run_rows > 0 ? (float)(f->run_end - index - 1) : -1);
    PUT("run_numbers", f->run_numbers);
    PUT("run_long", f->run_long);
    PUT("run_downwards", f->run_downwards);
    PUT("run_cells", f->run_cells);
}

#define PUT_LINE(name, n)                                                                                              \
    PUT(name "_cells", n.cells), PUT(name "_numbers", n.facts->numbers), PUT(name "_amounts", n.facts->amounts),       \
        PUT(name "_bolder", n.line ? n.facts->bold - f->bold : 0), PUT(name "_size", n.size),                          \
        PUT(name "_color", n.line ? pc_color_distance(n.facts->rgb, f->rgb) : 0), PUT(name "_left", n.left),           \
        PUT(name "_right", n.right), PUT(name "_aligned", n.to_it.aligned), PUT(name "_closes", n.to_it.closed),       \
        PUT(name "_bridged", n.to_it.bridging), PUT(name "_widest_cell", n.facts->widest_cell)

#define PUT_ROW(name, n)                                                                                               \
    PUT_LINE(name, n), PUT(name "_step", n.step), PUT(name "_lines", n.lines_apart),                                   \
        PUT(name "_more_cells", n.cells - (float)line->count), PUT(name "_fits", n.from_it.aligned),                   \
        PUT(name "_closed", n.from_it.closed), PUT(name "_numbers_by_words", n.to_it.words_with_numbers),              \
        PUT(name "_words_by_numbers", n.from_it.words_with_numbers), PUT(name "_alone", n.to_it.alone),                \
        PUT(name "_years", n.facts->years), PUT(name "_run_rows", n.facts->run_rows),                                  \
        PUT(name "_run_numbers", n.facts->run_numbers), PUT(name "_run_downwards", n.facts->run_downwards),            \
        PUT(name "_colons", n.facts->colons)

/* The rows next to a line on one side, the nearest first. */
typedef struct {
    const pc_cell_line *rows[NEAR_ROWS + 1];
    size_t count;
    float numbers, left, right;
} side;

static side side_from(const pc_table_strip *strip, int32_t row, bool is_below, const pc_cell_line *line) {
    side s = {.left = line->left, .right = line->right};
    for (const pc_cell_line *last = line; row >= 0 && s.count < NEAR_ROWS; last = s.rows[s.count++]) {
        const pc_cell_line *next = s.rows[s.count] = &strip->lines[row];
        if (!(fabsf(next->baseline - last->baseline) < FARTHEST * line->size)) break;
        s.numbers += strip->facts[row].numbers;
        s.left = s.count ? PC_MIN(s.left, next->left) : next->left;
        s.right = s.count ? PC_MAX(s.right, next->right) : next->right;
        row = is_below ? strip->facts[row].row_below : strip->facts[row].row_above;
    }
    s.numbers = pc_ratio(s.numbers, (float)s.count);
    return s;
}

/* The best alignment with any of the rows, and the mean of the other measures. */
static pc_fit fit_to_side(const pc_table_strip *strip, const pc_cell_line *line, const side *s, size_t skipped) {
    pc_fit all = {.aligned = -1};
    float share = s->count > skipped ? 1 / (float)(s->count - skipped) : 0;
    for (size_t i = skipped; line && i < s->count; i++) {
        pc_fit fit = pc_fit_lines(strip, line, s->rows[i]);
        all.aligned = PC_MAX(all.aligned, fit.aligned);
        all.closed += share * fit.closed, all.bridging += share * fit.bridging;
        all.words_with_numbers += share * fit.words_with_numbers;
    }
    return all;
}

#define PUT_FIT(name, fit)                                                                                             \
    PUT(name "_aligned", fit.aligned), PUT(name "_closed", fit.closed), PUT(name "_bridged", fit.bridging),            \
        PUT(name "_numbers_by_words", fit.words_with_numbers)

/* By how much the line sticks out beyond a rule. Padding is left out, as some tables have none. */
static float overshoot(const pc_cell_line *line, const pc_rules_above *rule) {
    return rule ? PC_MAX(PC_MAX(rule->left - line->left, line->right - rule->right) / line->size - 0.5f, 0) : PC_FAR;
}

static void put_rules(const pc_table_strip *strip, size_t index, float left, float right, pc_features *out) {
    const pc_cell_line *line = &strip->lines[index];
    const pc_line_facts *f = &strip->facts[index];
    const pc_rules_above *over = &f->rules, *under = &f[1].rules;
    float width = right - left, em = line->size;
    PUT("rule_over", pc_ratio(over->drawn, width));
    PUT("rule_over_pieces", over->pieces);
    PUT("rule_over_levels", over->levels);
    PUT("rule_over_gap", over->pieces > 0 ? (line->baseline - over->position) / em : PC_FAR);
    PUT("rule_over_from_above", over->pieces > 0 && index ? (over->position - line[-1].baseline) / em : PC_FAR);
    PUT("rule_under", pc_ratio(under->drawn, width));
    PUT("rule_under_pieces", under->pieces);
    PUT("rule_under_levels", under->levels);
    PUT("rule_under_gap", under->pieces > 0 ? (under->position - line->baseline) / em : PC_FAR);
    PUT("rule_under_beyond_text", pc_ratio(under->drawn, line->right - line->left));
    PUT("rule_before", index ? pc_ratio(f[-1].rules.drawn, width) : 0);
    PUT("rule_after", index + 1 < strip->count ? pc_ratio(f[2].rules.drawn, width) : 0);
    const pc_rules_above *top = f->rule_above < 0 ? NULL : &strip->facts[f->rule_above].rules;
    const pc_rules_above *foot = f->rule_below < 0 ? NULL : &strip->facts[f->rule_below].rules;
    PUT("lines_from_rule", top ? (float)index - (float)f->rule_above : PC_FAR);
    PUT("lines_to_rule", foot ? (float)f->rule_below - (float)index - 1 : PC_FAR);
    PUT("rules_differ", top && foot ? (fabsf(top->left - foot->left) + fabsf(top->right - foot->right)) / em : PC_FAR);
    PUT("overshoots_rule_above", overshoot(line, top));
    PUT("overshoots_rule_below", overshoot(line, foot));
    int32_t earlier = f->rule_above > 0 ? strip->facts[f->rule_above - 1].rule_above : -1;
    int32_t later = foot && (size_t)f->rule_below < strip->count ? strip->facts[f->rule_below].rule_below : -1;
    PUT("band_before", earlier < 0 ? PC_FAR : (float)(f->rule_above - earlier));
    PUT("band_after", later < 0 ? PC_FAR : (float)(later - f->rule_below));
}

static bool is_near_row(const pc_table_strip *strip, size_t index) {
    const pc_line_facts *f = &strip->facts[index];
    return strip->lines[index].count > 1 || f->inner_verticals > 0 ||
           (f->row_above >= 0 && index - (size_t)f->row_above <= MOST_LINES_FROM_A_ROW) ||
           (f->row_below >= 0 && (size_t)f->row_below - index <= MOST_LINES_FROM_A_ROW / 2);
}

bool pc_table_features(const pc_table_strip *strip, size_t index, pc_features *out) {
    if (!is_near_row(strip, index)) return false;
    const pc_cell_line *line = &strip->lines[index];
    const pc_line_facts *f = &strip->facts[index];
    ptrdiff_t at = (ptrdiff_t)index;
    out->count = 0;
    put_own(strip, index, out);

    neighbour above = neighbour_at(strip, index, at - 1), below = neighbour_at(strip, index, at + 1);
    neighbour row_above = f->row_above == at - 1 ? above : neighbour_at(strip, index, f->row_above);
    neighbour row_below = f->row_below == at + 1 ? below : neighbour_at(strip, index, f->row_below);
    PUT_LINE("above", above);
    PUT("above_closes_with", above.facts->last.last);
    PUT("above_is_caption", above.facts->is_caption);
    PUT("above_verticals", above.facts->inner_verticals);
    PUT_LINE("below", below);
    PUT("below_opens_with", below.facts->first.first);
    PUT_ROW("row_above", row_above);
    PUT_ROW("row_below", row_below);
    PUT("verticals_differ",
        fabsf(row_above.facts->inner_verticals - (line->count > 1 ? f : row_below.facts)->inner_verticals));

    float steps[5];
    for (int i = 0; i < 5; i++) steps[i] = step_above(strip, at + i - 2);
    PUT("step", steps[2]);
    PUT("step_before", steps[1]);
    PUT("step_after", steps[3]);
    PUT("step_over_before", steps[2] - steps[1]);
    PUT("step_over_after", steps[2] - steps[3]);
    PUT("step_over_widest_before", steps[2] - PC_MAX(steps[0], steps[1]));
    PUT("step_over_widest_after", steps[2] - PC_MAX(steps[3], steps[4]));
    PUT("step_after_over_next", steps[3] - steps[4]);

    side upper = side_from(strip, f->row_above, false, line), lower = side_from(strip, f->row_below, true, line);
    pc_fit up = fit_to_side(strip, line, &upper, 0), down = fit_to_side(strip, line, &lower, 0);
    pc_fit across = fit_to_side(strip, row_above.line, &lower, 0), back = fit_to_side(strip, row_below.line, &upper, 0);
    pc_fit upper_fit = fit_to_side(strip, row_above.line, &upper, 1),
           lower_fit = fit_to_side(strip, row_below.line, &lower, 1);
    PUT_FIT("up", up), PUT_FIT("down", down), PUT_FIT("across", across), PUT_FIT("back", back);
    PUT_FIT("upper", upper_fit), PUT_FIT("lower", lower_fit);
    PUT("upper_numbers", upper.numbers);
    PUT("lower_numbers", lower.numbers);
    PUT("upper_inset", (line->left - upper.left) / line->size);
    PUT("lower_inset", (line->left - lower.left) / line->size);
    PUT("upper_width", pc_ratio(line->right - line->left, upper.right - upper.left));
    PUT("lower_width", pc_ratio(line->right - line->left, lower.right - lower.left));
    PUT("sides_differ", (fabsf(upper.left - lower.left) + fabsf(upper.right - lower.right)) / line->size);
    const side *wider = upper.right - upper.left > lower.right - lower.left ? &upper : &lower;
    put_rules(strip, index, PC_MIN(wider->left, line->left), PC_MAX(wider->right, line->right), out);
    return true;
}
