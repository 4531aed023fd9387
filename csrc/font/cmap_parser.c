/* Reads a CMap as a stream of tokens: only its sections, `usecmap` and /WMode matter, and counts are never trusted. */
#include "font/cmap.h"
#include "font/glyph_names.h"
#include "syntax/lexer.h"

enum {
    MOST_CODESPACES = 100, /* what one section may hold; real CMaps have under ten in all */
    LONGEST_CODE = 4,
};

typedef struct {
    pc_budget *budget;
    pc_texts *texts;
    pc_lexer lexer;
    pc_token token;
    pc_cmap *cmap;
    pc_range_list ranges;
    pc_codespace codespaces[MOST_CODESPACES];
} parser;

/* Reads the next token. False at the end of the input, or once the call has stopped. */
static bool advance(parser *p) {
    const uint8_t *start = p->lexer.at;
    pc_lexer_next(&p->lexer, &p->token);
    if (!pc_tick(p->budget, (size_t)(p->lexer.at - start))) p->token.type = PC_TOKEN_END;
    return p->token.type != PC_TOKEN_END;
}

/* Reads the next token of a section. Any keyword ends it, so that a missing or misspelt `end...` loses nothing. */
static bool advance_in_section(parser *p) {
    return advance(p) && p->token.type != PC_TOKEN_KEYWORD;
}

static bool is_string(const pc_token *token) {
    return token->type == PC_TOKEN_HEX_STRING || token->type == PC_TOKEN_STRING;
}

/* The length in bytes of a string that is short enough to be a code, else 0. Odd digits, as in <A>, are a number. */
static size_t read_code(const pc_token *token, uint32_t *code) {
    uint32_t value = 0;
    size_t digits = 0;
    if (token->type == PC_TOKEN_HEX_STRING) {
        for (size_t i = 0; i < token->length; i++) {
            uint8_t digit = pc_hex_value[token->bytes[i]];
            if (digit < 16) value = value << 4 | digit, digits++;
        }
    } else if (token->type == PC_TOKEN_STRING && token->length <= LONGEST_CODE * sizeof "\\000") {
        uint8_t bytes[LONGEST_CODE * sizeof "\\000"];
        size_t length = pc_token_decode(token, bytes);
        for (size_t i = 0; i < length; i++) value = value << 8 | bytes[i], digits += 2;
    }
    *code = value;
    return digits <= 2 * LONGEST_CODE ? (digits + 1) / 2 : 0;
}

static PC_NOINLINE uint32_t read_utf16_text(parser *p) {
    uint8_t bytes[4 * PC_LONGEST_TEXT];
    uint32_t characters[PC_LONGEST_TEXT];
    pc_token token = p->token;
    token.length = PC_MIN(token.length, sizeof bytes);
    size_t size = pc_token_decode(&token, bytes), count = 0;
    for (const uint8_t *at = bytes, *end = bytes + size; end - at >= 2 && count < PC_LONGEST_TEXT;)
        characters[count++] = pc_read_utf16(&at, end);
    return pc_text_of(p->texts, characters, count);
}

/* Reads what a code maps to: a CID or a raw text. */
static uint32_t read_target(parser *p) {
    const pc_token *token = &p->token;
    if (token->type == PC_TOKEN_INTEGER)
        return token->number >= 0 && token->number <= PC_LAST_CHARACTER ? (uint32_t)token->number : 0;
    if (token->type == PC_TOKEN_NAME) return pc_text_of_name(p->texts, (pc_bytes){token->bytes, token->length}, false);
    if (!is_string(token)) return 0;
    /* Some producers write <41> or <01F600>, the character's number, where UTF-16 belongs. */
    uint32_t number;
    size_t length = read_code(token, &number);
    bool starts_with_tab_or_line_end = length == 4 && number >> 16 >= '\t';
    return length && number <= PC_LAST_CHARACTER && !starts_with_tab_or_line_end ? number : read_utf16_text(p);
}

static void add_range(parser *p, uint32_t first, uint32_t last, uint32_t value) {
    if (first <= last) pc_vector_push(p->budget, &p->ranges, (pc_code_range){first, last, first, value});
}

static void read_array_of_targets(parser *p, uint32_t first, uint32_t last) {
    for (uint64_t code = first; advance_in_section(p) && p->token.type != PC_TOKEN_ARRAY_CLOSE; code++)
        if (code <= last) add_range(p, (uint32_t)code, (uint32_t)code, read_target(p));
}

/* Reads <41> or <0041>, and returns what follows; null if anything else is there. */
PC_INLINE const uint8_t *scan_short_hex(const uint8_t *at, const uint8_t *end, uint32_t *value) {
    while (at < end && pc_is_space(*at)) at++;
    if (end - at < (ptrdiff_t)strlen("<0041>") || *at != '<') return NULL;
    uint32_t a = pc_hex_value[at[1]], b = pc_hex_value[at[2]], c = pc_hex_value[at[3]], d = pc_hex_value[at[4]];
    if ((a | b) > 15) return NULL;
    if (at[3] == '>') return *value = a << 4 | b, at + 4;
    if ((c | d) > 15 || at[5] != '>') return NULL;
    return *value = a << 12 | b << 8 | c << 4 | d, at + 6;
}

/* The fast path: reads entries of two or three short strings without making tokens. Nearly all entries of ToUnicode
 * maps are such. */
static void read_plain_mappings(parser *p, bool ranged) {
    for (;;) {
        uint32_t first = 0, last = 0, target = 0;
        const uint8_t *at = scan_short_hex(p->lexer.at, p->lexer.end, &first);
        if (at && ranged) at = scan_short_hex(at, p->lexer.end, &last);
        if (at) at = scan_short_hex(at, p->lexer.end, &target);
        if (!at || !pc_tick(p->budget, (size_t)(at - p->lexer.at))) return;
        add_range(p, first, ranged ? last : first, target);
        p->lexer.at = at;
    }
}

/* A section of `code target` or, with `ranged`, of `first last target`. */
static void read_mappings(parser *p, bool ranged) {
    while (advance_in_section(p)) {
        if (!is_string(&p->token)) continue;
        uint32_t first, last;
        size_t length = read_code(&p->token, &first);
        if (ranged && !advance_in_section(p)) return;
        bool valid = length && (ranged ? read_code(&p->token, &last) : (last = first, true));
        if (!advance_in_section(p)) return;
        if (!valid) continue;
        if (!p->cmap->first_code_length) p->cmap->first_code_length = (uint32_t)length;
        if (p->token.type != PC_TOKEN_ARRAY_OPEN)
            add_range(p, first, last, read_target(p));
        else
            read_array_of_targets(p, first, last);
        read_plain_mappings(p, ranged);
    }
}

static void read_codespaces(parser *p) {
    while (advance_in_section(p)) {
        pc_codespace space;
        space.length = (uint32_t)read_code(&p->token, &space.low);
        if (!space.length) continue;
        if (!advance_in_section(p)) return;
        if (read_code(&p->token, &space.high) && p->cmap->codespace_count < MOST_CODESPACES)
            p->codespaces[p->cmap->codespace_count++] = space;
    }
}

static bool at_keyword(const parser *p, const char *keyword) {
    return pc_token_is(&p->token, PC_TOKEN_KEYWORD, keyword);
}

/* Reads a section, and leaves the keyword that ended it as the current token. False if no section starts here. */
static bool read_section(parser *p) {
    if (at_keyword(p, "beginbfchar") || at_keyword(p, "begincidchar"))
        read_mappings(p, false);
    else if (at_keyword(p, "beginbfrange") || at_keyword(p, "begincidrange"))
        read_mappings(p, true);
    else if (at_keyword(p, "begincodespacerange"))
        read_codespaces(p);
    else
        return false;
    return true;
}

void pc_cmap_parse(pc_arena *arena, pc_texts *texts, pc_bytes source, pc_cmap *cmap) {
    *cmap = (pc_cmap){0};
    if (!source.size) return;
    parser p = {
        .budget = arena->budget, .texts = texts, .lexer = {source.data, source.data + source.size}, .cmap = cmap};
    for (pc_token before = {0}; advance(&p); before = p.token) {
        while (read_section(&p)) continue;
        if (before.type != PC_TOKEN_NAME) continue;
        if (at_keyword(&p, "usecmap")) {
            pc_bytes name = {before.bytes, before.length};
            cmap->predefined = pc_cmap_named(name);
            cmap->collection = pc_collection_mapped_by(name);
        }
        if (pc_token_is(&before, PC_TOKEN_NAME, "WMode")) cmap->vertical = p.token.number == 1;
    }
    cmap->ranges = pc_ranges_finish(arena, &p.ranges);
    cmap->codespaces = pc_arena_copy(arena, p.codespaces, cmap->codespace_count * sizeof *p.codespaces);
    if (!cmap->codespaces) cmap->codespace_count = 0;
}
