#include "syntax/parser.h"

#include "base/lanes.h"

enum { WORK_PER_TOKEN = 8, LONGEST_GENERATION = 5 };

static bool parse_token(pc_parser *parser, const pc_token *token, pc_object *out, uint32_t depth);

static bool copy_bytes(pc_parser *parser, const pc_token *token, pc_type type, pc_object *out) {
    if (token->length >= UINT32_MAX) return pc_fail(parser->arena->budget, PC_ERROR_FORMAT, "a string exceeds 4 GB");
    uint8_t *bytes = pc_arena_take(parser->arena, token->length + 1);
    if (!bytes) return false;
    size_t length = token->length;
    if (token->escaped)
        length = pc_token_decode(token, bytes);
    else
        for (size_t i = 0; i < length; i++) bytes[i] = token->bytes[i]; /* too short to be worth a call */
    bytes[length] = '\0';
    *out = (pc_object){type, (uint32_t)length, .bytes = bytes};
    return true;
}

/* Moves past the "0 R" that makes a reference of the integer before it. */
static bool skip_reference_tail(pc_lexer *lexer) {
    if (lexer->end - lexer->at > 4 && memcmp(lexer->at, " 0 R", 4) == 0 && !pc_is_regular(lexer->at[4])) {
        lexer->at += 4;
        return true;
    }
    pc_lexer ahead = *lexer;
    pc_lexer_skip_space(&ahead);
    const uint8_t *generation = ahead.at;
    while (ahead.at < ahead.end && pc_is_digit(*ahead.at)) ahead.at++;
    if (ahead.at == generation || ahead.at - generation > LONGEST_GENERATION) return false;
    pc_lexer_skip_space(&ahead);
    if (ahead.at == ahead.end || *ahead.at++ != 'R') return false;
    if (ahead.at < ahead.end && pc_is_regular(*ahead.at) && !pc_is_digit(*ahead.at) && *ahead.at != 'e') return false;
    *lexer = ahead;
    return true;
}

/* True for a keyword of the file's structure. An array or dictionary that was left open ends before one. */
static bool ends_object(const pc_token *token) {
    if (token->type != PC_TOKEN_KEYWORD) return false;
    static const char *const keywords[] = {"endobj", "stream",    "endstream", "obj",
                                           "xref",   "startxref", "trailer",   "ID"};
    for (size_t i = 0; i < PC_COUNT(keywords); i++)
        if (pc_token_is(token, PC_TOKEN_KEYWORD, keywords[i])) return true;
    return false;
}

enum { MOST_DIGITS = 9, LONGEST_NAME = 32, LOOKAHEAD = LONGEST_NAME + 8 };

/* Scans a short name without escapes into the arena, and returns its end; null for any other. */
PC_INLINE const uint8_t *scan_plain_name(pc_arena *arena, const uint8_t *at, pc_object *out) {
    enum { ENDS = PC_BYTE_SPACE | PC_BYTE_DELIMITER | PC_BYTE_NAME_ESCAPE };
    const uint8_t *first = at + 1;
    size_t length = pc_count_alphanumerics(first);
    while (!(pc_byte_class[first[length]] & ENDS))
        if (++length == LONGEST_NAME) return NULL;
    uint8_t *bytes = first[length] == '#' ? NULL : pc_arena_take(arena, (length | (PC_LANES - 1)) + 1);
    if (!bytes) return NULL;
    for (size_t done = 0; done <= length; done += PC_LANES) memcpy(bytes + done, first + done, PC_LANES);
    bytes[length] = '\0';
    out->type = PC_NAME, out->length = (uint32_t)length, out->bytes = bytes;
    return first + length;
}

/* Scans a number of a few digits, or a reference that is written "12 0 R", and returns its end; null for any other. */
PC_INLINE const uint8_t *scan_plain_value(const uint8_t *at, pc_object *out) {
    static const double SCALES[MOST_DIGITS + 1] = {1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9};
    bool negative = *at == '-';
    const uint8_t *stop = (at += negative) + MOST_DIGITS;
    uint32_t whole = 0, fraction = 0;
    if (!pc_is_digit(*at)) return NULL;
    for (; pc_is_digit(*at); at++) {
        if (at == stop) return NULL;
        whole = whole * 10 + (uint32_t)(*at - '0');
    }
    out->length = 0;
    if (*at == '.') {
        const uint8_t *first = ++at;
        for (; pc_is_digit(*at); at++) {
            if (at == first + MOST_DIGITS) return NULL;
            fraction = fraction * 10 + (uint32_t)(*at - '0');
        }
        double value = (whole * SCALES[at - first] + fraction) / SCALES[at - first];
        out->type = PC_REAL, out->real = negative ? -value : value;
    } else if (!negative && memcmp(at, " 0 R", 4) == 0) {
        out->type = PC_REF, out->integer = 0, out->reference = whole;
        at += 4;
    } else {
        out->type = PC_INT, out->integer = negative ? -(int64_t)whole : whole;
    }
    return pc_is_regular(*at) ? NULL : at;
}

/* Takes the plain names, numbers and references that come next, which are most of any dictionary or array. A
 * dictionary's items start at `first` on the stack. True if it has also passed the closing bracket. */
static PC_NOINLINE bool collect_plain_items(pc_parser *parser, bool is_dict, size_t first) {
    enum { BATCH = 128 };
    pc_object_stack *stack = parser->stack;
    const uint8_t *start = parser->lexer.at, *at = start;
    if (parser->lexer.end - at <= LOOKAHEAD || !pc_vector_reserve(parser->arena->budget, stack, BATCH)) return false;
    const uint8_t *last = parser->lexer.end - LOOKAHEAD, *latest = at, *earlier = at; /* where the last items start */
    pc_object *from = stack->items + stack->count, *out = from;
    bool wants_key = is_dict && (stack->count - first) % 2 == 0;
    while (at < last && out < from + BATCH) {
        if (pc_is_space(*at)) {
            at++;
            continue;
        }
        const uint8_t *after = *at == '/'  ? scan_plain_name(parser->arena, at, out)
                               : wants_key ? NULL
                                           : scan_plain_value(at, out);
        if (!after) break;
        earlier = latest, latest = at, at = after;
        out++;
        wants_key ^= is_dict;
    }
    bool is_closed = is_dict ? at[0] == '>' && at[1] == '>' : at[0] == ']';
    if (is_closed) {
        at += is_dict ? 2 : 1;
    } else if (*at != '[' && out > from && out[-1].type == PC_INT) { /* it may start a reference in another spelling */
        at = latest;
        if (--out > from && out[-1].type == PC_INT) at = earlier, out--;
    }
    stack->count += (size_t)(out - from);
    parser->lexer.at = at;
    pc_tick(parser->arena->budget, WORK_PER_TOKEN * (size_t)(out - from) + (size_t)(at - start));
    return is_closed;
}

static void collect_items(pc_parser *parser, pc_token_type closer, uint32_t depth) {
    pc_budget *budget = parser->arena->budget;
    size_t first = parser->stack->count;
    pc_token token;
    while (!collect_plain_items(parser, closer == PC_TOKEN_DICT_CLOSE, first)) {
        if (pc_lexer_next(&parser->lexer, &token) == closer || !pc_tick(budget, WORK_PER_TOKEN + token.length)) return;
        if (token.type == PC_TOKEN_END || token.type == PC_TOKEN_DICT_CLOSE || ends_object(&token)) {
            parser->lexer.at = token.bytes;
            parser->damaged = true;
            return;
        }
        bool wants_key = closer == PC_TOKEN_DICT_CLOSE && (parser->stack->count - first) % 2 == 0;
        pc_object item = {.type = PC_NULL};
        bool parsed = parse_token(parser, &token, &item, depth);
        parser->damaged |= !parsed || (wants_key && item.type != PC_NAME);
        if (!wants_key || item.type == PC_NAME) pc_vector_push(budget, parser->stack, item);
    }
}

static bool parse_container(pc_parser *parser, pc_type type, pc_object *out, uint32_t depth) {
    pc_budget *budget = parser->arena->budget;
    if (!pc_check_depth(budget, depth + 1)) return false;
    size_t first = parser->stack->count;
    collect_items(parser, type == PC_ARRAY ? PC_TOKEN_ARRAY_CLOSE : PC_TOKEN_DICT_CLOSE, depth + 1);
    size_t count = PC_MIN(parser->stack->count - first, (size_t)UINT32_MAX);
    parser->stack->count = first;
    if (pc_stopped(budget)) return false;
    void *items = pc_arena_copy(parser->arena, count ? parser->stack->items + first : NULL, count * sizeof(pc_object));
    if (!items) return false;
    if (type == PC_ARRAY) {
        *out = (pc_object){PC_ARRAY, (uint32_t)count, .items = items};
    } else {
        *out = (pc_object){PC_DICT, (uint32_t)(count / 2), .entries = items};
        pc_dict_sort(out);
    }
    return true;
}

static bool parse_keyword(const pc_token *token, pc_object *out) {
    bool truth = pc_token_is(token, PC_TOKEN_KEYWORD, "true");
    if (truth || pc_token_is(token, PC_TOKEN_KEYWORD, "false"))
        *out = (pc_object){PC_BOOL, 0, .boolean = truth};
    else if (pc_token_is(token, PC_TOKEN_KEYWORD, "null"))
        *out = (pc_object){.type = PC_NULL};
    else
        return false;
    return true;
}

static bool parse_token(pc_parser *parser, const pc_token *token, pc_object *out, uint32_t depth) {
    switch (token->type) {
    case PC_TOKEN_INTEGER:
        if (token->number >= 0 && token->number <= UINT32_MAX && skip_reference_tail(&parser->lexer))
            *out = (pc_object){PC_REF, 0, .reference = (uint32_t)token->number};
        else
            *out = (pc_object){PC_INT, 0, .integer = (int64_t)token->number};
        return true;
    case PC_TOKEN_REAL: *out = (pc_object){PC_REAL, 0, .real = token->number}; return true;
    case PC_TOKEN_NAME: return copy_bytes(parser, token, PC_NAME, out);
    case PC_TOKEN_STRING:
    case PC_TOKEN_HEX_STRING: return copy_bytes(parser, token, PC_STRING, out);
    case PC_TOKEN_ARRAY_OPEN: return parse_container(parser, PC_ARRAY, out, depth);
    case PC_TOKEN_DICT_OPEN: return parse_container(parser, PC_DICT, out, depth);
    default: return parse_keyword(token, out);
    }
}

bool pc_parse_object(pc_parser *parser, pc_object *out) {
    pc_token token;
    pc_lexer_next(&parser->lexer, &token);
    if (parse_token(parser, &token, out, 0)) return true;
    if (token.type == PC_TOKEN_KEYWORD) parser->lexer.at = token.bytes;
    return false;
}
