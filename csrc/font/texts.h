/* Builds the glyph texts of font.h. Parsers give "raw texts", which have the same layout but hold whatever the file
 * said, or 0 if it said nothing. pc_text_printable turns a raw text into one that may leave this module. */
#ifndef PC_FONT_TEXTS_H
#define PC_FONT_TEXTS_H

#include "font/font.h"

enum {
    PC_LONGEST_TEXT = 256, /* characters of one glyph: the 512 bytes that a ToUnicode entry may have */
    PC_LAST_CHARACTER = 0x10FFFF,
    PC_REPLACEMENT = 0xFFFD,
    PC_TEXT_UNKNOWN = PC_TEXT_UNMAPPED | PC_REPLACEMENT
};

/* Owns the characters of texts with PC_TEXT_MANY, whose value is the place of a count and that many characters. */
typedef struct {
    pc_budget *budget;
    pc_characters pool;
} pc_texts;

uint32_t pc_text_of(pc_texts *texts, const uint32_t *characters, size_t count);
/* The raw text of a spelling in a generated table. */
uint32_t pc_text_of_spelling(pc_texts *texts, uint32_t spelling, const uint32_t *sequences);
/* The text with `offset` added to its last character. */
uint32_t pc_text_shifted(pc_texts *texts, uint32_t text, uint32_t offset);
/* Makes a raw text fit to print. 0 if it had characters and none was fit. */
uint32_t pc_text_printable(pc_texts *texts, uint32_t text);

/* Reads one character at `*at`, which is two or more bytes before `end`. A lone surrogate is returned as it is. */
uint32_t pc_read_utf16(const uint8_t **at, const uint8_t *end);
/* Reads one character at `*at`, which is before `end`. Bad bytes give U+FFFD. */
uint32_t pc_read_utf8(const uint8_t **at, const uint8_t *end);

PC_INLINE bool pc_is_private(uint32_t text) {
    return text >= 0xE000 && text <= 0xF8FF;
}

#endif
