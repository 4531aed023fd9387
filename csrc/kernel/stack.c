/* Puts the items of one column in lines, and the lines in blocks. */
#include <math.h>

#include "base/sort.h"
#include "kernel/layout.h"

typedef struct {
    size_t first, end; /* in the sorted keys */
    float left, right;
    const pc_item *main; /* the widest; null past the last line */
    float against;       /* by how much width the items that read against the page lead */
} line;

static bool joins_line(const pc_item *main, const pc_item *item, float shift) {
    float distance = fabsf(item->baseline - main->baseline);
    return main->words && item->words && distance <= shift * PC_MAX(main->size, item->size) &&
           distance < PC_MIN(main->size, item->size);
}

static line next_line(const pc_region *region, size_t first, float shift) {
    line found = {first, first, INFINITY, -INFINITY, NULL, 0};
    for (; found.end < region->count; found.end++) {
        const pc_item *item = &region->items[(uint32_t)region->keys[found.end]];
        if (found.main && !joins_line(found.main, item, shift)) break;
        float width = item->right - item->left;
        if (!found.main || width > found.main->right - found.main->left) found.main = item;
        found.left = PC_MIN(found.left, item->left);
        found.right = PC_MAX(found.right, item->right);
        found.against += item->against ? width : -width;
    }
    return found;
}

static float gap_between(const line *upper, const line *lower) {
    if (!upper->main || !lower->main || !upper->main->words || !lower->main->words) return INFINITY;
    return (lower->main->baseline - upper->main->baseline) / PC_MAX(upper->main->size, lower->main->size) - 1;
}

static bool starts_paragraph(const line *upper, const line *lower, const line *next,
                             const pc_stack_settings *settings) {
    float em = lower->main->size, indent = (lower->left - upper->left) / em;
    return indent >= settings->least_indent && indent <= settings->most_indent && upper->right < lower->right - em &&
           next->main && fabsf(next->left - upper->left) < settings->least_indent * em / 2 &&
           next->right < lower->right + em;
}

/* True if a block ends between the second and third of four consecutive lines. */
static bool ends_block(const line *lines, const pc_stack_settings *settings) {
    const line *upper = &lines[1], *lower = &lines[2];
    float gap = gap_between(upper, lower);
    if (gap > settings->widest_gap || !isfinite(gap)) return true;
    float usual = PC_MIN(gap_between(&lines[0], upper), gap_between(lower, &lines[3]));
    float larger = PC_MAX(upper->main->size, lower->main->size), smaller = PC_MIN(upper->main->size, lower->main->size);
    return (usual > -0.1f && gap > usual + settings->extra_gap) || larger > settings->size_ratio * smaller ||
           starts_paragraph(upper, lower, &lines[3], settings);
}

size_t pc_stack_lines(pc_region *region, const pc_stack_settings *settings, int32_t *flow) {
    uint64_t *keys = region->keys, *spare = keys + region->count;
    for (size_t i = 0; i < region->count; i++) keys[i] = pc_sort_key(region->items[i].baseline, i);
    pc_sort_keys(keys, region->count, spare);
    line lines[4] = {{0}, next_line(region, 0, settings->line_shift)};
    lines[2] = next_line(region, lines[1].end, settings->line_shift);
    size_t length = 0;
    for (; lines[1].main; lines[0] = lines[1], lines[1] = lines[2], lines[2] = lines[3]) {
        const line *current = &lines[1];
        lines[3] = next_line(region, lines[2].end, settings->line_shift);
        for (size_t i = current->first; i < current->end; i++) {
            const pc_item *item = &region->items[(uint32_t)keys[i]];
            keys[i] = pc_sort_key(current->against > 0 ? -item->right : item->left, (uint32_t)keys[i]);
        }
        pc_sort_keys(keys + current->first, current->end - current->first, spare);
        for (size_t i = current->first; i < current->end; i++) flow[length++] = region->items[(uint32_t)keys[i]].id;
        flow[length++] = ends_block(lines, settings) ? PC_END_OF_BLOCK : PC_END_OF_LINE;
    }
    return length;
}
