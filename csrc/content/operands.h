/* Reads the operands of one operator. This is the engine's hottest loop, so the common tokens are scanned here, and
 * only the rest go to the general lexer. */
#ifndef PC_CONTENT_OPERANDS_H
#define PC_CONTENT_OPERANDS_H

#include "base/lanes.h"
#include "base/vector.h"
#include "content/content.h"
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
    PC_OP_DONE = 2,
    PC_WORK_PER_ODD_TOKEN = 16,
    PC_MOST_OPERANDS = 40 /* a colour has at most 32 components */
};

/* The classes of byte after an operator. Writers leave out the space in "Td10 0 Td". */
enum { PC_ENDS_OPERATOR = PC_BYTE_SPACE | PC_BYTE_DELIMITER | PC_BYTE_NUMERIC };

typedef enum {
    PC_OPERAND_NUMBER,
    PC_OPERAND_NAME,
    PC_OPERAND_STRING,
    PC_OPERAND_ARRAY,
    PC_OPERAND_DICT,
    PC_OPERAND_MCID /* a dictionary that has nothing else */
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
    pc_operand *end;             /* of those that were read */
    pc_operand *numbers;         /* the first of the numbers at the end */
    PC_VECTOR(pc_operand) array; /* the items of the last array */
    pc_buffer decoded;           /* as large as the longest stream run so far, so it never moves under an operand */
} pc_operands;

/* Reads one operand by the general lexer. False for a token that is none. */
bool pc_read_any_operand(pc_operands *operands, pc_lexer *lexer, pc_operand *out);
/* Reads the items after a "[". */
void pc_read_array_operand(pc_budget *budget, pc_operands *operands, pc_lexer *lexer);

enum { PC_MOST_DIGITS = 15 };
/* The value of the last digit of a number with so many decimals, positive and negative. */
extern const double pc_digit_values[2][PC_MOST_DIGITS + 1];

/* Scans a number, and returns its end; null for an unusual spelling. */
PC_INLINE const uint8_t *pc_scan_plain_number(const uint8_t *at, double *number) {
    size_t negative = *at == '-';
    const uint8_t *first = at += negative;
    const double *value = pc_digit_values[negative];
    uint64_t digits = 0, digit;
    for (; (digit = (uint64_t)*at - '0') < 10; at++) digits = digits * 10 + digit;
    size_t decimals = 0;
    if (*at == '.') {
        const uint8_t *fraction = ++at;
        for (; (digit = (uint64_t)*at - '0') < 10; at++) digits = digits * 10 + digit;
        decimals = (size_t)(at - fraction);
    }
    if (PC_UNLIKELY((size_t)(at - first - 1) > PC_MOST_DIGITS || pc_byte_class[*at] & PC_BYTE_NUMERIC)) return NULL;
    *number = (double)(int64_t)digits * value[decimals];
    return at;
}

PC_INLINE bool pc_starts_number(uint8_t byte) {
    return pc_byte_class[byte] & PC_BYTE_NUMERIC;
}

/* Scans a name, and returns its end; null if it has an escape. */
PC_INLINE const uint8_t *pc_scan_plain_name(const uint8_t *at, pc_operand *out) {
    const uint8_t *first = ++at;
    while (!(pc_byte_class[*at] & (PC_BYTE_SPACE | PC_BYTE_DELIMITER | PC_BYTE_NAME_ESCAPE))) at++;
    *out = (pc_operand){{.bytes = first}, (uint32_t)(at - first), PC_OPERAND_NAME};
    return PC_UNLIKELY(*at == '#') ? NULL : at;
}

/* Scans "<</MCID 7>>", of which tagged pages hold thousands, and returns its end; null for any other dictionary. */
PC_INLINE const uint8_t *pc_scan_lone_mcid(const uint8_t *at, pc_operand *out) {
    enum { MOST_DIGITS = 9 };
    at += strlen("<<");
    at += *at == ' ';
    if (memcmp(at, "/MCID ", strlen("/MCID ")) != 0) return NULL;
    const uint8_t *first = at += strlen("/MCID ");
    uint32_t mcid = 0;
    for (; pc_is_digit(*at); at++) mcid = mcid * 10 + (uint32_t)(*at - '0');
    if ((size_t)(at - first - 1) >= MOST_DIGITS) return NULL;
    at += *at == ' ';
    *out = (pc_operand){{.number = mcid}, 0, PC_OPERAND_MCID};
    return at[0] == '>' && at[1] == '>' ? at + 2 : NULL;
}

/* Scans a string from its first byte, decodes it to the end of `decoded`, and returns its end; null if it has bare
 * parentheses, an escape that is neither three digits nor of a sign of syntax, or no end. */
const uint8_t *pc_scan_escaped_string(const uint8_t *at, const uint8_t *end, pc_buffer *decoded);

/* Scans a string, and returns its end; null if it is unusual. */
PC_INLINE const uint8_t *pc_scan_plain_string(const uint8_t *at, const uint8_t *end, pc_buffer *decoded,
                                              pc_operand *out) {
    const uint8_t *first = ++at;
    size_t plain;
    while ((plain = pc_count_plain_bytes(at)) == PC_LANES) at += PC_LANES;
    at += plain;
    if (PC_UNLIKELY(*at != ')' || at == end)) {
        size_t start = decoded->count;
        at = pc_scan_escaped_string(first, end, decoded);
        *out = (pc_operand){{.bytes = decoded->items + start}, (uint32_t)(decoded->count - start), PC_OPERAND_STRING};
        return at;
    }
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

/* show.c: runs the TJ operator whose array starts at `at`, and returns its end; null, with nothing done, unless it is a
 * short one in a simple font. */
const uint8_t *pc_show_plain_array(pc_interpreter *in, pc_lexer *lexer, const uint8_t *at);

/* Returns the operator that follows the operands from `*place` on, packed as by PC_OP, or PC_OP_DONE for a TJ that it
 * has run as it read it. The lexer gives the end. */
PC_INLINE uint32_t pc_read_operator(pc_interpreter *in, pc_budget *budget, pc_operands *operands, pc_lexer *lexer,
                                    const uint8_t **place) {
    const uint8_t *at = *place;
    pc_operand *operand = operands->numbers = operands->items;
    operands->decoded.count = 0;
    for (;;) {
        const uint8_t *after = NULL;
        unsigned class;
        while ((class = pc_byte_class[*at]) & PC_BYTE_SPACE) at++;
        if (class & PC_BYTE_NUMERIC) {
            operand->type = PC_OPERAND_NUMBER;
            if (at[1] == ' ' && *at >= '0') /* two in five numbers are one digit */
                operand->number = *at - '0', after = at + 2;
            else
                after = pc_scan_plain_number(at, &operand->number);
            if (PC_LIKELY(after && operand + 1 < operands->items + PC_MOST_OPERANDS)) {
                at = after, operand++;
                continue;
            }
        } else if (!(class & PC_BYTE_DELIMITER) && *at != '+') {
            uint32_t code = *at++;
            for (int more = 2; more && !(pc_byte_class[*at] & PC_ENDS_OPERATOR); more--) code = code << 8 | *at++;
            for (; PC_UNLIKELY(!(pc_byte_class[*at] & PC_ENDS_OPERATOR)); at++) code = PC_OP_UNKNOWN;
            *place = at;
            operands->end = operand;
            return code;
        } else if (*at == '/') {
            after = pc_scan_plain_name(at, operand);
        } else if (*at == '(') {
            after = pc_scan_plain_string(at, lexer->end, &operands->decoded, operand);
        } else if (*at == '[') {
            if (operand == operands->items && (after = pc_show_plain_array(in, lexer, at)))
                return *place = after, PC_OP_DONE;
            lexer->at = at + 1;
            pc_read_array_operand(budget, operands, lexer);
            operand->type = PC_OPERAND_ARRAY;
            after = lexer->at;
        } else if (*at == '<') {
            after = at[1] == '<' ? pc_scan_lone_mcid(at, operand) : pc_scan_plain_hex(at, &operands->decoded, operand);
        }
        if (PC_UNLIKELY(!after)) {
            lexer->at = at;
            if (at == lexer->end) return PC_OP_END;
            bool is_operand = pc_read_any_operand(operands, lexer, operand);
            after = lexer->at;
            if (!pc_tick(budget, PC_WORK_PER_ODD_TOKEN + (size_t)(after - at))) return PC_OP_END;
            at = after;
            if (!is_operand) continue;
        }
        at = after;
        if (operand++->type != PC_OPERAND_NUMBER) operands->numbers = operand;
        if (PC_UNLIKELY(operand == operands->items + PC_MOST_OPERANDS)) {
            enum { KEPT = PC_MOST_OPERANDS / 2 }; /* an operator takes the last of its operands */
            if (!pc_tick(budget, 4 * PC_MOST_OPERANDS)) return PC_OP_END;
            memcpy(operands->items, operand -= KEPT, KEPT * sizeof *operand);
            operands->numbers -= PC_MIN(operands->numbers - operands->items, KEPT);
        }
    }
}

#endif
