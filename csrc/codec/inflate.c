#include "codec/inflate.h"

/* An entry holds, from its low end: the bits that it takes in all (8), those of its code (6), its kind (2), and its
 * value (16), to which the bits after the code are added. The end of a block has no kind, but a value. */
enum { IS_LENGTH = 1 << 14, IS_LITERAL = 1 << 15, IS_END = 1 << 16 };
enum {
    LENGTH_CODE_BITS = 7,
    BITS_FOR_DISTANCE = PC_LONGEST_CODE + 13,
    SAME_LENGTH = 16, /* as the symbol before */
    END_OF_BLOCK = 256,
    ROOM_FOR_A_STEP = 2 + 258 + 32, /* two literals, the longest match, and what copying by words writes beyond it */
    INPUT_FOR_A_STEP = 16,          /* two words are read */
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

/* Tops up to 56 bits or more, from data that has a whole word left. */
PC_INLINE void refill_by_word(bit_reader *in) {
    in->bits |= pc_load_little_endian(in->at) << in->count;
    in->at += (size_t)(63 - in->count) >> 3;
    in->count |= 56;
}

PC_INLINE void refill(bit_reader *in) {
    if (PC_LIKELY(in->end - in->at >= 8))
        refill_by_word(in);
    else
        for (; in->count < 56 && in->at < in->end; in->count += 8) in->bits |= (uint64_t)*in->at++ << in->count;
}

PC_INLINE uint32_t take(bit_reader *in, unsigned count) {
    uint32_t value = (uint32_t)in->bits & ((1u << count) - 1);
    in->bits >>= count;
    in->count -= (int)count;
    return value;
}

/* Each symbol's table entry, without its code. A symbol that may not occur has none. */
#define TIMES_2(entry, n) entry(n), entry(n + 1)
#define TIMES_4(entry, n) TIMES_2(entry, n), TIMES_2(entry, n + 2)
#define TIMES_8(entry, n) TIMES_4(entry, n), TIMES_4(entry, n + 4)
#define TIMES_16(entry, n) TIMES_8(entry, n), TIMES_8(entry, n + 8)
#define TIMES_64(entry, n) TIMES_16(entry, n), TIMES_16(entry, n + 16), TIMES_16(entry, n + 32), TIMES_16(entry, n + 48)
#define TIMES_256(entry) TIMES_64(entry, 0), TIMES_64(entry, 64), TIMES_64(entry, 128), TIMES_64(entry, 192)

#define LOW_BITS(n) ((1u << (n)) - 1)
static const uint32_t MASKS[] = {TIMES_16(LOW_BITS, 0), TIMES_16(LOW_BITS, 16)};

PC_INLINE size_t take_value(bit_reader *in, uint32_t entry) {
    uint64_t taken = in->bits & MASKS[entry & 0xFF];
    in->bits >>= entry & 63;
    in->count -= (int)(entry & 0xFF);
    return (entry >> 16) + (size_t)(taken >> (entry >> 8 & 63));
}

/* Section 3.2.5: after the first few, every four lengths and every two distances take one more extra bit. */
#define LITERAL(n) ((n) << 16 | IS_LITERAL)
#define SHORT_LENGTH(n) (((n) + 3) << 16 | IS_LENGTH)
#define LENGTH(n) ((((4 + (n) % 4) << ((n) / 4 - 1)) + 3) << 16 | IS_LENGTH | ((n) / 4 - 1))
#define SHORT_DISTANCE(n) (((n) + 1) << 16)
#define DISTANCE(n) ((((2 + (n) % 2) << ((n) / 2 - 1)) + 1) << 16 | ((n) / 2 - 1))
/* Section 3.2.7: the value is a length, over the times that it stands. */
#define CODE_LENGTH(n) (((n) << 8 | 1) << 16)

static const uint32_t MEANINGS[][PC_MOST_SYMBOLS] = {
    [LITERALS] = {TIMES_256(LITERAL), IS_END, TIMES_4(SHORT_LENGTH, 0), TIMES_8(LENGTH, 4), TIMES_16(LENGTH, 12),
                  SHORT_LENGTH(255)},
    [DISTANCES] = {TIMES_2(SHORT_DISTANCE, 0), TIMES_4(DISTANCE, 2), TIMES_8(DISTANCE, 6), TIMES_16(DISTANCE, 14)},
    [CODE_LENGTHS] = {TIMES_16(CODE_LENGTH, 0), (SAME_LENGTH << 8 | 3) << 16 | 2, 3 << 16 | 3, 11 << 16 | 7}};

#define REVERSED(n)                                                                                                    \
    (((n) & 1) << 7 | ((n) & 2) << 5 | ((n) & 4) << 3 | ((n) & 8) << 1 | ((n) & 16) >> 1 | ((n) & 32) >> 3 |           \
     ((n) & 64) >> 5 | (n) >> 7)
static const uint8_t REVERSED_BYTES[256] = {TIMES_256(REVERSED)};

PC_INLINE uint32_t reversed(uint32_t code) {
    return REVERSED_BYTES[code >> 8 & 0xFF] | REVERSED_BYTES[code & 0xFF] << 8;
}

PC_INLINE uint32_t quick_bits_of(alphabet kind) {
    return kind == LITERALS ? PC_QUICK_BITS : kind == DISTANCES ? PC_DISTANCE_BITS : LENGTH_CODE_BITS;
}

/* For each length, a list of its symbols in rising order. */
typedef struct {
    uint16_t first[PC_LONGEST_CODE + 1], next[PC_MOST_SYMBOLS];
} symbol_lists;

enum { NO_SYMBOL = UINT16_MAX, ALL_CODES = 0x10000 };

PC_INLINE void list_symbols(const uint8_t *lengths, size_t count, symbol_lists *lists) {
    memset(lists->first, 0xFF, sizeof lists->first);
#define LIST(symbol)                                                                                                   \
    (length = lengths[symbol], lists->next[symbol] = lists->first[length], lists->first[length] = (uint16_t)(symbol))
#define LIST_BACK(n) LIST(count - 1 - (n))
    size_t length;
    for (; count >= 8; count -= 8)
        if (pc_load_little_endian(lengths + count - 8)) TIMES_8(LIST_BACK, 0); /* content uses few of the 256 bytes */
    for (; count; count--) LIST_BACK(0);
}

/* False if there are more codes than their lengths allow. */
PC_INLINE bool build(pc_inflate_tables *tables, alphabet kind, const uint8_t *lengths, uint32_t count) {
    symbol_lists lists;
    list_symbols(lengths, count, &lists);

    /* Codes arrive first bit first, so the table is indexed by them reversed, and doubles with each bit of length. */
    uint32_t *quick = tables->quick[kind != LITERALS], length = 1, code = 0;
    quick[0] = 0;
    for (uint32_t size = 1; length <= quick_bits_of(kind); length++, size *= 2) {
        if (size < 8)
            for (uint32_t i = 0; i < 4; i++) quick[size + i] = quick[i];
        else
            memcpy(quick + size, quick, size * sizeof *quick);
        for (size_t symbol = lists.first[length]; symbol != NO_SYMBOL; symbol = lists.next[symbol]) {
            quick[reversed(code)] = MEANINGS[kind][symbol] + length * 0x101;
            code += ALL_CODES >> length;
        }
    }
    pc_huffman *table = &tables->codes[kind != LITERALS];
    for (uint32_t listed = 0; kind != CODE_LENGTHS && length <= PC_LONGEST_CODE; length++) {
        for (size_t symbol = lists.first[length]; symbol != NO_SYMBOL; symbol = lists.next[symbol]) {
            table->entries[listed++] = MEANINGS[kind][symbol] + length * 0x101;
            code += ALL_CODES >> length;
        }
        table->ends[length] = code, table->counts[length] = listed;
    }
    return code <= ALL_CODES;
}

/* Looks up a code that is too long for the quick table; 0 if the bits are no code. */
static PC_NOINLINE uint32_t find_long_code(const pc_inflate_tables *tables, alphabet kind, uint64_t bits) {
    const pc_huffman *table = &tables->codes[kind];
    uint32_t code = reversed((uint32_t)bits);
    for (uint32_t length = quick_bits_of(kind) + 1; length <= PC_LONGEST_CODE; length++)
        if (code < table->ends[length])
            return table->entries[table->counts[length] - 1 - ((table->ends[length] - 1 - code) >> (16 - length))];
    return 0;
}

static bool read_code_lengths(bit_reader *in, pc_inflate_tables *scratch, uint8_t *lengths, uint32_t total) {
    static const uint8_t ORDER[] = {16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15};
    uint8_t own[PC_COUNT(ORDER)] = {0};
    for (uint32_t i = 0, count = take(in, 4) + 4; i < count && in->count >= 0; i++) {
        refill(in);
        own[ORDER[i]] = (uint8_t)take(in, 3);
    }
    if (!build(scratch, CODE_LENGTHS, own, PC_COUNT(ORDER))) return false;
    bit_reader own_reader = *in; /* a local copy, which stores to `lengths` cannot alias */
    uint32_t done = 0;
    for (uint64_t length = 0; done < total;) {
        if (own_reader.count < 0) return false;
        refill(&own_reader);
        uint32_t entry = scratch->quick[DISTANCES][own_reader.bits % (1 << LENGTH_CODE_BITS)];
        uint32_t value = (uint32_t)take_value(&own_reader, entry);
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

PC_INLINE uint32_t next_entry(const bit_reader *in, const pc_inflate_tables *tables, alphabet kind) {
    return tables->quick[kind][in->bits % (1 << (kind == LITERALS ? PC_QUICK_BITS : PC_DISTANCE_BITS))];
}

PC_INLINE void take_literal(bit_reader *in, uint32_t entry, uint8_t **out) {
    *(*out)++ = (uint8_t)(entry >> 16);
    take(in, entry & 0xFF);
}

/* Decodes until `*out` reaches `pause`, after which ROOM_FOR_A_STEP bytes are free. Unless `is_near_end`, it also
 * pauses where the data may be too short for a step. */
PC_INLINE progress decode_symbols(bit_reader *reader, const pc_inflate_tables *tables, const uint8_t *start,
                                  uint8_t **place, const uint8_t *pause, const bool is_near_end) {
    bit_reader in = *reader; /* local copies, which stores to the output cannot alias */
    uint8_t *out = *place;
    progress outcome = GOES_ON;
    const uint8_t *last_step = is_near_end ? in.end : in.end - INPUT_FOR_A_STEP;
#define REFILL() (is_near_end ? refill(&in) : refill_by_word(&in))
    REFILL();
    /* The next entry is looked up as early as can be, so that a branch that was guessed wrong does not delay it. */
    uint32_t entry = next_entry(&in, tables, LITERALS);
    while (PC_LIKELY(out < pause && (is_near_end ? in.count >= 0 : in.at <= last_step))) {
        if (entry & IS_LITERAL) {
            take_literal(&in, entry, &out);
            if ((entry = next_entry(&in, tables, LITERALS)) & IS_LITERAL) {
                take_literal(&in, entry, &out);
                if ((entry = next_entry(&in, tables, LITERALS)) & IS_LITERAL) {
                    take_literal(&in, entry, &out);
                    entry = next_entry(&in, tables, LITERALS);
                    REFILL();
                    continue;
                }
            }
        }
        if (PC_UNLIKELY(!(entry & IS_LENGTH))) {
            if (!entry) entry = find_long_code(tables, LITERALS, in.bits);
            if (entry & IS_LITERAL) {
                take_literal(&in, entry, &out);
                REFILL();
                entry = next_entry(&in, tables, LITERALS);
                continue;
            }
            if (!(entry & IS_LENGTH)) {
                take(&in, entry & 0xFF);
                outcome = entry & IS_END ? BLOCK_ENDED : UNSOUND;
                break;
            }
        }
        size_t length = take_value(&in, entry);
        entry = next_entry(&in, tables, DISTANCES);
        if (PC_UNLIKELY(in.count < BITS_FOR_DISTANCE)) REFILL();
        size_t distance = take_value(&in, entry);
        if (PC_UNLIKELY(distance - 1 >= (size_t)(out - start))) { /* a code that is long, or none, gives 0 */
            if (!entry) distance = take_value(&in, find_long_code(tables, DISTANCES, in.bits));
            if (distance - 1 >= (size_t)(out - start)) {
                outcome = UNSOUND;
                break;
            }
        }
        REFILL();
        entry = next_entry(&in, tables, LITERALS);
        copy_match(out, distance, length);
        out += length;
    }
#undef REFILL
    *reader = in, *place = out;
    return in.count < 0 ? UNSOUND : outcome;
}

static PC_NOINLINE progress decode_quickly(bit_reader *in, const pc_inflate_tables *tables, const uint8_t *start,
                                           uint8_t **out, const uint8_t *pause) {
    return decode_symbols(in, tables, start, out, pause, false);
}

static bool decode_block(pc_budget *budget, bit_reader *in, const pc_inflate_tables *tables, size_t start,
                         pc_buffer *out) {
    progress outcome = GOES_ON;
    while (outcome == GOES_ON) {
        size_t left = (size_t)(in->end - in->at), expected = PC_MIN(left * USUAL_RATIO, (size_t)SLICE);
        if (!pc_vector_reserve(budget, out, expected + 2 * ROOM_FOR_A_STEP)) return false;
        uint8_t *first = out->items + out->count, *next = first;
        const uint8_t *pause = first + PC_MIN(out->capacity - out->count - ROOM_FOR_A_STEP, (size_t)SLICE);
        outcome = left > 2 * INPUT_FOR_A_STEP ? decode_quickly(in, tables, out->items + start, &next, pause)
                                              : decode_symbols(in, tables, out->items + start, &next, pause, true);
        out->count += (size_t)(next - first);
        if (!pc_charge_decoded(budget, (size_t)(next - first))) return false;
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
