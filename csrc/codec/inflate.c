#include "codec/inflate.h"

/* An entry holds, from its low end: the bits that it takes in all (8), those of its code (4), its kind (4), and its
 * value (16), to which the bits after the code are added. */
enum { IS_LITERAL = 1 << 12, IS_BASE = 1 << 13, IS_END = 1 << 14 };
enum {
    DISTANCE_BITS = 8,
    LENGTH_CODE_BITS = 7,
    END_OF_BLOCK = 256,
    ROOM_FOR_A_STEP = 2 + 258 + 32, /* literals, the longest match, and what copying by words writes beyond it */
    SLICE = 256 << 10,              /* bytes between two looks at the budget */
    USUAL_RATIO = 6,
    WORK_PER_BLOCK = 1024
};

typedef enum { LITERALS, DISTANCES, CODE_LENGTHS } alphabet;

typedef struct {
    const uint8_t *at, *end;
    uint64_t bits;
    int count; /* of the bits that are real; negative once the data has run out */
} bit_reader;

/* Tops up to 56 bits or more, which is enough for a length and a distance. */
PC_INLINE void refill(bit_reader *in) {
    if (PC_LIKELY(in->end - in->at >= 8)) {
        uint64_t word;
        memcpy(&word, in->at, sizeof word);
#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
        word = __builtin_bswap64(word);
#endif
        in->bits |= word << in->count;
        in->at += (63 - in->count) >> 3;
        in->count |= 56;
    } else {
        for (; in->count < 56 && in->at < in->end; in->count += 8) in->bits |= (uint64_t)*in->at++ << in->count;
    }
}

PC_INLINE uint32_t take(bit_reader *in, unsigned count) {
    uint32_t value = (uint32_t)in->bits & ((1u << count) - 1);
    in->bits >>= count;
    in->count -= (int)count;
    return value;
}

PC_INLINE uint32_t take_value(bit_reader *in, uint32_t entry) {
    return (entry >> 16) + (take(in, entry & 0xFF) >> (entry >> 8 & 0xF));
}

/* The tables of section 3.2.5 follow a rule: every few symbols, one more extra bit. */
PC_INLINE uint32_t meaning_of(alphabet kind, uint32_t symbol) {
    if (kind == DISTANCES) {
        uint32_t extra = symbol < 4 ? 0 : symbol / 2 - 1, base = symbol < 4 ? symbol : (2 + symbol % 2) << extra;
        return symbol < 30 ? (base + 1) << 16 | IS_BASE | extra : 0;
    }
    if (symbol <= END_OF_BLOCK) return symbol == END_OF_BLOCK ? IS_END : symbol << 16 | IS_LITERAL;
    symbol -= END_OF_BLOCK + 1;
    if (symbol >= 28) return symbol == 28 ? 258u << 16 | IS_BASE : 0;
    uint32_t extra = symbol < 8 ? 0 : symbol / 4 - 1, base = symbol < 8 ? symbol : (4 + symbol % 4) << extra;
    return (base + 3) << 16 | IS_BASE | extra;
}

PC_INLINE bool build(pc_huffman *table, alphabet kind, const uint8_t *lengths, uint32_t count, uint32_t quick_bits) {
    uint16_t next[PC_LONGEST_CODE + 2] = {0};
    memset(table->counts, 0, sizeof table->counts);
    for (uint32_t symbol = 0; symbol < count; symbol++)
        if (lengths[symbol]) table->counts[lengths[symbol]]++;
    for (int length = 1, unused = 1; length <= PC_LONGEST_CODE; length++) {
        if ((unused = 2 * unused - table->counts[length]) < 0) return false;
        next[length + 1] = (uint16_t)(next[length] + table->counts[length]);
    }
    for (uint32_t symbol = 0; symbol < count; symbol++)
        if (lengths[symbol])
            table->entries[next[lengths[symbol]]++] = meaning_of(kind, symbol) + lengths[symbol] * 0x101u;

    /* Codes arrive first bit first, so the table is indexed by them reversed, and doubles with each bit of length. */
    const uint32_t *entry = table->entries;
    table->quick[0] = 0;
    for (uint32_t length = 1, size = 1, reversed = 0; length <= quick_bits; length++) {
        memcpy(table->quick + size, table->quick, size * sizeof *table->quick);
        size *= 2;
        for (uint32_t left = table->counts[length]; left; left--) {
            table->quick[reversed] = *entry++;
            uint32_t carry = 1u << (31 - __builtin_clz((reversed ^ (size - 1)) | 1));
            reversed = (reversed & (carry - 1)) | carry;
        }
    }
    return true;
}

/* 0 if the bits are no code. */
static PC_NOINLINE uint32_t find_long_code(const pc_huffman *table, uint64_t bits) {
    for (uint32_t length = 1, rank = 0, first = 0; length <= PC_LONGEST_CODE; length++, bits >>= 1) {
        rank = 2 * rank + (bits & 1);
        if (rank < table->counts[length]) return table->entries[first + rank];
        rank -= table->counts[length];
        first += table->counts[length];
    }
    return 0;
}

PC_INLINE uint32_t peek(const pc_huffman *table, const bit_reader *in, uint32_t quick_bits) {
    uint32_t entry = table->quick[in->bits & ((1u << quick_bits) - 1)];
    return PC_LIKELY(entry) ? entry : find_long_code(table, in->bits);
}

static bool read_code_lengths(bit_reader *in, pc_huffman *scratch, uint8_t *lengths, uint32_t total) {
    static const uint8_t ORDER[] = {16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15};
    uint8_t own[PC_COUNT(ORDER)] = {0};
    for (uint32_t i = 0, count = take(in, 4) + 4; i < count && in->count >= 0; i++) {
        refill(in);
        own[ORDER[i]] = (uint8_t)take(in, 3);
    }
    if (!build(scratch, CODE_LENGTHS, own, PC_COUNT(own), LENGTH_CODE_BITS)) return false;
    for (uint32_t done = 0; done < total;) {
        if (in->count < 0) return false;
        refill(in);
        uint32_t entry = peek(scratch, in, LENGTH_CODE_BITS), symbol = take_value(in, entry);
        if (!entry || (symbol == 16 && done == 0)) return false;
        if (symbol < 16) {
            lengths[done++] = (uint8_t)symbol;
            continue;
        }
        uint32_t repeats = symbol == 16 ? take(in, 2) + 3 : symbol == 17 ? take(in, 3) + 3 : take(in, 7) + 11;
        if (repeats > total - done) return false;
        memset(lengths + done, symbol == 16 ? lengths[done - 1] : 0, repeats);
        done += repeats;
    }
    return true;
}

static bool read_tables(bit_reader *in, pc_inflate_tables *tables, bool fixed) {
    uint8_t lengths[PC_MOST_SYMBOLS + 32];
    uint32_t literals = fixed ? PC_MOST_SYMBOLS : take(in, 5) + 257, distances = fixed ? 32 : take(in, 5) + 1;
    if (fixed && tables->fixed) return true;
    tables->fixed = fixed;
    if (fixed) { /* section 3.2.6 */
        memset(lengths, 8, PC_MOST_SYMBOLS);
        memset(lengths + 144, 9, 256 - 144);
        memset(lengths + 256, 7, 280 - 256);
        memset(lengths + PC_MOST_SYMBOLS, 5, 32);
    } else if (!read_code_lengths(in, &tables->distances, lengths, literals + distances)) {
        return false;
    }
    return build(&tables->literals, LITERALS, lengths, literals, PC_QUICK_BITS) &&
           build(&tables->distances, DISTANCES, lengths + literals, distances, DISTANCE_BITS);
}

PC_INLINE void copy_match(uint8_t *to, size_t distance, size_t length) {
    const uint8_t *from = to - distance;
    if (PC_LIKELY(distance >= 16)) {
        memcpy(to, from, 16);
        memcpy(to + 16, from + 16, 16);
        for (size_t done = 32; done < length; done += 16) memcpy(to + done, from + done, 16);
    } else if (distance >= 8) {
        for (size_t done = 0; done < length; done += 8) memcpy(to + done, from + done, 8);
    } else if (distance == 1) {
        memset(to, *from, length);
    } else {
        for (size_t done = 0; done < length; done++) to[done] = from[done];
    }
}

typedef enum { BLOCK_ENDED, NEEDS_ROOM, UNSOUND } progress;

/* Decodes until `*position` reaches `pause`, after which ROOM_FOR_A_STEP bytes are free. */
static progress decode_symbols(bit_reader *reader, const pc_inflate_tables *tables, const uint8_t *start,
                               uint8_t **position, const uint8_t *pause) {
    bit_reader in = *reader;
    uint8_t *out = *position;
    progress outcome = NEEDS_ROOM;
    while (PC_LIKELY(out < pause && in.count >= 0)) {
        refill(&in);
        uint32_t entry = peek(&tables->literals, &in, PC_QUICK_BITS);
        if (entry & IS_LITERAL) {
            take(&in, entry & 0xFF);
            *out++ = (uint8_t)(entry >> 16);
            entry = peek(&tables->literals, &in, PC_QUICK_BITS);
            if (entry & IS_LITERAL) {
                take(&in, entry & 0xFF);
                *out++ = (uint8_t)(entry >> 16);
                continue;
            }
            if (PC_UNLIKELY(in.count < 0)) break;
            refill(&in);
        }
        size_t length = take_value(&in, entry);
        if (PC_UNLIKELY(!(entry & IS_BASE))) {
            outcome = entry & IS_END ? BLOCK_ENDED : UNSOUND;
            break;
        }
        entry = peek(&tables->distances, &in, DISTANCE_BITS);
        size_t distance = take_value(&in, entry);
        if (PC_UNLIKELY(!(entry & IS_BASE) || distance > (size_t)(out - start))) {
            outcome = UNSOUND;
            break;
        }
        copy_match(out, distance, length);
        out += length;
    }
    *reader = in;
    *position = out;
    return in.count < 0 ? UNSOUND : outcome;
}

static bool decode_block(pc_budget *budget, bit_reader *in, const pc_inflate_tables *tables, size_t start,
                         pc_buffer *out) {
    progress outcome = NEEDS_ROOM;
    while (outcome == NEEDS_ROOM) {
        size_t expected = PC_MIN((size_t)(in->end - in->at) * USUAL_RATIO, (size_t)SLICE);
        if (!pc_vector_reserve(budget, out, expected + 2 * ROOM_FOR_A_STEP)) return false;
        uint8_t *first = out->items + out->count, *position = first;
        size_t room = PC_MIN(out->capacity - out->count - ROOM_FOR_A_STEP, (size_t)SLICE);
        outcome = decode_symbols(in, tables, out->items + start, &position, first + room);
        out->count += (size_t)(position - first);
        if (!pc_charge_decoded(budget, (size_t)(position - first))) return false;
    }
    return outcome == BLOCK_ENDED;
}

static bool copy_stored_block(pc_budget *budget, bit_reader *in, pc_buffer *out) {
    const uint8_t *at = in->at - in->count / 8;
    if (in->end - at < 4 || (at[0] ^ at[2]) != 0xFF || (at[1] ^ at[3]) != 0xFF) return false;
    size_t length = (size_t)(at[0] | at[1] << 8);
    if (length > (size_t)(in->end - at) - 4) return false;
    *in = (bit_reader){at + 4 + length, in->end, 0, 0};
    return pc_buffer_append(budget, out, at + 4, length) && pc_charge_decoded(budget, length);
}

bool pc_inflate_whole(pc_budget *budget, pc_inflate_tables *tables, const uint8_t *at, const uint8_t *end,
                      pc_buffer *out) {
    enum { STORED, FIXED, DYNAMIC };
    bit_reader in = {at, end, 0, 0};
    size_t start = out->count;
    bool sound = true;
    for (bool last = false; sound && !last;) {
        refill(&in);
        last = take(&in, 1);
        uint32_t type = take(&in, 2);
        if (in.count < 0 || type > DYNAMIC || !pc_tick(budget, WORK_PER_BLOCK))
            sound = false;
        else if (type == STORED)
            sound = copy_stored_block(budget, &in, out);
        else
            sound = read_tables(&in, tables, type == FIXED) && decode_block(budget, &in, tables, start, out);
    }
    if (sound) return true;
    budget->decoded_bytes -= out->count - start; /* whoever tries next charges the same bytes */
    out->count = start;
    return false;
}
