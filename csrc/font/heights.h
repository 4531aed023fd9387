/* How far a glyph's outline reaches down and up. Private to this folder. */
#ifndef PC_FONT_HEIGHTS_H
#define PC_FONT_HEIGHTS_H

#include "font/mapping.h"

/* In ems above the baseline. Both are 0 for a glyph that is blank or could not be read. */
typedef struct {
    float bottom, top;
} pc_heights;

/* `glyph` is a CID in a CID-keyed font, and an index in any other. */
pc_heights pc_cff_heights(pc_budget *budget, pc_bytes data, uint32_t glyph);
/* The same for the glyph of a Type 1 font that has this name. */
pc_heights pc_type1_heights(pc_budget *budget, pc_bytes data, pc_bytes name);
/* The index of the glyph with this CID, or 0. `charset` is the Top DICT's operand, and `count` that of the glyphs. */
uint32_t pc_cff_glyph_of_cid(pc_budget *budget, pc_bytes data, uint32_t charset, uint32_t count, uint32_t cid);
/* A table of a TrueType or OpenType font; empty if it has none with this tag. */
pc_bytes pc_sfnt_table(pc_bytes data, const char *tag);

#endif
