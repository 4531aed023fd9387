#include "kernel/columns.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* A run of the items that is still to be cut. It starts where the one before it ends. */
typedef struct {
    uint32_t end, depth;
} pending_part;

typedef struct {
    const pc_column_settings *settings;
    size_t work;
    pc_item *moved;
    pc_crosscut *crosscuts;
    pending_part *pending; /* the next on top */
    size_t pending_count;
} search;

/* Keeps the crosscuts at which the columns beside a gutter end and others begin, and returns their number. */
static size_t find_section_ends(search *s, const pc_region *region, const pc_gutter *gutter, bool in_rows) {
    const pc_column_settings *settings = s->settings;
    pc_crosscut *cuts = s->crosscuts;
    size_t count = pc_find_crosscuts(region, gutter, cuts), kept = 0;
    s->work += PC_VISITS_TO_SORT * region->count;
    if (in_rows && count > 1) { /* widely spaced lines are no sections */
        float least = INFINITY, most = -INFINITY;
        for (size_t i = 0; i < count; i++) least = PC_MIN(least, cuts[i].gap), most = PC_MAX(most, cuts[i].gap);
        if (most < least + settings->furniture_gap / 2) return 0;
    }
    for (const pc_crosscut *cut = cuts; cut < cuts + count; cut++) {
        bool is_edge = PC_MIN(cut->above, cut->below) <= settings->furniture_items &&
                       PC_MAX(cut->above, cut->below) > 2 * settings->furniture_items;
        if (cut->gap >= (is_edge ? settings->furniture_gap : settings->section_gap) || (cut->returns && !in_rows))
            cuts[kept++] = *cut;
    }
    return kept;
}

static uint32_t section_of(const pc_item *item, const pc_crosscut *cuts, size_t count) {
    size_t low = 0, high = count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (cuts[middle].y < pc_item_middle(item))
            low = middle + 1;
        else
            high = middle;
    }
    return (uint32_t)low;
}

/* Cuts at the tallest gutter that the settings cut at. Writes each item's part to the region's `links`, and returns the
 * number of parts, or 0 for no cut. */
static size_t cut(search *s, pc_region *region) {
    const pc_column_settings *settings = s->settings;
    pc_gutter gutters[PC_MOST_GUTTERS];
    size_t count = pc_find_gutters(region, &settings->gutters, gutters);
    s->work += PC_VISITS_TO_SORT * region->count + region->passed;
    for (const pc_gutter *gutter = gutters; gutter < gutters + count && s->work <= settings->most_work; gutter++) {
        unsigned cuts = settings->cuts[pc_gutter_signs(gutter, settings)];
        size_t ends = cuts & PC_CUT_SECTIONS ? find_section_ends(s, region, gutter, cuts & PC_CUT_IN_ROWS) : 0;
        if (!ends && !(cuts & PC_CUT_ALONG)) continue;
        for (size_t i = 0; i < region->count; i++) {
            const pc_item *item = &region->items[i];
            region->links[i] = (int32_t)(ends ? section_of(item, s->crosscuts, ends) : pc_part_at_gutter(item, gutter));
        }
        return ends ? ends + 1 : PC_PARTS_AT_GUTTER;
    }
    return 0;
}

/* Gathers the items of each part, which stay sorted by their tops, and queues the parts. */
static void gather_parts(search *s, const pc_region *region, size_t parts, uint32_t first, uint32_t depth) {
    uint64_t *places = memset(region->keys, 0, (parts + 1) * sizeof *places);
    for (size_t i = 0; i < region->count; i++) places[region->links[i] + 1]++;
    for (size_t part = 1; part <= parts; part++) places[part] += places[part - 1];
    for (size_t part = parts; part > 0; part--)
        if (places[part] > places[part - 1])
            s->pending[s->pending_count++] = (pending_part){first + (uint32_t)places[part], depth};
    for (size_t i = 0; i < region->count; i++) s->moved[places[region->links[i]]++] = region->items[i];
    memcpy(region->items, s->moved, region->count * sizeof *s->moved);
}

size_t pc_cut_columns(pc_region *region, const pc_column_settings *settings, size_t *work, uint32_t *ends) {
    enum { FEWEST_ITEMS = 3 };
    size_t total = region->count, columns = 0;
    if (!total) return 0;
    search s = {settings, *work, malloc(total * (sizeof *s.moved + sizeof *s.crosscuts + sizeof *s.pending)), 0, 0, 0};
    if (!s.moved) return SIZE_MAX;
    s.crosscuts = (pc_crosscut *)(s.moved + total);
    s.pending = (pending_part *)(s.crosscuts + total);
    s.pending[s.pending_count++] = (pending_part){(uint32_t)total, 0};
    for (uint32_t first = 0; s.pending_count;) {
        pending_part next = s.pending[--s.pending_count];
        pc_region part = {region->items + first, next.end - first, region->keys, region->links, 0};
        bool may_cut = part.count >= FEWEST_ITEMS && next.depth < settings->deepest_cut && s.work < settings->most_work;
        size_t parts = may_cut ? cut(&s, &part) : 0;
        if (parts)
            gather_parts(&s, &part, parts, first, next.depth + 1);
        else
            first = ends[columns++] = next.end;
    }
    free(s.moved);
    *work = s.work;
    return columns;
}

size_t pc_arrange(const pc_item *items, const int32_t *ids, size_t count, const pc_column_settings *columns,
                  const pc_stack_settings *stacking, size_t *work, int32_t *flow) {
    void *memory = malloc(pc_region_size(count) + count * sizeof(uint32_t));
    if (!memory) return SIZE_MAX;
    pc_region region = pc_load_region(memory, items, ids, count);
    uint32_t *ends = (uint32_t *)((char *)memory + pc_region_size(count));
    size_t found = pc_cut_columns(&region, columns, work, ends), length = 0;
    for (size_t i = 0, first = 0; found != SIZE_MAX && i < found; first = ends[i++]) {
        pc_region column = {region.items + first, ends[i] - first, region.keys, region.links, 0};
        length += pc_stack_lines(&column, stacking, flow + length);
    }
    free(memory);
    return found == SIZE_MAX ? found : length;
}
