/* Finds watermarks, which are furniture, and stamps, which are content but belong to no sentence or cell. */
#include "ink/scene.h"

static const float PALE = 0.45f;            /* contrast with white, at most; the gray of small print has more */
static const float MID_GRAY = 0.62f;        /* likewise, for a large word in gray; many a watermark has half */
static const float TINT = 0.1f;             /* between the channels of a gray, at most */
static const float FAINT = 0.3f;            /* no text that is meant to be read has so little */
static const float TRANSLUCENT = 0.35f;     /* transparency, at least */
static const float HUGE_TRANSLUCENT = 0.2f; /* the same for a huge word, which a stamp is not */
static const float SMALLEST_TILE = 14, LARGE = 24, HUGE_SIZE = 48; /* points */
static const float FAINT_LARGER = 1.15f; /* as LARGER, for a faint one; a shadow has the size of its text */
static const float LARGER = 1.8f;        /* times the size of the text that an upright watermark crosses */
static const float OFF_CENTRE = 0.15f;   /* of the page's sides */
enum {
    LEAST_SLANT = 10,      /* degrees; less is a skewed scan */
    FEWEST_LETTERS = 3,    /* fewer are an initial, or the number of a section */
    MOST_LONE_GLYPHS = 30, /* of an upright watermark that crosses nothing */
    MOST_STYLES = 8
};

static bool is_slanted(const pc_strip *strip) {
    return strip->angle % 90 >= LEAST_SLANT && strip->angle % 90 <= 90 - LEAST_SLANT;
}

static float strength(const pc_pen *pen) {
    return pc_contrast(pen->rgb, PC_WHITE) * (1 - pen->transparency);
}

static bool is_mid_gray(const pc_pen *pen) {
    return pc_contrast(pen->rgb, (pen->rgb & 0xFF) * 0x010101) <= TINT && strength(pen) <= MID_GRAY;
}

static bool is_painted_alike(const pc_scene *scene, const pc_strip *a, const pc_strip *b) {
    return a->angle == b->angle && a->rgb == b->rgb &&
           pc_strip_pen(scene, a)->transparency == pc_strip_pen(scene, b)->transparency;
}

static bool looks_alike(const pc_scene *scene, const pc_strip *a, const pc_strip *b) {
    return a->size == b->size && is_painted_alike(scene, a, b);
}

/* True if the strip is another line or tile of the watermark. A slanted one may have lines of several sizes. */
static bool goes_with(const pc_scene *scene, const pc_strip *watermark, const pc_strip *strip) {
    return is_painted_alike(scene, watermark, strip) && (watermark->size == strip->size || is_slanted(strip));
}

static bool has_word(const pc_scene *scene, const pc_strip *strip) {
    const pc_glyph *glyphs = scene->drawing->glyphs.items;
    size_t letters = 0;
    for (uint32_t i = strip->first; i < strip->end && letters < FEWEST_LETTERS; i++)
        letters += (pc_glyph_is_letter(&glyphs[i]) ||
                    (is_slanted(strip) && strip->size >= LARGE && pc_glyph_is_digit(&glyphs[i]))) +
                   2 * (pc_class_of(pc_character(&glyphs[i])) == PC_CLASS_UNSPACED);
    return letters >= FEWEST_LETTERS;
}

static bool shows_in(pc_scene *scene, const pc_strip *strip, pc_box box) {
    const pc_glyph *glyphs = scene->drawing->glyphs.items;
    for (uint32_t i = strip->first; i < strip->end && pc_spend(scene, 4); i++)
        if (pc_is_seen(&glyphs[i]) && pc_box_contains(box, pc_centre(pc_glyph_body(scene, &glyphs[i])))) return true;
    return false;
}

/* True if one of the strip's glyphs lies on text that is no shadow or outline of it. */
static bool crosses_text(pc_scene *scene, const pc_strip *strip) {
    const pc_glyph *glyphs = scene->drawing->glyphs.items;
    bool is_faint = strength(pc_strip_pen(scene, strip)) <= FAINT && strip->rgb != PC_WHITE;
    for (const pc_glyph *glyph = glyphs + strip->first; glyph < glyphs + strip->end; glyph++) {
        if (!pc_is_seen(glyph)) continue;
        pc_search search = pc_search_strips(scene, pc_glyph_body(scene, glyph));
        for (const pc_strip *other; (other = pc_next_strip(&search));) {
            if (other->angle % 90 ||
                (other->flags & PC_STRIP_APART && !(pc_strip_pen(scene, other)->style.flags & PC_STYLE_TEXT_LAYER)))
                continue;
            bool stands_back = is_faint && strength(pc_strip_pen(scene, other)) > MID_GRAY;
            bool is_larger = stands_back ? strip->size >= FAINT_LARGER * other->size
                                         : strip->size >= PC_MAX(LARGE, LARGER * other->size);
            if ((is_slanted(strip) || is_larger) && shows_in(scene, other, search.box)) return true;
        }
    }
    return false;
}

/* True if a short line stands in the middle of a page that has darker text. */
static bool is_lone_and_central(pc_scene *scene, const pc_strip *strip) {
    pc_box middle =
        pc_grow(pc_centre(scene->page), OFF_CENTRE * pc_width(scene->page), OFF_CENTRE * pc_height(scene->page));
    if (strip->end - strip->first > MOST_LONE_GLYPHS || !pc_box_contains(middle, pc_centre(strip->body))) return false;
    for (size_t i = 0; i < scene->strips.count && pc_spend(scene, 4); i++)
        if (strength(pc_strip_pen(scene, &scene->strips.items[i])) > PALE) return true;
    return false;
}

static bool is_watermark(pc_scene *scene, const pc_strip *strip) {
    const pc_pen *pen = pc_strip_pen(scene, strip);
    bool slants = is_slanted(strip), is_large = strip->size >= LARGE;
    if (!slants && !is_large && (strip->size < SMALLEST_TILE || strength(pen) > FAINT || strip->rgb == PC_WHITE))
        return false;
    bool is_huge = strip->size >= HUGE_SIZE;
    bool is_translucent = pen->transparency >= (is_huge && slants ? HUGE_TRANSLUCENT : TRANSLUCENT);
    bool is_pale = is_translucent || (pen->is_outlined && is_large) || strength(pen) <= PALE ||
                   ((slants ? is_large : is_huge) && is_mid_gray(pen));
    if (!is_pale) return slants && pen->style.flags & PC_STYLE_ARTIFACT && crosses_text(scene, strip);
    if (!has_word(scene, strip)) return false;
    if (crosses_text(scene, strip)) return true;
    /* Pale text on a picture or a dark panel is a title. */
    if (!is_large)
        return slants && strip->size >= SMALLEST_TILE && strength(pen) <= FAINT && !pc_has_backdrop(scene, strip);
    if (!is_translucent && pc_has_backdrop(scene, strip)) return false;
    return slants ||
           (is_huge && strength(pen) <= FAINT && !pc_has_backdrop(scene, strip) && is_lone_and_central(scene, strip));
}

/* A slanted heading of a column is as small as the table's text, and lies on none. */
static bool is_stamp(pc_scene *scene, const pc_strip *strip) {
    return strip->angle % 90 && (strip->size >= LARGE || (is_slanted(strip) && crosses_text(scene, strip)));
}

void pc_find_watermarks(pc_scene *scene) {
    pc_strip *strips = scene->strips.items, *stop = PC_END(scene->strips);
    const pc_strip *styles[MOST_STYLES];
    size_t count = 0;
    for (const pc_strip *strip = strips; strip < stop && count < MOST_STYLES; strip++) {
        if (strip->flags & PC_STRIP_APART || (count && looks_alike(scene, styles[count - 1], strip))) continue;
        if (is_watermark(scene, strip)) styles[count++] = strip;
    }
    /* The other lines and tiles of a watermark may cross nothing. */
    for (pc_strip *strip = strips; strip < stop; strip++) {
        if (strip->flags & PC_STRIP_APART) continue;
        size_t style = 0;
        while (style < count && !goes_with(scene, styles[style], strip)) style++;
        if (style < count) {
            pc_restyle(scene, strip, PC_STYLE_WATERMARK);
            strip->flags |= PC_STRIP_APART;
        } else if (is_stamp(scene, strip)) {
            pc_restyle(scene, strip, PC_STYLE_STAMP);
        }
    }
}
