/* Puts one word in the place of each formula, so that the layout sees a plain line of text. */
#include "content/state.h"

static const float RULE_SLACK = 1; /* points; a rule's ends and its path differ by half its width */

typedef struct {
    pc_interpreter *in;
    PC_VECTOR(pc_glyph) glyphs;
    PC_VECTOR(pc_show_op) shows;
    uint32_t source; /* the drawing's show operator that the last of `shows` copies */
} folder;

static void add_glyph(folder *f, pc_glyph glyph) {
    glyph.show = (uint32_t)f->shows.count - 1;
    if (!pc_stopped(f->in->budget) && pc_vector_push(f->in->budget, &f->glyphs, glyph))
        f->shows.items[glyph.show].end = (uint32_t)f->glyphs.count;
}

static void keep_glyph(folder *f, pc_glyph glyph) {
    if (glyph.show != f->source)
        pc_vector_push(f->in->budget, &f->shows, f->in->drawing.shows.items[f->source = glyph.show]);
    add_glyph(f, glyph);
}

static void add_word(folder *f, const pc_fold *fold, const uint32_t *characters) {
    pc_drawing *drawing = &f->in->drawing;
    pc_box box = fold->box;
    if (!fold->length || fold->font >= drawing->fonts.count || !(fold->size > 0)) return;
    if (!isfinite(box.x0 + box.y0 + box.x1 + box.y1 + fold->baseline + fold->size)) return;
    pc_show_op show = drawing->shows.items[drawing->glyphs.items[fold->first].show];
    pc_pen pen = drawing->pens.items[show.pen];
    pen.style.font = fold->font;
    pen.style.flags &= ~(uint32_t)PC_STYLE_PAINTED_BOLD;
    pen.style.size = pen.em = fold->size;
    pen.ascent = fold->baseline - box.y0, pen.descent = box.y1 - fold->baseline, pen.spacing = 0;
    show.x = show.left = box.x0;
    show.y = show.baseline = fold->baseline;
    show.pen = (uint32_t)drawing->pens.count;
    pc_vector_push(f->in->budget, &drawing->pens, pen);
    pc_vector_push(f->in->budget, &f->shows, show);
    f->source = UINT32_MAX;
    float step = (box.x1 - box.x0) / (float)fold->length;
    for (uint32_t i = 0; i < fold->length; i++)
        add_glyph(f,
                  (pc_glyph){box.x0 + step * (float)i, box.x0 + step * (float)(i + 1), characters[fold->start + i], 0});
}

static bool is_folded(pc_interpreter *in, const pc_page_request *request, pc_box box) {
    if (box.y1 - box.y0 > PC_THICKEST_BAR || !pc_tick(in->budget, request->folded_rule_count)) return false;
    for (const pc_box *rule = request->folded_rules; rule < request->folded_rules + request->folded_rule_count; rule++)
        if (pc_box_contains(
                (pc_box){rule->x0 - RULE_SLACK, rule->y0 - RULE_SLACK, rule->x1 + RULE_SLACK, rule->y1 + RULE_SLACK},
                box))
            return true;
    return false;
}

#define DROP_FOLDED(vector, field)                                                                                     \
    do {                                                                                                               \
        size_t kept = 0;                                                                                               \
        for (size_t i = 0; i < (vector).count; i++)                                                                    \
            if (!is_folded(in, request, (vector).items[i].field)) (vector).items[kept++] = (vector).items[i];          \
        (vector).count = kept;                                                                                         \
    } while (0)

void pc_fold_glyphs(pc_interpreter *in, const pc_page_request *request) {
    pc_drawing *drawing = &in->drawing;
    folder f = {.in = in, .source = UINT32_MAX};
    const pc_fold *fold = request->folds, *stop = fold + request->fold_count;
    for (size_t i = 0; i < drawing->glyphs.count && pc_tick(in->budget, 4);) {
        if (fold < stop && fold->first <= i) {
            if (fold->first == i) add_word(&f, fold, request->placed_characters);
            i = PC_MAX(i, fold->end), fold++;
        } else {
            keep_glyph(&f, drawing->glyphs.items[i++]);
        }
    }
    pc_vector_free(in->budget, &drawing->glyphs);
    pc_vector_free(in->budget, &drawing->shows);
    memcpy(&drawing->glyphs, &f.glyphs, sizeof f.glyphs);
    memcpy(&drawing->shows, &f.shows, sizeof f.shows);
    if (!request->folded_rule_count) return;
    DROP_FOLDED(drawing->inks, box);
    DROP_FOLDED(drawing->shapes, visible);
    DROP_FOLDED(drawing->images, visible);
}
