/* Underlines: thin lines drawn under text. */
#include <stdlib.h>

#include "text/assembler.h"

static const float THICKEST_RULE = 3; /* points */
/* In ems below the baseline. */
static const float UNDERLINE_TOP = -0.03f, UNDERLINE_BOTTOM = 0.27f;
/* In ems: an underline may take in a space at its end; a table's border or a form's blank runs on. */
static const float LONGEST_OVERHANG = 0.75f;
enum { MOST_RULES_AT_ONE_HEIGHT = 256 }; /* more is hatching or a chart */

static int compare_heights(const void *left, const void *right) {
    const pc_rule *a = left, *b = right;
    if (a->height != b->height) return a->height > b->height ? 1 : -1;
    if (a->left != b->left) return a->left > b->left ? 1 : -1;
    return (a->right > b->right) - (a->right < b->right); /* qsort orders ties differently from system to system */
}

static void gather_rules(pc_assembler *as, int angle) {
    float radians = (float)angle * (float)(PC_PI / 180), c = roundf(cosf(radians)), s = roundf(sinf(radians));
    pc_matrix upright = {c, -s, s, c, 0, 0};
    as->rules.count = 0;
    as->rules_angle = angle;
    for (size_t i = 0; i < as->drawing->shapes.count && pc_tick(as->budget, 16); i++) {
        const pc_shape *shape = &as->drawing->shapes.items[i];
        if (shape->kind == PC_SHAPE_CURVE) continue;
        pc_box box = pc_box_transform(shape->visible, &upright);
        float thickness = box.y1 - box.y0 + shape->line_width;
        if (thickness <= THICKEST_RULE && box.x1 - box.x0 > 2 * thickness)
            pc_vector_push(as->budget, &as->rules, (pc_rule){box.x0, box.x1, (box.y0 + box.y1) / 2});
    }
    if (as->rules.count) qsort(as->rules.items, as->rules.count, sizeof(pc_rule), compare_heights);
}

bool pc_mark_underlines(pc_assembler *as, const pc_text_run *whole) {
    if (whole->angle % 90) return false;
    if (as->rules_angle != whole->angle) gather_rules(as, whole->angle);
    const pc_rule *rules = as->rules.items;
    size_t low = 0, high = as->rules.count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (rules[middle].height < whole->baseline + UNDERLINE_TOP * whole->size)
            low = middle + 1;
        else
            high = middle;
    }
    bool is_near = false;
    float overhang = LONGEST_OVERHANG * whole->size;
    for (size_t i = low; i < PC_MIN(as->rules.count, low + MOST_RULES_AT_ONE_HEIGHT); i++) {
        float depth = (rules[i].height - whole->baseline) / whole->size;
        if (depth > UNDERLINE_BOTTOM) break;
        if (rules[i].left < whole->left - overhang || rules[i].right > whole->right + overhang) continue;
        if (!pc_tick(as->budget, as->line.count)) break;
        is_near = true;
        for (pc_glyph *glyph = as->line.items; glyph != PC_END(as->line); glyph++) {
            float middle = (glyph->left + glyph->right) / 2;
            if (middle >= rules[i].left && middle <= rules[i].right) glyph->text |= PC_GLYPH_UNDERLINED;
        }
    }
    return is_near;
}
