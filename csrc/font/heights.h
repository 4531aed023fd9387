/* How far a glyph's outline reaches down and up. Private to this folder. */
#ifndef PC_FONT_HEIGHTS_H
#define PC_FONT_HEIGHTS_H

#include "font/mapping.h"

enum { PC_TALLEST_GLYPH = 8 }; /* ems; no bracket has more in one piece, and more might not fit a float */

/* The name that Differences gives a code, or null. */
const pc_object *pc_name_in_differences(pc_font *font, uint32_t code);
/* The name in the `dup 65 /A put` that a Type 1 font's own encoding has for a code. */
pc_bytes pc_name_in_type1(pc_budget *budget, pc_bytes data, uint32_t code);
/* The bytes of the font's program, which are kept for its other glyphs; empty if it has none, or too large a one. */
pc_bytes pc_program_bytes(pc_font *font);
pc_heights pc_heights_of_cid(pc_font *font, uint32_t cid);
/* The heights in a TrueType glyph's header. */
pc_heights pc_truetype_heights(pc_bytes data, size_t glyph);
/* The heights in the `wx wy llx lly urx ury d1` that starts a Type 3 glyph. */
pc_heights pc_type3_heights(pc_font *font, const pc_object *name);

/* `glyph` is a CID in a CID-keyed font, and an index in any other. */
pc_heights pc_cff_heights(pc_budget *budget, pc_bytes data, uint32_t glyph);
/* The same for the glyph of a Type 1 font that has this name. */
pc_heights pc_type1_heights(pc_budget *budget, pc_bytes data, pc_bytes name);
/* The index of the glyph with this CID, or 0. `charset` is the Top DICT's operand, and `count` that of the glyphs. */
uint32_t pc_cff_glyph_of_cid(pc_budget *budget, pc_bytes data, uint32_t charset, uint32_t count, uint32_t cid);
/* The index of the glyph whose name is among the font's own strings, or 0. */
uint32_t pc_cff_glyph_of_name(pc_budget *budget, pc_bytes data, pc_bytes name);
/* A table of a TrueType or OpenType font; empty if it has none with this tag. */
pc_bytes pc_sfnt_table(pc_bytes data, const char *tag);

#endif
