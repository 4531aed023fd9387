/* LZWDecode (ISO 32000-2, 7.4.4.2). The table holds offsets into the output, which already has every phrase. */
#include "codec/filters.h"

enum { CLEAR_TABLE = 256, END_OF_DATA = 257, FIRST_PHRASE = 258, NARROWEST = 9, WIDEST = 12, CODES = 1 << WIDEST };

typedef struct {
    size_t start, length;
} phrase;

static pc_decode_outcome decode(pc_budget *budget, pc_bytes in, bool early_change, size_t wanted, pc_buffer *out,
                                phrase *table) {
    unsigned width = NARROWEST, next_code = FIRST_PHRASE, bit_count = 0;
    uint32_t bits = 0;
    phrase previous = {0, 0};
    for (size_t read = 0, first = out->count; out->count - first < wanted;) {
        for (; bit_count < width && read < in.size; bit_count += 8) bits = bits << 8 | in.data[read++];
        if (bit_count < width) break; /* writers often leave END_OF_DATA out */
        bit_count -= width;
        unsigned code = bits >> bit_count & ((1u << width) - 1);
        if (code == END_OF_DATA || !pc_tick(budget, 1)) break;
        if (code == CLEAR_TABLE) {
            width = NARROWEST, next_code = FIRST_PHRASE, previous.length = 0;
            continue;
        }
        if (previous.length && next_code < CODES) table[next_code++] = (phrase){previous.start, previous.length + 1};
        if (code >= next_code) return PC_DECODE_DAMAGED;
        size_t length = code < CLEAR_TABLE ? 1 : table[code].length;
        if (!pc_charge_decoded(budget, length) || !pc_vector_reserve(budget, out, length)) break;
        uint8_t *to = out->items + out->count;
        if (code < CLEAR_TABLE) {
            *to = (uint8_t)code;
        } else {
            /* The newest phrase ends with the first byte that is written now. */
            const uint8_t *from = out->items + table[code].start;
            memcpy(to, from, length - 1);
            to[length - 1] = from[length - 1];
        }
        previous = (phrase){out->count, length};
        out->count += length;
        if (width < WIDEST && next_code + early_change >= 1u << width) width++;
    }
    return PC_DECODE_INTACT;
}

pc_decode_outcome pc_decode_lzw(pc_budget *budget, pc_bytes in, bool early_change, size_t wanted, pc_buffer *out) {
    phrase *table = pc_allocate(budget, CODES * sizeof *table);
    if (!table) return PC_DECODE_DAMAGED;
    pc_decode_outcome outcome = decode(budget, in, early_change, wanted, out, table);
    pc_release(budget, table, CODES * sizeof *table);
    return outcome;
}
