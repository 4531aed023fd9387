/* The stream filters of ISO 32000-2, 7.4. Each appends to `out`, keeps what damaged data gives, and charges what it
 * makes to the budget. Those that take `wanted` may stop once they have appended that many bytes.
 * Look at pc_stopped before believing an outcome. */
#ifndef PC_CODEC_FILTERS_H
#define PC_CODEC_FILTERS_H

#include "base/vector.h"

typedef enum {
    PC_DECODE_INTACT,
    PC_DECODE_REPAIRED, /* the data broke a rule, yet all of it was read */
    PC_DECODE_DAMAGED   /* some of it is missing or wrong */
} pc_decode_outcome;

/* The tables and zlib's state, made on first use and kept from stream to stream. */
typedef struct pc_inflater pc_inflater;

pc_decode_outcome pc_decode_flate(pc_budget *budget, pc_inflater **inflater, pc_bytes in, size_t wanted,
                                  pc_buffer *out);
void pc_inflater_free(pc_budget *budget, pc_inflater *inflater);

pc_decode_outcome pc_decode_lzw(pc_budget *budget, pc_bytes in, bool early_change, size_t wanted, pc_buffer *out);
pc_decode_outcome pc_decode_ascii85(pc_budget *budget, pc_bytes in, pc_buffer *out);
pc_decode_outcome pc_decode_ascii_hex(pc_budget *budget, pc_bytes in, pc_buffer *out);
pc_decode_outcome pc_decode_run_length(pc_budget *budget, pc_bytes in, pc_buffer *out);

/* The parameters of table 8, as the file gives them. */
typedef struct {
    int64_t kind; /* 1 for none, 2 for TIFF, 10 and up for PNG */
    int64_t colors, bits, columns;
} pc_predictor;

/* Undoes a PNG or TIFF predictor in place, on the bytes of `data` from `start` on. */
pc_decode_outcome pc_undo_predictor(pc_budget *budget, const pc_predictor *predictor, pc_buffer *data, size_t start);

#endif
