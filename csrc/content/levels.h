/* The level of glyphs that are superscripts or subscripts by their own shape. */
#ifndef PC_CONTENT_LEVELS_H
#define PC_CONTENT_LEVELS_H

#include "content/content.h"

/* Both flags at once say that a glyph belongs on the line, whatever its size and baseline, as a price's cents do. */
enum { PC_GLYPH_LEVELS = PC_GLYPH_RAISED | PC_GLYPH_LOWERED };

/* The glyph flag for a font's text. */
PC_INLINE uint32_t pc_level_of_text(uint32_t text) {
    return text & PC_TEXT_RAISED ? PC_GLYPH_RAISED : text & PC_TEXT_LOWERED ? PC_GLYPH_LOWERED : 0;
}

/* The level that all the glyphs share, by their flags or their characters. It outlasts an ActualText, in which Chromium
 * spells a superior figure as a plain digit. */
PC_INLINE uint32_t pc_shared_level(const pc_glyph *glyph, const pc_glyph *end) {
    enum { SUPERSCRIPTS = 0x2070, SUBSCRIPTS = 0x2080, SIGNS = 15 };
    uint32_t shared = PC_GLYPH_LEVELS;
    for (; glyph < end && shared; glyph++) {
        uint32_t character = glyph->text & PC_GLYPH_CHARACTER;
        bool is_raised =
            character - SUPERSCRIPTS < SIGNS || character == 0xB9 || character == 0xB2 || character == 0xB3;
        shared &= is_raised ? PC_GLYPH_RAISED : character - SUBSCRIPTS < SIGNS ? PC_GLYPH_LOWERED : glyph->text;
    }
    return shared;
}

#endif
