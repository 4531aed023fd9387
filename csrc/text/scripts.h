/* What the steps that deal with scripts share. A script is a superscript or a subscript. Private to this folder. */
#ifndef PC_TEXT_SCRIPTS_H
#define PC_TEXT_SCRIPTS_H

#include "text/assembler.h"

/* A script is smaller than this share of its number's size, unless it is as large and shifted all the more. */
#define PC_LARGEST_SCRIPT 0.92f

PC_INLINE bool pc_is_figure(uint32_t character) {
    return character - '0' < 10;
}

/* False for OCR's words and a scan's text layer, whose sizes and baselines are guesses. */
PC_INLINE bool pc_is_typeset(const pc_pen *pen) {
    return pen->style.confidence < 0 && !(pen->style.flags & PC_STYLE_HIDDEN);
}

/* The digit that ends a number at `last`, or before punctuation that ends there, as in "(4.5%)."; null if none does. */
const pc_glyph *pc_number_ending_at(const pc_glyph *first, const pc_glyph *last);
/* True for a character that may stand in a mark or an exponent. */
bool pc_may_be_script(uint32_t character);
/* PC_GLYPH_RAISED or PC_GLYPH_LOWERED, if smaller text that is `rise` ems above a baseline is a script; else 0. */
uint32_t pc_level_of_small_text(float rise);

/* PC_HAS_SHIFTS if text that starts with `first`, and joins `run` on another baseline, may be a script or the number
 * after one; else 0. It spares all other lines the search. */
PC_INLINE uint8_t pc_shift_trait(const pc_text_run *run, float baseline, const pc_glyph *first) {
    const float rounding = 0.04f; /* ems */
    if (PC_LIKELY(fabsf(baseline - run->baseline) <= rounding * run->size)) return 0;
    return pc_may_be_script(pc_character(first)) || pc_character(first) == ' ' ? PC_HAS_SHIFTS : 0;
}

#endif
