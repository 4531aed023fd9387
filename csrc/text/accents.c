/* Joins loose accents to their letters. TeX draws "é" as an acute and an "e" on one spot, in either order. */
#include "text/assembler.h"

enum { DOTLESS_I = 0x131, DOTLESS_J = 0x237, FIRST_COMBINING = 0x300, END_OF_COMBINING = 0x370 };
enum { LARGE_CIRCLE = 0x25EF, ENCLOSING_CIRCLE = 0x20DD };

uint32_t pc_combining_form(uint32_t character) {
    static const uint16_t SPACING_ACCENTS[][2] = {
        {'`', 0x300},   {'^', 0x302},   {'~', 0x303},   {0xA8, 0x308},  {0xAF, 0x304},  {0xB4, 0x301},
        {0xB8, 0x327},  {0x2C6, 0x302}, {0x2C7, 0x30C}, {0x2C9, 0x304}, {0x2CA, 0x301}, {0x2CB, 0x300},
        {0x2D8, 0x306}, {0x2D9, 0x307}, {0x2DA, 0x30A}, {0x2DB, 0x328}, {0x2DC, 0x303}, {0x2DD, 0x30B},
    };
    if (character == LARGE_CIRCLE) return ENCLOSING_CIRCLE;
    if (character >= FIRST_COMBINING) return pc_class_of(character) == PC_CLASS_MARK ? character : 0;
    for (size_t i = 0; i < PC_COUNT(SPACING_ACCENTS) && SPACING_ACCENTS[i][0] <= character; i++)
        if (SPACING_ACCENTS[i][0] == character) return SPACING_ACCENTS[i][1];
    return 0;
}

/* How far the accent's middle is from the letter's, in half widths of the letter: under 1 means over it. */
static float offset_from(const pc_glyph *accent, const pc_glyph *letter) {
    pc_character_class class = pc_class_of(pc_character(letter));
    if ((class != PC_CLASS_LETTER && class != PC_CLASS_CAPITAL) || pc_combining_form(pc_character(letter)) ||
        !(letter->right > letter->left))
        return INFINITY;
    return fabsf(accent->left + accent->right - letter->left - letter->right) / (letter->right - letter->left);
}

/* Adds the accent to the letter before `out`, as one character if Unicode has one. Returns the new end. */
static pc_glyph *attach(pc_glyph *out, uint32_t mark) {
    pc_glyph *letter = out - 1;
    uint32_t base = pc_character(letter), flags = letter->text & ~(uint32_t)PC_GLYPH_CHARACTER;
    uint32_t composed = pc_compose(base == DOTLESS_I ? 'i' : base == DOTLESS_J ? 'j' : base, mark);
    if (composed) {
        letter->text = flags | composed;
        return out;
    }
    *out = (pc_glyph){letter->left, letter->right, (flags & ~(uint32_t)PC_GLYPH_STARTS_WORD) | mark, letter->show};
    return out + 1;
}

/* TeX draws the signs for copyright and registered marks as a letter and a circle. True if `letter` became one. */
static bool encircle(pc_glyph *letter, const pc_glyph *circle) {
    uint32_t base = pc_character(letter), sign = base == 'c' || base == 'C' ? 0xA9 : base == 'R' ? 0xAE : 0;
    if (!sign || offset_from(circle, letter) >= 1) return false;
    *letter = (pc_glyph){circle->left, circle->right, letter->text - base + sign, letter->show};
    return true;
}

void pc_join_accents(pc_glyphs *line) {
    pc_glyph *out = line->items, *end = line->items + line->count;
    for (pc_glyph *glyph = line->items; glyph < end; glyph++) {
        pc_glyph accent = *glyph;
        uint32_t mark = pc_combining_form(pc_character(&accent));
        if (mark == ENCLOSING_CIRCLE && out > line->items && encircle(out - 1, &accent)) continue;
        if (mark == ENCLOSING_CIRCLE && glyph + 1 < end && encircle(glyph + 1, &accent)) {
            glyph[1].text = (glyph[1].text & ~(uint32_t)PC_GLYPH_STARTS_WORD) | (accent.text & PC_GLYPH_STARTS_WORD);
            continue;
        }
        if (!mark || mark >= END_OF_COMBINING) { /* the marks of other scripts are already in order */
            *out++ = accent;
            continue;
        }
        float before = out > line->items ? offset_from(&accent, out - 1) : INFINITY;
        float after = glyph + 1 < end ? offset_from(&accent, glyph + 1) : INFINITY;
        bool follows_letter = mark == pc_character(&accent) && accent.right <= accent.left && before < INFINITY &&
                              !(accent.text & PC_GLYPH_STARTS_WORD); /* as Unicode orders them */
        if (follows_letter || (before < 1 && before <= after)) {
            out = attach(out, mark);
        } else if (after < 1) {
            *out = *++glyph;
            out->text = (out->text & ~(uint32_t)PC_GLYPH_STARTS_WORD) | (accent.text & PC_GLYPH_STARTS_WORD);
            out = attach(out + 1, mark);
        } else {
            *out++ = accent;
        }
    }
    line->count = (size_t)(out - line->items);
}
