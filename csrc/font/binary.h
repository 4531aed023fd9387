/* Big-endian reads that cannot leave their bytes: what lies outside is zero. */
#ifndef PC_FONT_BINARY_H
#define PC_FONT_BINARY_H

#include "base/platform.h"
#include "pdfcore.h"

PC_INLINE uint32_t pc_big_endian(pc_bytes bytes, size_t offset, size_t length) {
    uint32_t value = 0;
    if (offset < bytes.size && length <= bytes.size - offset)
        for (size_t i = 0; i < length; i++) value = value << 8 | bytes.data[offset + i];
    return value;
}

PC_INLINE uint32_t pc_u8(pc_bytes bytes, size_t offset) {
    return pc_big_endian(bytes, offset, 1);
}

PC_INLINE uint32_t pc_u16(pc_bytes bytes, size_t offset) {
    return pc_big_endian(bytes, offset, 2);
}

PC_INLINE uint32_t pc_u32(pc_bytes bytes, size_t offset) {
    return pc_big_endian(bytes, offset, 4);
}

/* As much of the `size` bytes at `offset` as there is. */
PC_INLINE pc_bytes pc_slice(pc_bytes bytes, size_t offset, size_t size) {
    if (offset >= bytes.size) return (pc_bytes){bytes.data, 0};
    return (pc_bytes){bytes.data + offset, PC_MIN(size, bytes.size - offset)};
}

#endif
