#include "text/unicode.h"

#include <stdlib.h>

#include "base/compiler.h"
#include "text/generated/characters.h"

enum { END_OF_IDEOGRAPHS = 0x40000 };

pc_character_class pc_class_of(uint32_t character) {
    if (character >= CLASSES_COVERED) return character < END_OF_IDEOGRAPHS ? PC_CLASS_UNSPACED : PC_CLASS_NEUTRAL;
    return (
        pc_character_class)CLASS_BLOCKS[CLASS_INDEX[character / CLASS_BLOCK] * CLASS_BLOCK + character % CLASS_BLOCK];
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
