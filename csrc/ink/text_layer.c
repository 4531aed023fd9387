/* Tells the text layer of a scan from other unpainted text. The first says what the page shows, and is content. */
#include "ink/scene.h"

static const float SCAN_SHARE = 0.5f;   /* of the page; under so much picture, all of the text layer belongs to it */
static const float LARGEST_OUTLINE = 4; /* ems, for a few joined letters that are drawn as curves */
enum { GLYPHS_PER_OUTLINE = 3 };        /* at most, as joined letters share one */

static bool is_unpainted(const pc_scene *scene, const pc_strip *strip) {
    return pc_strip_pen(scene, strip)->style.flags & PC_STYLE_HIDDEN;
}

static bool is_mostly_picture(const pc_scene *scene) {
    const pc_drawing *drawing = scene->drawing;
    float area = 0;
    for (const pc_ink *ink = drawing->inks.items; ink != PC_END(drawing->inks); ink++)
        area += ink->outline == PC_OUTLINE_IMAGE ? pc_box_area(ink->box) : 0;
    return area >= SCAN_SHARE * pc_box_area(scene->page);
}

/* True if a picture that is fine enough for a scan, or the outlines of letters, lie where the strip does. */
static bool lies_on_letters(pc_scene *scene, const pc_strip *strip) {
    size_t outlines = 0;
    pc_search search = pc_search_inks(scene, strip->body);
    for (const pc_ink *ink; (ink = pc_next_ink(&search));) {
        if (ink->flags & PC_INK_FINE) return true;
        outlines += (ink->outline == PC_OUTLINE_OTHER || ink->flags & PC_INK_HOLLOW) &&
                    PC_MAX(pc_width(ink->box), pc_height(ink->box)) <= LARGEST_OUTLINE * strip->size;
    }
    return outlines * GLYPHS_PER_OUTLINE >= strip->end - strip->first;
}

/* True if the strip lies on masked paint. A browser fills a heading with a gradient so, and adds its text unpainted. */
static bool lies_on_masked_paint(pc_scene *scene, const pc_strip *strip) {
    pc_search search = pc_search_inks(scene, pc_centre(strip->body));
    for (const pc_ink *ink; (ink = pc_next_ink(&search));)
        if (ink->flags & PC_INK_MASKED) return true;
    return false;
}

/* True if more of the text on pictures is unpainted than painted. Otherwise they are backgrounds, and no scans. */
static bool pictures_bear_unpainted_text(pc_scene *scene) {
    int64_t lead = 0;
    for (const pc_strip *strip = scene->strips.items; strip != PC_END(scene->strips); strip++)
        if (lies_on_letters(scene, strip))
            lead += (is_unpainted(scene, strip) ? 1 : -1) * (int64_t)(strip->end - strip->first);
    return lead > 0;
}

/* OCR programs use the text mode that paints nothing. A few use paint with no opacity, but so do web pages that hide
 * text, which therefore needs more proof. */
void pc_find_text_layer(pc_scene *scene) {
    bool is_scan = is_mostly_picture(scene), trusts_opacity = pictures_bear_unpainted_text(scene);
    for (const pc_strip *strip = scene->strips.items; strip != PC_END(scene->strips); strip++) {
        if (!is_unpainted(scene, strip)) continue;
        bool is_trusted = trusts_opacity || pc_strip_pen(scene, strip)->transparency == 0;
        if ((is_trusted && (is_scan || lies_on_letters(scene, strip) || scene->work_left <= 0)) ||
            lies_on_masked_paint(scene, strip))
            pc_restyle(scene, strip, PC_STYLE_TEXT_LAYER);
    }
}
