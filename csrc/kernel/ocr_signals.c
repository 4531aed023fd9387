#include "kernel/ocr_signals.h"

#include <math.h>
#include <string.h>

#include "base/platform.h"

enum { GRID = 64 }; /* points that are probed along each side of a region: a row of them is one word */

static bool has_centre_in(pc_box region, pc_box box) {
    float x = (box.x0 + box.x1) / 2, y = (box.y0 + box.y1) / 2;
    return x >= region.x0 && x <= region.x1 && y >= region.y0 && y <= region.y1;
}

static int probes_before(float position, float start, float end) {
    float count = (position - start) / (end - start) * GRID + 0.5f;
    return count >= GRID ? GRID : count > 0 ? (int)count : 0;
}

double pc_image_cover(const pc_page_content *page, pc_box region) {
    uint64_t rows[GRID] = {0};
    int covered = 0;
    for (size_t i = 0; i < page->images_count; i++) {
        pc_box box = page->images[i].visible;
        int left = probes_before(box.x0, region.x0, region.x1), right = probes_before(box.x1, region.x0, region.x1);
        int top = probes_before(box.y0, region.y0, region.y1), bottom = probes_before(box.y1, region.y0, region.y1);
        if (left >= right) continue;
        uint64_t columns = UINT64_MAX >> (GRID - (right - left)) << left;
        for (int row = top; row < bottom; row++) {
            covered += (int)pc_count_bits(columns & ~rows[row]);
            rows[row] |= columns;
        }
    }
    return (double)covered / (GRID * GRID);
}

static float longer_side(pc_box box) {
    return PC_MAX(box.x1 - box.x0, box.y1 - box.y0);
}

/* True if two boxes stand apart by little along one axis, and line up on an edge across it. */
static bool stand_in_row(pc_box a, pc_box b, const pc_outline_settings *settings) {
    float side = PC_MIN(longer_side(a), longer_side(b)), gap = settings->gap * side, slack = settings->slack * side;
    float across = PC_MAX(a.x0 - b.x1, b.x0 - a.x1), down = PC_MAX(a.y0 - b.y1, b.y0 - a.y1);
    if (across > down) return across < gap && PC_MIN(fabsf(a.y0 - b.y0), fabsf(a.y1 - b.y1)) < slack;
    return down < gap && PC_MIN(fabsf(a.x0 - b.x0), fabsf(a.x1 - b.x1)) < slack;
}

size_t pc_count_outlined_letters(const pc_page_content *page, pc_box region, const pc_outline_settings *settings) {
    const pc_shape *last = NULL;
    size_t count = 0;
    for (size_t i = 0; i < page->shapes_count; i++) {
        const pc_shape *shape = &page->shapes[i];
        float side = longer_side(shape->box);
        if (shape->kind != PC_SHAPE_CURVE || !shape->filled || side < settings->smallest || side > settings->largest)
            continue;
        if (last && has_centre_in(last->box, shape->box)) continue; /* the hole in an "o" */
        count += last && last->points.length != shape->points.length && has_centre_in(region, shape->box) &&
                 stand_in_row(last->box, shape->box, settings);
        last = shape;
    }
    return count;
}

/* The boxes of a form's fields may lie over a scan of the form. */
static bool is_check_box(const uint8_t *text, size_t size) {
    return size >= 3 && text[0] == 0xE2 && text[1] == 0x98 && (text[2] | 1) == 0x91;
}

size_t pc_count_body_text(const pc_page_content *page, pc_box region) {
    size_t count = 0;
    for (size_t i = 0; i < page->segments_count; i++) {
        const pc_segment *segment = &page->segments[i];
        if (segment->style.flags & PC_STYLE_HIDDEN || segment->angle % 90 || !has_centre_in(region, segment->box))
            continue;
        const uint8_t *text = page->text + segment->text.start;
        for (uint32_t at = 0; at < segment->text.length; at++)
            count += (text[at] & 0xC0) != 0x80 && !is_check_box(text + at, segment->text.length - at);
    }
    return count;
}

static size_t size_in_font(const pc_segment *segment, int64_t font) {
    return font == PC_ANY_FONT || segment->style.font == font ? (size_t)segment->text.length + 1 : 0;
}

size_t pc_sample_text(const pc_page_content *page, int64_t font, uint8_t *sample, size_t room) {
    size_t total = 0, passed = 0, size = 0;
    for (size_t i = 0; i < page->segments_count; i++) total += size_in_font(&page->segments[i], font);
    for (size_t i = 0; i < page->segments_count && size < room; i++) {
        size_t length = size_in_font(&page->segments[i], font);
        if (length && (uint64_t)size * total <= (uint64_t)passed * room) {
            size_t taken = PC_MIN(length, room - size) - 1;
            memcpy(sample + size, page->text + page->segments[i].text.start, taken);
            size += taken;
            sample[size++] = ' ';
        }
        passed += length;
    }
    return size;
}
