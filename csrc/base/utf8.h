/* The lengths of text in UTF-8. */
#ifndef PC_BASE_UTF8_H
#define PC_BASE_UTF8_H

#include <stdint.h>

#include "base/platform.h"

/* The bytes that a character takes. */
PC_INLINE uint32_t pc_utf8_size(uint32_t character) {
    return 1u + (character >= 0x80) + (character >= 0x800) + (character >= 0x10000);
}

/* The characters in `size` bytes. */
PC_INLINE uint32_t pc_utf8_count(const uint8_t *text, uint32_t size) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < size; i++) count += (text[i] & 0xC0) != 0x80;
    return count;
}

#endif
