/* Finds columns of rising numbers in one sweep down the page. */
#include "kernel/number_columns.h"

#include <math.h>

enum { MOST_DIGITS = 5, MOST_OPEN = 8, NOT_COUNTED = -2 };
static const float NARROWEST_DIGIT = 0.4f; /* ems; stands in for the width of a number that is not measured */

/* A column while it grows. */
typedef struct {
    float left, right;
    int32_t first, last;
    uint32_t count, first_value, last_value, step, attached;
} chain;

typedef struct {
    const pc_page_content *content;
    const pc_item *items;
    const pc_number_settings *settings;
    int32_t *next;
    pc_number_column *out;
    size_t count;
} search;

uint32_t pc_leading_number(const pc_page_content *content, const pc_segment *segment) {
    const uint8_t *text = content->text + segment->text.start;
    uint32_t digits = 0;
    while (digits < segment->text.length && digits < MOST_DIGITS && (unsigned)(text[digits] - '0') < 10) digits++;
    bool may_have_colon = digits && digits < segment->text.length && content->fonts[segment->style.font].fixed_pitch;
    if (may_have_colon && text[digits] == ':') digits++;
    return digits == segment->text.length || text[digits] == ' ' ? digits : 0;
}

/* Makes a chain of one number, if the item is a number or is a line of code that starts with one. */
static bool read_number(const search *s, int32_t id, chain *number) {
    const pc_segment *segment = &s->content->segments[id];
    const pc_item *item = &s->items[id];
    uint32_t digits = pc_leading_number(s->content, segment), value = 0;
    if (!digits) return false;
    bool attached = digits < segment->text.length;
    if (attached && (!s->content->fonts[segment->style.font].fixed_pitch || segment->angle || segment->right_to_left ||
                     item->left != segment->left))
        return false;
    const uint8_t *text = s->content->text + segment->text.start;
    for (uint32_t i = 0; i < digits && text[i] != ':'; i++) value = 10 * value + (text[i] - '0');
    float right = attached ? item->left + NARROWEST_DIGIT * (float)digits * item->size : item->right;
    *number = (chain){item->left, right, id, id, 1, value, value, 0, attached};
    return true;
}

static bool extend(search *s, chain *column, const chain *number) {
    uint32_t step = number->last_value - column->last_value;
    /* The first line may have a number although it is no multiple of the step, as in 1, 5, 10. */
    bool follows_one = column->count == 2 && column->first_value == 1 && step == column->step + 1;
    if (!step || step > s->settings->longest_step || (column->step && step != column->step && !follows_one))
        return false;
    const pc_item *above = &s->items[column->last], *item = &s->items[number->last];
    if (number->right <= column->left || item->baseline - above->baseline < (float)step * (item->bottom - item->top))
        return false;
    s->next[column->last] = number->last;
    column->left = PC_MIN(column->left, number->left);
    column->right = PC_MAX(column->right, number->right);
    column->last = number->last;
    column->last_value = number->last_value;
    column->step = step;
    column->count++;
    column->attached += number->attached;
    return true;
}

static void keep(search *s, const chain *c) {
    if (s->count == PC_MOST_NUMBER_COLUMNS) return;
    s->next[c->last] = PC_NO_ITEM;
    s->out[s->count++] = (pc_number_column){.first = c->first,
                                            .last = c->last,
                                            .count = c->count,
                                            .first_value = c->first_value,
                                            .last_value = c->last_value,
                                            .step = c->step,
                                            .attached = c->attached,
                                            .left = c->left,
                                            .right = c->right};
}

static void sweep(search *s) {
    chain open[MOST_OPEN], number;
    size_t open_count = 0;
    int32_t leftmost = 0;
    const pc_segment *segments = s->content->segments;
    for (int32_t id = 0; id < (int32_t)s->content->plane_ends[PC_PLANE_BODY]; id++) {
        const pc_item *item = &s->items[id];
        if (item->left < s->items[leftmost].left) leftmost = id;
        bool is_free = (unsigned)(s->content->text[segments[id].text.start] - '0') < 10 && read_number(s, id, &number);
        for (size_t i = open_count; i--;) {
            chain *column = &open[i];
            if (item->left >= column->right || item->right <= column->left) continue;
            if (is_free && segments[id].angle == segments[column->last].angle && extend(s, column, &number)) {
                is_free = false;
                continue;
            }
            if (column->count > 1) keep(s, column);
            *column = open[--open_count];
        }
        if (is_free && open_count < MOST_OPEN) open[open_count++] = number;
    }
    for (size_t i = 0; i < open_count; i++) {
        chain *column = &open[i];
        if (column->count == 1) {
            if (column->first != leftmost || column->attached || column->first_value % s->settings->lone_step) continue;
            column->step = s->settings->lone_step;
        }
        keep(s, column);
    }
}

/* Measures one side, in coordinates that grow away from the numbers: `way` is 1 after them, and -1 before. */
static pc_number_side measure_side(const search *s, const pc_number_column *column, int32_t from, int32_t end,
                                   float way) {
    const pc_number_settings *settings = s->settings;
    float start = way > 0 ? column->right : -column->left, near = INFINITY, far = -INFINITY;
    pc_number_side side = {0};
#define NEAR(item) (way > 0 ? (item)->left : -(item)->right)
#define FAR(item) (way > 0 ? (item)->right : -(item)->left)
#define EACH_BESIDE(item)                                                                                              \
    for (const pc_item *item = s->items + from; item < s->items + end; item++)                                         \
        if (NEAR(item) >= start && s->next[item->id] == NOT_COUNTED)
    EACH_BESIDE(item) near = PC_MIN(near, NEAR(item));
    if (near == INFINITY) return side;
    EACH_BESIDE(item) if (NEAR(item) < near + settings->deepest_indent * item->size) far = PC_MAX(far, FAR(item));
    int32_t number = column->first, counted = PC_NO_ITEM;
    const pc_item *nearest = NULL;
    EACH_BESIDE(item) {
        if (NEAR(item) < far) {
            side.items++;
            side.fixed_pitch += s->content->fonts[s->content->segments[item->id].style.font].fixed_pitch;
        }
        float shift = settings->line_shift * item->size;
        for (; number != column->last && s->items[number].baseline < item->baseline - shift; nearest = NULL)
            number = s->next[number];
        if (fabsf(s->items[number].baseline - item->baseline) > shift || number == counted) continue;
        const pc_item *further = item;
        if (!nearest || NEAR(item) < NEAR(nearest)) further = nearest, nearest = item;
        if (further && further->right - further->left < settings->widest_cell * further->size)
            side.rows++, counted = number;
    }
    side.near = way * near;
    side.far = way * far;
    return side;
}

/* Returns whether the column has a heading: an item close above the numbers that ends before the text does. */
static bool measure(const search *s, pc_number_column *column) {
    const pc_item *first = &s->items[column->first], *last = &s->items[column->last];
    const pc_segment *segments = s->content->segments;
    int32_t from = column->first, end = column->last + 1, count = (int32_t)s->content->plane_ends[PC_PLANE_BODY];
    unsigned angle = segments[from].angle;
    float top = first->baseline - first->size, bottom = last->baseline + last->size;
    while (from && segments[from - 1].angle == angle && s->items[from - 1].baseline > top) from--;
    while (end < count && segments[end].angle == angle && s->items[end].baseline < bottom) end++;
    column->before = measure_side(s, column, from, end, -1);
    column->after = measure_side(s, column, from, end, 1);
    bool has_heading = false;
    for (const pc_item *item = s->items; item < s->items + count; item++) {
        if (item->left >= column->right || item->right <= column->left) continue;
        if (s->next[item->id] != NOT_COUNTED || segments[item->id].angle != angle) continue;
        float rise = first->baseline - item->baseline;
        column->in_line++;
        has_heading |= rise > 0 && rise < s->settings->heading_step * item->size &&
                       (!column->after.items || item->right < column->after.near);
    }
    return has_heading;
}

size_t pc_find_number_columns(const pc_page_content *content, const pc_item *items, const pc_number_settings *settings,
                              int32_t *next, pc_number_column *out) {
    search s = {content, items, settings, next, out, 0};
    for (size_t i = 0; i < content->segments_count; i++) next[i] = NOT_COUNTED;
    sweep(&s);
    size_t kept = 0;
    for (pc_number_column *column = out; column < out + s.count; column++) {
        bool has_heading = measure(&s, column);
        if (!has_heading && PC_MAX(column->before.rows, column->after.rows) <= settings->row_share * column->count)
            out[kept++] = *column;
    }
    return kept;
}
