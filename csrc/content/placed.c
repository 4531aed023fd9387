/* Text that no font draws: words from OCR, and the values of fields that have no appearance. */
#include "content/state.h"

static const float ASCENT_EMS = 0.8f, DESCENT_EMS = 0.2f;
static const float MOST_SKEW_DEGREES = 25;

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
    float axis_x = (float)round(cos(quarters * M_PI_2)), axis_y = (float)round(sin(quarters * M_PI_2));
    float centre_x = (float)in->page->frame.width / 2, centre_y = (float)in->page->frame.height / 2;
    float x = show->x - centre_x, y = show->y - centre_y;
    show->angle = (uint16_t)((int)quarters % 4 * 90);
    show->left = centre_x * axis_x + centre_y * axis_y + x * pen->dx + y * pen->dy;
    show->baseline = centre_y * axis_x - centre_x * axis_y + y * pen->dx - x * pen->dy;
}

void pc_place_text(pc_interpreter *in, const pc_placed_text *placed, const uint32_t *characters) {
    if (!(placed->size > 0 && placed->width >= 0 && isfinite(placed->size + placed->width + placed->rotation))) return;
    pc_pen pen = {
        .style = {.font = nameless_font(in),
                  .size = placed->size,
                  .fill = -1,
                  .stroke = -1,
                  .mcid = -1,
                  .confidence = placed->confidence,
                  .flags = (in->annotating ? PC_STYLE_ANNOTATION : 0) | (placed->is_bold ? PC_STYLE_PAINTED_BOLD : 0)},
        .ascent = ASCENT_EMS * placed->size,
        .descent = DESCENT_EMS * placed->size,
        .em = placed->size};
    double radians = placed->rotation * (M_PI / 180);
    pc_set_direction(&in->pen, &pen, cos(radians), sin(radians));
    if (pc_stopped(in->budget) || !pc_vector_push(in->budget, &in->drawing.pens, pen)) return;
    pc_show_op show = pc_start_show(in, placed->x, placed->y);
    if (!in->annotating) level_show(in, &pen, &show);
    float right = show.left + placed->width;
    pc_add_cluster(in, characters, placed->length, show.left, right);
    pc_add_cluster(in, &(uint32_t){' '}, 1, right, right); /* it is a word however close the next one stands */
    pc_finish_show(in, show);
}

void pc_place_rule(pc_interpreter *in, pc_box ends) {
    pc_shape line = {PC_SHAPE_LINE, ends, ends, .line_width = 1, .fill = -1, .stroke = -1, .stroked = true};
    if (in->parts & PC_READ_SHAPES && isfinite(ends.x0 + ends.y0 + ends.x1 + ends.y1))
        pc_vector_push(in->budget, &in->drawing.shapes, line);
}
