/* DEFLATE (RFC 1951) for the usual case: a sound stream, wholly in memory and wanted whole. Without a window to keep
 * or a state to resume, it takes about half of zlib's time, which is a quarter of a page's. */
#ifndef PC_CODEC_INFLATE_H
#define PC_CODEC_INFLATE_H

#include "base/vector.h"

enum { PC_LONGEST_CODE = 15, PC_MOST_SYMBOLS = 288, PC_QUICK_BITS = 10, PC_DISTANCE_BITS = 8 };

/* The codes that are too long for the quick table. Each has its first bit at the top of 16. */
typedef struct {
    uint32_t entries[PC_MOST_SYMBOLS];    /* in the order of their codes */
    uint32_t ends[PC_LONGEST_CODE + 1];   /* by length, the code after the last */
    uint32_t counts[PC_LONGEST_CODE + 1]; /* by length, the entries up to that end */
} pc_huffman;

typedef struct {
    /* Each for literals and lengths, then for distances. */
    uint32_t quick[2][1 << PC_QUICK_BITS]; /* by the next bits; 0 for a longer code */
    pc_huffman codes[2];
    bool fixed; /* they hold the fixed codes, which short streams use one after another; false at first */
} pc_inflate_tables;

/* Appends the stream's data and charges it to the budget. False, with nothing appended, if the stream breaks any rule
 * or the call stopped. */
bool pc_inflate_whole(pc_budget *budget, pc_inflate_tables *tables, const uint8_t *at, const uint8_t *end,
                      pc_buffer *out);

#endif
