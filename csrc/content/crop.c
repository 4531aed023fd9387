/* Cuts the shapes and images of a drawing to a region of the page. Glyphs are cut as they are drawn. */
#include "content/content.h"

/* Narrows [*from, *to] to where `start + t * length` lies from `low` to `high`, as in Liang and Barsky's clipping. */
static void narrow(float start, float length, float low, float high, float *from, float *to) {
    if (length == 0) return; /* the line's bounds meet the region, so it is inside on this axis */
    float a = (low - start) / length, b = (high - start) / length;
    *from = PC_MAX(*from, PC_MIN(a, b));
    *to = PC_MIN(*to, PC_MAX(a, b));
}

static bool cut_line(pc_box *ends, pc_box region) {
    float dx = ends->x1 - ends->x0, dy = ends->y1 - ends->y0, from = 0, to = 1;
    narrow(ends->x0, dx, region.x0, region.x1, &from, &to);
    narrow(ends->y0, dy, region.y0, region.y1, &from, &to);
    if (from > 0 || to < 1)
        *ends = (pc_box){ends->x0 + from * dx, ends->y0 + from * dy, ends->x0 + to * dx, ends->y0 + to * dy};
    return from < to;
}

/* Cuts `visible` to the region. False if nothing is left, or only an edge of what had some extent there. */
static bool cut_box(pc_box *visible, pc_box region) {
    pc_box old = *visible, cut = *visible = pc_box_intersection(old, region);
    return !pc_box_is_empty(cut) && (cut.x0 < cut.x1 || old.x0 == old.x1) && (cut.y0 < cut.y1 || old.y0 == old.y1);
}

static bool cut_shape(pc_shape *shape, pc_box region) {
    if (!cut_box(&shape->visible, region)) return false;
    if (shape->kind == PC_SHAPE_RECT) shape->box = pc_box_intersection(shape->box, region);
    return shape->kind != PC_SHAPE_LINE || cut_line(&shape->box, region);
}

void pc_crop_drawing(pc_drawing *drawing, pc_box region) {
    size_t shapes = 0, images = 0, paths = 0;
    for (pc_shape *shape = drawing->shapes.items; shape < PC_END(drawing->shapes); shape++)
        if (cut_shape(shape, region)) drawing->shapes.items[shapes++] = *shape;
    for (pc_drawn_image *image = drawing->images.items; image < PC_END(drawing->images); image++)
        if (cut_box(&image->visible, region)) drawing->images.items[images++] = *image;
    for (pc_painted_path *path = drawing->paths.items; path < PC_END(drawing->paths); path++) {
        pc_box box = path->box;
        if (cut_box(&box, region)) drawing->paths.items[paths++] = *path;
    }
    drawing->shapes.count = shapes, drawing->images.count = images, drawing->paths.count = paths;
}
