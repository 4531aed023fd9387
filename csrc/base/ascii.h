/* Classes of ASCII bytes. Unlike those of <ctype.h>, they do not depend on the locale. */
#ifndef PC_BASE_ASCII_H
#define PC_BASE_ASCII_H

#include <stdbool.h>
#include <stdint.h>

#include "base/platform.h"

PC_INLINE bool pc_is_digit(uint8_t byte) {
    return (uint8_t)(byte - '0') < 10;
}

PC_INLINE bool pc_is_letter(uint8_t byte) {
    return (uint8_t)((byte | 0x20) - 'a') < 26;
}

#endif
