/* The features of two lines, one above the other, that tell whether they are one block. Distances are in ems. */
#include <math.h>

#include "kernel/span_flags.h"
#include "model/model.h"

enum { NEAR_LINES = 3, ITEM_LINES = 12 }; /* how far to look for the edge of the text, and for the start of an item */

static const pc_text_line *neighbour(const pc_text_page *page, const pc_text_line *line, ptrdiff_t by) {
    const pc_text_column *column = &page->columns[line->column];
    ptrdiff_t index = line - page->lines + by;
    return index >= column->first && index < column->end && !page->lines[index].is_float ? &page->lines[index] : NULL;
}

static bool same_size(const pc_text_line *a, const pc_text_line *b) {
    return fabsf(a->style.size - b->style.size) <= 0.05f * a->style.size;
}

/* The right edge of the lines of the same size around `line`. A column may hold texts of several widths. */
static float near_edge(const pc_text_page *page, const pc_text_line *line) {
    float edge = line->right;
    for (int way = -1; way <= 1; way += 2) {
        const pc_text_line *other = line;
        for (int i = 0; i < NEAR_LINES && (other = neighbour(page, other, way)) && same_size(line, other) &&
                        other->panel == line->panel;
             i++)
            edge = PC_MAX(edge, other->right);
    }
    return edge;
}

/* The nearest line from `line` upwards that starts with a bullet or a number. */
static const pc_text_line *open_item(const pc_text_page *page, const pc_text_line *line) {
    for (int i = 0; line && i < ITEM_LINES; i++, line = neighbour(page, line, -1))
        if (line->wording.lead > PC_LEAD_NUMBER) return line;
    return NULL;
}

static void put_steps(const pc_text_page *page, const pc_text_line *upper, const pc_text_line *lower, pc_features *f) {
    const pc_text_line *before = neighbour(page, upper, -1), *after = neighbour(page, lower, 1);
    float em = PC_MAX(upper->style.size, lower->style.size), step = (lower->baseline - upper->baseline) / em;
    float least = page->groups[page->groups_of_lines[lower - page->lines]].least_step;
    float above = before ? (upper->baseline - before->baseline) / em : PC_FAR,
          below = after ? (after->baseline - lower->baseline) / em : PC_FAR;
    if (page->body.extra_step > 0) step = PC_MAX(PC_MIN(step, page->body.leading), step - page->body.extra_step);
    pc_put(f, "step", step);
    pc_put(f, "step_over_leading", step - page->body.leading);
    pc_put(f, "step_over_least", least < PC_FAR ? step - least : 0);
    pc_put(f, "step_over_above", step - above);
    pc_put(f, "step_over_below", step - below);
    pc_put(f, "step_over_both", step - PC_MIN(above, below));
    pc_put(f, "divider",
           pc_divider_in(&page->artwork,
                         (pc_box){lower->left, upper->baseline + 0.25f * upper->style.size, lower->right, lower->top}) /
               em);
    pc_put(f, "other_panel", upper->panel != lower->panel);
}

static void put_styles(const pc_text_page *page, const pc_text_line *upper, const pc_text_line *lower, pc_features *f) {
    const pc_type_style *a = &upper->style, *b = &lower->style, *end = &upper->closing, *start = &lower->opening;
    float at_break = PC_MAX(end->size / start->size, start->size / end->size);
    bool has_lead_in = upper->lead_in < 1 && pc_same_type_style(end, b); /* which may be most of its line */
    if (has_lead_in) a = end;
    pc_put(f, "size_change", PC_MAX(a->size / b->size, b->size / a->size));
    pc_put(f, "size_change_at_break", at_break);
    pc_put(f, "upper_size", a->size / page->body.style.size);
    pc_put(f, "lower_size", b->size / page->body.style.size);
    pc_put(f, "weight_change", (float)b->weight - (float)a->weight);
    pc_put(f, "weight_change_at_break", (float)start->weight - (float)end->weight);
    pc_put(f, "other_font", a->font != b->font);
    pc_put(f, "other_font_at_break", end->font != start->font);
    pc_put(f, "color_change", pc_color_distance(a->rgb, b->rgb));
    pc_put(f, "color_change_at_break", pc_color_distance(end->rgb, start->rgb));
    pc_put(f, "italic_change", ((end->flags ^ start->flags) & PC_STYLE_FLAG_ITALIC) != 0);
    pc_put(f, "underline_change", ((a->flags ^ b->flags) & PC_STYLE_FLAG_UNDERLINED) != 0);
    pc_put(f, "upper_bold", upper->bold_share);
    pc_put(f, "lower_bold", lower->bold_share);
    pc_put(f, "upper_lead_in", upper->lead_in);
    pc_put(f, "lower_lead_in", lower->lead_in);
}

static void put_edges(const pc_text_page *page, const pc_text_line *upper, const pc_text_line *lower, pc_features *f) {
    const pc_text_line *before = neighbour(page, upper, -1), *after = neighbour(page, lower, 1),
                       *item = open_item(page, upper);
    const pc_text_column *column = &page->columns[upper->column];
    float em = upper->style.size, room = pc_room_after(upper, lower, column->right), edge = near_edge(page, upper);
    pc_put(f, "indent", (lower->left - upper->left) / em);
    pc_put(f, "off_hang", fabsf(lower->left - upper->hang) / em);
    pc_put(f, "indent_above", before ? (upper->left - before->left) / em : PC_FAR);
    pc_put(f, "indent_below", after ? (after->left - lower->left) / em : PC_FAR);
    pc_put(f, "upper_left", (upper->left - column->left) / em);
    pc_put(f, "lower_left", (lower->left - column->left) / em);
    pc_put(f, "off_centre", fabsf(lower->left + lower->right - upper->left - upper->right) / (2 * em));
    pc_put(f, "right_change", (lower->right - upper->right) / em);
    pc_put(f, "right_change_above", before ? fabsf(upper->right - before->right) / em : PC_FAR);
    pc_put(f, "room", room / em);
    pc_put(f, "room_share", pc_ratio(room, column->right - column->left));
    pc_put(f, "near_room", pc_room_after(upper, lower, edge) / em);
    pc_put(f, "near_short", (edge - upper->right) / em);
    pc_put(f, "near_width", (edge - upper->left) / em);
    pc_put(f, "upper_width", (upper->right - upper->left) / em);
    pc_put(f, "lower_width", (lower->right - lower->left) / em);
    pc_put(f, "lower_room", after ? pc_room_after(lower, after, edge) / em : PC_FAR);
    pc_put(f, "upper_gap", upper->gap / em);
    pc_put(f, "lower_gap", lower->gap / em);
    pc_put(f, "lower_first_gap", PC_MAX(lower->hang - lower->left - lower->first_word, 0) / em);
    pc_put(f, "item_indent", item ? (lower->left - item->left) / em : PC_FAR);
    pc_put(f, "off_item_hang", item ? fabsf(lower->left - item->hang) / em : PC_FAR);
    pc_put(f, "same_lead", item && item->wording.lead == lower->wording.lead);
}

static void put_wording(const pc_text_page *page, const pc_text_line *upper, const pc_text_line *lower,
                        pc_features *f) {
    const pc_text_line *before = neighbour(page, upper, -1), *after = neighbour(page, lower, 1);
    const pc_wording *a = &upper->wording, *b = &lower->wording;
    pc_put(f, "upper_last", a->last);
    pc_put(f, "upper_last_word", (float)a->last_word);
    pc_put(f, "upper_first", a->first);
    pc_put(f, "upper_lead", a->lead);
    pc_put(f, "lower_first", b->first);
    pc_put(f, "lower_second", b->words > 1 ? b->after_lead : PC_SIGN_SPACE);
    pc_put(f, "lower_lead", b->lead);
    pc_put(f, "lower_last", b->last);
    pc_put(f, "last_above", before ? before->wording.last : PC_SIGNS);
    pc_put(f, "first_below", after ? after->wording.first : PC_SIGNS);
    pc_put(f, "upper_capitals", pc_capital_share(a));
    pc_put(f, "capitals_change", fabsf(pc_capital_share(a) - pc_capital_share(b)));
    pc_put(f, "upper_titled", pc_titled_share(a));
    pc_put(f, "lower_titled", pc_titled_share(b));
    pc_put(f, "upper_digits", pc_digit_share(a));
    pc_put(f, "lower_digits", pc_digit_share(b));
    pc_put(f, "upper_colons", (float)a->inner_colons);
    pc_put(f, "lower_colons", (float)b->inner_colons);
    pc_put(f, "open_brackets", (float)a->signs[PC_SIGN_OPENER] - (float)a->signs[PC_SIGN_CLOSER]);
}

void pc_join_features(const pc_text_page *page, size_t index, pc_features *features) {
    const pc_text_line *lower = &page->lines[index], *upper = lower - 1;
    features->count = 0;
    put_steps(page, upper, lower, features);
    put_styles(page, upper, lower, features);
    put_edges(page, upper, lower, features);
    put_wording(page, upper, lower, features);
}
