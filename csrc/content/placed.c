/* Text that no font draws: words from OCR, insets, and the values of fields that have no appearance. */
#include "content/state.h"

static const float ASCENT_EMS = 0.8f, DESCENT_EMS = 0.2f;
static const float MOST_SKEW_DEGREES = 25;
/* A value without an appearance has no font to measure, so its box is an estimate. */
static const float VALUE_SIZE = 10, VALUE_CHARACTER_EMS = 0.5f, VALUE_LEADING_EMS = 1.15f, VALUE_PADDING = 2;
static const float SMALLEST_VALUE_SIZE = 0.01f, VALUE_SHRINKING = 0.85f;

static uint32_t nameless_font(pc_interpreter *in) {
    uintptr_t place = (uintptr_t)pc_map_get(&in->loaded, (uintptr_t)in);
    if (place) return (uint32_t)place - 1;
    uint32_t index = pc_add_page_font(in, (pc_page_font){.weight = 400}, "", NULL);
    pc_map_put(in->budget, &in->loaded, (uintptr_t)in, (void *)((uintptr_t)index + 1));
    return index;
}

/* Deskews a word of a scan: it keeps its box, but is laid out on the page turned level about its centre. */
static void level_show(const pc_interpreter *in, const pc_pen *pen, pc_show_op *show) {
    double quarters = round(pen->style.rotation / 90);
    if (in->pen.on_axis || fabs(pen->style.rotation - quarters * 90) > MOST_SKEW_DEGREES) return;
    float axis_x = (float)round(cos(quarters * (PC_PI / 2))), axis_y = (float)round(sin(quarters * (PC_PI / 2)));
    float centre_x = (float)in->page->frame.width / 2, centre_y = (float)in->page->frame.height / 2;
    float x = show->x - centre_x, y = show->y - centre_y;
    show->angle = (uint16_t)((int)quarters % 4 * 90);
    show->left = centre_x * axis_x + centre_y * axis_y + x * pen->dx + y * pen->dy;
    show->baseline = centre_y * axis_x - centre_x * axis_y + y * pen->dx - x * pen->dy;
}

static bool add_pen(pc_interpreter *in, const pc_placed_text *placed, uint32_t font) {
    pc_pen pen = {.style = {.font = font,
                            .size = placed->size,
                            .fill = -1,
                            .stroke = -1,
                            .mcid = in->mark.mcid,
                            .confidence = placed->confidence,
                            .flags = (in->annotating ? PC_STYLE_ANNOTATION : 0) |
                                     (in->mark.artifact ? PC_STYLE_ARTIFACT : 0) |
                                     (placed->is_bold ? PC_STYLE_PAINTED_BOLD : 0)},
                  .ascent = ASCENT_EMS * placed->size,
                  .descent = DESCENT_EMS * placed->size,
                  .em = placed->size,
                  .rgb = PC_UNKNOWN_COLOR};
    double radians = placed->rotation * (PC_PI / 180);
    pc_set_direction(&in->pen, &pen, cos(radians), sin(radians));
    return !pc_stopped(in->budget) && pc_vector_push(in->budget, &in->drawing.pens, pen);
}

void pc_place_text(pc_interpreter *in, const pc_placed_text *placed, const uint32_t *characters) {
    if (!(placed->size > 0 && placed->width >= 0 && isfinite(placed->size + placed->width + placed->rotation))) return;
    if (!add_pen(in, placed, nameless_font(in))) return;
    pc_show_op *show = pc_start_show(in, placed->x, placed->y);
    if (!show) return;
    if (!in->annotating) level_show(in, &in->drawing.pens.items[show->pen], show);
    float right = show->left + placed->width;
    pc_add_cluster(in, characters, placed->length, show->left, right);
    pc_add_cluster(in, &(uint32_t){' '}, 1, right, right); /* it is a word however close the next one stands */
    pc_finish_show(in, show);
}

void pc_place_inset(pc_interpreter *in, const pc_inset *inset, pc_inset_place place, const uint32_t *characters,
                    size_t count) {
    pc_placed_text placed = {.rotation = place.angle, .size = place.size, .confidence = -1};
    if (!add_pen(in, &placed, place.font < 0 ? nameless_font(in) : (uint32_t)place.font)) return;
    float cos = in->pen.cos, sin = in->pen.sin;
    in->last_show_turned = false;
    pc_show_op *show =
        pc_start_show(in, place.left * cos - place.baseline * sin, place.left * sin + place.baseline * cos);
    if (!show) return;
    if (!inset->text) pc_add_cluster(in, &(uint32_t){' '}, 1, place.left, place.left); /* a check box is a word */
    pc_add_cluster(in, characters, count, place.left, place.right);
    pc_finish_show(in, show);
}

/* The end of the line that starts at `first`: after a line feed, or after the first space past `fitting` characters. */
static size_t line_end(const pc_characters *text, size_t first, size_t fitting) {
    size_t end = first + 1;
    for (; end < text->count && text->items[end - 1] != '\n'; end++)
        if (end - first >= fitting && text->items[end - 1] == ' ') break;
    return end;
}

static size_t fitting_characters(const pc_characters *text, float width, float size) {
    return (size_t)PC_MIN(width / (VALUE_CHARACTER_EMS * size), (float)text->count) + 1;
}

/* The largest size up to `size` at which all lines fit the box. */
static float wrapped_size(pc_interpreter *in, float width, float height, float size) {
    const pc_characters *text = &in->characters;
    for (; size > SMALLEST_VALUE_SIZE && pc_tick(in->budget, text->count); size *= VALUE_SHRINKING) {
        size_t lines = 0, fitting = fitting_characters(text, width, size);
        for (size_t first = 0; first < text->count; first = line_end(text, first, fitting)) lines++;
        if ((float)lines * VALUE_LEADING_EMS * size <= height) break;
    }
    return size;
}

void pc_place_in_box(pc_interpreter *in, pc_box box, bool wraps) {
    const pc_characters *text = &in->characters;
    float padding = PC_MIN(VALUE_PADDING, (box.x1 - box.x0) / 4);
    float width = box.x1 - box.x0 - 2 * padding, height = box.y1 - box.y0;
    if (!(width > 0 && height > 0)) return;
    float size = PC_MIN(VALUE_SIZE, height / VALUE_LEADING_EMS);
    size = PC_MAX(wraps ? wrapped_size(in, width, height, size) : size, SMALLEST_VALUE_SIZE);
    size_t fitting = wraps ? fitting_characters(text, width, size) : text->count;
    float y = wraps ? box.y0 + size : (box.y0 + box.y1) / 2 + size / 3;
    for (size_t first = 0, end; first < text->count && pc_tick(in->budget, 16); first = end) {
        end = line_end(text, first, fitting);
        size_t length = end - first - (text->items[end - 1] == '\n');
        pc_placed_text line = {.x = box.x0 + padding,
                               .y = y,
                               .width = PC_MIN(width, VALUE_CHARACTER_EMS * size * (float)length),
                               .size = size,
                               .confidence = -1,
                               .length = (uint32_t)length};
        if (length) pc_place_text(in, &line, text->items + first);
        y += VALUE_LEADING_EMS * size;
    }
}

void pc_place_rule(pc_interpreter *in, pc_box ends) {
    pc_shape line = {PC_SHAPE_LINE, ends, ends, .line_width = 1, .fill = -1, .stroke = -1, .stroked = true};
    if (in->parts & PC_READ_SHAPES && isfinite(ends.x0 + ends.y0 + ends.x1 + ends.y1))
        pc_vector_push(in->budget, &in->drawing.shapes, line);
}
