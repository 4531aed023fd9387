#include "base/arena.h"

#include <string.h>

struct pc_arena_chunk {
    pc_arena_chunk *older;
    size_t size; /* with this header */
};

enum { SMALLEST_CHUNK = 8 << 10, LARGEST_CHUNK = 64 << 10 };

void *pc_arena_grow(pc_arena *arena, size_t size) {
    size_t usual = PC_MIN(PC_MAX(arena->size, (size_t)SMALLEST_CHUNK), (size_t)LARGEST_CHUNK);
    bool alone = size > usual / 4; /* a large block gets its own chunk, and the current one stays in use */
    size_t chunk_size = alone ? sizeof(pc_arena_chunk) + PC_MIN(size, SIZE_MAX / 2) : usual;
    pc_arena_chunk *chunk = pc_allocate(arena->budget, chunk_size);
    if (!chunk) return NULL;
    *chunk = (pc_arena_chunk){arena->chunks, chunk_size};
    arena->chunks = chunk;
    arena->size += chunk_size;
    if (alone) return chunk + 1;
    arena->next = (uint8_t *)(chunk + 1);
    arena->room = chunk_size - sizeof *chunk;
    PC_POISON(arena->next, arena->room);
    return pc_arena_take(arena, size);
}

void *pc_arena_zeroed(pc_arena *arena, size_t size) {
    void *block = pc_arena_take(arena, size);
    return block ? memset(block, 0, size) : NULL;
}

void *pc_arena_copy(pc_arena *arena, const void *data, size_t size) {
    void *block = pc_arena_take(arena, size);
    return block && size ? memcpy(block, data, size) : block;
}

void pc_arena_clear(pc_arena *arena) {
    for (pc_arena_chunk *chunk = arena->chunks, *older; chunk; chunk = older) {
        older = chunk->older;
        PC_UNPOISON(chunk, chunk->size);
        pc_release(arena->budget, chunk, chunk->size);
    }
    *arena = (pc_arena){.budget = arena->budget};
}
