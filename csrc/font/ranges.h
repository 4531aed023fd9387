/* Maps from runs of codes to values, as CMaps and width arrays give them. A range costs the same however long it is. */
#ifndef PC_FONT_RANGES_H
#define PC_FONT_RANGES_H

#include "base/arena.h"
#include "base/vector.h"

typedef struct {
    uint32_t first, last;
    uint32_t origin; /* the code that `value` was given for: `first`, until a later range hides the start of this one */
    uint32_t value;
} pc_code_range;

/* Ranges in the order of the file, which may overlap. */
typedef PC_VECTOR(pc_code_range) pc_range_list;

/* Sorted and disjoint. */
typedef struct {
    const pc_code_range *items;
    size_t count;
} pc_ranges;

/* Moves the list into the arena and frees it. Where ranges overlap, the later one counts. */
pc_ranges pc_ranges_finish(pc_arena *arena, pc_range_list *list);
/* The range that holds the code, or null. */
const pc_code_range *pc_ranges_find(pc_ranges ranges, uint32_t code);

#endif
