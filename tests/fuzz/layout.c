#include <assert.h>
#include <stdlib.h>

#include "kernel/layout.h"
#include "reading.h"

enum { MOST_GUTTERS_CUT = 4 };
/* About what pdfcore/layout passes. */
static const pc_gutter_settings GUTTERS = {0.6f, 0.75f, 10, 3, 1.7f};
static const pc_stack_settings STACKING = {0.5f, 0.8f, 0.27f, 1.15f, 0.7f, 4.5f};

static void cut_and_stack(pc_region *region) {
    pc_gutter gutters[PC_MOST_GUTTERS];
    pc_crosscut *cuts = malloc(region->count * sizeof *cuts);
    size_t found = pc_find_gutters(region, &GUTTERS, gutters);
    for (size_t i = 0; i < found && i < MOST_GUTTERS_CUT; i++) pc_find_crosscuts(region, &gutters[i], cuts);
    free(cuts);

    size_t length = pc_stack_lines(region, &STACKING, region->links), stacked = 0;
    bool *seen = calloc(region->count, sizeof *seen);
    for (size_t i = 0; i < length; i++) {
        int32_t id = region->links[i];
        if (id < 0) continue;
        assert(!seen[id]);
        seen[id] = true;
        stacked++;
    }
    assert(stacked == region->count);
    free(seen);
}

void lay_out(const pc_page_content *content) {
    size_t count = content->segments_count, slots = 2 * count + 2;
    if (!count) return;
    pc_item *items = malloc(count * sizeof *items);
    int32_t *ids = malloc(count * sizeof *ids);
    pc_make_items(content->segments, count, items);
    for (size_t i = 0; i < count; i++) ids[i] = (int32_t)i;
    pc_region region = {.items = malloc(count * sizeof *items),
                        .count = count,
                        .keys = malloc(slots * sizeof(uint64_t)),
                        .links = malloc(slots * sizeof(int32_t))};
    pc_load_region(&region, items, ids);
    cut_and_stack(&region);
    void *blocks[] = {items, ids, region.items, region.keys, region.links};
    for (size_t i = 0; i < PC_COUNT(blocks); i++) free(blocks[i]);
}
