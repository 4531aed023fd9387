/* Tells from the two ends of a line's text which of the layout's patterns are worth trying on it. */
#include "kernel/lines.h"

enum {
    LONGEST_ORDINAL = 8, /* "xxxviii" */
    SHORTEST_LABEL = 3,  /* letters, as in "Fig" */
    SHORTEST_RULE = 8,
    AFTER_AMOUNT = 10, /* characters after its last digit, as in "5.-)- EUR A" */
    LEADER_REACH = 20, /* characters from the end */
    LEADER_DOTS = 4,
    LONGEST_PAGE = 9 /* characters after a leader */
};

static bool is_capital(uint32_t c) {
    return c - 'A' < 26;
}

static bool is_ascii_letter(uint32_t c) {
    return (c | 0x20) - 'a' < 26;
}

static bool may_open_marker(pc_utf8 text) {
    uint32_t first = pc_first_of(text);
    if (first >= 0x80) return first == 0xB7 || first == 0xBB || (first >= 0x2000 && first < 0x3100) || first >= 0xE000;
    if (pc_is_among(first, "-*[") || pc_starts_with(text, "o ")) return true;
    const uint8_t *start = text.start += first == '(';
    while (text.start < text.end && text.start - start < LONGEST_ORDINAL &&
           (pc_is_digit(*text.start) || pc_is_letter(*text.start)))
        text.start++;
    return pc_starts_with(text, ". ") || pc_starts_with(text, ") ");
}

static bool may_open_number(pc_utf8 text) {
    uint32_t first = pc_take_first(&text);
    if (!is_capital(first))
        return pc_may_be_decimal(first) || first == '*' || first == 0x2020 || first == 0x2021 || first == 0xA7 ||
               first == 0xB6;
    if (text.start == text.end || *text.start == ' ') return true;
    while (text.start < text.end && is_capital(*text.start)) text.start++;
    return pc_first_of(text) == '.';
}

/* Dashes, quotation marks and bullets. */
static bool is_sign(uint32_t c) {
    return (c > 0x2010 && c < 0x2100) || (c >= 0x2190 && c < 0x2C00) || (c >= 0xE000 && c < 0xF900);
}

/* The number may be in digits, a letter or a Roman numeral. It may touch the word, or stand on the next line. */
static bool may_open_label(pc_utf8 text) {
    const uint8_t *start = text.start;
    while (text.start < text.end && pc_is_letter(*text.start)) text.start++;
    uint32_t next = pc_first_of(text);
    if (next >= 0x80) return text.start - start >= SHORTEST_LABEL || !is_sign(next);
    if (text.start - start < SHORTEST_LABEL) return text.start > start && next == '-';
    if (is_capital(text.start[-1])) return true;
    for (; pc_is_among(pc_first_of(text), " .:-"); text.start++)
        if (*text.start == ':') return true;
    text.start += is_ascii_letter(pc_first_of(text));
    while (pc_is_among(pc_first_of(text) | 0x20, "ivxlc")) text.start++;
    return !is_ascii_letter(pc_first_of(text));
}

static bool may_be_rule(pc_utf8 text) {
    if (pc_size_of(text) < SHORTEST_RULE) return false;
    while (text.start < text.end && pc_is_among(*text.start, "-=* ")) text.start++;
    return text.start == text.end;
}

static bool is_dot(uint32_t c) {
    return c == '.' || c == 0xB7 || c == 0x2026;
}

/* A space may follow each dot, and two the last. */
static bool ends_in_dots(pc_utf8 text) {
    text.end -= pc_ends_with(text, " ");
    for (int dots = 0; dots < LEADER_DOTS; dots++) {
        text.end -= pc_ends_with(text, " ");
        if (!is_dot(pc_take_last(&text))) return false;
    }
    return true;
}

static bool ends_in_leader(pc_utf8 text) {
    for (int taken = 0; taken < LONGEST_PAGE && !pc_is_white(pc_take_last(&text)); taken++)
        if (ends_in_dots(text)) return true;
    return false;
}

/* True if the last LEADER_REACH bytes surely hold no leader and no number. Each loop takes one vector. */
static bool has_plain_end(const uint8_t *end) {
    uint8_t found = 0;
    for (int i = -LEADER_REACH; i < -4; i++) found |= (uint8_t)(end[i] >= 0x80) | (end[i] == '.');
    for (int i = -16; i < 0; i++) found |= (uint8_t)(end[i] >= 0x80) | pc_is_digit(end[i]);
    return !found && end[-4] != '.';
}

static unsigned end_traits(pc_utf8 text) {
    const uint8_t *end = text.end;
    uint32_t last = pc_last_of(text);
    unsigned traits = pc_is_among(last, ".,;:") || last == 0x3002 ? PC_TRAIT_ENDS_PUNCTUATION : 0, dots = 0;
    if (pc_ends_with(text, "do") || pc_ends_with(text, "then") || pc_ends_with(text, "repeat"))
        traits |= PC_TRAIT_ENDS_KEYWORD;
    if (pc_size_of(text) >= LEADER_REACH && has_plain_end(text.end)) return traits;
    for (int i = 0; i < LEADER_REACH && text.start < text.end; i++) {
        uint32_t c = text.end[-1] < 0x80 ? *--text.end : pc_take_last(&text);
        dots += is_dot(c);
        if (i <= AFTER_AMOUNT && pc_may_be_decimal(c)) traits |= PC_TRAIT_MAY_END_NUMBER;
    }
    return traits | (dots >= LEADER_DOTS && ends_in_leader((pc_utf8){text.end, end}) ? PC_TRAIT_ENDS_LEADER : 0);
}

unsigned pc_text_traits(pc_utf8 text) {
    pc_utf8 rest = text;
    uint32_t first = pc_take_first(&rest);
    return (first > 0xFFFF ? PC_TRAIT_OPENS_ASTRAL : 0) | (pc_starts_with(rest, ". ") ? PC_TRAIT_OPENS_INITIAL : 0) |
           (may_open_marker(text) ? PC_TRAIT_MAY_OPEN_MARKER : 0) |
           (may_open_number(text) ? PC_TRAIT_MAY_OPEN_NUMBER : 0) |
           (may_open_label(text) ? PC_TRAIT_MAY_OPEN_LABEL : 0) | (may_be_rule(text) ? PC_TRAIT_MAY_BE_RULE : 0) |
           end_traits(text);
}
