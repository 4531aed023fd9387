#include "model/wording.h"

#include "base/ascii.h"

#include <string.h>

enum { LONG_WORD = 4, FIRST_WIDE = 0x2E80, LONGEST_LEAD = 12 };
enum { FIRST_STAND_IN = 0x10428, STAND_IN_LETTERS = 40 }; /* of a formula; see pdfcore/layout/math/folding.py */

#define SIGN(name) PC_SIGN_##name + 1
/* Of all but letters and digits. One more than the sign, so that the rest are 0. */
static const uint8_t ASCII_SIGNS[128] = {
    [' '] = SIGN(SPACE),     ['-'] = SIGN(HYPHEN),   ['/'] = SIGN(HYPHEN),   [','] = SIGN(COMMA),  ['&'] = SIGN(COMMA),
    [';'] = SIGN(SEMICOLON), [':'] = SIGN(COLON),    ['?'] = SIGN(QUESTION), ['.'] = SIGN(STOP),   ['!'] = SIGN(STOP),
    ['('] = SIGN(OPENER),    ['['] = SIGN(OPENER),   [')'] = SIGN(CLOSER),   [']'] = SIGN(CLOSER), ['"'] = SIGN(CLOSER),
    ['\''] = SIGN(CLOSER),   ['$'] = SIGN(CURRENCY), ['%'] = SIGN(CURRENCY), ['*'] = SIGN(SYMBOL), ['|'] = SIGN(SYMBOL),
    ['>'] = SIGN(SYMBOL),    ['='] = SIGN(SYMBOL),   ['@'] = SIGN(SYMBOL)};

static bool is_in(uint32_t character, const uint16_t *characters) {
    while (*characters && *characters != character) characters++;
    return *characters;
}

/* Case is known for the Latin, Greek and Cyrillic alphabets. */
static pc_sign sign_beyond_ascii(uint32_t c) {
    if (c >= 0xC0 && c <= 0xFF)
        return c == 0xD7 || c == 0xF7 ? PC_SIGN_OTHER : c < 0xDF ? PC_SIGN_CAPITAL : PC_SIGN_LOWER;
    if (c >= 0x100 && c < 0x180)
        return (c + ((c > 0x138 && c < 0x149) || c > 0x178)) % 2 ? PC_SIGN_LOWER : PC_SIGN_CAPITAL;
    if (c >= 0x386 && c < 0x3CF) return c < 0x3AC ? PC_SIGN_CAPITAL : PC_SIGN_LOWER;
    if (c >= 0x400 && c < 0x460) return c < 0x430 ? PC_SIGN_CAPITAL : PC_SIGN_LOWER;
    if (c >= 0x3040 && c < 0xD800) return c == 0x30FB ? PC_SIGN_SYMBOL : PC_SIGN_CASELESS;
    if (is_in(c, u"”’»）」』")) return PC_SIGN_CLOSER;
    if (is_in(c, u"“‘«„（「『¿¡")) return PC_SIGN_OPENER;
    if (is_in(c, u"‐‑–—−")) return PC_SIGN_HYPHEN;
    if (is_in(c, u"。！．।…")) return PC_SIGN_STOP;
    if (is_in(c, u"、，،")) return PC_SIGN_COMMA;
    if (is_in(c, u"？؟")) return PC_SIGN_QUESTION;
    if (c == 0xA7) return PC_SIGN_CAPITAL; /* the section sign starts a title as a word would */
    if (c == 0xFF1A || c == 0xFF1B) return c == 0xFF1A ? PC_SIGN_COLON : PC_SIGN_SEMICOLON;
    if ((c >= 0xA2 && c <= 0xA5) || (c >= 0x20A0 && c < 0x20D0)) return PC_SIGN_CURRENCY;
    if (c < 0xC0 || (c >= 0x2000 && c < 0x3040) || (c >= 0xE000 && c < 0xF900) || c >= 0xFFFD) return PC_SIGN_SYMBOL;
    return PC_SIGN_CASELESS;
}

/* The engine writes well-formed UTF-8. */
PC_INLINE pc_sign next_sign(const uint8_t **at, pc_wording *wording) {
    uint32_t character = *(*at)++;
    if (character - 'a' < 26) return PC_SIGN_LOWER;
    if (character - 'A' < 26) return PC_SIGN_CAPITAL;
    if (pc_is_digit((uint8_t)character)) return PC_SIGN_DIGIT;
    if (PC_LIKELY(character < 0x80))
        return ASCII_SIGNS[character] ? (pc_sign)(ASCII_SIGNS[character] - 1) : PC_SIGN_OTHER;
    int more = character >= 0xF0 ? 3 : character >= 0xE0 ? 2 : 1;
    for (character &= 0x3Fu >> more; more; more--) character = character << 6 | (*(*at)++ & 0x3Fu);
    if (character - FIRST_STAND_IN < STAND_IN_LETTERS) return PC_SIGN_CASELESS;
    wording->foreign += character >= 0x370 && (character < 0x1E00 || character >= FIRST_WIDE);
    wording->wide += character >= FIRST_WIDE && character < 0xD800;
    return sign_beyond_ascii(character);
}

static size_t span_of(const uint8_t *text, size_t length, const char *bytes) {
    size_t count = 0;
    while (count < length && text[count] && strchr(bytes, text[count])) count++;
    return count;
}

static pc_lead lead_of(const uint8_t *text, size_t length, pc_sign first) {
    if (length > 2 && !memcmp(text, "§", 2)) return PC_LEAD_LABEL;
    if (first == PC_SIGN_SYMBOL) return PC_LEAD_BULLET;
    const uint8_t *space = memchr(text, ' ', PC_MIN(length, (size_t)LONGEST_LEAD));
    size_t size = space ? (size_t)(space - text) : length;
    if (size > LONGEST_LEAD) return PC_LEAD_WORD;
    uint8_t last = text[size - 1];
    if (first == PC_SIGN_HYPHEN) return size == 1 || (size == 3 && *text > 0x7F) ? PC_LEAD_DASH : PC_LEAD_WORD;
    if (size == 1 && last == 'o') return PC_LEAD_DASH;
    if ((last == ')' || last == ']') && size <= 6) return PC_LEAD_BRACKET;
    size_t digits = span_of(text, size, "0123456789");
    if (digits == size) return size == 4 ? PC_LEAD_WORD : PC_LEAD_NUMBER; /* a year is no number of a list */
    if (digits && digits < 4 && digits + 1 == size && last == '.') return PC_LEAD_COUNT;
    size_t start = digits ? digits : first == PC_SIGN_CAPITAL;
    if (start && start < 3 && size > start + 1 && text[start] == '.' &&
        start + span_of(text + start, size - start, "0123456789.") == size)
        return PC_LEAD_SECTION;
    if (last == '.' && size > 1 && (size == 2 || span_of(text, size, "ivxIVX") == size - 1))
        return first == PC_SIGN_CAPITAL ? PC_LEAD_LETTER : PC_LEAD_BRACKET;
    size_t rest = length - PC_MIN(size + 1, length), number = span_of(text + length - rest, rest, "0123456789IVX");
    bool ends = number == rest || (number && !(text[length - rest + number] >= 'a'));
    return first == PC_SIGN_CAPITAL && number && number < 4 && ends ? PC_LEAD_LABEL : PC_LEAD_WORD;
}

/* Counts the letters from "a" to "z" that start at `at`, up to eight. `text` is where the bytes before it start. */
PC_INLINE uint32_t count_small_letters(const uint8_t *text, const uint8_t *at, const uint8_t *end) {
    const uint64_t LOW_BITS = 0x0101010101010101u, HIGH_BITS = LOW_BITS << 7;
    uint64_t eight = 0;
    if (PC_LIKELY(end - at >= 8))
        eight = pc_load_little_endian(at);
    else if (end - text >= 8)
        eight = pc_load_little_endian(end - 8) >> 8 >> 8 * (7 - (end - at));
    else
        for (const uint8_t *last = end; last > at;) eight = eight << 8 | *--last;
    uint64_t ascii = eight & ~HIGH_BITS;
    uint64_t others = (eight | ~(ascii + (0x80 - 'a') * LOW_BITS) | (ascii + (0x7F - 'z') * LOW_BITS)) & HIGH_BITS;
    return (uint32_t)(((~others & (others - 1)) >> 7 & LOW_BITS) * LOW_BITS >> 56);
}

void pc_read_wording(pc_wording *wording, const uint8_t *text, size_t length) {
    const uint8_t *at = text, *end = text + length;
    uint32_t small_letters = 0, words = wording->words, size = wording->last_word;
    pc_sign last = wording->last;
    while (at < end) {
        if (PC_UNLIKELY(last == PC_SIGN_STOP || last == PC_SIGN_COLON)) {
            wording->inner_stops += words > 1 && last == PC_SIGN_STOP && size > 2;
            wording->inner_colons += words && last == PC_SIGN_COLON;
        }
        pc_sign first = last = next_sign(&at, wording);
        if (!words) wording->first = (uint8_t)first, wording->lead = (uint8_t)lead_of(text, length, first);
        if (words == 1) wording->after_lead = (uint8_t)first;
        wording->signs[first]++;
        for (size = 1; at < end; size++) {
            uint32_t letters = count_small_letters(text, at, end);
            at += letters, size += letters, small_letters += letters;
            last = letters ? PC_SIGN_LOWER : last;
            if (at >= end || *at == ' ') break;
            pc_sign sign = next_sign(&at, wording);
            wording->signs[sign]++;
            last = sign == PC_SIGN_CLOSER && last > PC_SIGN_CAPITAL ? last : sign;
        }
        at += at < end;
        wording->characters += size + (words++ > 0);
        wording->long_words += (size >= LONG_WORD) & ((first == PC_SIGN_CAPITAL) | (first == PC_SIGN_LOWER));
        wording->titled_words += (size >= LONG_WORD) & (first == PC_SIGN_CAPITAL);
    }
    wording->signs[PC_SIGN_LOWER] += small_letters;
    wording->words = words, wording->last = (uint8_t)last, wording->last_word = size;
}

void pc_join_wordings(pc_wording *wording, const pc_wording *next) {
    for (size_t i = 0; i < PC_SIGNS; i++) wording->signs[i] += next->signs[i];
    wording->inner_stops += next->inner_stops + (wording->last == PC_SIGN_STOP);
    wording->inner_colons += next->inner_colons + (wording->last == PC_SIGN_COLON);
    wording->characters += next->characters + 1;
    wording->words += next->words;
    wording->long_words += next->long_words;
    wording->titled_words += next->titled_words;
    wording->wide += next->wide;
    wording->foreign += next->foreign;
    wording->last = next->last;
    wording->last_word = next->last_word;
}

bool pc_has_word(const uint8_t *text, size_t length, const char *words) {
    enum { SHORTEST = 2, LONGEST = 12 };
    char sought[LONGEST + 3] = "|";
    for (size_t at = 0, size; at < length; at++) {
        for (size = 0; at < length && pc_is_letter(text[at]); at++)
            if (++size <= LONGEST) sought[size] = (char)(text[at] | 0x20);
        if (size < SHORTEST || size > LONGEST) continue;
        memcpy(sought + size + 1, "|", 2);
        if (strstr(words, sought)) return true;
    }
    return false;
}
