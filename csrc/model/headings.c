/* The features of a block that tell whether it is a heading. Distances are in ems of the body. */
#include <math.h>

#include "kernel/span_flags.h"
#include "model/model.h"

static const float LARGEST_TEXT_UNDER = 1.3f; /* times a heading's size; a bold sans-serif looks larger than it is */
enum { MOST_READ_LINES = 8 };                 /* of a neighbouring block; a longer one is as surely a paragraph */

typedef struct {
    const pc_text_line *first, *last;
    pc_wording wording;
    float left, right, bold_share;
} block;

static block read_block(const pc_text_page *page, const int32_t *starts, size_t index) {
    const pc_text_line *first = &page->lines[starts[index]], *last = &page->lines[starts[index + 1] - 1];
    block found = {first, last, first->wording, first->left, first->right, first->bold_share};
    for (const pc_text_line *line = first + 1; line <= last && line < first + MOST_READ_LINES; line++) {
        pc_join_wordings(&found.wording, &line->wording);
        found.left = PC_MIN(found.left, line->left), found.right = PC_MAX(found.right, line->right);
        found.bold_share = PC_MIN(found.bold_share, line->bold_share);
    }
    found.wording.last = last->wording.last;
    return found;
}

void pc_count_blocks(pc_text_page *page, const int32_t *starts, size_t count) {
    for (size_t i = 0; i < page->group_count; i++)
        page->groups[i].blocks = page->groups[i].block_characters = page->groups[i].blocks_over_text = 0;
    for (size_t i = 0; i < count; i++) {
        size_t first = (size_t)starts[i], end = (size_t)starts[i + 1];
        pc_style_group *group = &page->groups[page->groups_of_lines[first]];
        group->blocks++;
        for (size_t line = first; line < end; line++) group->block_characters += page->lines[line].wording.characters;
        group->blocks_over_text += end < page->count && page->groups_of_lines[end] != page->groups_of_lines[first] &&
                                   page->lines[end].style.size <= LARGEST_TEXT_UNDER * page->lines[first].style.size;
    }
}

/* Text in another script needs another font, which then marks nothing. */
static bool same_script(const block *a, const block *b) {
    return !b->first ||
           (2 * a->wording.foreign > a->wording.characters) == (2 * b->wording.foreign > b->wording.characters);
}

static void put_wording(const block *own, pc_features *f) {
    const pc_wording *wording = &own->wording;
    pc_put(f, "lines", (float)(own->last - own->first + 1));
    pc_put(f, "length", pc_text_length(wording));
    pc_put(f, "letters", (float)(pc_letters(wording) + wording->wide));
    pc_put(f, "capitals", pc_capital_share(wording));
    pc_put(f, "titled", pc_titled_share(wording));
    pc_put(f, "digits", pc_digit_share(wording));
    pc_put(f, "first", wording->first);
    pc_put(f, "second", wording->words > 1 ? wording->after_lead : PC_SIGN_SPACE);
    pc_put(f, "lead", wording->lead);
    pc_put(f, "last", wording->last);
    pc_put(f, "inner_stops", (float)wording->inner_stops);
    pc_put(f, "inner_colons", (float)wording->inner_colons);
    pc_put(f, "commas", (float)wording->signs[PC_SIGN_COMMA]);
    pc_put(f, "symbols", (float)wording->signs[PC_SIGN_SYMBOL]);
    pc_put(f, "currencies", (float)wording->signs[PC_SIGN_CURRENCY]);
    pc_put(f, "stops", (float)wording->signs[PC_SIGN_STOP]);
}

static void put_style(const pc_text_page *page, const block *own, const block *after, pc_features *f) {
    const pc_type_style *style =
        own->last->style.size > own->first->style.size ? &own->last->style : &own->first->style;
    const pc_type_style *body = &page->body.style;
    const pc_style_group *group = &page->groups[page->groups_of_lines[own->first - page->lines]];
    pc_put(f, "size", style->size / body->size);
    pc_put(f, "size_of_largest", pc_ratio(style->size, page->largest_size));
    pc_put(f, "weight", (float)style->weight - (float)body->weight);
    pc_put(f, "bold", own->bold_share);
    pc_put(f, "one_style", PC_MIN(own->first->lead_in, own->last->lead_in));
    pc_put(f, "italic", (style->flags & ~body->flags & PC_STYLE_FLAG_ITALIC) != 0);
    pc_put(f, "underlined", (style->flags & PC_STYLE_FLAG_UNDERLINED) != 0);
    pc_put(f, "other_font", style->font != body->font && same_script(own, after));
    pc_put(f, "color", pc_color_distance(style->rgb, body->rgb));
    pc_put(f, "style_share", pc_ratio(group->characters, page->characters));
    pc_put(f, "style_blocks", (float)group->blocks);
    pc_put(f, "style_length", pc_ratio((float)group->block_characters, (float)group->blocks));
    pc_put(f, "style_closed", pc_ratio((float)group->closed_lines, (float)group->blocks));
    pc_put(f, "style_over_text", pc_ratio((float)group->blocks_over_text, (float)group->blocks));
    pc_put(f, "page_length", page->characters);
}

static float white_between(const pc_text_page *page, const pc_text_line *upper, const pc_text_line *lower) {
    if (!upper || !lower || lower->top < upper->top || lower->left > upper->right + 20 * page->body.style.size)
        return PC_FAR;
    return (lower->top - upper->bottom) / page->body.style.size - (page->body.leading - 0.8f);
}

static void put_place(const pc_text_page *page, const block *own, const block *before, const block *after,
                      pc_features *f) {
    const pc_text_column *column = &page->columns[own->first->column];
    const pc_artwork *artwork = &page->artwork;
    float em = page->body.style.size, size = own->first->style.size, width = own->right - own->left;
    float above = white_between(page, before->last, own->first), below = white_between(page, own->last, after->first);
    pc_put(f, "white_above", above);
    pc_put(f, "white_below", below);
    pc_put(f, "more_above", above - below);
    pc_put(f, "indent", (own->left - column->left) / em);
    pc_put(f, "off_centre", fabsf(own->left + own->right - column->left - column->right) / (2 * em));
    pc_put(f, "off_page_centre", fabsf(own->left + own->right - artwork->page.x0 - artwork->page.x1) / (2 * em));
    pc_put(f, "width_share", pc_ratio(width, column->right - column->left));
    pc_put(f, "column_width", (column->right - column->left) / em);
    pc_put(f, "column_lines", (float)(column->end - column->first));
    pc_put(f, "gap", PC_MAX(own->first->gap, own->last->gap) / size);
    pc_put(f, "depth", pc_ratio(own->first->top - artwork->page.y0, artwork->page.y1 - artwork->page.y0));
    pc_put(f, "rule_above",
           pc_divider_in(artwork, (pc_box){own->left, own->first->top - 1.5f * size, own->right, own->first->top}) /
               em);
    pc_put(f, "rule_below",
           pc_divider_in(artwork, (pc_box){own->left, own->last->bottom, own->right, own->last->bottom + 1.2f * size}) /
               em);
    pc_box panel = own->first->panel == PC_NO_PANEL ? artwork->page : artwork->panels[own->first->panel];
    pc_put(f, "panel_above", own->first->panel == PC_NO_PANEL ? PC_FAR : (own->first->top - panel.y0) / size);
    pc_put(f, "panel_below", own->first->panel == PC_NO_PANEL ? PC_FAR : (panel.y1 - own->last->bottom) / size);
}

/* A neighbour that is missing, or is a table or a figure, counts as an empty block in the body's style. */
static void put_neighbour(const pc_text_page *page, const block *own, const block *other, const char *const *names,
                          pc_features *f) {
    bool is_text = other->first && !other->first->is_float;
    const pc_type_style *style = &own->first->style, *theirs = is_text ? &other->first->style : &page->body.style;
    float em = page->body.style.size;
    const float values[] = {
        !other->first                                ? 0
        : !is_text                                   ? 1
        : other->first->column == own->first->column ? 3
                                                     : 2,
        style->size / theirs->size,
        (float)style->weight - (float)theirs->weight,
        style->font != theirs->font && same_script(own, other),
        pc_color_distance(style->rgb, theirs->rgb),
        is_text && pc_same_type_style(style, theirs),
        pc_text_length(&other->wording),
        pc_capital_share(&other->wording),
        pc_digit_share(&other->wording),
        other->wording.lead,
        is_text && other->wording.lead == own->wording.lead && own->wording.lead != PC_LEAD_WORD,
        is_text ? other->wording.first : PC_SIGNS,
        is_text ? other->wording.last : PC_SIGNS,
        other->first ? (other->left - own->left) / em : PC_FAR,
    };
    for (size_t i = 0; i < PC_COUNT(values); i++) pc_put(f, names[i], values[i]);
}

#define NEIGHBOUR(n)                                                                                                   \
    {n "_kind",          "size_over_" n, "weight_over_" n, "other_font_than_" n, "color_from_" n,                      \
     "same_style_as_" n, n "_length",    n "_capitals",    n "_digits",          n "_lead",                            \
     "same_lead_as_" n,  n "_first",     n "_last",        n "_indent"}

void pc_heading_features(const pc_text_page *page, const int32_t *starts, size_t count, size_t index,
                         pc_features *features) {
    static const char *const BEFORE[] = NEIGHBOUR("before"), *const AFTER[] = NEIGHBOUR("after");
    block own = read_block(page, starts, index), before = {0}, after = {0};
    if (index) before = read_block(page, starts, index - 1);
    if (index + 1 < count) after = read_block(page, starts, index + 1);
    features->count = 0;
    put_wording(&own, features);
    put_style(page, &own, &after, features);
    put_place(page, &own, &before, &after, features);
    pc_put(features, "capitals_over_after", pc_capital_share(&own.wording) - pc_capital_share(&after.wording));
    put_neighbour(page, &own, &before, BEFORE, features);
    put_neighbour(page, &own, &after, AFTER, features);
}
