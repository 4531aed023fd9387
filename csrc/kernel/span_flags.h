/* The style flags of spans and lines, for the block finder. pdfcore/layout/lines.py has the same values. */
#ifndef PC_KERNEL_SPAN_FLAGS_H
#define PC_KERNEL_SPAN_FLAGS_H

#include <stdbool.h>

#include "pdfcore.h"

/* The first six are the styles of a Python Run, in the order of its fields. OPENS_ flags describe a line's first span.
 * FLOAT marks a table or figure that takes the place of a line. */
enum {
    PC_STYLE_FLAG_BOLD = 1,
    PC_STYLE_FLAG_ITALIC = 2,
    PC_STYLE_FLAG_CODE = 4,
    PC_STYLE_FLAG_STRUCK = 8,
    PC_STYLE_FLAG_RAISED = 16,
    PC_STYLE_FLAG_LOWERED = 32,
    PC_STYLE_FLAG_UNDERLINED = 64,
    PC_STYLE_FLAG_ARTIFACT = 128,
    PC_STYLE_FLAG_OPENS_BOLD = 256,
    PC_STYLE_FLAG_OPENS_RAISED = 512,
    PC_STYLE_FLAG_OPENS_CODE = 1024,
    PC_STYLE_FLAG_FLOAT = 2048,
    PC_STYLE_FLAG_OPENS_SYMBOL = 4096,
    PC_STYLE_FLAG_DISPLAY = 8192 /* set in Python, on the stand-in of a displayed formula */
};

/* Returns the style flags of a span, in a line whose main segment is `main`. */
unsigned pc_span_flags(const pc_page_content *content, const pc_piece *span, const pc_segment *segment,
                       const pc_segment *main);
/* Returns the segment with the most text in the line that starts at `flow`, and sets `*length` to the number of
 * segments in that line. */
const pc_segment *pc_main_segment(const pc_page_content *content, const int32_t *flow, size_t count, size_t *length);
/* True if the line starts with one character in a font of its own, as a bullet from a symbol font does. */
bool pc_opens_with_symbol(const pc_page_content *content, const int32_t *ids, size_t count);
bool pc_has_letter(const uint8_t *text, size_t length);

#endif
