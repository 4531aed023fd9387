/* Reads a drawn check box or radio button that has a label as the character for its state. A box whose state is in
 * doubt gives no character. */
#include "ink/scene.h"

enum { EMPTY_BOX = 0x2610, TICKED_BOX = 0x2611 };
/* In ems of the label. */
static const float SMALLEST = 0.55f, LARGEST = 2;
static const float LOWEST = 0, HIGHEST = 0.75f; /* its middle, above the baseline */
static const float FARTHEST_LABEL = 2.2f;
static const float SMALLEST_SIDE = 4.5f;                       /* points */
static const float SMALLEST_IN_CELL = 7, LARGEST_IN_CELL = 18; /* points; the markers of a chart are smaller */
static const float FARTHEST_IN_COLUMN = 8;                     /* sides, to the box of the next row */
enum { MOST_SHAPES = 2 };                                      /* a style sheet makes a tick or a cross of two bars */
/* In sides of the box. */
static const float SQUARE = 0.16f;     /* by how much its sides may differ, and the edges of its fill and its frame */
static const float NEAREST_BOX = 0.2f; /* closer boxes are a grid, a chart, or a field with a box for each letter */
static const float LARGEST_TICK = 2.2f, SMALLEST_TICK = 0.25f;
static const float THINNEST_FRAME = 0.06f; /* on both sides together; less is two layers of one fill */
static const float PALE_FILL = 0.14f;      /* contrast with white; a darker fill is a swatch in a legend */

typedef struct {
    bool has_frame, is_dark, is_in_doubt;
    uint32_t ticks, strokes, shapes; /* inside it */
} contents;

static bool is_box(const pc_ink *ink) {
    return ink->outline == PC_OUTLINE_RECT || ink->outline == PC_OUTLINE_ROUNDED || ink->outline == PC_OUTLINE_ROUND;
}

static bool is_dark(const pc_ink *ink) {
    return pc_contrast(ink->color, PC_WHITE) > PALE_FILL;
}

static bool same_place(pc_box a, pc_box b, float slack) {
    return pc_box_contains(pc_grow(a, slack, slack), b) && pc_box_contains(pc_grow(b, slack, slack), a);
}

/* Notes an ink that reaches into the box, and is neither its frame nor its fill. */
static void note_inner(contents *found, const pc_ink *box, const pc_ink *ink) {
    float side = pc_width(box->box), shorter = PC_MIN(pc_width(ink->box), pc_height(ink->box));
    bool is_central = pc_box_contains(pc_grow(pc_centre(box->box), SQUARE * side, SQUARE * side), pc_centre(ink->box));
    if (shorter < SMALLEST_TICK * side || ink->outline == PC_OUTLINE_IMAGE)
        found->is_in_doubt = true; /* the dash of a box that is neither ticked nor empty, or part of an icon */
    else if (ink->outline == PC_OUTLINE_TICK)
        found->ticks++;
    else if (ink->outline == PC_OUTLINE_LINE)
        found->strokes++;
    else if (is_box(ink) ? is_central && !(ink->flags & PC_INK_HOLLOW) && ink->color != PC_WHITE
                         : box->outline != PC_OUTLINE_ROUND)
        found->shapes++;
    else
        found->is_in_doubt = true;
}

static contents look_inside(pc_scene *scene, const pc_ink *box) {
    contents found = {0};
    const pc_ink *top_fill = NULL, *hole = NULL; /* a frame may be a dark shape with a smaller, pale one on it */
    float side = pc_width(box->box);
    pc_box inside = pc_grow(box->box, -side / 4, -side / 4);
    pc_search search = pc_search_inks(scene, pc_grow(box->box, NEAREST_BOX * side, side / 20));
    for (const pc_ink *ink; (ink = pc_next_ink(&search));) {
        float longer = PC_MAX(pc_width(ink->box), pc_height(ink->box));
        if (is_box(ink) && same_place(ink->box, box->box, SQUARE * side)) {
            bool is_hollow = ink->flags & PC_INK_HOLLOW;
            found.is_in_doubt |= ink < box && !(ink->flags & PC_INK_ANNOTATION); /* it has been read */
            found.has_frame |= is_hollow;
            if (!is_hollow && (!top_fill || ink > top_fill)) top_fill = ink;
            if (!is_hollow && ink > box && is_dark(box) && !is_dark(ink) && longer < (1 - THINNEST_FRAME) * side)
                hole = ink;
        } else if (!pc_box_meets(ink->box, inside)) {
            bool is_beside =
                fabsf(ink->box.y0 - box->box.y0) < SQUARE * side && fabsf(pc_height(ink->box) - side) < SQUARE * side;
            bool is_bar = fabsf(ink->box.x0 - box->box.x0) < SQUARE * side &&
                          fabsf(pc_height(ink->box) - side) < SQUARE * side && longer > (1 + SQUARE) * side;
            found.is_in_doubt |= is_box(ink) && pc_width(ink->box) > side / 2 && (is_beside || is_bar);
        } else if (longer <= LARGEST_TICK * side && !(is_box(ink) && pc_box_contains(ink->box, box->box))) {
            note_inner(&found, box, ink);
        } else if (longer <= LARGEST_TICK * side ? ink->flags & PC_INK_HOLLOW
                                                 : ink > box && !(ink->flags & PC_INK_HOLLOW && is_box(ink))) {
            found.is_in_doubt = true; /* it is the dot of a radio button, or something is drawn over it */
        }
    }
    found.is_dark = top_fill && is_dark(top_fill);
    found.has_frame |= hole != NULL;
    if (hole && found.is_dark && pc_width(top_fill->box) < (1 - THINNEST_FRAME) * pc_width(hole->box)) found.shapes++;
    found.is_in_doubt |= scene->work_left <= 0;
    return found;
}

static bool is_typed_tick(const pc_glyph *glyph) {
    for (const uint16_t *tick = u"xX×✓✔✕✖✗✘√•●■"; *tick; tick++)
        if (*tick == pc_character(glyph)) return true;
    return false;
}

/* Counts the glyphs that reach into the box, and gives one of them. */
static size_t find_typed(pc_scene *scene, pc_box box, pc_glyph **typed) {
    pc_glyph *glyphs = scene->drawing->glyphs.items;
    size_t count = 0;
    pc_search search = pc_search_strips(scene, pc_grow(box, -pc_width(box) / 4, -pc_height(box) / 4));
    for (const pc_strip *strip; (strip = pc_next_strip(&search));)
        for (uint32_t i = strip->first; !(strip->flags & PC_STRIP_APART) && i < strip->end && pc_spend(scene, 4); i++)
            if (pc_is_seen(&glyphs[i]) && pc_box_meets(pc_glyph_body(scene, &glyphs[i]), search.box))
                *typed = &glyphs[i], count++;
    return count;
}

static bool is_label(const pc_strip *strip, float side, float gap) {
    return side >= SMALLEST * strip->size && side <= LARGEST * strip->size && gap <= FARTHEST_LABEL * strip->size;
}

/* True if a box of the same size stands above or below it, and apart from it. */
static bool stands_in_column(pc_scene *scene, const pc_ink *box) {
    float side = pc_width(box->box), slack = SQUARE * side;
    pc_search search = pc_search_inks(scene, pc_grow(pc_centre(box->box), 0, FARTHEST_IN_COLUMN * side));
    for (const pc_ink *ink; (ink = pc_next_ink(&search));)
        if (is_box(ink) && !pc_box_meets(ink->box, pc_grow(box->box, 0, NEAREST_BOX * side)) &&
            fabsf(ink->box.x0 - box->box.x0) <= slack && fabsf(ink->box.x1 - box->box.x1) <= slack &&
            fabsf(pc_height(ink->box) - side) <= slack)
            return true;
    return false;
}

static bool has_letter(pc_scene *scene, const pc_strip *strip) {
    for (uint32_t i = strip->first; i < strip->end && pc_spend(scene, 1); i++)
        if (pc_glyph_is_letter(&scene->drawing->glyphs.items[i])) return true;
    return false;
}

/* The nearest glyph in the row of a box that is one of a column, as in a table, or null. */
static const pc_glyph *find_row_label(pc_scene *scene, const pc_ink *ink) {
    float side = pc_width(ink->box);
    if (side < SMALLEST_IN_CELL || side > LARGEST_IN_CELL) return NULL;
    bool is_drawn_on = ink + 1 < scene->drawing->inks.items + scene->drawing->inks.count &&
                       pc_box_contains(ink->box, pc_centre(ink[1].box));
    if (!(ink->flags & PC_INK_HOLLOW || is_drawn_on) || !stands_in_column(scene, ink)) return NULL;
    pc_neighbours near = pc_find_neighbours(scene, ink->box, (pc_beside){pc_width(scene->page), LOWEST, HIGHEST});
    const pc_strip *strip = near.left ? near.left_strip : near.right_strip;
    if (!strip || !is_label(strip, side, 0)) return NULL;
    /* Rings that are level with bare numbers are the points of a chart, beside its axis. */
    if (ink->outline == PC_OUTLINE_ROUND && !has_letter(scene, strip)) return NULL;
    return near.left ? near.left : near.right;
}

bool pc_read_check_box(pc_scene *scene, const pc_ink *ink) {
    pc_box box = ink->box;
    float side = pc_width(box);
    if (!is_box(ink) || side < SMALLEST_SIDE || fabsf(pc_height(box) - side) > SQUARE * side) return false;
    pc_neighbours near = pc_find_neighbours(scene, box, (pc_beside){FARTHEST_LABEL / SMALLEST * side, LOWEST, HIGHEST});
    const pc_glyph *label = near.right && is_label(near.right_strip, side, near.right->left - box.x1) ? near.right
                            : near.left && is_label(near.left_strip, side, box.x0 - near.left->right) ? near.left
                                                                                                      : NULL;
    if (!label && !(label = find_row_label(scene, ink))) return false;
    contents found = look_inside(scene, ink);
    pc_glyph *typed = NULL;
    size_t typed_count = find_typed(scene, box, &typed);
    if (found.is_in_doubt || typed_count > 1 || (typed && !is_typed_tick(typed))) return false;
    bool is_ticked =
        found.ticks || (found.has_frame && (typed || found.strokes || (found.shapes && found.shapes <= MOST_SHAPES)));
    if (!is_ticked && (!found.has_frame || found.is_dark || found.shapes)) return false;
    if (typed) typed->text = ' ';
    pc_insert_marker(scene, label, is_ticked ? TICKED_BOX : EMPTY_BOX, box);
    return true;
}
