/* Measures a page's images, outlined letters and text. pdfcore/ocr decides from these whether the page needs OCR. */
#ifndef PC_KERNEL_OCR_SIGNALS_H
#define PC_KERNEL_OCR_SIGNALS_H

#include <stdbool.h>

#include "pdfcore.h"

enum { PC_ANY_FONT = -1 };

typedef struct {
    float smallest, largest; /* the longer side of a letter, in points */
    float gap;               /* the widest gap to the next letter, as a multiple of that side */
    float slack;             /* how far the aligned edges of two letters may differ, in the same unit */
} pc_outline_settings;

/* The share of `region` that images cover, overlaps counted once. */
double pc_image_cover(const pc_page_content *page, pc_box region);
/* Counts the shapes in `region` that look like letters drawn as outlines: filled curves that stand in a row with the
 * one before, and differ from it in form. */
size_t pc_count_outlined_letters(const pc_page_content *page, pc_box region, const pc_outline_settings *settings);
/* Counts the characters of the visible, unslanted segments whose centre lies in `region`, check boxes aside. */
size_t pc_count_body_text(const pc_page_content *page, pc_box region);
/* Fills `sample` with text in `font` from all over the page, with a space after each segment, and returns its size. The
 * last segment may be cut short. */
size_t pc_sample_text(const pc_page_content *page, int64_t font, uint8_t *sample, size_t room);

#endif
