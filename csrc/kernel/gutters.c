/* The measurements for the recursive XY-cut of pdfcore/layout/columns.py: the vertical strips of white (gutters) with
 * the text beside them, and the horizontal ones (crosscuts). */
#include <math.h>

#include "base/sort.h"
#include "kernel/layout.h"

enum { MOST_NEIGHBOURS = 48 }; /* later items that each is compared with; bounds the time on a huge grid */
static const float SAME_BASELINE_EMS = 0.25f;

typedef struct {
    float left, right, top, bottom;
    size_t first, end; /* the items that it passes */
} strip;

size_t pc_region_size(size_t count) {
    return (2 * count + 2) * (sizeof(uint64_t) + sizeof(int32_t)) + count * sizeof(pc_item);
}

pc_region pc_load_region(void *memory, const pc_item *all, const int32_t *ids, size_t count) {
    uint64_t *keys = memory;
    pc_item *items = (pc_item *)(keys + 2 * count + 2);
    for (size_t i = 0; i < count; i++) {
        size_t id = ids ? (size_t)ids[i] : i;
        keys[i] = pc_sort_key(all[id].top, id);
    }
    pc_sort_keys(keys, count, keys + count);
    for (size_t i = 0; i < count; i++) items[i] = all[(uint32_t)keys[i]];
    return (pc_region){items, count, keys, (int32_t *)(items + count), 0};
}

/* Finds for each item the nearest one at its height on either side. True if any has one. */
static bool link_neighbours(const pc_region *region, int32_t *before, int32_t *after) {
    const pc_item *items = region->items;
    bool any = false;
    memset(before, 0xFF, region->count * sizeof *before);
    memset(after, 0xFF, region->count * sizeof *after);
    for (int32_t i = 0; i < (int32_t)region->count; i++) {
        int32_t stop = (int32_t)PC_MIN(region->count, (size_t)i + MOST_NEIGHBOURS);
        for (int32_t j = i + 1; j < stop && items[j].top < items[i].bottom; j++) {
            int32_t left = items[i].left < items[j].left ? i : j, right = i + j - left;
            if (items[left].right > items[right].left) continue;
            if (after[left] < 0 || items[right].left < items[after[left]].left) after[left] = right;
            if (before[right] < 0 || items[left].right > items[before[right]].right) before[right] = left;
            any = true;
        }
    }
    return any;
}

/* Narrows the strip to the wider side of an item that reaches into it. False if too little is left. */
PC_INLINE bool pass_item(strip *white, const pc_item *item, float narrowest) {
    if (item->right <= white->left || item->left >= white->right) return true;
    float before = item->left - white->left, after = white->right - item->right;
    if (PC_MAX(before, after) < narrowest) return false;
    if (before > after)
        white->right = item->left;
    else
        white->left = item->right;
    return true;
}

/* Extends a strip down and up from the item `seed`, until text blocks it. */
static void extend(const pc_region *region, strip *white, size_t seed, float narrowest) {
    const pc_item *items = region->items;
    for (white->end = seed + 1; white->end < region->count && pass_item(white, &items[white->end], narrowest);)
        white->end++;
    for (white->first = seed; white->first > 0 && pass_item(white, &items[white->first - 1], narrowest);)
        white->first--;
    white->top = white->first > 0 ? items[white->first - 1].bottom : -INFINITY;
    white->bottom = white->end < region->count ? items[white->end].top : INFINITY;
}

/* Links each text item to the one drawn next within the region. Items outside are skipped, so that a column that was
 * cut away does not hide the crossings between the others. */
static void link_in_drawn_order(const pc_region *region) {
    size_t count = 0;
    for (size_t i = 0; i < region->count; i++) {
        region->items[i].next_drawn = PC_NO_ITEM;
        if (region->items[i].words) region->keys[count++] = (uint64_t)region->items[i].drawn << 32 | i;
    }
    pc_sort_keys(region->keys, count, region->keys + count);
    for (size_t i = 1; i < count; i++)
        region->items[(uint32_t)region->keys[i - 1]].next_drawn = (int32_t)region->keys[i];
}

PC_INLINE float twice_middle(const pc_item *item) {
    return item->left + item->right;
}

/* Sets each item's `reach` from its neighbours and the item drawn next. */
static void find_reaches(const pc_region *region) {
    pc_item *items = region->items;
    const int32_t *before = region->links, *after = region->links + region->count;
    for (size_t i = 0; i < region->count; i++) {
        float own = twice_middle(&items[i]);
        float least = before[i] < 0 ? -INFINITY : twice_middle(&items[before[i]]);
        float most = after[i] < 0 ? INFINITY : twice_middle(&items[after[i]]);
        float next = items[i].next_drawn < 0 ? own : twice_middle(&items[items[i].next_drawn]);
        items[i].reach[0] = PC_MIN(least, own);
        items[i].reach[1] = PC_MAX(PC_MAX(most, next), own);
    }
}

static bool on_one_baseline(const pc_item *a, const pc_item *b) {
    return fabsf(a->baseline - b->baseline) <= SAME_BASELINE_EMS * PC_MAX(a->size, b->size);
}

/* Returns the item drawn after `item` if that step crosses the gutter forwards, or else null. */
PC_INLINE const pc_item *crosses_to(const pc_region *region, const pc_item *item, const pc_gutter *gutter) {
    const pc_item *next = item->next_drawn >= 0 && pc_is_before(item, gutter) ? &region->items[item->next_drawn] : NULL;
    return next && pc_is_beside(next, gutter) && !pc_is_before(next, gutter) ? next : NULL;
}

PC_INLINE float width_of(const pc_item *item) {
    return item->right - item->left;
}

PC_INLINE bool is_long(const pc_item *item, const pc_gutter_settings *settings) {
    return (item->words >= settings->full_words) | !(width_of(item) < settings->full_width * item->size);
}

/* Counts the lines that nearly fill their column. They are compared in short stretches, as a gutter may run past
 * columns of several widths. */
static void count_full_lines(const pc_item *items, const uint64_t *lines, size_t count,
                             const pc_gutter_settings *settings, pc_gutter_side *side) {
    enum { STRETCH = 8 };
    for (size_t first = 0, end; first < count; first = end) {
        end = count - first < 2 * STRETCH ? count : first + STRETCH;
        float widest = 0;
        for (size_t i = first; i < end; i++) widest = PC_MAX(widest, width_of(&items[lines[i]]));
        for (size_t i = first; i < end; i++) {
            const pc_item *item = &items[lines[i]];
            if (width_of(item) < settings->full_share * widest || !is_long(item, settings)) continue;
            side->full_lines++;
            side->full_width += width_of(item) / item->size;
        }
    }
}

/* Keeps only the lines that start a paragraph, and returns their number. */
static uint32_t keep_paragraph_starts(const pc_item *items, uint64_t *lines, size_t count, float step) {
    uint32_t kept = 0;
    float above = -INFINITY;
    for (size_t i = 0; i < count; i++) {
        const pc_item *item = &items[lines[i]];
        if (item->baseline - above > step * item->size) lines[kept++] = lines[i];
        above = item->baseline;
    }
    return kept;
}

/* Counts the paragraphs on each side, and those that start level with one on the other side. */
static void count_paragraphs(const pc_item *items, uint64_t *lines[2], const size_t counts[2], float step,
                             pc_gutter *gutter) {
    gutter->before.paragraphs = keep_paragraph_starts(items, lines[true], counts[true], step);
    gutter->after.paragraphs = keep_paragraph_starts(items, lines[false], counts[false], step);
    for (size_t i = 0, j = 0; i < gutter->before.paragraphs && j < gutter->after.paragraphs;) {
        const pc_item *before = &items[lines[true][i]], *after = &items[lines[false][j]];
        bool is_level = on_one_baseline(before, after), is_higher = before->baseline < after->baseline;
        gutter->level_starts += is_level;
        i += is_level || is_higher;
        j += is_level || !is_higher;
    }
}

static pc_gutter measure(const pc_region *region, const strip *white, const pc_gutter_settings *settings) {
    const pc_item *items = region->items;
    const int32_t *before = region->links, *after = region->links + region->count;
    pc_gutter gutter = {.x = (white->left + white->right) / 2, .top = white->top, .bottom = white->bottom};
    /* For each side, the items with no other between them and the gutter. */
    uint64_t *bordering[] = {region->keys, region->keys + region->count};
    size_t counts[2] = {0}, ocr_crossings = 0;
    bool may_be_full[2] = {false};
    uint64_t *near_end = bordering[true]; /* those that the gutter may concern, which `bordering` then overwrites */
    for (size_t i = white->first; i < white->end; i++) {
        *near_end = i;
        near_end += !(items[i].reach[0] >= 2 * gutter.x) & !(items[i].reach[1] < 2 * gutter.x);
    }
    for (const uint64_t *near = bordering[true]; near < near_end; near++) {
        size_t i = (size_t)*near;
        const pc_item *item = &items[i];
        bool is_before = pc_is_before(item, &gutter);
        const pc_item *next = is_before ? crosses_to(region, item, &gutter) : NULL;
        if (next && pc_is_beside(item, &gutter)) {
            gutter.crossings++;
            gutter.level_crossings += on_one_baseline(item, next);
            ocr_crossings += item->from_ocr;
        }
        int32_t inner = is_before ? after[i] : before[i];
        if ((inner >= 0 && pc_is_before(&items[inner], &gutter) == is_before) || !pc_is_beside(item, &gutter)) continue;
        pc_gutter_side *side = is_before ? &gutter.before : &gutter.after;
        side->lines += item->words ? 1 : (uint32_t)PC_MIN((item->bottom - item->top) / item->size, 1000) + 1;
        side->width = PC_MAX(side->width, (item->right - item->left) / item->size);
        gutter.aligned += is_before && inner >= 0 && on_one_baseline(item, &items[inner]);
        bordering[is_before][counts[is_before]++] = i;
        may_be_full[is_before] |= is_long(item, settings);
    }
    if (may_be_full[true]) count_full_lines(items, bordering[true], counts[true], settings, &gutter.before);
    if (may_be_full[false]) count_full_lines(items, bordering[false], counts[false], settings, &gutter.after);
    gutter.from_ocr = 2 * ocr_crossings > gutter.crossings;
    if (gutter.from_ocr) count_paragraphs(items, bordering, counts, settings->paragraph_step, &gutter);
    return gutter;
}

static bool is_taller(const pc_gutter *a, const pc_gutter *b) {
    uint32_t a_lines = a->before.lines + a->after.lines, b_lines = b->before.lines + b->after.lines;
    return a_lines != b_lines ? a_lines > b_lines : a->x != b->x ? a->x < b->x : a->top < b->top;
}

/* An insertion sort, as there are few. */
static void sort_by_height(pc_gutter *gutters, size_t count) {
    for (size_t i = 1, j; i < count; i++) {
        pc_gutter gutter = gutters[i];
        for (j = i; j && is_taller(&gutter, &gutters[j - 1]); j--) gutters[j] = gutters[j - 1];
        gutters[j] = gutter;
    }
}

size_t pc_find_gutters(pc_region *region, const pc_gutter_settings *settings, pc_gutter *out) {
    enum { MOST_SEEDS = 8 * PC_MOST_GUTTERS, MOST_PASSED = 1 << 23 };
    int32_t *after = region->links + region->count;
    if (!link_neighbours(region, region->links, after)) return 0;
    size_t found = 0, seeds = 0;
    bool linked = false;
    for (size_t i = 0; i < region->count && found < PC_MOST_GUTTERS; i++) {
        if (seeds == MOST_SEEDS || region->passed >= MOST_PASSED) break;
        if (after[i] < 0) continue;
        const pc_item *item = &region->items[i], *neighbour = &region->items[after[i]];
        strip white = {.left = item->right, .right = neighbour->left};
        float narrowest = settings->narrowest * PC_MIN(item->size, neighbour->size);
        bool known = white.right - white.left < narrowest;
        for (size_t j = found; j > 0 && !known; j--)
            known = out[j - 1].x > white.left && out[j - 1].x < white.right && pc_is_beside(item, &out[j - 1]);
        if (known) continue;
        if (!linked) link_in_drawn_order(region), find_reaches(region);
        linked = true;
        extend(region, &white, i, narrowest);
        out[found] = measure(region, &white, settings);
        region->passed += white.end - white.first;
        seeds += white.end - white.first > 2;
        found +=
            out[found].before.lines && out[found].after.lines && out[found].before.lines + out[found].after.lines > 2;
    }
    sort_by_height(out, found);
    return found;
}

size_t pc_find_crosscuts(const pc_region *region, const pc_gutter *gutter, pc_crosscut *out) {
    const pc_item *items = region->items;
    int32_t *jumps = region->links, *earliest = region->links + region->count + 1;
    uint32_t total = 0;
    memset(jumps, 0, (region->count + 1) * sizeof *jumps);
    earliest[region->count] = PC_NO_ITEM; /* from here on down, the item that was drawn first */
    for (size_t i = region->count; i-- > 0;) {
        earliest[i] = earliest[i + 1];
        if (!pc_is_beside(&items[i], gutter)) continue;
        total++;
        if (items[i].words && (earliest[i] < 0 || items[i].drawn < items[earliest[i]].drawn)) earliest[i] = (int32_t)i;
        const pc_item *next = crosses_to(region, &items[i], gutter);
        if (next && next < &items[i] && !next->from_ocr) jumps[next - items + 1]++, jumps[i + 1]--;
    }
    const pc_item *lowest = NULL, *latest = NULL;
    size_t found = 0;
    int32_t jumped = 0;
    for (uint32_t i = 0, above = 0; i < region->count; i++) {
        const pc_item *item = &items[i];
        jumped += jumps[i];
        if (!pc_is_beside(item, gutter)) continue;
        if (lowest && item->top > lowest->bottom && !jumped) {
            const pc_item *first = earliest[i] >= 0 ? &items[earliest[i]] : NULL;
            out[found++] =
                (pc_crosscut){(item->top + lowest->bottom) / 2,
                              (item->top - lowest->bottom) / PC_MIN(item->size, lowest->size), above, total - above,
                              latest && first && latest->drawn < first->drawn && !pc_is_before(latest, gutter) &&
                                  pc_is_before(first, gutter)};
        }
        above++;
        if (!lowest || item->bottom > lowest->bottom) lowest = item;
        if (item->words && (!latest || item->drawn > latest->drawn)) latest = item;
    }
    return found;
}
