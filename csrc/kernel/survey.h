/* Measures of what a page is made of. pdfcore/triage decides from them whether it needs OCR. */
#ifndef PC_KERNEL_SURVEY_H
#define PC_KERNEL_SURVEY_H

#include <stdbool.h>

#include "pdfcore.h"

enum { PC_ANY_FONT = -1 };

typedef struct {
    float smallest, largest; /* the longer side of a letter, in points */
    float gap;               /* to the next letter, in such sides */
    float slack;             /* between the edges that two letters line up on, likewise */
} pc_outline_settings;

/* The share of `region` that images cover, overlaps counted once. */
double pc_image_cover(const pc_page_content *page, pc_box region);
/* Counts the filled shapes in `region` that follow another, of about their size but not their form, in a row. */
size_t pc_count_outlined_letters(const pc_page_content *page, pc_box region, const pc_outline_settings *settings);
/* Counts the characters of the visible, unslanted segments whose centre lies in `region`. */
size_t pc_count_body_text(const pc_page_content *page, pc_box region);
/* Writes segments from all over the page, with a space after each, and returns their size. The last may be cut. */
size_t pc_sample_text(const pc_page_content *page, int64_t font, uint8_t *sample, size_t room);

#endif
