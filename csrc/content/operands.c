#include "content/operands.h"

const double pc_digit_values[2][PC_MOST_DIGITS + 1] = {
    {1, 1e-1, 1e-2, 1e-3, 1e-4, 1e-5, 1e-6, 1e-7, 1e-8, 1e-9, 1e-10, 1e-11, 1e-12, 1e-13, 1e-14, 1e-15},
    {-1, -1e-1, -1e-2, -1e-3, -1e-4, -1e-5, -1e-6, -1e-7, -1e-8, -1e-9, -1e-10, -1e-11, -1e-12, -1e-13, -1e-14,
     -1e-15}};

PC_INLINE bool is_octal(uint8_t byte) {
    return (uint8_t)(byte - '0') < 8;
}

const uint8_t *pc_scan_escaped_string(const uint8_t *at, const uint8_t *end, pc_buffer *decoded) {
    uint8_t *out = decoded->items + decoded->count;
    for (;;) {
        size_t plain = pc_count_plain_bytes(at);
        memcpy(out, at, PC_LANES);
        at += plain, out += plain;
        if (plain == PC_LANES) continue;
        if (*at != '\\') break;
        if (is_octal(at[1]) && is_octal(at[2]) && is_octal(at[3])) {
            *out++ = (uint8_t)(at[1] << 6 | (at[2] & 7) << 3 | (at[3] & 7));
            at += 4;
        } else if (pc_byte_class[at[1]] & PC_BYTE_STRING_SYNTAX && at + 1 < end) {
            *out++ = at[1];
            at += 2;
        } else {
            return NULL;
        }
    }
    if (*at != ')' || at == end) return NULL;
    decoded->count = (size_t)(out - decoded->items);
    return at + 1;
}

static void skip_dictionary(pc_lexer *lexer) {
    pc_token token;
    for (size_t depth = 1; depth && pc_lexer_next(lexer, &token) != PC_TOKEN_END;) {
        depth += (size_t)(token.type == PC_TOKEN_DICT_OPEN) - (size_t)(token.type == PC_TOKEN_DICT_CLOSE);
        if (pc_token_is(&token, PC_TOKEN_KEYWORD, "BDC") || pc_token_is(&token, PC_TOKEN_KEYWORD, "BT")) {
            lexer->at = token.bytes; /* a dictionary left open must not swallow the page */
            return;
        }
    }
}

bool pc_read_any_operand(pc_operands *operands, pc_lexer *lexer, pc_operand *out) {
    if (*lexer->at == '%') {
        pc_lexer_skip_space(lexer);
        return false;
    }
    pc_token token;
    switch (pc_lexer_next(lexer, &token)) {
    case PC_TOKEN_INTEGER:
    case PC_TOKEN_REAL: *out = (pc_operand){{.number = token.number}, 0, PC_OPERAND_NUMBER}; return true;
    case PC_TOKEN_NAME:
    case PC_TOKEN_STRING:
    case PC_TOKEN_HEX_STRING:
        out->bytes = operands->decoded.items + operands->decoded.count;
        out->length = (uint32_t)pc_token_decode(&token, operands->decoded.items + operands->decoded.count);
        out->type = token.type == PC_TOKEN_NAME ? PC_OPERAND_NAME : PC_OPERAND_STRING;
        operands->decoded.count += out->length;
        return true;
    case PC_TOKEN_DICT_OPEN:
        skip_dictionary(lexer);
        *out = (pc_operand){{.bytes = token.bytes}, (uint32_t)(lexer->at - token.bytes), PC_OPERAND_DICT};
        return true;
    default: return false;
    }
}

void pc_read_array_operand(pc_budget *budget, pc_operands *operands, pc_lexer *lexer) {
    enum { BATCH = 256 };
    const uint8_t *at = lexer->at;
    operands->array.count = 0;
    while (pc_vector_reserve(budget, &operands->array, BATCH)) {
        pc_operand *item = operands->array.items + operands->array.count, *full = item + BATCH;
        bool ended = false;
        while (item < full) {
            const uint8_t *after = NULL;
            uint8_t first = *at;
            if (first == '(') {
                after = pc_scan_plain_string(at, lexer->end, &operands->decoded, item);
            } else if (pc_starts_number(first)) {
                item->type = PC_OPERAND_NUMBER;
                after = pc_scan_plain_number(at, &item->number);
            } else if (pc_is_space(first)) {
                at++;
                continue;
            } else if (first == '<') {
                after = pc_scan_plain_hex(at, &operands->decoded, item);
            } else if (first == ']' || at == lexer->end || (first == 'T' && at[1] == 'J')) {
                at += first == ']';
                ended = true;
                break;
            }
            if (PC_UNLIKELY(!after)) {
                lexer->at = at;
                bool is_operand = pc_read_any_operand(operands, lexer, item);
                item += is_operand;
                at = lexer->at;
                if (!is_operand) break;
            } else {
                item++;
                at = after;
            }
        }
        operands->array.count = (size_t)(item - operands->array.items);
        if (ended || !pc_tick(budget, 8 * BATCH)) break;
    }
    lexer->at = at;
}
