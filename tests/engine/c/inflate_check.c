/* Sets the engine's own inflater against zlib. Through the public API a fault would hide behind the fall-back. */
#include <stdio.h>
#include <stdlib.h>
#include <zlib.h>

#include "codec/inflate.h"

enum { LARGEST = 300000, ROUNDS = 150, DAMAGES = 8 };

static uint32_t chance(uint32_t *state, uint32_t bound) {
    *state = *state * 1664525u + 1013904223u;
    return (*state >> 8) % bound;
}

/* Skewed letters give long codes; repeats give matches of every length and distance. */
static void invent(uint32_t *state, uint8_t *data, size_t size) {
    uint32_t repeats = chance(state, 4), reach = 1u << chance(state, 16);
    for (size_t at = 0; at < size;) {
        size_t distance = 1 + chance(state, reach), length = 3 + chance(state, 1u << chance(state, 10));
        if (distance <= at && chance(state, 8) < repeats)
            for (; length-- && at < size; at++) data[at] = data[at - distance];
        else
            data[at++] = (uint8_t)(__builtin_ctz(chance(state, 1 << 16) | 1 << 16) * 15 + chance(state, 1 + repeats));
    }
}

static size_t squeeze(uint32_t *state, uint8_t *data, size_t size, uint8_t *packed) {
    z_stream z = {.next_in = data, .next_out = packed, .avail_out = 2 * LARGEST};
    deflateInit2(&z, (int)chance(state, 10), Z_DEFLATED, -MAX_WBITS, 1 + (int)chance(state, 9), (int)chance(state, 5));
    z.avail_in = (uInt)(size / 2);
    deflate(&z, chance(state, 2) ? Z_SYNC_FLUSH : Z_NO_FLUSH);
    z.avail_in += (uInt)(size - size / 2);
    deflate(&z, Z_FINISH);
    deflateEnd(&z);
    return z.total_out;
}

/* True if the engine reads the stream just when zlib does, and as zlib does. Its code tables may be less strict. */
static bool agrees(pc_budget *budget, uint8_t *packed, size_t size, bool is_sound) {
    static pc_inflate_tables tables;
    static uint8_t expected[40 * LARGEST];
    z_stream z = {.next_in = packed, .avail_in = (uInt)size, .next_out = expected, .avail_out = sizeof expected};
    inflateInit2(&z, -MAX_WBITS);
    bool readable = inflate(&z, Z_FINISH) == Z_STREAM_END;
    inflateEnd(&z);
    pc_buffer out = {0};
    pc_budget_begin(budget, -1);
    bool read = pc_inflate_whole(budget, &tables, packed, packed + size, &out);
    bool same = read && out.count == z.total_out && (!out.count || memcmp(out.items, expected, out.count) == 0);
    bool fine = readable ? same : !is_sound && (read || out.count == 0);
    pc_vector_free(budget, &out);
    return fine;
}

int main(void) {
    static uint8_t data[LARGEST], packed[2 * LARGEST];
    static pc_budget budget;
    pc_budget_init(&budget, &(pc_limits){.max_memory = 1 << 30, .max_decoded_bytes = 1 << 30}, NULL, 0);
    int checked = 0;
    for (uint32_t round = 0, state = 1; round < ROUNDS; round++) {
        size_t size = chance(&state, LARGEST >> chance(&state, 16));
        invent(&state, data, size);
        size = squeeze(&state, data, size, packed);
        for (int damage = 0; damage <= DAMAGES; damage++, checked++) {
            if (!agrees(&budget, packed, size, damage == 0)) return printf("round %u, damage %d\n", round, damage), 1;
            packed[chance(&state, (uint32_t)size)] ^= (uint8_t)(1 << chance(&state, 8));
            size -= size > 1 && damage % 4 == 3;
        }
    }
    printf("%d\n", checked);
    return 0;
}
