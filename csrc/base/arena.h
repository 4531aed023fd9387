/* Memory that is taken piece by piece and given back all at once. */
#ifndef PC_BASE_ARENA_H
#define PC_BASE_ARENA_H

#include "base/budget.h"

typedef struct pc_arena_chunk pc_arena_chunk;

/* Ready for use once `budget` is set and the rest is zero. */
typedef struct {
    pc_budget *budget;
    pc_arena_chunk *chunks; /* newest first */
    uint8_t *next;          /* free space in the current chunk */
    size_t room;            /* bytes at `next` */
    size_t size;            /* bytes in all chunks */
} pc_arena;

void *pc_arena_grow(pc_arena *arena, size_t size);

/* Allocates `size` bytes, uninitialised and aligned to 8; null, with the call stopped, on failure. */
PC_INLINE void *pc_arena_take(pc_arena *arena, size_t size) {
    if (PC_UNLIKELY(size >= arena->room || arena->room - size < 8 + PC_RED_ZONE)) return pc_arena_grow(arena, size);
    size_t step = (size + PC_RED_ZONE + 7) & ~(size_t)7;
    void *block = arena->next;
    arena->next += step;
    arena->room -= step;
    PC_UNPOISON(block, size);
    return block;
}

void *pc_arena_zeroed(pc_arena *arena, size_t size);
void *pc_arena_copy(pc_arena *arena, const void *data, size_t size);
/* Frees everything; the arena can be used again. */
void pc_arena_clear(pc_arena *arena);

#endif
