/* Sorts rectangles into sets that could be the bars of a chart: equally thick, and starting level. */
#include <math.h>

#include "base/sort.h"
#include "kernel/tables.h"

enum { FIELD_BITS = 20 };

/* A length or a place in whole points, as one field of a key. */
static uint64_t field(float points) {
    const float middle = 1 << (FIELD_BITS - 1);
    return (uint64_t)fminf(fmaxf(rintf(points) + middle, 0), 2 * middle - 1);
}

static uint64_t bar_key(uint64_t side, float base, float thickness, float length) {
    return ((side << FIELD_BITS | field(base)) << FIELD_BITS | field(thickness)) << FIELD_BITS | field(length);
}

size_t pc_find_bar_sets(const pc_page_content *content, const pc_matrix *upright, pc_box box, float thinnest,
                        pc_bar_set *sets, uint64_t *keys) {
    size_t count = 0, found = 0;
    for (size_t i = 0; i < content->shapes_count; i++) {
        if (content->shapes[i].kind != PC_SHAPE_RECT) continue;
        pc_box bar = pc_turn_box(content->shapes[i].box, upright);
        float width = bar.x1 - bar.x0, height = bar.y1 - bar.y0;
        bool overlaps = bar.x0 < box.x1 && bar.x1 > box.x0 && bar.y0 < box.y1 && bar.y1 > box.y0;
        if (!overlaps || PC_MIN(width, height) <= thinnest) continue;
        keys[count++] = bar_key(0, bar.x0, height, width);
        keys[count++] = bar_key(1, bar.y1, width, height);
        keys[count++] = bar_key(2, bar.y0, width, height);
    }
    pc_sort_keys(keys, count, keys + count);
    for (size_t first = 0, end; first < count; first = end) {
        pc_bar_set set = {1, 1};
        for (end = first + 1; end < count && keys[end] >> FIELD_BITS == keys[first] >> FIELD_BITS; end++)
            set.bars++, set.lengths += keys[end] != keys[end - 1];
        if (set.bars > 1) sets[found++] = set;
    }
    return found;
}
