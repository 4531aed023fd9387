/* A natural merge sort, in which a merge lays the later run over the earlier one. Most lists are one run or two. */
#include "font/ranges.h"

static const pc_code_range *end_of_run(const pc_code_range *at, const pc_code_range *end) {
    if (at < end)
        for (at++; at < end && at[-1].last < at->first;) at++;
    return at;
}

/* Merges the runs [under, over) and [over, end) into `out`, and returns the end of what it wrote. */
static pc_code_range *overlay(const pc_code_range *under, const pc_code_range *over, const pc_code_range *end,
                              pc_code_range *out) {
    const pc_code_range *under_end = over;
    uint64_t next_code = 0; /* all codes below are settled */
    while (under < under_end || over < end) {
        if (under < under_end && under->last < next_code) {
            under++;
        } else if (under == under_end || (over < end && over->first <= PC_MAX(under->first, next_code))) {
            next_code = (uint64_t)over->last + 1;
            *out++ = *over++;
        } else {
            *out = *under;
            out->first = (uint32_t)PC_MAX(under->first, next_code);
            if (over < end && over->first <= out->last) out->last = over->first - 1;
            next_code = (uint64_t)out++->last + 1;
        }
    }
    return out;
}

/* Merges neighbouring runs of `from` into `to`. */
static bool merge_runs(pc_budget *budget, const pc_range_list *from, pc_range_list *to) {
    to->count = 0;
    /* Each range on top can cut one below in two. */
    if (!pc_tick(budget, from->count) || !pc_vector_reserve(budget, to, 2 * from->count)) return false;
    pc_code_range *out = to->items;
    for (const pc_code_range *at = from->items, *end = at + from->count; at < end;) {
        const pc_code_range *middle = end_of_run(at, end), *stop = end_of_run(middle, end);
        out = overlay(at, middle, stop, out);
        at = stop;
    }
    to->count = (size_t)(out - to->items);
    return true;
}

pc_ranges pc_ranges_finish(pc_arena *arena, pc_range_list *list) {
    pc_budget *budget = arena->budget;
    pc_range_list spare = {0};
    while (list->count && end_of_run(list->items, list->items + list->count) < list->items + list->count) {
        if (!merge_runs(budget, list, &spare)) spare.count = 0;
        pc_range_list merged = spare;
        spare = *list;
        *list = merged;
    }
    pc_ranges ranges = {pc_arena_copy(arena, list->items, list->count * sizeof *list->items), list->count};
    pc_vector_free(budget, list);
    pc_vector_free(budget, &spare);
    return ranges.items ? ranges : (pc_ranges){0};
}

const pc_code_range *pc_ranges_find(pc_ranges ranges, uint32_t code) {
    if (!ranges.count) return NULL;
    const pc_code_range *range = ranges.items;
    for (size_t count = ranges.count; count > 1; count -= count / 2)
        range += range[count / 2].first <= code ? count / 2 : 0;
    return range->first <= code && code <= range->last ? range : NULL;
}
