/* The widths of the standard fonts, and what widths say of a font that says nothing else. */
#include "font/mapping.h"

enum { FEWEST_LETTERS = 6 }; /* fewer fit some typeface by chance too often */
/* Text faces correlate with Times or Helvetica at 0.9 or better; glyphs numbered in order of use, near 0. */
static const double LEAST_CORRELATION = 0.85;

float pc_face_advance(pc_face face, uint32_t character) {
    size_t index = pc_faces[face].first;
    for (size_t count = pc_faces[face].count; count > 1; count -= count / 2)
        index += pc_face_characters[index + count / 2] <= character ? count / 2 : 0;
    return pc_face_characters[index] == character ? (float)(pc_face_widths[index] * PC_GLYPH_UNIT) : 0;
}

static bool correlates_with(pc_face face, const float advances[128]) {
    double count = 0, x = 0, y = 0, xx = 0, yy = 0, xy = 0;
    for (uint32_t code = '0'; code <= 'z'; code++) {
        bool letter_or_digit = code <= '9' || ((code | 0x20) >= 'a' && (code | 0x20) <= 'z');
        if (!letter_or_digit || advances[code] <= 0) continue;
        double own = advances[code], standard = pc_face_advance(face, code);
        count++, x += own, y += standard, xx += own * own, yy += standard * standard, xy += own * standard;
    }
    const double flat = 1e-4; /* variation below this share of the mean square is rounding */
    double own_spread = count * xx - x * x, standard_spread = count * yy - y * y;
    if (count < FEWEST_LETTERS || own_spread <= flat * x * x || standard_spread <= flat * y * y) return false;
    return count * xy - x * y >= LEAST_CORRELATION * sqrt(own_spread * standard_spread);
}

bool pc_advances_look_latin(const float advances[128]) {
    return correlates_with(PC_FACE_TIMES, advances) || correlates_with(PC_FACE_HELVETICA, advances);
}
