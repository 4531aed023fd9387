/* What glyph names mean, by the Adobe Glyph List Specification and the habits of TeX. */
#ifndef PC_FONT_GLYPH_NAMES_H
#define PC_FONT_GLYPH_NAMES_H

#include "font/texts.h"

/* The raw text of a glyph name; 0 if it is unknown. `dingbats` is for ZapfDingbats, which has names of its own. */
uint32_t pc_text_of_name(pc_texts *texts, pc_bytes name, bool dingbats);

/* The number in a name that is a few letters and then digits, such as "g42", "a65" or "G4F"; otherwise 0. */
uint16_t pc_number_in_name(pc_bytes name, unsigned radix);

#endif
