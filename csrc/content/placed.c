/* Text that no font draws: words from OCR, and the values of fields that have no appearance. */
#include "content/state.h"

static const float ASCENT_EMS = 0.8f, DESCENT_EMS = 0.2f;

static uint32_t nameless_font(pc_interpreter *in) {
    uintptr_t place = (uintptr_t)pc_map_get(&in->loaded, (uintptr_t)in);
    if (place) return (uint32_t)place - 1;
    uint32_t index = pc_add_page_font(in, (pc_page_font){.weight = 400}, "", NULL);
    pc_map_put(in->budget, &in->loaded, (uintptr_t)in, (void *)((uintptr_t)index + 1));
    return index;
}

void pc_place_text(pc_interpreter *in, const pc_placed_text *placed, const uint32_t *characters) {
    if (!(placed->size > 0 && placed->width >= 0 && isfinite(placed->size + placed->width + placed->rotation))) return;
    pc_pen pen = {.style = {.font = nameless_font(in),
                            .size = placed->size,
                            .fill = -1,
                            .stroke = -1,
                            .mcid = -1,
                            .confidence = placed->confidence,
                            .flags = in->annotating ? PC_STYLE_ANNOTATION : 0},
                  .ascent = ASCENT_EMS * placed->size,
                  .descent = DESCENT_EMS * placed->size,
                  .em = placed->size};
    double radians = placed->rotation * (M_PI / 180);
    pc_set_direction(&in->pen, &pen, cos(radians), sin(radians));
    if (pc_stopped(in->budget) || !pc_vector_push(in->budget, &in->drawing.pens, pen)) return;
    pc_run run = pc_start_run(in, placed->x, placed->y);
    float right = run.left + placed->width;
    pc_add_cluster(in, characters, placed->length, run.left, right);
    pc_add_cluster(in, &(uint32_t){' '}, 1, right, right); /* it is a word however close the next one stands */
    pc_finish_run(in, run);
}
