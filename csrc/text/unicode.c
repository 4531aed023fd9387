#include "text/unicode.h"

#include <stdbool.h>
#include <stdlib.h>

#include "base/platform.h"
#include "text/generated/characters.h"

enum { END_OF_IDEOGRAPHS = 0x40000 };

pc_character_class pc_class_of(uint32_t character) {
    if (character >= CLASSES_COVERED) return character < END_OF_IDEOGRAPHS ? PC_CLASS_UNSPACED : PC_CLASS_NEUTRAL;
    return (
        pc_character_class)CLASS_BLOCKS[CLASS_INDEX[character / CLASS_BLOCK] * CLASS_BLOCK + character % CLASS_BLOCK];
}

static bool is_in_ranges(uint32_t character, const uint32_t *ranges, size_t count) {
    for (size_t i = 0; i < count && character >= ranges[i]; i += 2)
        if (character <= ranges[i + 1]) return true;
    return false;
}

pc_bidi_type pc_bidi_type_of(uint32_t character) {
    enum { FIRST_RIGHT_TO_LEFT = 0x590, END_OF_RIGHT_TO_LEFT = 0x900 };
    switch (pc_class_of(character)) {
    case PC_CLASS_LETTER:
    case PC_CLASS_CAPITAL:
    case PC_CLASS_UNSPACED: return PC_BIDI_LATIN;
    case PC_CLASS_DIGIT: return PC_BIDI_DIGIT;
    case PC_CLASS_ARABIC_DIGIT: return PC_BIDI_ARABIC_DIGIT;
    case PC_CLASS_TERMINATOR: return PC_BIDI_TERMINATOR;
    case PC_CLASS_SEPARATOR: return is_in_ranges(character, SIGNS, PC_COUNT(SIGNS)) ? PC_BIDI_SIGN : PC_BIDI_SEPARATOR;
    case PC_CLASS_MARK:
        if (character < FIRST_RIGHT_TO_LEFT || character >= END_OF_RIGHT_TO_LEFT) return PC_BIDI_NEUTRAL;
        break;
    case PC_CLASS_RIGHT_TO_LEFT: break;
    default: return PC_BIDI_NEUTRAL;
    }
    return is_in_ranges(character, ARABIC, PC_COUNT(ARABIC)) ? PC_BIDI_ARABIC : PC_BIDI_HEBREW;
}

static int compare_first(const void *key, const void *row) {
    return *(const uint16_t *)key - *(const uint16_t *)row;
}

static int compare_pair(const void *key, const void *row) {
    int order = compare_first(key, row);
    return order ? order : ((const uint16_t *)key)[1] - ((const uint16_t *)row)[1];
}

uint32_t pc_compose(uint32_t letter, uint32_t accent) {
    if ((letter | accent) > UINT16_MAX) return 0;
    uint16_t key[] = {(uint16_t)letter, (uint16_t)accent};
    const uint16_t *row = bsearch(key, COMPOSITIONS, PC_COUNT(COMPOSITIONS) / 3, 3 * sizeof *row, compare_pair);
    return row ? row[2] : 0;
}

uint32_t pc_mirror(uint32_t character) {
    if (character > UINT16_MAX) return character;
    uint16_t key = (uint16_t)character;
    const uint16_t *row = bsearch(&key, MIRRORS, PC_COUNT(MIRRORS) / 2, 2 * sizeof *row, compare_first);
    return row ? row[1] : character;
}
