/* Notes where the page is painted with anything but text, in what colour, and with what outline. This runs for every
 * page, so it keeps only a box for each subpath. */
#include "content/state.h"

enum {
    MOST_INKS = 1 << 17,        /* only a map has more; the rest are merged into one */
    FEWEST_CIRCLE_SIDES = 24,   /* of a polygon that looks round */
    MOST_COMPARED_CONTOURS = 64 /* in a larger path, no contour is known to be free of holes */
};
static const float ROUNDED_SHARE = 0.82f; /* of its box, that a rounded rectangle fills at least; a circle fills 0.79 */
static const float FLAT = 1e-3f;          /* of a contour's size; a smaller bend or slant is rounding */
static const float TICK_LEAN = 0.15f;     /* of a tick's height, by which its right end tops its left; a "v" has none */
static const float OFF_CIRCLE = 0.15f;    /* of its radius squared; a polygon's corners are rounded to a grid */
static const float LEAST_SCAN_DPI = 45;   /* a coarser image cannot show text */

PC_INLINE bool keeps_axes(const pc_matrix *m) {
    return fabs(m->b) + fabs(m->c) <= FLAT * (fabs(m->a) + fabs(m->d)) ||
           fabs(m->a) + fabs(m->d) <= FLAT * (fabs(m->b) + fabs(m->c));
}

/* Three points make a tick if the middle one is the lowest on the page, and the right one the highest. */
static bool is_tick(const pc_corner *corners, const pc_matrix *m) {
    double x[3], y[3];
    for (int i = 0; i < 3; i++)
        x[i] = corners[i].x * m->a + corners[i].y * m->c, y[i] = corners[i].x * m->b + corners[i].y * m->d;
    int left = x[0] < x[2] ? 0 : 2, right = 2 - left;
    return x[left] < x[1] && x[1] < x[right] && y[1] > y[left] && y[left] - y[right] > TICK_LEAN * (y[1] - y[right]);
}

/* The share of its box that the polygon fills, negative if it runs clockwise, or 0 unless it is convex. */
static float convex_share(const pc_corner *corners, uint32_t count, pc_box box) {
    float whole = (box.x1 - box.x0) * (box.y1 - box.y0), area = 0, least = 0, most = 0;
    pc_corner before = corners[count - 2], last = corners[count - 1];
    for (const pc_corner *next = corners; next < corners + count; before = last, last = *next++) {
        float bend = (last.x - before.x) * (next->y - last.y) - (last.y - before.y) * (next->x - last.x);
        least = PC_MIN(least, bend), most = PC_MAX(most, bend);
        if (PC_MIN(-least, most) > FLAT * whole) return 0;
        area += (last.x - box.x0) * (next->y - box.y0) - (next->x - box.x0) * (last.y - box.y0);
    }
    return whole > 0 ? area / (2 * whole) : 0;
}

/* True if the corners lie on the circle that fills the box. LibreOffice draws a radio button as such a polygon. */
static bool is_circle(const pc_corner *corners, uint32_t count, pc_box box) {
    float radius = (box.x1 - box.x0) / 2, x = box.x0 + radius, y = (box.y0 + box.y1) / 2;
    for (const pc_corner *corner = corners; corner < corners + count; corner++) {
        float across = corner->x - x, down = corner->y - y;
        if (!(fabsf(across * across + down * down - radius * radius) < OFF_CIRCLE * radius * radius)) return false;
    }
    return true;
}

static void classify(const pc_interpreter *in, pc_contour *contour) {
    const pc_path *path = &in->path;
    const pc_corner *corners = path->corners;
    uint32_t count = path->corner_count;
    if (count >= FEWEST_CIRCLE_SIDES && !path->curves &&
        is_circle(corners, PC_MIN(count, (uint32_t)PC_MOST_CORNERS), contour->bounds)) {
        contour->outline = PC_OUTLINE_ROUND;
        return;
    }
    if (count > PC_MOST_CORNERS) return;
    if (count == 2 && !path->curves) {
        contour->outline = PC_OUTLINE_LINE;
    } else if (count == 3 && !path->curves && is_tick(corners, &in->graphics.ctm)) {
        contour->outline = PC_OUTLINE_TICK;
    } else if (count >= 3 && (contour->share = convex_share(corners, count, contour->bounds)) != 0) {
        contour->is_clockwise = contour->share < 0;
        contour->share = fabsf(contour->share);
        contour->outline = !path->curves ? (contour->share > 1 - FLAT ? PC_OUTLINE_RECT : PC_OUTLINE_CONVEX)
                           : contour->share >= ROUNDED_SHARE ? PC_OUTLINE_ROUNDED
                           : path->curves >= 4               ? PC_OUTLINE_ROUND
                                                             : PC_OUTLINE_OTHER;
    }
}

void pc_merge_contour(pc_path *path, pc_box bounds) {
    pc_contour *last = &path->contours.items[PC_MOST_CONTOURS - 1];
    *last = (pc_contour){.bounds = pc_box_union(last->bounds, bounds)};
}

void pc_end_contour(pc_interpreter *in) {
    pc_path *path = &in->path;
    if (path->corner_count > 1) {
        pc_contour *contour = pc_add_contour(in, path->bounds);
        if (contour) classify(in, contour);
    }
    path->bounds = PC_EMPTY_BOX;
    path->corner_count = path->curves = 0;
}

PC_INLINE void add_ink(pc_interpreter *in, pc_ink ink) {
    pc_drawing *drawing = &in->drawing;
    ink.box = pc_box_intersection(ink.box, in->graphics.clip);
    if (pc_box_is_empty(ink.box)) return;
    ink.shows = in->show_count;
    ink.flags |= in->annotating ? PC_INK_ANNOTATION : 0;
    ink.flags |= (in->graphics.effects | in->graphics.group_effects) & PC_EFFECT_MASK ? PC_INK_MASKED : 0;
    if (PC_LIKELY(drawing->inks.count < MOST_INKS)) {
        pc_vector_push(in->budget, &drawing->inks,
                       (pc_ink){ink.box, ink.rim, ink.shows, ink.color, ink.outline, ink.flags});
        return;
    }
    pc_ink *last = &drawing->inks.items[MOST_INKS - 1];
    *last = (pc_ink){.box = pc_box_union(last->box, ink.box), .shows = last->shows, .color = PC_UNKNOWN_COLOR};
}

uint32_t pc_shown_color(const pc_graphics *graphics, const pc_paint *paint) {
    return (graphics->effects | graphics->group_effects) & PC_EFFECT_BLEND ? PC_UNKNOWN_COLOR : paint->rgb;
}

/* True if no other contour of the path may cut a hole in this one. */
static bool stands_alone(const pc_path *path, const pc_contour *contour) {
    if (path->contours.count > MOST_COMPARED_CONTOURS) return false;
    for (const pc_contour *other = path->contours.items; other != PC_END(path->contours); other++)
        if (other != contour && pc_box_area(pc_box_intersection(other->bounds, contour->bounds)) > 0) return false;
    return true;
}

/* True if the path is a frame: a convex contour with a convex hole. Gives its bounds, the hole's outline, and its
 * width. */
static bool find_frame(const pc_path *path, bool is_even_odd, pc_contour *frame, float *rim) {
    if (path->contours.count != 2) return false;
    const pc_contour *outer = path->contours.items, *inner = outer + 1;
    if (!outer->share || !inner->share || (!is_even_odd && outer->is_clockwise == inner->is_clockwise)) return false;
    if (pc_box_contains(inner->bounds, outer->bounds)) inner--, outer++;
    pc_box a = outer->bounds, b = inner->bounds;
    *rim = PC_MAX(PC_MAX(b.x0 - a.x0, a.x1 - b.x1), PC_MAX(b.y0 - a.y0, a.y1 - b.y1));
    *frame = (pc_contour){.bounds = a, .outline = inner->outline};
    return pc_box_contains(a, b) && *rim > 0;
}

PC_INLINE pc_ink ink_of(const pc_graphics *graphics, const pc_contour *contour, const pc_paint *paint, bool is_square) {
    bool turns_into_diamond =
        !is_square && (contour->outline == PC_OUTLINE_RECT || contour->outline == PC_OUTLINE_ROUNDED);
    return (pc_ink){.box = pc_box_transform(contour->bounds, &graphics->ctm),
                    .color = pc_shown_color(graphics, paint),
                    .outline = turns_into_diamond ? PC_OUTLINE_CONVEX : contour->outline};
}

static float scale_of(const pc_matrix *m) {
    return (float)sqrt(fabs(m->a * m->d - m->b * m->c));
}

void pc_ink_fill(pc_interpreter *in, bool is_even_odd) {
    const pc_graphics *graphics = &in->graphics;
    const pc_path *path = &in->path;
    bool is_square = keeps_axes(&graphics->ctm);
    float rim;
    pc_contour frame;
    if (find_frame(path, is_even_odd, &frame, &rim)) {
        pc_ink ink = ink_of(graphics, &frame, &graphics->fill, is_square);
        ink.rim = rim * scale_of(&graphics->ctm);
        ink.flags = PC_INK_HOLLOW;
        add_ink(in, ink);
        return;
    }
    bool is_opaque = pc_alpha_of(graphics, &graphics->fill) >= 1 && !(graphics->effects | graphics->group_effects) &&
                     graphics->fill.rgb != PC_UNKNOWN_COLOR && !graphics->clip_is_rough && is_square;
    for (const pc_contour *contour = path->contours.items; contour != PC_END(path->contours); contour++) {
        pc_ink ink = ink_of(graphics, contour, &graphics->fill, is_square);
        bool is_box = ink.outline == PC_OUTLINE_RECT || ink.outline == PC_OUTLINE_ROUNDED;
        if (PC_UNLIKELY(graphics->clip_is_rounded) && is_box) { /* WeasyPrint draws a rounded box as a clip, filled */
            is_box =
                pc_box_area(pc_box_intersection(ink.box, graphics->clip)) >= (1 - FLAT) * pc_box_area(graphics->clip);
            if (is_box) ink.outline = PC_OUTLINE_ROUNDED;
        }
        if (is_opaque && is_box && (path->contours.count == 1 || stands_alone(path, contour)))
            ink.flags = PC_INK_OPAQUE;
        add_ink(in, ink);
    }
}

void pc_ink_stroke(pc_interpreter *in) {
    const pc_graphics *graphics = &in->graphics;
    const pc_path *path = &in->path;
    bool is_square = keeps_axes(&graphics->ctm);
    float width = fabsf(graphics->line_width) * scale_of(&graphics->ctm);
    for (const pc_contour *contour = path->contours.items; contour != PC_END(path->contours); contour++) {
        pc_ink ink = ink_of(graphics, contour, &graphics->stroke, is_square);
        pc_box box = ink.box;
        bool is_line = ink.outline == PC_OUTLINE_LINE; /* which reaches out only to its sides */
        float across = is_line && box.y0 == box.y1 ? 0 : width / 2, down = is_line && box.x0 == box.x1 ? 0 : width / 2;
        ink.box = (pc_box){box.x0 - across, box.y0 - down, box.x1 + across, box.y1 + down};
        ink.rim = width;
        ink.flags = is_line ? 0 : PC_INK_HOLLOW;
        add_ink(in, ink);
    }
}

void pc_ink_image(pc_interpreter *in, const pc_drawn_image *image) {
    if (image->is_mask && image->width == 1 && image->height == 1) { /* dvips draws a rule so */
        add_ink(in, (pc_ink){.box = image->box,
                             .color = pc_shown_color(&in->graphics, &in->graphics.fill),
                             .outline = PC_OUTLINE_RECT});
        return;
    }
    float pixels = (float)image->width * (float)image->height, square_inches = pc_box_area(image->box) / (72 * 72);
    add_ink(in, (pc_ink){.box = image->box,
                         .color = PC_UNKNOWN_COLOR | image->object_number,
                         .outline = PC_OUTLINE_IMAGE,
                         .flags = pixels >= LEAST_SCAN_DPI * LEAST_SCAN_DPI * square_inches ? PC_INK_FINE : 0});
}

void pc_ink_shading(pc_interpreter *in) {
    if (!in->mark.switched_off) add_ink(in, (pc_ink){.box = in->graphics.clip, .color = PC_UNKNOWN_COLOR});
}

void pc_narrow_clip(pc_interpreter *in, pc_box bounds, pc_outline outline) {
    pc_graphics *graphics = &in->graphics;
    graphics->clip = pc_box_intersection(graphics->clip, pc_box_transform(bounds, &graphics->ctm));
    graphics->clip_is_rough |=
        (outline != PC_OUTLINE_RECT && outline != PC_OUTLINE_ROUNDED) || !keeps_axes(&graphics->ctm);
    graphics->clip_is_rounded |= outline == PC_OUTLINE_ROUNDED;
}
