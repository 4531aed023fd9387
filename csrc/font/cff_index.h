/* The INDEX of a CFF font: an array of byte strings (Adobe Technical Note 5176, 5). Private to this folder. */
#ifndef PC_FONT_CFF_INDEX_H
#define PC_FONT_CFF_INDEX_H

#include "font/binary.h"

typedef struct {
    uint32_t count, offset_size;
    pc_bytes offsets, items;
} cff_index;

static inline size_t item_offset(const cff_index *index, size_t item) {
    uint32_t offset = pc_big_endian(index->offsets, item * index->offset_size, index->offset_size);
    return offset ? offset - 1 : 0;
}

static inline pc_bytes index_item(const cff_index *index, size_t item) {
    size_t start = item_offset(index, item), end = item_offset(index, item + 1);
    return pc_slice(index->items, start, item < index->count && end > start ? end - start : 0);
}

/* Takes an INDEX off the front of `rest`. */
static inline cff_index take_index(pc_bytes *rest) {
    cff_index index = {.count = pc_u16(*rest, 0), .offset_size = PC_MIN(pc_u8(*rest, 2), 4)};
    index.offsets = pc_slice(*rest, 3, (index.count + 1) * index.offset_size);
    index.items = pc_slice(*rest, 3 + index.offsets.size, SIZE_MAX);
    *rest =
        index.count ? pc_slice(index.items, item_offset(&index, index.count), SIZE_MAX) : pc_slice(*rest, 2, SIZE_MAX);
    return index;
}

#endif
