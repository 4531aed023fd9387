#include "codec/inflate.h"

/* An entry holds, from its low end: the bits that it takes in all (8), those of its code (4), its kind (4), and its
 * value (16), to which the bits after the code are added. */
enum { IS_LENGTH = 1 << 12, IS_LITERAL = 1 << 13, IS_DISTANCE = 1 << 14, IS_END = 1 << 15 };
_Static_assert(IS_LENGTH == sizeof(uint32_t) << PC_QUICK_BITS, "a length's flag is the way to the table of distances");
enum {
    SHORT_MATCH = 32,
    LENGTH_CODE_BITS = 7,
    SAME_LENGTH = 16, /* as the symbol before */
    END_OF_BLOCK = 256,
    ROOM_FOR_A_STEP = 1 + 258 + 32, /* a literal, the longest match, and what copying by words writes beyond it */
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

/* Tops up to 56 bits or more, which is enough for any two codes: two distances never follow each other. */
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

/* Returns a symbol's table entry, without its code. The tables of section 3.2.5 are computed, as they follow a rule:
 * every few symbols, one more extra bit. */
PC_INLINE uint32_t meaning_of(alphabet kind, uint32_t symbol) {
    if (kind == CODE_LENGTHS) { /* section 3.2.7: the value is a length, over the times that it stands */
        if (symbol < 16) return (symbol << 8 | 1) << 16;
        return symbol == 16 ? (SAME_LENGTH << 8 | 3) << 16 | 2 : symbol == 17 ? 3 << 16 | 3 : 11 << 16 | 7;
    }
    if (kind == DISTANCES) {
        uint32_t extra = symbol < 4 ? 0 : symbol / 2 - 1, base = symbol < 4 ? symbol : (2 + symbol % 2) << extra;
        return symbol < 30 ? (base + 1) << 16 | IS_DISTANCE | extra : 0;
    }
    if (symbol <= END_OF_BLOCK) return symbol == END_OF_BLOCK ? IS_END : symbol << 16 | IS_LITERAL;
    symbol -= END_OF_BLOCK + 1;
    if (symbol >= 28) return symbol == 28 ? 258u << 16 | IS_LENGTH : 0;
    uint32_t extra = symbol < 8 ? 0 : symbol / 4 - 1, base = symbol < 8 ? symbol : (4 + symbol % 4) << extra;
    return (base + 3) << 16 | IS_LENGTH | extra;
}

PC_INLINE bool build(pc_inflate_tables *tables, alphabet kind, const uint8_t *lengths, uint32_t count) {
    pc_huffman *table = &tables->codes[kind != LITERALS];
    uint32_t *quick = tables->quick[kind != LITERALS],
             quick_bits = kind == CODE_LENGTHS ? LENGTH_CODE_BITS : PC_QUICK_BITS;
    uint16_t next[PC_LONGEST_CODE + 2] = {0};
    memset(table->counts, 0, sizeof table->counts);
    uint16_t used[PC_MOST_SYMBOLS], *end = used;
    for (uint32_t symbol = 0; symbol < count; symbol++) *end = (uint16_t)symbol, end += lengths[symbol] != 0;
    for (const uint16_t *symbol = used; symbol < end; symbol++) table->counts[lengths[*symbol]]++;
    for (int length = 1, unused = 1; length <= PC_LONGEST_CODE; length++) {
        if ((unused = 2 * unused - table->counts[length]) < 0) return false;
        next[length + 1] = (uint16_t)(next[length] + table->counts[length]);
    }
    for (const uint16_t *symbol = used; symbol < end; symbol++)
        table->entries[next[lengths[*symbol]]++] = meaning_of(kind, *symbol) + lengths[*symbol] * 0x101u;

    /* Codes arrive first bit first, so the table is indexed by them reversed, and doubles with each bit of length. */
    const uint32_t *entry = table->entries;
    quick[0] = 0;
    for (uint32_t length = 1, size = 1, reversed = 0; length <= quick_bits; length++) {
        memcpy(quick + size, quick, size * sizeof *quick);
        size *= 2;
        for (uint32_t left = table->counts[length]; left; left--) {
            quick[reversed] = *entry++;
            uint32_t carry = 1u << (31 - __builtin_clz((reversed ^ (size - 1)) | 1));
            reversed = (reversed & (carry - 1)) | carry;
        }
    }
    return true;
}

/* Looks up a code that is too long for the quick table; 0 if the bits are no code. */
static PC_NOINLINE uint32_t find_long_code(const pc_huffman *table, uint64_t bits) {
    for (uint32_t length = 1, rank = 0, first = 0; length <= PC_LONGEST_CODE; length++, bits >>= 1) {
        rank = 2 * rank + (bits & 1);
        if (rank < table->counts[length]) return table->entries[first + rank];
        rank -= table->counts[length];
        first += table->counts[length];
    }
    return 0;
}

static bool read_code_lengths(bit_reader *in, pc_inflate_tables *scratch, uint8_t *lengths, uint32_t total) {
    static const uint8_t ORDER[] = {16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15};
    uint8_t own[PC_COUNT(ORDER)] = {0};
    for (uint32_t i = 0, count = take(in, 4) + 4; i < count && in->count >= 0; i++) {
        refill(in);
        own[ORDER[i]] = (uint8_t)take(in, 3);
    }
    if (!build(scratch, CODE_LENGTHS, own, PC_COUNT(own))) return false;
    bit_reader own_reader = *in; /* a local copy, which stores to `lengths` cannot alias */
    uint32_t done = 0;
    for (uint64_t length = 0; done < total;) {
        if (own_reader.count < 0) return false;
        refill(&own_reader);
        uint32_t entry = scratch->quick[DISTANCES][own_reader.bits % (1 << LENGTH_CODE_BITS)];
        uint32_t value = take_value(&own_reader, entry);
        if (!entry || (done == 0 && value >> 8 == SAME_LENGTH)) return false;
        length = (length & -(uint64_t)(value >> 8 == SAME_LENGTH)) | (value >> 8) % SAME_LENGTH;
        uint64_t eight = length * 0x0101010101010101; /* only zeros stand more often, and those are there already */
        memcpy(lengths + done, &eight, sizeof eight);
        done += value & 0xFF;
    }
    *in = own_reader;
    return done == total;
}

static bool read_tables(bit_reader *in, pc_inflate_tables *tables, bool fixed) {
    uint8_t lengths[PC_MOST_SYMBOLS + 32 + sizeof(uint64_t)] = {0};
    uint32_t literals = fixed ? PC_MOST_SYMBOLS : take(in, 5) + 257, distances = fixed ? 32 : take(in, 5) + 1;
    if (fixed && tables->fixed) return true;
    tables->fixed = fixed;
    if (fixed) { /* section 3.2.6 */
        memset(lengths, 8, PC_MOST_SYMBOLS);
        memset(lengths + 144, 9, 256 - 144);
        memset(lengths + 256, 7, 280 - 256);
        memset(lengths + PC_MOST_SYMBOLS, 5, 32);
    } else if (!read_code_lengths(in, tables, lengths, literals + distances)) {
        return false;
    }
    return build(tables, LITERALS, lengths, literals) && build(tables, DISTANCES, lengths + literals, distances);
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

typedef enum { BLOCK_ENDED, GOES_ON, UNSOUND } progress;

typedef struct {
    bit_reader in;
    uint8_t *out;
    size_t after_length; /* IS_LENGTH if the last code was one, or 0 */
    size_t length;       /* that length, or 1 */
} decoder;

#define BYTES_4(n) n, n + 1, n + 2, n + 3
#define BYTES_16(n) BYTES_4(n), BYTES_4(n + 4), BYTES_4(n + 8), BYTES_4(n + 12)
#define BYTES_64(n) BYTES_16(n), BYTES_16(n + 16), BYTES_16(n + 32), BYTES_16(n + 48)
static const uint8_t EVERY_BYTE[258 + SHORT_MATCH] = {BYTES_64(0), BYTES_64(64), BYTES_64(128), BYTES_64(192)};

/* Decodes one code without branching on its kind: a literal is a copy from EVERY_BYTE, and a length is a copy of no
 * bytes. Literals and matches alternate at random, and a mispredicted branch costs more than decoding does. */
PC_INLINE progress decode_code(decoder *d, const pc_inflate_tables *tables, const uint8_t *start) {
    const uint32_t *quick = (const uint32_t *)((const char *)tables->quick + d->after_length);
    uint32_t entry = quick[d->in.bits % (1 << PC_QUICK_BITS)];
    if (PC_UNLIKELY(!(entry & (IS_LITERAL | IS_LENGTH | IS_DISTANCE)))) {
        if (!entry) entry = find_long_code(&tables->codes[d->after_length != 0], d->in.bits);
        if (!(entry & (IS_LITERAL | IS_LENGTH | IS_DISTANCE))) {
            take(&d->in, entry & 0xFF);
            return entry & IS_END ? BLOCK_ENDED : UNSOUND;
        }
    }
    size_t value = take_value(&d->in, entry);
    size_t if_distance = -(d->after_length / IS_LENGTH), distance = value & if_distance;
    if (PC_UNLIKELY(distance > (size_t)(d->out - start))) return UNSOUND;
    if (PC_UNLIKELY(d->length - 1 > PC_MIN(value - 1, SHORT_MATCH - 1))) {
        copy_match(d->out, distance, d->length);
    } else {
        uintptr_t literal = (uintptr_t)EVERY_BYTE + value, match = (uintptr_t)d->out - distance;
        const uint8_t *from = (const uint8_t *)(literal ^ ((literal ^ match) & if_distance));
        uint8_t first[16], second[16];
        memcpy(first, from, 16), memcpy(second, from + 16, 16);
        memcpy(d->out, first, 16), memcpy(d->out + 16, second, 16);
    }
    d->after_length = entry & IS_LENGTH;
    size_t if_length = -(d->after_length / IS_LENGTH);
    d->out += d->length + if_length;
    d->length = ((value - 1) & if_length) + 1;
    return GOES_ON;
}

/* Decodes until `out` reaches `pause`, after which ROOM_FOR_A_STEP bytes are free. */
static progress decode_symbols(decoder *state, const pc_inflate_tables *tables, const uint8_t *start,
                               const uint8_t *pause) {
    decoder d = *state;
    progress outcome = GOES_ON;
    while (PC_LIKELY(d.out < pause && d.in.count >= 0)) {
        refill(&d.in);
        if (PC_UNLIKELY((outcome = decode_code(&d, tables, start)) != GOES_ON)) break;
        if (PC_UNLIKELY((outcome = decode_code(&d, tables, start)) != GOES_ON)) break;
    }
    *state = d;
    return d.in.count < 0 ? UNSOUND : outcome;
}

static bool decode_block(pc_budget *budget, bit_reader *in, const pc_inflate_tables *tables, size_t start,
                         pc_buffer *out) {
    progress outcome = GOES_ON;
    decoder d = {.in = *in, .length = 1};
    while (outcome == GOES_ON) {
        size_t expected = PC_MIN((size_t)(d.in.end - d.in.at) * USUAL_RATIO, (size_t)SLICE);
        if (!pc_vector_reserve(budget, out, expected + 2 * ROOM_FOR_A_STEP)) return false;
        uint8_t *first = out->items + out->count;
        d.out = first;
        size_t room = PC_MIN(out->capacity - out->count - ROOM_FOR_A_STEP, (size_t)SLICE);
        outcome = decode_symbols(&d, tables, out->items + start, first + room);
        out->count += (size_t)(d.out - first);
        if (!pc_charge_decoded(budget, (size_t)(d.out - first))) return false;
    }
    *in = d.in;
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
