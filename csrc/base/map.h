/* A hash map from non-zero 64-bit keys to non-null pointers. A zeroed map is empty. */
#ifndef PC_BASE_MAP_H
#define PC_BASE_MAP_H

#include "base/budget.h"

typedef struct {
    uint64_t key; /* 0 in a free slot */
    void *value;
} pc_map_slot;

typedef struct {
    pc_map_slot *slots;
    size_t count;
    size_t capacity; /* 0 or a power of two */
} pc_map;

void *pc_map_get(const pc_map *map, uint64_t key);
bool pc_map_put(pc_budget *budget, pc_map *map, uint64_t key, void *value);
void pc_map_free(pc_budget *budget, pc_map *map);

#endif
