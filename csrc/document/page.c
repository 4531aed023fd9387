/* One page's dictionary, resources and frame (ISO 32000-2, 7.7.3.3 and 14.11.2). */
#include "document/file.h"

/* A box in double precision, unlike pc_box, so that a page is exactly as large as it says. */
typedef struct {
    double x0, y0, x1, y1;
} page_box;

static const page_box US_LETTER = {0, 0, 612, 792}; /* what viewers show when a page has no size */
static const double LARGEST_COORDINATE = 1e9;       /* leaves room to compute with floats */
static const double LARGEST_USER_UNIT = 75000;      /* Acrobat's limit */

static const pc_object *attribute(pc_file *file, const pc_page_entry *entry, const pc_object *node, int key) {
    const pc_object *value = pc_resolve(file, pc_own_attribute(node, key));
    if (value) return value;
    if (entry->attributes) {
        value = &entry->attributes->values[key];
        return value->type == PC_NULL ? NULL : pc_resolve(file, value);
    }
    for (int step = 0; node && !value && step < PC_MOST_ANCESTORS; step++) {
        node = pc_peek_dict(file, pc_dict_find(node, "Parent"));
        value = pc_resolve(file, pc_own_attribute(node, key));
    }
    return value;
}

static bool has_area(page_box box) {
    return box.x0 < box.x1 && box.y0 < box.y1;
}

static page_box intersect(page_box a, page_box b) {
    return (page_box){PC_MAX(a.x0, b.x0), PC_MAX(a.y0, b.y0), PC_MIN(a.x1, b.x1), PC_MIN(a.y1, b.y1)};
}

/* Reads a box. The result has no area if the array is no box. */
static page_box read_box(pc_file *file, const pc_object *array) {
    double n[4] = {0};
    pc_read_numbers(file, array, n, 4);
    return intersect((page_box){PC_MIN(n[0], n[2]), PC_MIN(n[1], n[3]), PC_MAX(n[0], n[2]), PC_MAX(n[1], n[3])},
                     (page_box){-LARGEST_COORDINATE, -LARGEST_COORDINATE, LARGEST_COORDINATE, LARGEST_COORDINATE});
}

static page_box visible_box(pc_file *file, const pc_page_entry *entry, const pc_object *dict) {
    const pc_object *crop_array = attribute(file, entry, dict, PC_CROP_BOX);
    page_box media = read_box(file, attribute(file, entry, dict, PC_MEDIA_BOX)), crop = read_box(file, crop_array);
    if (!has_area(media)) {
        if (dict)
            pc_warn(file->budget, "page_box_wrong", "the page has no usable MediaBox; %s stands in",
                    has_area(crop) ? "its CropBox" : "US Letter");
        return has_area(crop) ? crop : US_LETTER;
    }
    if (has_area(intersect(media, crop))) return intersect(media, crop);
    if (crop_array) pc_warn(file->budget, "page_box_wrong", "the page's CropBox shows nothing and was ignored");
    return media;
}

static int32_t read_rotation(pc_file *file, const pc_object *rotate) {
    int32_t degrees = (int32_t)((pc_integer(rotate, 0) % 360 + 360) % 360);
    if (degrees % 90 == 0) return degrees;
    pc_warn(file->budget, "page_rotation_wrong", "the page's Rotate is no multiple of 90 and was ignored");
    return 0;
}

static pc_matrix to_page_frame(page_box box, int32_t rotation) {
    switch (rotation) {
    case 90: return (pc_matrix){0, 1, 1, 0, -box.y0, -box.x0};
    case 180: return (pc_matrix){-1, 0, 0, 1, box.x1, -box.y0};
    case 270: return (pc_matrix){0, -1, -1, 0, box.y1, box.x1};
    default: return (pc_matrix){1, 0, 0, -1, -box.x0, box.y1};
    }
}

static pc_page_frame read_frame(pc_file *file, const pc_page_entry *entry, const pc_object *dict) {
    page_box box = visible_box(file, entry, dict);
    int32_t rotation = read_rotation(file, attribute(file, entry, dict, PC_ROTATE));
    double unit = pc_number(pc_get(file, dict, "UserUnit"), 1);
    if (unit <= 0 || unit > LARGEST_USER_UNIT) unit = 1;
    double across = (box.x1 - box.x0) * unit, down = (box.y1 - box.y0) * unit;
    pc_matrix m = to_page_frame(box, rotation);
    return (pc_page_frame){.object_number = pc_reference(&entry->page),
                           .rotation = rotation,
                           .width = rotation % 180 ? down : across,
                           .height = rotation % 180 ? across : down,
                           .to_page = {m.a * unit, m.b * unit, m.c * unit, m.d * unit, m.e * unit, m.f * unit}};
}

bool pc_file_page(pc_file *file, uint32_t index, pc_page_source *page) {
    if (index >= file->pages.count) return pc_fail(file->budget, PC_ERROR_FORMAT, "there is no page %u", index);
    file->budget->page_number = (int32_t)index;
    const pc_page_entry *entry = &file->pages.items[index];
    page->dict = entry->lost ? NULL : pc_dict_of(pc_resolve(file, &entry->page));
    if (!page->dict) pc_warn_lost(file->budget, "page_lost", "the page is missing from the file, or unreadable");
    page->resources = page->dict ? pc_dict_of(attribute(file, entry, page->dict, PC_RESOURCES)) : NULL;
    page->frame = read_frame(file, entry, page->dict);
    return !pc_stopped(file->budget);
}

uint32_t pc_file_page_count(const pc_file *file) {
    return (uint32_t)file->pages.count;
}

uint32_t pc_file_page_object(const pc_file *file, uint32_t index) {
    return index < file->pages.count ? pc_reference(&file->pages.items[index].page) : 0;
}
