/* What the finder of blocks asks of a page: see pdfcore/analysis/rows.py, which names these values for Python. */
#ifndef PC_PYTHON_BLOCKS_H
#define PC_PYTHON_BLOCKS_H

#include "python/page_data.h"

/* The first six are the styles of a run, in the order of its fields. */
enum {
    PC_LOOK_BOLD = 1,
    PC_LOOK_ITALIC = 2,
    PC_LOOK_CODE = 4,
    PC_LOOK_STRUCK = 8,
    PC_LOOK_RAISED = 16,
    PC_LOOK_LOWERED = 32,
    PC_LOOK_UNDERLINED = 64,
    PC_LOOK_ARTIFACT = 128,
    PC_LOOK_OPENS_BOLD = 256,
    PC_LOOK_OPENS_RAISED = 512,
    PC_LOOK_OPENS_CODE = 1024,
    PC_LOOK_BOX = 2048
};

/* The look of a span in a line whose main segment is `main`. */
unsigned pc_span_look(const pc_page_data *page, const pc_piece *span, const pc_segment *segment,
                      const pc_segment *main);
/* The segment with the most text in the line that starts at `flow`; `*length` is set to the line's. */
const pc_segment *pc_main_segment(const pc_page_data *page, const int32_t *flow, size_t count, size_t *length);

#endif
