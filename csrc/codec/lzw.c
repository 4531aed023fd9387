/* LZWDecode (ISO 32000-2, 7.4.4.2). The table holds offsets into the output, which already has every phrase. */
#include "codec/filters.h"

enum { CLEAR_TABLE = 256, END_OF_DATA = 257, FIRST_PHRASE = 258, NARROWEST = 9, WIDEST = 12, CODES = 1 << WIDEST };
enum {
    SLICE = 8 << 10, /* bytes between two looks at the budget */
    STEP = 16,       /* most phrases are no longer, and are copied as so many bytes */
};

typedef struct {
    size_t start, length;
} phrase;

typedef struct {
    pc_bytes in;
    size_t read;
    uint32_t bits;
    unsigned bit_count, width, next_code;
    phrase previous;
} decoder;

typedef enum { GOES_ON, ENDED, DAMAGED } progress;

/* Decodes so many codes, or until `out` has `enough` bytes. It has room for those, a phrase and a copy's step. */
static progress decode_some(decoder *state, bool early_change, phrase *table, pc_buffer *out, size_t enough) {
    decoder d = *state; /* local copies, which stores to the output cannot alias */
    uint8_t *bytes = out->items;
    size_t count = out->count;
    progress outcome = GOES_ON;
    for (unsigned left = CODES; left && count < enough; left--) {
        for (; d.bit_count < d.width && d.read < d.in.size; d.bit_count += 8)
            d.bits = d.bits << 8 | d.in.data[d.read++];
        /* Writers often leave END_OF_DATA out. */
        unsigned code =
            d.bit_count < d.width ? END_OF_DATA : d.bits >> (d.bit_count -= d.width) & ((1u << d.width) - 1);
        if (code == CLEAR_TABLE) {
            d.width = NARROWEST, d.next_code = FIRST_PHRASE, d.previous.length = 0;
            continue;
        }
        if (d.previous.length && d.next_code < CODES)
            table[d.next_code++] = (phrase){d.previous.start, d.previous.length + 1};
        if (code == END_OF_DATA || code >= d.next_code) {
            outcome = code == END_OF_DATA ? ENDED : DAMAGED;
            break;
        }
        size_t length = code < CLEAR_TABLE ? 1 : table[code].length;
        if (code < CLEAR_TABLE) {
            bytes[count] = (uint8_t)code;
        } else {
            const uint8_t *from = bytes + table[code].start;
            if (length <= STEP)
                memmove(bytes + count, from, STEP);
            else
                memcpy(bytes + count, from, length - 1);
            bytes[count + length - 1] = from[length - 1]; /* the newest phrase ends with its own first byte */
        }
        d.previous = (phrase){count, length};
        count += length;
        if (d.width < WIDEST && d.next_code + early_change >= 1u << d.width) d.width++;
    }
    *state = d;
    out->count = count;
    return outcome;
}

static pc_decode_outcome decode(pc_budget *budget, pc_bytes in, bool early_change, size_t wanted, pc_buffer *out,
                                phrase *table) {
    decoder d = {in, .width = NARROWEST, .next_code = FIRST_PHRASE};
    progress outcome = GOES_ON;
    for (size_t made = 0; outcome == GOES_ON && made < wanted;) {
        size_t before = out->count, read = d.read, slice = PC_MIN(wanted - made, (size_t)SLICE);
        if (!pc_vector_reserve(budget, out, slice + CODES + STEP)) break;
        outcome = decode_some(&d, early_change, table, out, before + slice);
        made += out->count - before;
        if (!pc_charge_decoded(budget, out->count - before) || !pc_tick(budget, d.read - read)) break;
    }
    return outcome == DAMAGED ? PC_DECODE_DAMAGED : PC_DECODE_INTACT;
}

pc_decode_outcome pc_decode_lzw(pc_budget *budget, pc_bytes in, bool early_change, size_t wanted, pc_buffer *out) {
    phrase *table = pc_allocate(budget, CODES * sizeof *table);
    if (!table) return PC_DECODE_DAMAGED;
    pc_decode_outcome outcome = decode(budget, in, early_change, wanted, out, table);
    pc_release(budget, table, CODES * sizeof *table);
    return outcome;
}
