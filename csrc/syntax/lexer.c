#include "syntax/lexer.h"

enum {
    SPACE = PC_BYTE_SPACE,
    DELIMITER = PC_BYTE_DELIMITER,
    IN_STRING = PC_BYTE_STRING_SYNTAX,
    NUMERIC = PC_BYTE_NUMERIC
};

// clang-format off
const uint8_t pc_byte_class[256] = {
    [0] = SPACE, ['\t'] = SPACE, ['\n'] = SPACE, ['\f'] = SPACE, ['\r'] = SPACE, [' '] = SPACE,
    ['('] = DELIMITER | IN_STRING, [')'] = DELIMITER | IN_STRING, ['\\'] = IN_STRING,
    ['<'] = DELIMITER, ['>'] = DELIMITER, ['['] = DELIMITER, [']'] = DELIMITER,
    ['{'] = DELIMITER, ['}'] = DELIMITER, ['/'] = DELIMITER, ['%'] = DELIMITER, ['#'] = PC_BYTE_NAME_ESCAPE,
    ['-'] = NUMERIC, NUMERIC, ['0'] = NUMERIC, NUMERIC, NUMERIC, NUMERIC, NUMERIC, NUMERIC, NUMERIC, NUMERIC, NUMERIC, NUMERIC,
};

#define NO_4 255, 255, 255, 255
#define NO_16 NO_4, NO_4, NO_4, NO_4
#define LETTERS 255, 10, 11, 12, 13, 14, 15, 255, NO_4, NO_4
const uint8_t pc_hex_value[256] = {
    NO_16, NO_16, NO_16, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 255, 255, NO_4, LETTERS, NO_16, LETTERS, NO_16,
    NO_16, NO_16, NO_16, NO_16, NO_16, NO_16, NO_16, NO_16,
};
// clang-format on

enum { EXACT_DIGITS = 15 }; /* a double holds any integer of this many digits */
static const double POWERS_OF_TEN[EXACT_DIGITS + 1] = {1e0, 1e1, 1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                                       1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15};
static const uint64_t LARGEST_INTEGER = 999999999999999;
static const double LARGEST_REAL = 3.4e38; /* ISO 32000-1, annex C */

PC_INLINE void skip_space(pc_lexer *lexer) {
    const uint8_t *at = lexer->at, *end = lexer->end;
    for (;;) {
        while (at < end && pc_is_space(*at)) at++;
        if (at == end || *at != '%') break;
        while (at < end && *at != '\n' && *at != '\r') at++;
    }
    lexer->at = at;
}

void pc_lexer_skip_space(pc_lexer *lexer) {
    skip_space(lexer);
}

/* Scans a number leniently: producers write "--5" for -5, and "1-2" or "1.2.3" for what readers take as 1 and 1.2. */
static const uint8_t *scan_number(const uint8_t *at, const uint8_t *end, pc_token *token) {
    bool negative = false;
    for (; at < end && (*at == '-' || *at == '+'); at++) negative |= *at == '-';
    uint64_t whole = 0;
    for (; at < end && pc_is_digit(*at) && whole <= LARGEST_INTEGER; at++) whole = whole * 10 + (uint64_t)(*at - '0');
    double value = (double)(int64_t)whole;
    token->type = whole <= LARGEST_INTEGER ? PC_TOKEN_INTEGER : PC_TOKEN_REAL;
    for (; at < end && pc_is_digit(*at); at++) value = PC_MIN(value * 10, LARGEST_REAL);
    if (at < end && *at == '.') {
        int64_t fraction = 0;
        int digits = 0;
        for (at++; at < end && pc_is_digit(*at); at++)
            if (digits < EXACT_DIGITS) fraction = fraction * 10 + (*at - '0'), digits++;
        value = (value * POWERS_OF_TEN[digits] + (double)fraction) / POWERS_OF_TEN[digits];
        token->type = PC_TOKEN_REAL;
    }
    while (at < end && (*at == '-' || *at == '.' || pc_is_digit(*at))) at++;
    token->number = negative ? -value : value;
    return at;
}

/* Returns the closing parenthesis, or `end`. */
static const uint8_t *scan_string(const uint8_t *at, const uint8_t *end, pc_token *token) {
    for (size_t depth = 1; at < end; at++) {
        if (!(pc_byte_class[*at] & IN_STRING)) continue;
        if (*at == ')') {
            if (--depth == 0) break;
        } else if (*at == '(') {
            depth++;
        } else {
            token->escaped = true;
            if (*at == '\\' && at + 1 < end) at++;
        }
    }
    return at;
}

static pc_token_type finish(pc_lexer *lexer, pc_token *token, pc_token_type type, const uint8_t *stop, size_t closer) {
    token->length = (size_t)(stop - token->bytes);
    lexer->at = stop < lexer->end ? stop + closer : stop;
    return token->type = type;
}

pc_token_type pc_lexer_next(pc_lexer *lexer, pc_token *token) {
    skip_space(lexer);
    const uint8_t *at = lexer->at, *end = lexer->end;
    *token = (pc_token){.type = PC_TOKEN_END, .bytes = at};
    if (at == end) return PC_TOKEN_END;
    uint8_t first = *at++;
    bool doubled = at < end && *at == first;
    if (pc_is_digit(first) || first == '-' || first == '+' || first == '.') {
        at = scan_number(at - 1, end, token);
        return finish(lexer, token, token->type, at, 0);
    }
    switch (first) {
    case '/':
        for (token->bytes = at; at < end && pc_is_regular(*at); at++) token->escaped |= *at == '#';
        return finish(lexer, token, PC_TOKEN_NAME, at, 0);
    case '(': token->bytes = at; return finish(lexer, token, PC_TOKEN_STRING, scan_string(at, end, token), 1);
    case '<':
        if (doubled) return finish(lexer, token, PC_TOKEN_DICT_OPEN, at + 1, 0);
        token->escaped = true;
        for (token->bytes = at; at < end && *at != '>';) at++;
        return finish(lexer, token, PC_TOKEN_HEX_STRING, at, 1);
    case '>': return finish(lexer, token, doubled ? PC_TOKEN_DICT_CLOSE : PC_TOKEN_KEYWORD, at + doubled, 0);
    case '[': return finish(lexer, token, PC_TOKEN_ARRAY_OPEN, at, 0);
    case ']': return finish(lexer, token, PC_TOKEN_ARRAY_CLOSE, at, 0);
    default:
        if (pc_is_regular(first))
            while (at < end && pc_is_regular(*at)) at++;
        return finish(lexer, token, PC_TOKEN_KEYWORD, at, 0);
    }
}

static uint8_t *decode_name(const uint8_t *at, const uint8_t *end, uint8_t *out) {
    while (at < end) {
        if (*at == '#' && end - at >= 3 && (pc_hex_value[at[1]] | pc_hex_value[at[2]]) < 16) {
            *out++ = (uint8_t)(pc_hex_value[at[1]] << 4 | pc_hex_value[at[2]]);
            at += 3;
        } else {
            *out++ = *at++;
        }
    }
    return out;
}

static uint8_t *decode_hex(const uint8_t *at, const uint8_t *end, uint8_t *out) {
    bool half = false;
    for (; at < end; at++) {
        uint8_t digit = pc_hex_value[*at];
        if (digit > 15) continue;
        if (half)
            out[-1] |= digit;
        else
            *out++ = (uint8_t)(digit << 4);
        half = !half;
    }
    return out;
}

static uint8_t *decode_literal(const uint8_t *at, const uint8_t *end, uint8_t *out) {
    while (at < end) {
        uint8_t byte = *at++;
        bool escape = byte == '\\';
        if (escape) {
            if (at == end) break;
            byte = *at++;
        }
        /* A bare CR stays a CR, against 7.3.4.2: writers leave it unescaped in glyph codes and cipher text. */
        if (!escape) {
            *out++ = byte;
        } else if (byte >= '0' && byte <= '7') {
            unsigned value = (unsigned)(byte - '0');
            for (int more = 2; more && at < end && *at >= '0' && *at <= '7'; more--)
                value = value * 8 + (unsigned)(*at++ - '0');
            *out++ = (uint8_t)value;
        } else if (byte == '\r') {
            at += at < end && *at == '\n';
        } else if (byte != '\n') {
            *out++ = byte == 'n'   ? '\n'
                     : byte == 'r' ? '\r'
                     : byte == 't' ? '\t'
                     : byte == 'b' ? '\b'
                     : byte == 'f' ? '\f'
                                   : byte;
        }
    }
    return out;
}

size_t pc_token_decode(const pc_token *token, uint8_t *out) {
    const uint8_t *at = token->bytes, *end = at + token->length;
    if (!token->escaped) {
        memcpy(out, at, token->length);
        return token->length;
    }
    if (token->type == PC_TOKEN_NAME) return (size_t)(decode_name(at, end, out) - out);
    return (size_t)((token->type == PC_TOKEN_STRING ? decode_literal(at, end, out) : decode_hex(at, end, out)) - out);
}
