/* Reads the operands of one operator. This is the engine's hottest loop, so the common tokens are scanned here, and
 * only the rest go to the general lexer. */
#ifndef PC_CONTENT_OPERANDS_H
#define PC_CONTENT_OPERANDS_H

#ifdef __SSE2__
#include <emmintrin.h>
#endif

#include "base/vector.h"
#include "syntax/lexer.h"

/* This many closing parentheses pad every content stream. One ends any token, so the loops below need no bounds check;
 * the rest let 16 bytes be loaded at once. */
enum { PC_CONTENT_PADDING = 16 };

PC_INLINE bool pc_pad_content(pc_budget *budget, pc_buffer *content) {
    return pc_buffer_append(budget, content, "))))))))))))))))", PC_CONTENT_PADDING);
}

#define PC_OP1(a) ((uint32_t)(a))
#define PC_OP2(a, b) ((uint32_t)(a) << 8 | (uint32_t)(b))
#define PC_OP3(a, b, c) (PC_OP2(a, b) << 8 | (uint32_t)(c))

enum {
    PC_OP_END = 0,
    PC_OP_UNKNOWN = 1,
    PC_WORK_PER_ODD_TOKEN = 16,
    PC_MOST_OPERANDS = 40 /* a colour has at most 32 components */
};

typedef enum {
    PC_OPERAND_NUMBER,
    PC_OPERAND_NAME,
    PC_OPERAND_STRING,
    PC_OPERAND_ARRAY,
    PC_OPERAND_DICT
} pc_operand_type;

typedef struct {
    union {
        double number;
        const uint8_t *bytes; /* decoded; the source of a dictionary */
    };
    uint32_t length;
    pc_operand_type type;
} pc_operand;

typedef struct {
    pc_operand items[PC_MOST_OPERANDS];
    size_t count;
    PC_VECTOR(pc_operand) array; /* the items of the last array */
    pc_buffer decoded;           /* as large as the longest stream run so far, so it never moves under an operand */
} pc_operands;

/* Reads one operand by the general lexer. False for a token that is none. */
bool pc_read_any_operand(pc_operands *operands, pc_lexer *lexer, pc_operand *out);
/* Reads the items after a "[". */
void pc_read_array_operand(pc_budget *budget, pc_operands *operands, pc_lexer *lexer);

/* Scans a number, and returns its end; null for an unusual spelling. */
PC_INLINE const uint8_t *pc_scan_plain_number(const uint8_t *at, pc_operand *out) {
    enum { MOST_DIGITS = 15 };
    static const double scales[2][MOST_DIGITS + 1] = {
        {1, 1e-1, 1e-2, 1e-3, 1e-4, 1e-5, 1e-6, 1e-7, 1e-8, 1e-9, 1e-10, 1e-11, 1e-12, 1e-13, 1e-14, 1e-15},
        {-1, -1e-1, -1e-2, -1e-3, -1e-4, -1e-5, -1e-6, -1e-7, -1e-8, -1e-9, -1e-10, -1e-11, -1e-12, -1e-13, -1e-14,
         -1e-15}};
    size_t negative = *at == '-', decimals = 0;
    const uint8_t *first = at += negative;
    uint64_t digits = 0;
    for (unsigned digit; (digit = (unsigned)*at - '0') < 10; at++) digits = digits * 10 + digit;
    if (*at == '.') {
        const uint8_t *fraction = ++at;
        for (unsigned digit; (digit = (unsigned)*at - '0') < 10; at++) digits = digits * 10 + digit;
        decimals = (size_t)(at - fraction);
    }
    if (PC_UNLIKELY((size_t)(at - first - 1) > MOST_DIGITS || (unsigned)*at - '-' < 2)) return NULL;
    out->number = (double)(int64_t)digits * scales[negative][decimals];
    out->type = PC_OPERAND_NUMBER;
    return at;
}

PC_INLINE bool pc_starts_number(uint8_t byte) {
    return (uint8_t)(byte - '-') <= '9' - '-' && byte != '/';
}

/* Scans a name, and returns its end; null if it has an escape. */
PC_INLINE const uint8_t *pc_scan_plain_name(const uint8_t *at, pc_operand *out) {
    const uint8_t *first = ++at;
    for (; pc_is_regular(*at); at++)
        if (PC_UNLIKELY(*at == '#')) return NULL;
    *out = (pc_operand){{.bytes = first}, (uint32_t)(at - first), PC_OPERAND_NAME};
    return at;
}

/* Scans a string, and returns its end; null if it has an escape or a parenthesis in it, or no end. */
PC_INLINE const uint8_t *pc_scan_plain_string(const uint8_t *at, const uint8_t *end, pc_operand *out) {
    const uint8_t *first = ++at;
#ifdef __SSE2__
    for (;; at += sizeof(__m128i)) {
        __m128i bytes = _mm_loadu_si128((const __m128i *)at);
        __m128i parentheses = _mm_cmpeq_epi8(_mm_or_si128(bytes, _mm_set1_epi8(1)), _mm_set1_epi8(')'));
        int found = _mm_movemask_epi8(_mm_or_si128(parentheses, _mm_cmpeq_epi8(bytes, _mm_set1_epi8('\\'))));
        if (!found) continue;
        at += __builtin_ctz((unsigned)found);
        break;
    }
#else
    while (!(pc_byte_class[*at] & PC_BYTE_STRING_SYNTAX)) at++;
#endif
    if (PC_UNLIKELY(*at != ')' || at == end)) return NULL;
    *out = (pc_operand){{.bytes = first}, (uint32_t)(at - first), PC_OPERAND_STRING};
    return at + 1;
}

/* Scans a hex string into `decoded`, and returns its end; null for anything but whole pairs of digits. */
PC_INLINE const uint8_t *pc_scan_plain_hex(const uint8_t *at, pc_buffer *decoded, pc_operand *out) {
    uint8_t *first = decoded->items + decoded->count, *next = first;
    for (at++; pc_hex_value[at[0]] < 16 && pc_hex_value[at[1]] < 16; at += 2)
        *next++ = (uint8_t)(pc_hex_value[at[0]] << 4 | pc_hex_value[at[1]]);
    if (PC_UNLIKELY(*at != '>')) return NULL;
    decoded->count += (size_t)(next - first);
    *out = (pc_operand){{.bytes = first}, (uint32_t)(next - first), PC_OPERAND_STRING};
    return at + 1;
}

/* Returns the operator that follows the operands, packed as by PC_OP. */
PC_INLINE uint32_t pc_read_operator(pc_budget *budget, pc_operands *operands, pc_lexer *lexer) {
    const uint8_t *at = lexer->at;
    size_t count = operands->decoded.count = 0;
    for (;;) {
        while (pc_is_space(*at)) at++;
        uint8_t first = *at;
        pc_operand *operand = &operands->items[count];
        const uint8_t *after = NULL;
        if (pc_starts_number(first)) {
            after = pc_scan_plain_number(at, operand);
        } else if (pc_is_regular(first) && first != '+') {
            const uint8_t *start = at;
            uint32_t code = 0;
            do code = code << 8 | *at++;
            while (pc_is_regular(*at) && !pc_starts_number(*at)); /* writers leave out the space in "Td10 0 Td" */
            lexer->at = at;
            operands->count = count;
            return at - start <= 3 ? code : PC_OP_UNKNOWN;
        } else if (first == '/') {
            after = pc_scan_plain_name(at, operand);
        } else if (first == '(') {
            after = pc_scan_plain_string(at, lexer->end, operand);
        } else if (first == '[') {
            lexer->at = at + 1;
            pc_read_array_operand(budget, operands, lexer);
            operand->type = PC_OPERAND_ARRAY;
            after = lexer->at;
        } else if (first == '<') {
            after = pc_scan_plain_hex(at, &operands->decoded, operand);
        }
        if (PC_UNLIKELY(!after)) {
            lexer->at = at;
            if (at == lexer->end) return PC_OP_END;
            bool is_operand = pc_read_any_operand(operands, lexer, operand);
            after = lexer->at;
            if (!pc_tick(budget, PC_WORK_PER_ODD_TOKEN + (size_t)(after - at))) return PC_OP_END;
            count -= !is_operand;
        }
        at = after;
        if (PC_UNLIKELY(++count == PC_MOST_OPERANDS)) {
            if (!pc_tick(budget, 4 * PC_MOST_OPERANDS)) return PC_OP_END;
            count /= 2; /* an operator takes the last of its operands */
            memcpy(operands->items, operands->items + count, count * sizeof *operand);
        }
    }
}

#endif
