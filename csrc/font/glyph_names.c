#include "font/glyph_names.h"

#include "base/ascii.h"
#include "font/tables.h"
#include "syntax/lexer.h"

enum {
    LONGEST_NAME = 127,  /* ISO 32000-1, annex C; so a name never spells more than PC_LONGEST_TEXT characters */
    LONGEST_PREFIX = 5,  /* "glyph", "index" */
    LONGEST_NUMBER = 5,  /* glyph indexes have 16 bits */
    LONGEST_SPELLING = 4 /* in the glyph list */
};

/* Parses at most six digits; -1 if any byte is no digit. */
static int32_t read_number(const uint8_t *digits, size_t length, unsigned radix) {
    unsigned value = 0;
    for (size_t i = 0; i < length; i++) {
        if (pc_hex_value[digits[i]] >= radix) return -1;
        value = value * radix + pc_hex_value[digits[i]];
    }
    return (int32_t)value;
}

static uint32_t listed_spelling(const uint8_t *name, size_t length) {
    uint32_t hash = 0x811C9DC5;
    for (size_t i = 0; i < length; i++) hash = (hash ^ name[i]) * 0x01000193;
    for (uint32_t entry; (entry = pc_glyph_name_slots[hash % PC_GLYPH_NAME_SLOTS]) != 0; hash++) {
        const uint32_t *ends = pc_glyph_name_offsets + entry - 1;
        if (ends[1] - ends[0] == length && memcmp(pc_glyph_names + ends[0], name, length) == 0)
            return pc_glyph_name_spellings[entry - 1];
    }
    return 0;
}

/* Decodes the groups of four hex digits in a "uni" name as UTF-16. The specification wants capitals and no surrogates;
 * producers heed neither. */
static size_t spell_utf16(const uint8_t *digits, size_t length, uint32_t *out) {
    uint8_t bytes[LONGEST_NAME / 2];
    for (size_t i = 0; i < length / 2; i++) {
        int32_t byte = read_number(digits + 2 * i, 2, 16);
        if (byte < 0) return 0;
        bytes[i] = (uint8_t)byte;
    }
    size_t count = 0;
    for (const uint8_t *at = bytes, *end = bytes + length / 2; at < end;) out[count++] = pc_read_utf16(&at, end);
    return count;
}

/* Spells one part of a name, such as the "f" or the "i" of "f_i". Returns the number of characters. */
static size_t spell_part(const uint8_t *name, size_t length, bool dingbats, uint32_t *out) {
    if (dingbats && length >= 2 && length <= 4 && name[0] == 'a') {
        int32_t number = read_number(name + 1, length - 1, 10);
        if (number >= 0 && number < PC_DINGBAT_NUMBERS) return (*out = pc_dingbat_characters[number]) != 0;
    }
    uint32_t spelling = listed_spelling(name, length);
    if (spelling >= PC_SPELLING_SEQUENCE) {
        const uint32_t *sequence = pc_glyph_name_sequences + (spelling - PC_SPELLING_SEQUENCE);
        memcpy(out, sequence + 1, sequence[0] * sizeof *out);
        return sequence[0];
    }
    if (spelling) return *out = spelling, 1;
    size_t prefix = length > 3 && memcmp(name, "uni", 3) == 0 ? 3 : length && name[0] == 'u';
    size_t digits = length - prefix;
    if (prefix == 3 && digits % 4 == 0) return spell_utf16(name + prefix, digits, out);
    int32_t character = prefix && digits >= 4 && digits <= 6 ? read_number(name + prefix, digits, 16) : -1;
    return character > 0 ? (*out = (uint32_t)character, 1) : 0;
}

uint32_t pc_text_of_name(pc_texts *texts, pc_bytes name, bool dingbats) {
    if (name.size == 1 && pc_is_letter(name.data[0])) return name.data[0];
    if (name.size > LONGEST_NAME) return 0;
    uint32_t characters[LONGEST_NAME + LONGEST_SPELLING];
    size_t count = 0;
    for (size_t start = 0, end = 0; end <= name.size; end++) {
        bool last = end == name.size || name.data[end] == '.';
        if (!last && name.data[end] != '_') continue;
        count += spell_part(name.data + start, end - start, dingbats, characters + count);
        if (last) break;
        start = end + 1;
    }
    return count ? pc_text_of(texts, characters, count) : 0;
}

uint16_t pc_number_in_name(pc_bytes name, unsigned radix) {
    size_t prefix = 0;
    while (prefix < name.size && pc_is_letter(name.data[prefix])) prefix++;
    /* Letters are hexadecimal digits too, so only a code of two digits can be told from its prefix. */
    if (radix == 16) {
        if (name.size < 2 || prefix < name.size - 2) return 0;
        prefix = name.size - 2;
    }
    size_t digits = name.size - prefix;
    if (prefix > LONGEST_PREFIX || !digits || digits > LONGEST_NUMBER) return 0;
    int32_t number = read_number(name.data + prefix, digits, radix);
    return number > 0 && number <= UINT16_MAX ? (uint16_t)number : 0;
}
