/* The panels and dividers of a page. */
#include "base/geometry.h"
#include "model/model.h"

/* In points. */
static const float THICKEST_DIVIDER = 4, SHORTEST_DIVIDER = 15;
static const float LOWEST_PANEL = 8, NARROWEST_PANEL = 20;
static const float BACKGROUND_SHARE = 0.9f; /* of the page */

pc_box pc_upright_box(const pc_upright_page *page, pc_box box) {
    for (int turned = 0; turned + 45 < page->angle; turned += 90) box = (pc_box){box.y0, -box.x1, box.y1, -box.x0};
    return page->is_mirrored ? (pc_box){-box.x1, box.y0, -box.x0, box.y1} : box;
}

static void add(const pc_upright_page *page, pc_artwork *artwork, pc_box box, bool may_be_panel) {
    box = pc_upright_box(page, box);
    float width = box.x1 - box.x0, height = box.y1 - box.y0;
    if (height <= THICKEST_DIVIDER) {
        if (width >= SHORTEST_DIVIDER && artwork->divider_count < PC_MOST_DIVIDERS)
            artwork->dividers[artwork->divider_count++] = box;
    } else if (may_be_panel && height >= LOWEST_PANEL && width >= NARROWEST_PANEL &&
               artwork->panel_count < PC_MOST_PANELS &&
               width * height < BACKGROUND_SHARE * pc_box_area(artwork->page)) {
        artwork->panels[artwork->panel_count++] = box;
    }
}

/* Word paints a white box behind each line of some paragraphs. */
static bool is_blank(const pc_page_content *content, const pc_shape *shape) {
    return !shape->stroked && shape->fill >= 0 && pc_pack_color(content->colors[shape->fill]) == 0xFFFFFF &&
           shape->kind == PC_SHAPE_RECT;
}

void pc_find_artwork(const pc_upright_page *page, pc_artwork *artwork) {
    const pc_page_content *content = page->content;
    artwork->page = pc_upright_box(page, (pc_box){0, 0, (float)content->frame.width, (float)content->frame.height});
    artwork->panel_count = artwork->divider_count = 0;
    for (size_t i = 0; i < content->images_count; i++) add(page, artwork, content->images[i].visible, true);
    for (const pc_shape *shape = content->shapes; shape < content->shapes + content->shapes_count; shape++)
        if (!is_blank(content, shape)) add(page, artwork, shape->visible, shape->kind != PC_SHAPE_LINE);
}

int32_t pc_panel_at(const pc_artwork *artwork, pc_box box) {
    int32_t found = PC_NO_PANEL;
    for (size_t i = 0; i < artwork->panel_count; i++)
        if (pc_box_contains(artwork->panels[i], box) &&
            (found == PC_NO_PANEL || pc_box_area(artwork->panels[i]) < pc_box_area(artwork->panels[found])))
            found = (int32_t)i;
    return found;
}

float pc_divider_in(const pc_artwork *artwork, pc_box box) {
    float widest = 0;
    for (const pc_box *divider = artwork->dividers; divider < artwork->dividers + artwork->divider_count; divider++)
        if (pc_box_meets(*divider, box)) widest = PC_MAX(widest, divider->x1 - divider->x0);
    return widest;
}
