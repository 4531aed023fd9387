#include "ink/scene.h"

#include "base/sort.h"

enum {
    MOST_WORK = 1 << 24, /* some 50 ms; a dense form needs a hundredth of it */
    WORK_PER_ENTRY = 16, /* which also bounds the memory of the indexes */
    KEPT_SCRATCH_BYTES = 1 << 20,
    LIGHT = 0x808080 /* these bits are set in a colour that is at least half-way to white */
};
static const float WIDEST_GAP = 1, DEEPEST_OVERLAP = 0.5f, SAME_BASELINE = 0.05f; /* ems, inside a strip */
/* In points. */
static const float THICKEST_BAR = 3, THICKEST_LONG_BAR = 7;                 /* the second strikes out a headline */
static const float LONG_BAR = 8;                                            /* times its height */
static const float SHORTEST_SIDE = 5, LONGEST_SIDE = 16, THICKEST_SIDE = 2; /* of a box that is drawn as four rules */
static const float SMALLEST_MARK = 1.4f, LARGEST_MARK = 30;
static const float MOST_OBLONG = 1.8f; /* the ratio of a mark's sides; an arrowhead is the most oblong */

PC_INLINE pc_box turned(const pc_scene *scene, pc_box box) {
    return scene->angle ? pc_box_transform(box, &scene->turn) : box;
}

PC_INLINE pc_box body_on_page(const pc_drawing *drawing, uint32_t show, float left, float right) {
    pc_pen body = pc_body_pen(*pc_pen_of(drawing, show));
    return pc_show_box(&drawing->shows.items[show], &body, left, right);
}

pc_box pc_glyph_body(const pc_scene *scene, const pc_glyph *glyph) {
    return turned(scene, body_on_page(scene->drawing, glyph->show, glyph->left, glyph->right));
}

static bool paints_alike(const pc_pen *a, const pc_pen *b) {
    return a->style.size == b->style.size && a->rgb == b->rgb && a->transparency == b->transparency &&
           a->style.flags == b->style.flags && a->is_outlined == b->is_outlined;
}

/* Returns the end of the show operators that make a strip with `first`. */
static uint32_t end_of_strip(const pc_drawing *drawing, uint32_t first) {
    const pc_show_op *shows = drawing->shows.items, *stop = shows + drawing->shows.count, *start = shows + first;
    const pc_pen *pens = drawing->pens.items, *pen = &pens[start->pen];
    float slack = SAME_BASELINE * pen->style.size, widest = WIDEST_GAP * pen->em, deepest = -DEEPEST_OVERLAP * pen->em;
    const pc_show_op *show = start + 1;
    for (; show < stop && fabsf(show->baseline - start->baseline) <= slack; show++) {
        const pc_glyph *glyph = &drawing->glyphs.items[show[-1].end];
        float gap = glyph->left - glyph[-1].right;
        if (gap > widest || gap < deepest) break;
        if (show->pen != show[-1].pen && (show->angle != start->angle || !paints_alike(pen, &pens[show->pen]))) break;
    }
    return (uint32_t)(show - shows);
}

/* Makes the strips, and finds the angle of most of them. Words from OCR are left out, as they were read from the paint.
 */
static void make_strips(pc_scene *scene) {
    const pc_drawing *drawing = scene->drawing;
    const pc_glyph *glyphs = drawing->glyphs.items;
    size_t glyphs_by_quarter[4] = {0}, most = 0;
    for (uint32_t first = 0, end, glyph = 0; first < drawing->shows.count; first = end) {
        end = end_of_strip(drawing, first);
        const pc_show_op *show = &drawing->shows.items[first];
        const pc_pen *pen = &drawing->pens.items[show->pen];
        if (!pc_vector_reserve(scene->budget, &scene->strips, 1)) return;
        pc_strip *strip = &scene->strips.items[scene->strips.count];
        *strip = (pc_strip){.first = glyph,
                            .end = drawing->shows.items[end - 1].end,
                            .first_show = first,
                            .end_show = end,
                            .baseline = show->baseline,
                            .size = pen->style.size,
                            .rgb = pen->rgb,
                            .angle = show->angle,
                            .flags = pen->style.flags & PC_STYLE_HIDDEN ? PC_STRIP_APART : 0};
        glyph = strip->end;
        if (pen->style.confidence >= 0 || strip->first == strip->end) continue;
        const pc_glyph *head = &glyphs[strip->first], *tail = &glyphs[strip->end - 1];
        strip->body = body_on_page(drawing, first, head->left, tail->right);
        if (pen->dx != 1)
            strip->body = pc_box_union(body_on_page(drawing, first, head->left, head->right),
                                       body_on_page(drawing, end - 1, tail->left, tail->right));
        if (strip->angle % 90 == 0) glyphs_by_quarter[strip->angle / 90 % 4] += strip->end - strip->first;
        scene->strips.count++;
    }
    for (size_t quarter = 1; quarter < 4; quarter++)
        if (glyphs_by_quarter[quarter] > glyphs_by_quarter[most]) most = quarter;
    scene->angle = (uint16_t)(90 * most);
}

static void start_index(pc_scene *scene, pc_row_index *index) {
    memset(index->heads, 0, sizeof index->heads);
    pc_vector_push(scene->budget, &index->entries, (pc_row_entry){0});
}

PC_INLINE void add_to_index(pc_scene *scene, pc_row_index *index, pc_box box, size_t item) {
    int first = pc_row_at(scene, box.y0), last = PC_MAX(first, pc_row_at(scene, box.y1));
    size_t count = (size_t)(last - first + 1);
    if (!pc_spend(scene, WORK_PER_ENTRY * count) || !pc_vector_reserve(scene->budget, &index->entries, count)) return;
    for (int row = first; row <= last; row++) {
        index->entries.items[index->entries.count] = (pc_row_entry){box, (uint32_t)item, index->heads[row]};
        index->heads[row] = (uint32_t)index->entries.count++;
    }
}

pc_search pc_search_inks(pc_scene *scene, pc_box box) {
    if (!scene->ink_rows.entries.count) {
        start_index(scene, &scene->ink_rows);
        for (size_t i = 0; i < scene->drawing->inks.count && !pc_stopped(scene->budget); i++)
            add_to_index(scene, &scene->ink_rows, scene->drawing->inks.items[i].box, i);
    }
    return pc_search_rows(scene, &scene->ink_rows, box);
}

/* Turns the strips upright, and indexes them. */
static void place_strips(pc_scene *scene, const pc_page_frame *frame) {
    static const double COS[] = {1, 0, -1, 0}, SIN[] = {0, 1, 0, -1};
    double c = COS[scene->angle / 90], s = SIN[scene->angle / 90];
    scene->turn = (pc_matrix){c, -s, s, c, 0, 0};
    scene->page = turned(scene, (pc_box){0, 0, (float)frame->width, (float)frame->height});
    scene->rows_per_point = PC_ROWS / pc_height(scene->page);
    start_index(scene, &scene->strip_rows);
    memset(scene->first_shows, 0xFF, sizeof scene->first_shows);
    for (size_t i = 0; i < scene->strips.count && !pc_stopped(scene->budget); i++) {
        pc_strip *strip = &scene->strips.items[i];
        strip->body = turned(scene, strip->body);
        strip->flags |= strip->angle == scene->angle ? PC_STRIP_UPRIGHT : 0;
        add_to_index(scene, &scene->strip_rows, strip->body, i);
        uint32_t *first = &scene->first_shows[pc_row_at(scene, pc_centre(strip->body).y0)];
        *first = PC_MIN(*first, scene->drawing->shows.items[strip->first_show].id);
        if (strip->angle != scene->angle) memset(scene->first_shows, 0, sizeof scene->first_shows);
    }
}

/* If the four inks from `sides` on are the sides of a small square, makes each of them its whole frame. */
static bool join_sides(pc_ink *sides) {
    enum { SIDES = 4, ALL = 15 };
    pc_box frame = sides->box;
    for (int i = 1; i < SIDES; i++) frame = pc_box_union(frame, sides[i].box);
    if (PC_MAX(pc_width(frame), pc_height(frame)) > LONGEST_SIDE + THICKEST_SIDE) return false;
    if (PC_MIN(pc_width(frame), pc_height(frame)) < SHORTEST_SIDE) return false;
    pc_box inner = pc_grow(frame, -THICKEST_SIDE, -THICKEST_SIDE);
    unsigned found = 0;
    for (const pc_ink *side = sides; side < sides + SIDES; side++) {
        pc_box box = side->box;
        if (side->color != sides->color || (side->outline != PC_OUTLINE_LINE && side->outline != PC_OUTLINE_RECT))
            break;
        if (box.x0 <= inner.x0 && box.x1 >= inner.x1) found |= (box.y1 <= inner.y0) | (box.y0 >= inner.y1) << 1;
        if (box.y0 <= inner.y0 && box.y1 >= inner.y1) found |= (box.x1 <= inner.x0) << 2 | (box.x0 >= inner.x1) << 3;
    }
    if (found != ALL) return false;
    float rim = PC_MIN(pc_width(sides->box), pc_height(sides->box));
    for (pc_ink *side = sides; side < sides + SIDES; side++) {
        side->box = frame, side->rim = rim, side->outline = PC_OUTLINE_RECT;
        side->flags = (side->flags & PC_INK_ANNOTATION) | PC_INK_HOLLOW;
    }
    return true;
}

/* Turns the inks upright, and lists the bars and the marks among them. */
static void place_inks(pc_scene *scene) {
    pc_ink *inks = scene->drawing->inks.items;
    size_t count = scene->drawing->inks.count;
    for (size_t i = 0; scene->angle && i < count; i++) inks[i].box = turned(scene, inks[i].box);
    for (uint32_t i = 0; i < count; i++) {
        pc_ink *ink = &inks[i];
        float width = pc_width(ink->box), height = pc_height(ink->box);
        float shorter = PC_MIN(width, height), longer = PC_MAX(width, height);
        if (longer <= LONGEST_SIDE && longer >= SHORTEST_SIDE && shorter <= THICKEST_SIDE && i + 3 < count &&
            join_sides(ink)) {
            pc_vector_push(scene->budget, &scene->marks, i);
            i += 3;
            continue;
        }
        bool is_straight =
            ink->outline == PC_OUTLINE_LINE || ink->outline == PC_OUTLINE_RECT || ink->outline == PC_OUTLINE_ROUNDED;
        if (height <= THICKEST_LONG_BAR && width > (height <= THICKEST_BAR ? 2 : LONG_BAR) * height && is_straight)
            pc_vector_push(scene->budget, &scene->bars, i);
        else if (shorter >= SMALLEST_MARK && longer <= LARGEST_MARK && longer <= MOST_OBLONG * shorter &&
                 ink->outline >= PC_OUTLINE_RECT)
            pc_vector_push(scene->budget, &scene->marks, i);
    }
}

pc_neighbours pc_find_neighbours(pc_scene *scene, pc_box box, pc_beside where) {
    pc_neighbours found = {0};
    float y = pc_centre(box).y0;
    pc_search search = pc_search_strips(scene, pc_grow(box, where.reach, pc_width(box) / 2));
    for (pc_strip *strip; (strip = pc_next_strip(&search));) {
        float rise = (strip->baseline - y) / strip->size;
        if (!pc_is_body(strip) || rise < where.lowest || rise > where.highest) continue;
        if (!pc_spend(scene, strip->end - strip->first)) break;
        pc_glyph *glyphs = scene->drawing->glyphs.items;
        for (pc_glyph *glyph = glyphs + strip->first; glyph < glyphs + strip->end; glyph++) {
            if (glyph->left > search.box.x1) break;
            if (glyph->right < search.box.x0 || !pc_is_seen(glyph)) continue;
            float middle = (glyph->left + glyph->right) / 2;
            if (middle < box.x0) {
                if (!found.left || glyph->right > found.left->right) found.left = glyph, found.left_strip = strip;
            } else if (middle > box.x1) {
                if (!found.right || glyph->left < found.right->left) found.right = glyph, found.right_strip = strip;
            } else {
                found.over = glyph;
            }
        }
    }
    return found;
}

void pc_restyle(pc_scene *scene, const pc_strip *strip, uint32_t flags) {
    pc_drawing *drawing = scene->drawing;
    uint32_t old = UINT32_MAX;
    for (uint32_t i = strip->first_show; i < strip->end_show; i++) {
        pc_show_op *show = &drawing->shows.items[i];
        if (show->pen != old) {
            pc_pen pen = drawing->pens.items[old = show->pen];
            pen.style.flags |= flags;
            if (!pc_vector_push(scene->budget, &drawing->pens, pen)) return;
        }
        show->pen = (uint32_t)drawing->pens.count - 1;
    }
}

void pc_insert_glyph(pc_scene *scene, const pc_glyph *host, bool is_after, uint32_t character, float left,
                     float right) {
    uint32_t before = (uint32_t)(host - scene->drawing->glyphs.items) + is_after;
    pc_vector_push(scene->budget, &scene->insertions, (pc_insertion){before, {left, right, character, host->show}});
}

void pc_insert_marker(pc_scene *scene, const pc_glyph *host, uint32_t character, pc_box box) {
    bool is_after = box.x0 > host->left;
    if (is_after) pc_insert_glyph(scene, host, true, ' ', host->right, host->right);
    pc_insert_glyph(scene, host, is_after, character, box.x0, box.x1);
    if (!is_after) pc_insert_glyph(scene, host, false, ' ', host->left, host->left);
}

/* Merges the insertions into the glyphs, from the back. Adding the operator's number to the place sorts one at the end
 * of an operator before one at the start of the next. */
static void apply_insertions(pc_scene *scene) {
    pc_drawing *drawing = scene->drawing;
    const pc_insertion *insertions = scene->insertions.items;
    size_t count = scene->insertions.count;
    if (!count || !pc_vector_reserve(scene->budget, &scene->keys, 2 * count) ||
        !pc_vector_reserve(scene->budget, &drawing->glyphs, count))
        return;
    uint64_t *keys = scene->keys.items;
    for (size_t i = 0; i < count; i++) keys[i] = ((uint64_t)insertions[i].before + insertions[i].glyph.show) << 32 | i;
    pc_sort_keys(keys, count, keys + count);
    pc_glyph *glyphs = drawing->glyphs.items;
    size_t end = drawing->glyphs.count, show = drawing->shows.count;
    for (size_t shift = count; shift > 0; shift--) {
        const pc_insertion *insertion = &insertions[(uint32_t)keys[shift - 1]];
        memmove(glyphs + insertion->before + shift, glyphs + insertion->before,
                (end - insertion->before) * sizeof *glyphs);
        end = insertion->before;
        glyphs[end + shift - 1] = insertion->glyph;
        while (show > insertion->glyph.show) drawing->shows.items[--show].end += (uint32_t)shift;
    }
    drawing->glyphs.count += count;
}

static bool is_in_text_layer(pc_scene *scene, const pc_ink *ink) {
    pc_search search = pc_search_strips(scene, ink->box);
    for (const pc_strip *strip; (strip = pc_next_strip(&search));)
        if (pc_strip_pen(scene, strip)->style.flags & PC_STYLE_TEXT_LAYER) return true;
    return false;
}

static void read_marks(pc_scene *scene) {
    const pc_ink *inks = scene->drawing->inks.items;
    pc_box taken = PC_EMPTY_BOX; /* a shape that is filled and stroked is two inks in a row */
    for (size_t i = 0; i < scene->marks.count; i++) {
        const pc_ink *ink = &inks[scene->marks.items[i]];
        if (ink->flags & PC_INK_ANNOTATION || pc_box_contains(taken, pc_centre(ink->box))) continue;
        if (scene->drawing->counts.hidden_glyphs && is_in_text_layer(scene, ink)) continue;
        if (pc_read_check_box(scene, ink) || pc_read_bullet(scene, ink)) taken = ink->box;
    }
}

/* True if some text may be unseen, or a watermark, even on a page that has no inks. */
static bool has_unusual_pen(const pc_drawing *drawing) {
    for (const pc_pen *pen = drawing->pens.items; pen != PC_END(drawing->pens); pen++)
        if ((pen->rgb & LIGHT) == LIGHT || pen->transparency > 0 || pen->is_outlined || pen->dx * pen->dy != 0)
            return true;
    return false;
}

static void recycle(pc_scene *scene, size_t kept) {
#define RECYCLE(vector) pc_vector_recycle(scene->budget, &scene->vector, kept)
    RECYCLE(strips), RECYCLE(strip_rows.entries), RECYCLE(ink_rows.entries), RECYCLE(bars), RECYCLE(marks);
    RECYCLE(insertions), RECYCLE(keys);
#undef RECYCLE
}

void pc_read_inks(pc_scene *scene, pc_drawing *drawing, const pc_page_frame *frame, bool adds_glyphs) {
    if (!drawing->shows.count) return;
    bool is_unusual = has_unusual_pen(drawing);
    if (!drawing->inks.count && !is_unusual) return;
    recycle(scene, PC_MIN(KEPT_SCRATCH_BYTES, scene->budget->limits.max_memory / 64));
    scene->drawing = drawing;
    scene->work_left = MOST_WORK;
    make_strips(scene);
    place_strips(scene, frame);
    place_inks(scene);
    if (pc_stopped(scene->budget)) return;
    if (drawing->counts.hidden_glyphs) pc_find_text_layer(scene);
    pc_hide_unseen_text(scene);
    if (is_unusual) pc_find_watermarks(scene);
    if (adds_glyphs) pc_read_bars(scene), read_marks(scene);
    if (!pc_tick(scene->budget, 4 * (size_t)(MOST_WORK - scene->work_left))) return;
    apply_insertions(scene);
    if (scene->work_left <= 0)
        pc_warn(scene->budget, "paint_unchecked",
                "the page has too many shapes to check; covered text may be kept, and strikeouts missed");
}

pc_scene *pc_scene_new(pc_budget *budget) {
    pc_scene *scene = pc_allocate_zeroed(budget, sizeof *scene);
    if (scene) scene->budget = budget;
    return scene;
}

void pc_scene_free(pc_scene *scene) {
    if (!scene) return;
    recycle(scene, 0);
    pc_release(scene->budget, scene, sizeof *scene);
}
