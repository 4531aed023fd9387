/* Hides painted text that cannot be seen: a later opaque box covers it, or it has the colour of what lies under it.
 * Whatever is not known for sure, such as the pixels of a picture, leaves the text visible. */
#include "ink/scene.h"

static const float LEAST_CONTRAST = 0.02f; /* five steps of 255; a screen does not show less */
static const float NEAR_COLOR = 0.1f;      /* translucent text may differ by more, and still blend in */
static const float COVERED_SHARE = 0.7f;   /* of a glyph's body; a box drawn by hand may miss its edges */
static const float BACKDROP_SHARE = 0.25f; /* of a word's body; a rule behind white text does not make it legible */
static const float SMALLEST_BOX = 2;       /* points; a thinner one is a rule */
static const float CORNER = 0.15f;         /* of a rounded box's shorter side, which is left out on each edge */
static const float SCAN_SHARE = 0.25f;     /* of the page */
static const float COPY_OFFSET = 0.2f;     /* ems, between a glyph and its shadow or copy */

enum { UNSEEN = PC_GLYPH_FIRST_FREE_FLAG }; /* marks a glyph until its whole strip has been judged */

static pc_box solid_part(const pc_ink *ink) {
    float inset = ink->outline == PC_OUTLINE_ROUNDED ? CORNER * PC_MIN(pc_width(ink->box), pc_height(ink->box)) : 0;
    return pc_grow(ink->box, -inset, -inset);
}

static bool mostly_covers(pc_box box, pc_box body) {
    return pc_box_contains(box, pc_centre(body)) &&
           pc_box_area(pc_box_intersection(box, body)) >= COVERED_SHARE * pc_box_area(body);
}

static bool blends(const pc_pen *pen, uint32_t color) {
    return pc_contrast(pen->rgb, color) * (1 - pen->transparency) <= LEAST_CONTRAST;
}

static void cover(pc_scene *scene, pc_strip *strip, const pc_ink *ink) {
    pc_drawing *drawing = scene->drawing;
    pc_box box = solid_part(ink), shared = pc_box_intersection(box, strip->body);
    if (strip->flags & PC_STRIP_UPRIGHT && pc_height(shared) < pc_height(strip->body) / 2) return;
    if (!pc_spend(scene, 4 * (size_t)(strip->end - strip->first))) return;
    for (pc_glyph *glyph = drawing->glyphs.items + strip->first; glyph < drawing->glyphs.items + strip->end; glyph++) {
        if (drawing->shows.items[glyph->show].id >= ink->shows) break;
        if (!mostly_covers(box, pc_glyph_body(scene, glyph))) continue;
        glyph->text |= UNSEEN;
        strip->flags |= PC_STRIP_COVERED;
    }
}

/* Covers the text that was drawn before an opaque box, and notes the text after it that has its colour. */
static void meet_box(pc_scene *scene, const pc_ink *ink) {
    pc_search search = pc_search_strips(scene, ink->box);
    for (pc_strip *strip; (strip = pc_next_strip(&search));) {
        if (strip->flags & PC_STRIP_APART) continue;
        const pc_show_op *shows = scene->drawing->shows.items; /* the box may come between two of the strip's */
        if (shows[strip->first_show].id < ink->shows) cover(scene, strip, ink);
        if (shows[strip->end_show - 1].id >= ink->shows && blends(pc_strip_pen(scene, strip), ink->color))
            strip->flags |= PC_STRIP_BLENDS;
    }
}

/* True if text was drawn level with the ink before it. Most backgrounds come before all the text beside them. */
static bool follows_text(const pc_scene *scene, const pc_ink *ink) {
    for (int row = pc_row_at(scene, ink->box.y0), last = pc_row_at(scene, ink->box.y1); row <= last; row++)
        if (scene->first_shows[row] < ink->shows) return true;
    return false;
}

/* True if some text has about the colour. */
static bool is_text_color(pc_scene *scene, uint32_t color) {
    const pc_strip *strips = scene->strips.items;
    for (size_t i = 0; i < scene->strips.count && pc_spend(scene, 1); i++)
        if ((!i || strips[i].rgb != strips[i - 1].rgb) && pc_contrast(strips[i].rgb, color) <= NEAR_COLOR) return true;
    return false;
}

static void meet_boxes(pc_scene *scene) {
    const pc_drawing *drawing = scene->drawing;
    uint32_t color = PC_WHITE;
    bool may_blend = false;
    for (const pc_ink *ink = drawing->inks.items; ink != PC_END(drawing->inks); ink++) {
        if (!(ink->flags & PC_INK_OPAQUE) || PC_MIN(pc_width(ink->box), pc_height(ink->box)) < SMALLEST_BOX) continue;
        if (ink->color != color && ink->color != PC_WHITE) may_blend = is_text_color(scene, color = ink->color);
        if ((may_blend && ink->color == color) || follows_text(scene, ink)) meet_box(scene, ink);
    }
}

/* The number of inks that were drawn before a show operator. */
static size_t inks_before(const pc_drawing *drawing, uint32_t show) {
    uint32_t id = drawing->shows.items[show].id;
    size_t low = 0, high = drawing->inks.count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (drawing->inks.items[middle].shows <= id)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* How much of the box the ink may paint. */
static float painted_area(const pc_ink *ink, pc_box box) {
    pc_box shared = pc_box_intersection(ink->box, box);
    float area = pc_box_area(shared);
    if (ink->flags & PC_INK_HOLLOW && ink->outline == PC_OUTLINE_RECT)
        return area - pc_box_area(pc_box_intersection(pc_grow(ink->box, -ink->rim, -ink->rim), box));
    return ink->rim > 0 && area > 0 ? PC_MIN(area, 2 * ink->rim * (pc_width(shared) + pc_height(shared))) : area;
}

/* True if what lies under the box, of the first `count` inks, stands out from the pen's paint. */
static bool stands_out(pc_scene *scene, const pc_pen *pen, pc_box box, size_t count) {
    const pc_ink *inks = scene->drawing->inks.items;
    float missing = BACKDROP_SHARE * pc_box_area(box);
    for (size_t i = count; i-- > 0;) {
        if (!pc_spend(scene, 1)) return true;
        if (!pc_box_meets(inks[i].box, box)) continue;
        if (!blends(pen, inks[i].color)) {
            if ((missing -= painted_area(&inks[i], box)) <= 0) return true;
        } else if (inks[i].flags & PC_INK_OPAQUE && mostly_covers(solid_part(&inks[i]), box)) {
            return false;
        }
    }
    return !blends(pen, PC_WHITE);
}

bool pc_has_backdrop(pc_scene *scene, const pc_strip *strip) {
    return stands_out(scene, &(pc_pen){.rgb = PC_WHITE}, strip->body, inks_before(scene->drawing, strip->first_show));
}

/* Marks each word of the strip that has the colour of what lies under it. False if none has. */
static bool mark_blending_words(pc_scene *scene, const pc_strip *strip) {
    pc_glyph *glyphs = scene->drawing->glyphs.items, *stop = glyphs + strip->end;
    const pc_pen *pen = pc_strip_pen(scene, strip);
    bool found = false;
    for (pc_glyph *first = glyphs + strip->first, *end; first < stop; first = end) {
        end = first + 1;
        if (pc_is_blank(first)) continue;
        while (end < stop && !pc_is_blank(end) && end->left - end[-1].right < COPY_OFFSET * strip->size) end++;
        pc_box word = pc_box_union(pc_glyph_body(scene, first), pc_glyph_body(scene, end - 1));
        if (stands_out(scene, pen, word, inks_before(scene->drawing, end[-1].show))) continue;
        for (found = true; first < end; first++) first->text |= UNSEEN;
    }
    return found;
}

/* True if a seen glyph of another strip is a copy of this one, or a symbol such as a disc that it stands on. */
static bool lies_on_glyph(pc_scene *scene, const pc_strip *strip, const pc_glyph *glyph) {
    const pc_glyph *glyphs = scene->drawing->glyphs.items;
    pc_box body = pc_glyph_body(scene, glyph), centre = pc_centre(body);
    float slack = COPY_OFFSET * strip->size;
    pc_search search = pc_search_strips(scene, centre);
    for (const pc_strip *other; (other = pc_next_strip(&search));) {
        if (other == strip || other->flags & PC_STRIP_APART || other->angle != strip->angle) continue;
        if (!pc_spend(scene, other->end - other->first)) break;
        bool is_backing = other < strip && !(strip->flags & PC_STRIP_COVERED) && other->size >= strip->size;
        for (const pc_glyph *under = glyphs + other->first; under < glyphs + other->end; under++) {
            if (under->left > glyph->right || under->right < glyph->left) continue;
            if (!pc_is_seen(under) || under->text & UNSEEN) continue;
            if (pc_character(under) == pc_character(glyph) && fabsf(under->left - glyph->left) <= slack) return true;
            if (is_backing && pc_character(under) > 0x7F && pc_class_of(pc_character(under)) == PC_CLASS_NEUTRAL &&
                pc_box_contains(pc_glyph_body(scene, under), centre))
                return true;
        }
    }
    return scene->work_left <= 0;
}

/* True if the last paint over the strip leaves doubt. A scan may be drawn over its text layer, and paint of unknown
 * colour may bring out white text. A small picture on a cover does neither. */
static bool lies_under_picture(pc_scene *scene, const pc_strip *strip) {
    pc_search search = pc_search_inks(scene, pc_centre(strip->body));
    const pc_ink *top = NULL;
    for (const pc_ink *ink; (ink = pc_next_ink(&search));)
        if ((ink->color & PC_UNKNOWN_COLOR || ink->flags & PC_INK_OPAQUE) && (!top || ink > top)) top = ink;
    if (!top || top->flags & PC_INK_OPAQUE || top->shows <= scene->drawing->shows.items[strip->first_show].id)
        return false;
    return !(strip->flags & PC_STRIP_COVERED) || pc_box_area(top->box) >= SCAN_SHARE * pc_box_area(scene->page);
}

/* True if the marked glyphs must stay after all, as they have a shadow or an outline, or were drawn again. */
static bool is_spared(pc_scene *scene, const pc_strip *strip) {
    const pc_drawing *drawing = scene->drawing;
    if (lies_under_picture(scene, strip)) return true;
    for (const pc_glyph *glyph = drawing->glyphs.items + strip->first; glyph < drawing->glyphs.items + strip->end;
         glyph++)
        if (glyph->text & UNSEEN && !pc_is_blank(glyph) && !lies_on_glyph(scene, strip, glyph)) return false;
    return true;
}

/* Unmarks the rest of a word whose other letters show, as where the next cell's fill cuts it off. */
static void keep_words_whole(pc_glyph *glyph, const pc_glyph *stop, float size) {
    for (pc_glyph *end; glyph < stop; glyph = end) {
        uint32_t of_all = glyph->text;
        for (end = glyph + 1; end < stop && pc_glyph_is_letter(glyph) && pc_glyph_is_letter(end); of_all &= end++->text)
            if (end->left - end[-1].right > COPY_OFFSET * size) break;
        for (; !(of_all & UNSEEN) && glyph < end; glyph++) glyph->text &= ~(uint32_t)UNSEEN;
    }
}

static void settle(pc_scene *scene, pc_strip *strip) {
    pc_drawing *drawing = scene->drawing;
    pc_glyph *first = drawing->glyphs.items + strip->first, *stop = drawing->glyphs.items + strip->end;
    keep_words_whole(first, stop, strip->size);
    uint32_t flag = is_spared(scene, strip) ? 0 : PC_GLYPH_HIDDEN;
    bool shows = false;
    for (pc_glyph *glyph = first; glyph < stop; glyph++) {
        if (glyph->text & UNSEEN) glyph->text = (glyph->text & ~(uint32_t)UNSEEN) | flag;
        shows |= pc_is_seen(glyph);
    }
    if (flag) pc_restyle(scene, strip, PC_STYLE_PAINTED_OUT);
    if (!shows) strip->flags |= PC_STRIP_APART;
}

void pc_hide_unseen_text(pc_scene *scene) {
    meet_boxes(scene);
    pc_strip *strips = scene->strips.items, *stop = PC_END(scene->strips);
    bool found = false;
    for (pc_strip *strip = strips; strip < stop; strip++) {
        const pc_pen *pen = pc_strip_pen(scene, strip);
        bool may_blend =
            strip->flags & PC_STRIP_BLENDS || ((strip->rgb || pen->transparency > 0) && blends(pen, PC_WHITE));
        strip->flags &= (uint8_t)~PC_STRIP_BLENDS;
        if (may_blend && !(strip->flags & PC_STRIP_APART) && mark_blending_words(scene, strip))
            strip->flags |= PC_STRIP_BLENDS;
        found |= (strip->flags & (PC_STRIP_BLENDS | PC_STRIP_COVERED)) != 0;
    }
    for (pc_strip *strip = strips; found && strip < stop; strip++)
        if (strip->flags & (PC_STRIP_BLENDS | PC_STRIP_COVERED)) settle(scene, strip);
}
