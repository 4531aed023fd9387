/* Reads UTF-8 character by character. Malformed text gives wrong characters, but is never read past its ends. */
#ifndef PC_KERNEL_CHARACTERS_H
#define PC_KERNEL_CHARACTERS_H

#include <string.h>

#include "base/ascii.h"

typedef struct {
    const uint8_t *start, *end;
} pc_utf8;

PC_INLINE size_t pc_size_of(pc_utf8 text) {
    return (size_t)(text.end - text.start);
}

PC_INLINE pc_utf8 pc_utf8_of(const char *text) {
    return (pc_utf8){(const uint8_t *)text, (const uint8_t *)text + strlen(text)};
}

static inline uint32_t pc_count_characters(pc_utf8 text) {
    const uint64_t LOW_BITS = 0x0101010101010101u;
    size_t count = pc_size_of(text);
    for (uint64_t eight; pc_size_of(text) >= sizeof eight; text.start += sizeof eight) {
        memcpy(&eight, text.start, sizeof eight);
        count -= (eight >> 7 & ~eight >> 6 & LOW_BITS) * LOW_BITS >> 56; /* the bytes that start with the bits 10 */
    }
    for (; text.start < text.end; text.start++) count -= (*text.start & 0xC0) == 0x80;
    return (uint32_t)count;
}

/* Takes the first character off the text. An empty text gives 0. */
static inline uint32_t pc_take_first(pc_utf8 *text) {
    if (text->start == text->end) return 0;
    uint32_t character = *text->start++;
    if (PC_LIKELY(character < 0xC0)) return character;
    int more = character >= 0xF0 ? 3 : character >= 0xE0 ? 2 : 1;
    for (character &= 0x3Fu >> more; more && text->start < text->end; more--)
        character = character << 6 | (*text->start++ & 0x3Fu);
    return character;
}

static inline uint32_t pc_take_last(pc_utf8 *text) {
    if (text->start == text->end) return 0;
    pc_utf8 last = {text->end - 1, text->end};
    while (last.start > text->start && pc_size_of(last) < 4 && (*last.start & 0xC0) == 0x80) last.start--;
    text->end = last.start;
    return pc_take_first(&last);
}

PC_INLINE uint32_t pc_first_of(pc_utf8 text) {
    return pc_take_first(&text);
}

PC_INLINE uint32_t pc_last_of(pc_utf8 text) {
    return pc_take_last(&text);
}

/* True if the character is one of some in ASCII. */
PC_INLINE bool pc_is_among(uint32_t character, const char *ascii) {
    for (; *ascii; ascii++)
        if (character == (uint8_t)*ascii) return true;
    return false;
}

PC_INLINE bool pc_has_byte(pc_utf8 text, int byte) {
    return text.start < text.end && memchr(text.start, byte, pc_size_of(text));
}

PC_INLINE bool pc_starts_with(pc_utf8 text, const char *start) {
    return pc_size_of(text) >= strlen(start) && !memcmp(text.start, start, strlen(start));
}

PC_INLINE bool pc_ends_with(pc_utf8 text, const char *end) {
    return pc_size_of(text) >= strlen(end) && !memcmp(text.end - strlen(end), end, strlen(end));
}

/* Returns where `part`, which is not empty, first stands in the text, or null. */
static inline const uint8_t *pc_find(pc_utf8 text, const char *part) {
    for (; text.start < text.end && (text.start = memchr(text.start, *part, pc_size_of(text))); text.start++)
        if (pc_starts_with(text, part)) return text.start;
    return NULL;
}

/* White space, as `str.isspace` has it. */
static inline bool pc_is_white(uint32_t c) {
    if (PC_LIKELY(c < 0x80)) return c <= ' ' && (c >= 0x1C || (c >= '\t' && c <= '\r'));
    return c == 0x85 || c == 0xA0 || c == 0x1680 || (c >= 0x2000 && c <= 0x200A) || c == 0x2028 || c == 0x2029 ||
           c == 0x202F || c == 0x205F || c == 0x3000;
}

static inline pc_utf8 pc_stripped_end(pc_utf8 text) {
    for (pc_utf8 rest = text; pc_is_white(pc_take_last(&rest));) text = rest;
    return text;
}

static inline pc_utf8 pc_stripped(pc_utf8 text) {
    for (pc_utf8 rest = text; pc_is_white(pc_take_first(&rest));) text = rest;
    return pc_stripped_end(text);
}

/* False for most characters that are no decimal digit, and for none that is one. */
PC_INLINE bool pc_may_be_decimal(uint32_t c) {
    return c - '0' < 10 || (c >= 0x660 && c < 0x1D00) || (c >= 0xA620 && c < 0xAC00) || c >= 0xFF10;
}

#endif
