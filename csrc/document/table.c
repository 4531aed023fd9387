#include "document/table.h"

#include <stdlib.h>

static uint64_t key_of(uint32_t number) {
    return number / PC_TABLE_BLOCK + 1;
}

pc_location pc_table_get(const pc_table *table, uint32_t number) {
    const pc_location *block = pc_map_get(&table->blocks, key_of(number));
    return block ? block[number % PC_TABLE_BLOCK] : (pc_location){.kind = PC_UNLISTED};
}

PC_NOINLINE static bool select_block(pc_table *table, uint64_t key) {
    pc_location *block = pc_map_get(&table->blocks, key);
    if (!block) {
        block = pc_arena_zeroed(&table->arena, PC_TABLE_BLOCK * sizeof *block);
        if (!block || !pc_map_put(table->arena.budget, &table->blocks, key, block)) return false;
    }
    table->last_block = block;
    table->last_key = key;
    return true;
}

pc_location *pc_table_slot(pc_table *table, uint32_t number) {
    if (key_of(number) != table->last_key && !select_block(table, key_of(number))) return NULL;
    pc_location *slot = &table->last_block[number % PC_TABLE_BLOCK];
    if (slot->kind != PC_UNLISTED || ++table->count <= table->arena.budget->limits.max_objects) return slot;
    pc_fail(table->arena.budget, PC_LIMIT_OBJECTS, "the file has too many objects");
    return NULL;
}

static int compare_numbers(const void *left, const void *right) {
    uint32_t a = *(const uint32_t *)left, b = *(const uint32_t *)right;
    return (a > b) - (a < b);
}

bool pc_table_numbers(const pc_table *table, pc_numbers *numbers) {
    for (size_t i = 0; i < table->blocks.capacity; i++) {
        pc_map_slot slot = table->blocks.slots[i];
        for (uint32_t k = 0; slot.key && k < PC_TABLE_BLOCK; k++)
            if (((const pc_location *)slot.value)[k].kind >= PC_IN_FILE &&
                !pc_vector_push(table->arena.budget, numbers, (uint32_t)(slot.key - 1) * PC_TABLE_BLOCK + k))
                return false;
    }
    if (numbers->count) qsort(numbers->items, numbers->count, sizeof *numbers->items, compare_numbers);
    return true;
}

void pc_table_clear(pc_table *table) {
    pc_map_free(table->arena.budget, &table->blocks);
    pc_arena_clear(&table->arena);
    *table = (pc_table){.arena = table->arena};
}
