#include "base/map.h"

enum { FIRST_CAPACITY = 32 };

static pc_map_slot *slot_for(const pc_map *map, uint64_t key) {
    /* The table's address salts the hash, so that a file cannot choose keys that collide. */
    uint64_t hash = (key ^ (uintptr_t)map->slots) * 0x9E3779B97F4A7C15u;
    hash = (hash ^ hash >> 32) * 0x9E3779B97F4A7C15u;
    size_t mask = map->capacity - 1, index = (size_t)(hash >> 32) & mask;
    while (map->slots[index].key != key && map->slots[index].key != 0) index = (index + 1) & mask;
    return &map->slots[index];
}

void *pc_map_get(const pc_map *map, uint64_t key) {
    return map->count ? slot_for(map, key)->value : NULL;
}

static bool grow(pc_budget *budget, pc_map *map) {
    pc_map grown = {.count = map->count, .capacity = map->capacity ? map->capacity * 2 : FIRST_CAPACITY};
    grown.slots = pc_allocate_zeroed(budget, grown.capacity * sizeof *grown.slots);
    if (!grown.slots) return false;
    for (size_t i = 0; i < map->capacity; i++)
        if (map->slots[i].key) *slot_for(&grown, map->slots[i].key) = map->slots[i];
    pc_map_free(budget, map);
    *map = grown;
    return true;
}

bool pc_map_put(pc_budget *budget, pc_map *map, uint64_t key, void *value) {
    if (map->count >= map->capacity / 2 && !grow(budget, map)) return false;
    pc_map_slot *slot = slot_for(map, key);
    map->count += slot->key == 0;
    *slot = (pc_map_slot){key, value};
    return true;
}

void pc_map_free(pc_budget *budget, pc_map *map) {
    pc_release(budget, map->slots, map->capacity * sizeof *map->slots);
    *map = (pc_map){0};
}
