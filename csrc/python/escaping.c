#include "python/escaping.h"

static const uint16_t SIGNS[256] = {
    ['*'] = PC_MARKUP_STAR,  ['_'] = PC_MARKUP_UNDERSCORE, ['~'] = PC_MARKUP_TILDE,     ['`'] = PC_MARKUP_BACKTICK,
    ['<'] = PC_MARKUP_ANGLE, [']'] = PC_MARKUP_BRACKET,    ['\\'] = PC_MARKUP_OTHER,    ['$'] = PC_MARKUP_OTHER,
    ['&'] = PC_MARKUP_OTHER, ['\n'] = PC_MARKUP_LINE_END,  ['\r'] = PC_MARKUP_LINE_END, ['/'] = PC_MARKUP_SLASH};

unsigned pc_markup_signs(pc_utf8 text) {
    unsigned signs = 0;
    const uint8_t *at = text.start;
    for (; text.end - at >= 4; at += 4) signs |= SIGNS[at[0]] | SIGNS[at[1]] | SIGNS[at[2]] | SIGNS[at[3]];
    while (at < text.end) signs |= SIGNS[*at++];
    return signs;
}

static pc_utf8 from(pc_utf8 text, const uint8_t *start) {
    return (pc_utf8){start, text.end};
}

static pc_utf8 up_to(pc_utf8 text, const uint8_t *end) {
    return (pc_utf8){text.start, end};
}

/* Returns the end of the run of `sign` that starts the text. */
static const uint8_t *run_end(pc_utf8 text, uint8_t sign) {
    while (text.start < text.end && *text.start == sign) text.start++;
    return text.start;
}

/* For the text after "<". */
static bool may_open_tag(pc_utf8 rest) {
    if (rest.start == rest.end || pc_is_letter(*rest.start) || pc_is_among(*rest.start, "/!?")) return true;
    while (rest.start < rest.end) {
        uint32_t c = pc_take_first(&rest);
        if (pc_is_white(c) || pc_is_among(c, "<>@")) return c == '@';
    }
    return false;
}

/* For the text after "&". */
static bool opens_entity(pc_utf8 rest) {
    rest.start += pc_first_of(rest) == '#';
    uint32_t c = pc_take_first(&rest);
    if (!pc_is_word(c)) return false;
    while (pc_is_word(c)) c = pc_take_first(&rest);
    return c == ';';
}

/* Whether the signs from `at` to `end`, one or a run of delimiters, would be taken for markup. */
static bool is_markup(pc_utf8 text, const uint8_t *at, const uint8_t *end) {
    pc_utf8 rest = from(text, end);
    switch (*at) {
    case ']': return pc_first_of(rest) == '(';
    case '\\': return !pc_is_alnum(pc_first_of(rest));
    case '<': return may_open_tag(rest);
    case '&': return opens_entity(rest);
    case '`':
    case '$': return true;
    default: {
        uint32_t before = pc_last_of(up_to(text, at)), after = pc_first_of(rest);
        return !(before == ' ' && after == ' ') && !(*at == '_' && pc_is_alnum(before) && pc_is_alnum(after));
    }
    }
}

static void put_with_backslashes(pc_buffer *out, pc_utf8 signs) {
    while (signs.start < signs.end) {
        const uint8_t *at = signs.start;
        if (!pc_is_white(pc_take_first(&signs))) pc_write_byte(out, '\\');
        pc_write(out, (pc_utf8){at, signs.start});
    }
}

void pc_put_escaped(pc_buffer *out, pc_utf8 text, unsigned harmless) {
    const uint8_t *plain = text.start;
    unsigned sought = PC_MARKUP_SIGNS & ~harmless;
    for (const uint8_t *at = text.start, *end; at < text.end; at = end) {
        end = at + 1;
        if (PC_LIKELY(!(SIGNS[*at] & sought))) continue;
        if (pc_is_among(*at, "*_~")) end = run_end(from(text, at), *at);
        if (!is_markup(text, at, end)) continue;
        if (*at == ']') at++, end++; /* the bracket of the address is escaped */
        pc_write(out, (pc_utf8){plain, at});
        put_with_backslashes(out, (pc_utf8){at, end});
        plain = end;
    }
    pc_write(out, from(text, plain));
}

/* Whether a run of "*" or "~" may open, and a later one close. */
static bool has_delimiter_pair(pc_utf8 text, uint8_t sign) {
    bool is_open = false;
    for (const uint8_t *at = text.start; at < text.end; at++) {
        if (*at != sign) continue;
        if (is_open && at[-1] != ' ' && at[-1] != sign) return true;
        is_open |= at + 1 < text.end && at[1] != ' ' && at[1] != sign;
    }
    return false;
}

/* An underscore neither opens nor closes inside a word. */
static bool has_underscore_pair(pc_utf8 text) {
    bool is_open = false;
    for (const uint8_t *at = text.start, *end; (at = pc_find(from(text, at), "_")); at = end) {
        end = run_end(from(text, at), '_');
        if (is_open && at[-1] != ' ' && !pc_is_word(pc_first_of(from(text, end)))) return true;
        is_open = is_open || (end < text.end && *end != ' ' && !pc_is_word(pc_last_of(up_to(text, at))));
    }
    return false;
}

static bool has_backtick_pair(pc_utf8 text) {
    const uint8_t *first = pc_find(text, "`");
    return first && pc_has_byte(from(text, run_end(from(text, first), '`')), '`');
}

/* At the start of a line, a tag needs no end. */
static bool has_tag(pc_utf8 text) {
    const uint8_t *first = pc_find(text, "<");
    if (first && pc_has_byte(from(text, first), '>')) return true;
    for (bool is_at_start = true; text.start < text.end;) {
        uint32_t c = pc_take_first(&text);
        if (c == '<' && is_at_start) return true;
        is_at_start = c == '\n' || c == '\r' || (is_at_start && pc_is_white(c));
    }
    return false;
}

void pc_put_paragraph(pc_buffer *out, pc_utf8 text) {
    unsigned signs = pc_markup_signs(text), unpaired = 0;
    if (signs & PC_MARKUP_STAR && !has_delimiter_pair(text, '*')) unpaired |= PC_MARKUP_STAR;
    if (signs & PC_MARKUP_TILDE && !has_delimiter_pair(text, '~')) unpaired |= PC_MARKUP_TILDE;
    if (signs & PC_MARKUP_UNDERSCORE && !has_underscore_pair(text)) unpaired |= PC_MARKUP_UNDERSCORE;
    if (signs & PC_MARKUP_BACKTICK && !has_backtick_pair(text)) unpaired |= PC_MARKUP_BACKTICK;
    if (signs & PC_MARKUP_ANGLE && !has_tag(text)) unpaired |= PC_MARKUP_ANGLE;
    pc_put_escaped(out, text, unpaired);
}

void pc_put_label(pc_buffer *out, pc_utf8 text) {
    pc_buffer line = {0}, escaped = {0};
    pc_write(&line, text);
    for (size_t i = 0; i < line.size; i++)
        if (SIGNS[line.bytes[i]] == PC_MARKUP_LINE_END) line.bytes[i] = ' ';
    pc_put_escaped(&escaped, pc_written(&line, 0), PC_MARKUP_BRACKET);
    for (size_t i = 0; i < escaped.size; i++) {
        if (pc_is_among(escaped.bytes[i], "[]")) pc_write_byte(out, '\\');
        pc_write_byte(out, escaped.bytes[i]);
    }
    PyMem_Free(line.bytes);
    PyMem_Free(escaped.bytes);
}

/* Returns the end of the rule or the fence that starts the line, or null. */
static const uint8_t *rule_or_fence_end(pc_utf8 line) {
    enum { SHORTEST = 3 };
    uint32_t sign = pc_first_of(line);
    if (sign == '~' || sign == '`') {
        const uint8_t *end = run_end(line, (uint8_t)sign);
        return end - line.start >= SHORTEST && !(sign == '`' && pc_has_byte(from(line, end), '`')) ? end : NULL;
    }
    if (sign != '*' && sign != '_') return NULL;
    size_t count = 0;
    while (line.start < line.end) {
        uint32_t c = pc_take_first(&line);
        if (c != sign && !pc_is_white(c)) return NULL;
        count += c == sign;
    }
    return count >= SHORTEST ? line.end : NULL;
}

static bool is_at_space_or_end(pc_utf8 rest) {
    return rest.start == rest.end || pc_is_white(pc_first_of(rest));
}

/* The line under a heading, or under the header of a table. */
static bool is_underline(pc_utf8 line) {
    if (!pc_is_among(pc_first_of(line), "-=:|")) return false;
    while (line.start < line.end) {
        uint32_t c = pc_take_first(&line);
        if (!pc_is_among(c, "-=:|") && !pc_is_white(c)) return false;
    }
    return true;
}

/* For the text after "[": a task's box, or the definition of a link. */
static bool is_box_or_definition(pc_utf8 rest) {
    if (pc_size_of(rest) > 1 && pc_is_among(*rest.start, " xX") && rest.start[1] == ']') return true;
    while (rest.start < rest.end) {
        uint32_t c = pc_take_first(&rest);
        if (c == ']') return pc_first_of(rest) == ':';
        if (c == '\\' && (rest.start == rest.end || pc_take_first(&rest) == '\n')) return false;
    }
    return true;
}

/* Returns where a backslash keeps the line from starting a block, or null if it starts none. */
static const uint8_t *block_sign(pc_utf8 line) {
    enum { MOST_DIGITS = 9, MOST_HASHES = 6 };
    pc_utf8 rest = line;
    uint32_t first = pc_take_first(&rest);
    if (pc_is_decimal(first)) {
        for (int digits = 1; digits < MOST_DIGITS && pc_is_decimal(pc_first_of(rest)); digits++) pc_take_first(&rest);
        const uint8_t *end = rest.start;
        return pc_is_among(pc_take_first(&rest), ".)") && is_at_space_or_end(rest) ? end : NULL;
    }
    const uint8_t *hashes_end = run_end(line, '#');
    bool is_block =
        first == '>' || (pc_is_among(first, "-+*") && is_at_space_or_end(rest)) || is_underline(line) ||
        (first == '#' && hashes_end - line.start <= MOST_HASHES && is_at_space_or_end(from(line, hashes_end))) ||
        (first == '[' && is_box_or_definition(rest));
    return is_block ? line.start : NULL;
}

bool pc_may_start_block(pc_utf8 line) {
    return line.start < line.end && !pc_is_letter(*line.start) && (rule_or_fence_end(line) || block_sign(line));
}

void pc_put_line(pc_buffer *out, pc_utf8 line) {
    const uint8_t *end = rule_or_fence_end(line);
    if (end) {
        put_with_backslashes(out, up_to(line, end));
    } else if ((end = block_sign(line))) {
        pc_write(out, up_to(line, end));
        pc_write_byte(out, '\\');
    }
    pc_write(out, end ? from(line, end) : line);
}

/* True for most of the bytes that an address keeps as they are. */
static bool is_plain_in_target(uint8_t byte) {
    return pc_is_letter(byte) | (byte >= '-' && byte <= ':') | (byte == '%');
}

static void put_target(pc_buffer *out, pc_utf8 address, bool escapes_dollars) {
    static const char HEX[] = "0123456789ABCDEF";
    while (address.start < address.end) {
        const uint8_t *at = address.start;
        while (address.start < address.end && is_plain_in_target(*address.start)) address.start++;
        pc_write(out, (pc_utf8){at, address.start});
        at = address.start;
        uint32_t c = pc_take_first(&address);
        bool is_unsafe = c <= ' ' || c == 0x7F || pc_is_among(c, "<>()\\`\"|") || pc_is_white(c) ||
                         (c == '&' && opens_entity(address));
        if (c == '$' && escapes_dollars) pc_write_byte(out, '\\');
        for (; at < address.start; at++) {
            const uint8_t coded[] = {'%', (uint8_t)HEX[*at >> 4], (uint8_t)HEX[*at & 15]};
            if (is_unsafe)
                pc_write(out, (pc_utf8){coded, coded + sizeof coded});
            else
                pc_write_byte(out, *at);
        }
    }
}

void pc_put_target(pc_buffer *out, pc_utf8 address) {
    put_target(out, address, false);
}

void pc_put_destination(pc_buffer *out, pc_utf8 address) {
    pc_write_ascii(out, "](");
    put_target(out, address, true);
    pc_write_byte(out, ')');
}

static bool is_in_address(uint8_t byte) {
    return pc_is_letter(byte) || (byte > ' ' && byte < 0x7F && !pc_is_among(byte, "\"'()<>[\\]^`{|}"));
}

/* Punctuation at the end of an address belongs to the sentence, and a bracket only to the address that opened it. */
const uint8_t *pc_address_end(pc_utf8 text) {
    const char *scheme = pc_starts_with(text, "https") ? "https://" : "http://";
    if (!pc_starts_with(text, scheme)) return NULL;
    const uint8_t *end = NULL;
    for (const uint8_t *at = text.start + strlen(scheme); at < text.end; at++) {
        if (*at == '(') {
            for (at++; at < text.end && is_in_address(*at);) at++;
            if (at == text.end || *at != ')') break;
        } else if (!is_in_address(*at)) {
            break;
        }
        if (!pc_is_among(*at, ".,;:!?*")) end = at + 1;
    }
    return end;
}

void pc_put_address(pc_buffer *out, pc_utf8 address) {
    if (pc_has_byte(address, '$')) {
        pc_write_byte(out, '[');
        pc_put_label(out, address);
        pc_put_destination(out, address);
    } else {
        pc_write_byte(out, '<');
        pc_write(out, address);
        pc_write_byte(out, '>');
    }
}

void pc_prepare_link(pc_buffer *out, size_t start) {
    if (pc_last_of(pc_written(out, start)) != '!') return;
    out->bytes[out->size - 1] = '\\';
    pc_write_byte(out, '!');
}

void pc_put_linked(pc_buffer *out, pc_utf8 text, unsigned harmless) {
    if (pc_find(text, "://")) {
        size_t start = out->size;
        harmless = 0;
        for (const uint8_t *at = text.start; (at = pc_find(from(text, at), "http"));) {
            pc_utf8 address = {at, pc_address_end(from(text, at))};
            if (!address.end) {
                at++;
                continue;
            }
            pc_put_escaped(out, up_to(text, at), 0);
            if (pc_has_byte(address, '$')) pc_prepare_link(out, start);
            pc_put_address(out, address);
            text.start = at = address.end;
        }
    }
    pc_put_escaped(out, text, harmless);
}
