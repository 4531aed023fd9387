/* Reads a small shape or picture at the start of a line as a bullet. Browsers and some office programs draw them so. */
#include "ink/scene.h"

enum { DISC = 0x2022, CIRCLE = 0x25E6, SQUARE = 0x25AA, TRIANGLE = 0x2023 };
/* All in ems of the text. */
static const float SMALLEST = 0.18f, LARGEST = 0.62f, LARGEST_PICTURE = 1.1f;
static const float LOWEST = 0.12f, HIGHEST = 0.58f; /* its middle, above the baseline */
static const float NEAREST_TEXT = 0.15f, FARTHEST_TEXT = 2.6f;
static const float FARTHEST_ITEM = 5;    /* likewise, where the same shape stands above or below it */
static const float LARGEST_DOT = 0.42f;  /* a browser's disc has a third of an em; the swatch of a legend has more */
static const float CLEARANCE = 1;        /* on its other side; a dot between two words is no bullet */
static const float NEAREST_SHAPE = 0.4f; /* closer shapes make a dotted border, or a line with markers */
static const float FARTHEST_SIBLING = 12;
static const float SAME_COLOR = 0.15f; /* contrast */

static bool is_alone(pc_scene *scene, const pc_ink *bullet, float size) {
    pc_search search = pc_search_inks(scene, pc_grow(bullet->box, NEAREST_SHAPE * size, NEAREST_SHAPE * size));
    pc_box own = pc_grow(bullet->box, pc_width(bullet->box) / 3, pc_height(bullet->box) / 3);
    for (const pc_ink *ink; (ink = pc_next_ink(&search));) {
        bool is_same = pc_box_contains(own, ink->box) && pc_box_contains(ink->box, pc_centre(bullet->box));
        if (ink->outline == PC_OUTLINE_IMAGE && ink->color == bullet->color && ink->box.x0 == bullet->box.x0 &&
            bullet->color != PC_UNKNOWN_COLOR)
            continue; /* the picture of the next item */
        bool is_small = PC_MAX(pc_width(ink->box), pc_height(ink->box)) <= 2 * size;
        bool is_line = ink->outline == PC_OUTLINE_LINE || (ink->outline == PC_OUTLINE_OTHER && ink->rim > 0) ||
                       PC_MIN(pc_width(ink->box), pc_height(ink->box)) < pc_width(bullet->box);
        if (!is_same && (is_small || (is_line && pc_box_meets(ink->box, own)))) return false;
    }
    return scene->work_left > 0;
}

/* How many shapes of the same size stand above or below it, in its own colour and in others. */
typedef struct {
    size_t alike, unlike;
} siblings;

static siblings count_siblings(pc_scene *scene, const pc_ink *bullet, float size) {
    siblings found = {0};
    pc_box box = bullet->box;
    float slack = pc_width(box) / 4;
    pc_search search = pc_search_inks(scene, pc_grow(pc_centre(box), 0, FARTHEST_SIBLING * size));
    for (const pc_ink *ink; (ink = pc_next_ink(&search));) {
        if (ink->outline != bullet->outline || ink->flags != bullet->flags || pc_box_meets(ink->box, box)) continue;
        if (fabsf(ink->box.x0 - box.x0) <= slack && fabsf(ink->box.x1 - box.x1) <= slack &&
            fabsf(pc_height(ink->box) - pc_height(box)) <= slack)
            ++*(ink->color == bullet->color ? &found.alike : &found.unlike);
    }
    return found;
}

static uint32_t character_of(const pc_ink *ink) {
    if (ink->flags & PC_INK_HOLLOW) return CIRCLE;
    return ink->outline == PC_OUTLINE_RECT ? SQUARE : ink->outline == PC_OUTLINE_CONVEX ? TRIANGLE : DISC;
}

static bool reads_leftwards(const pc_scene *scene, const pc_strip *strip) {
    const pc_glyph *glyphs = scene->drawing->glyphs.items;
    for (uint32_t i = strip->end; i-- > strip->first;)
        if (pc_glyph_is_letter(&glyphs[i])) return pc_class_of(pc_character(&glyphs[i])) == PC_CLASS_RIGHT_TO_LEFT;
    return false;
}

/* Arrows and ticks are not, as they say something. */
static bool is_typed_bullet(uint32_t character) {
    return character == DISC || (character >= 0x25A0 && character <= 0x25FF) ||
           (character >= 0xE000 && character < 0xF900);
}

bool pc_read_bullet(pc_scene *scene, const pc_ink *ink) {
    pc_box box = ink->box;
    float side = PC_MAX(pc_width(box), pc_height(box));
    pc_neighbours near = pc_find_neighbours(scene, box, (pc_beside){FARTHEST_ITEM / SMALLEST * side, LOWEST, HIGHEST});
    float before = near.left ? box.x0 - near.left->right : INFINITY,
          after = near.right ? near.right->left - box.x1 : INFINITY;
    bool leftwards = before < after && pc_spend(scene, near.left_strip->end - near.left_strip->first) &&
                     reads_leftwards(scene, near.left_strip);
    const pc_strip *strip = leftwards ? near.left_strip : near.right_strip;
    if (!strip || near.over) return false;
    float size = strip->size, gap = (leftwards ? before : after) / size,
          clearance = (leftwards ? after : before) / size;
    bool is_picture = ink->outline == PC_OUTLINE_IMAGE;
    if (side < SMALLEST * size || side > (is_picture ? LARGEST_PICTURE : LARGEST) * size) return false;
    if (gap < (is_picture ? -NEAREST_TEXT : NEAREST_TEXT) || gap > FARTHEST_ITEM) return false;
    if (clearance < PC_MAX(CLEARANCE, 1.5f * gap)) return false;
    const pc_glyph *host = leftwards ? near.left : near.right;
    if (is_typed_bullet(pc_character(host))) return false;
    bool has_own_color = pc_contrast(ink->color, strip->rgb) > SAME_COLOR;
    if (has_own_color && (ink->color == PC_WHITE || ink->color == PC_UNKNOWN_COLOR)) return false;
    if (!is_alone(scene, ink, size)) return false;
    /* The swatches of a legend differ in colour. */
    siblings others = count_siblings(scene, ink, size);
    bool is_dot = ink->outline == PC_OUTLINE_ROUND && side <= LARGEST_DOT * size;
    bool is_swatch = is_dot ? has_own_color && others.unlike : has_own_color || others.unlike > 1;
    if (scene->work_left <= 0 || (!others.alike && (is_swatch || gap > FARTHEST_TEXT))) return false;
    pc_insert_marker(scene, host, character_of(ink), box);
    return true;
}
