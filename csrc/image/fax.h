/* Group 3 and Group 4 fax coding (ITU-T T.4 and T.6), as the CCITTFaxDecode filter uses them. */
#ifndef PC_IMAGE_FAX_H
#define PC_IMAGE_FAX_H

#include "base/vector.h"

typedef struct {
    int64_t k; /* negative: Group 4; zero: Group 3; positive: Group 3 with rows coded from the row above */
    uint32_t columns, rows;
    bool byte_aligned; /* each row starts on a new byte */
    bool black_is_1;
} pc_fax_options;

/* Appends up to `rows` rows of one bit a pixel, each padded to whole bytes. Damage gives a warning. */
void pc_fax_decode(pc_budget *budget, pc_bytes data, const pc_fax_options *options, pc_buffer *out);

#endif
