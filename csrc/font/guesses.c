/* Guesses text from glyph numbers, as a last resort. A font may have lost its names and maps yet kept a familiar
 * numbering, as TeX's bitmap fonts and the subsets of printer drivers do. A numbering is believed only if the widths
 * correlate with those of a standard font. */
#include "font/mapping.h"

enum {
    ASCII = 128,
    FEWEST_LETTERS = 6,       /* fewer fit some typeface by chance too often */
    SPACE_GLYPH = 3,          /* in TrueType's usual order, where the rest of ASCII follows */
    MAC_NO_BREAK_SPACE = 172, /* Arial and Times New Roman have that order without this glyph */
    CYRILLIC_GLYPH = 570,     /* and from here on the Russian alphabet */
    CYRILLIC_A = 0x410,
    CYRILLIC_LETTERS = 64,
    OT1_LIGATURES = 11, /* the codes of ff, fi, fl, ffi and ffl in TeX's two text encodings */
    CORK_LIGATURES = 27,
};

/* Text faces correlate with Times or Helvetica at 0.9 or better; glyphs numbered in order of use, near 0. */
static const double LEAST_CORRELATION = 0.85;
static const double ROUNDING = 0.01;         /* widths that differ by a smaller share are the same */
static const float TIGHTEST_LIGATURE = 0.9f; /* as a share of the width of its letters */
static const float WIDEST_SPACE = 0.4f;      /* in ems, in a proportional font */

typedef enum { SAYS_NOTHING, FITS, DOES_NOT_FIT } verdict;

static verdict compare_with(pc_face face, const float advances[ASCII]) {
    double count = 0, x = 0, y = 0, xx = 0, yy = 0, xy = 0;
    for (uint32_t code = '0'; code <= 'z'; code++) {
        bool letter_or_digit = code <= '9' || ((code | 0x20) >= 'a' && (code | 0x20) <= 'z');
        if (!letter_or_digit || advances[code] <= 0) continue;
        double own = advances[code], standard = pc_face_advance(face, code);
        count++, x += own, y += standard, xx += own * own, yy += standard * standard, xy += own * standard;
    }
    double own_spread = sqrt(fabs(count * xx - x * x)), standard_spread = sqrt(fabs(count * yy - y * y));
    if (count < FEWEST_LETTERS || own_spread <= ROUNDING * x) return SAYS_NOTHING;
    bool alike =
        standard_spread > ROUNDING * y && count * xy - x * y >= LEAST_CORRELATION * own_spread * standard_spread;
    return alike ? FITS : DOES_NOT_FIT;
}

/* Whether advances, by ASCII code and 0 where unknown, have the proportions of a Latin typeface. */
static verdict compare_with_latin(const float advances[ASCII]) {
    return compare_with(PC_FACE_TIMES, advances) == FITS ? FITS : compare_with(PC_FACE_HELVETICA, advances);
}

static uint32_t ascii_of_glyph(uint32_t glyph) {
    return glyph >= SPACE_GLYPH && glyph - SPACE_GLYPH <= '~' - ' ' ? glyph - SPACE_GLYPH + ' ' : 0;
}

/* ---- Simple fonts. ---- */

/* The code of a single-byte encoding that a font's code stands for; 0 if none. */
static uint8_t renumber(const pc_font *font, pc_numbering numbering, uint8_t code) {
    pc_name_numbers name = pc_numbers_of(&font->mapping->simple, code);
    switch (numbering) {
    case PC_NUMBERED_BY_CODE: return code;
    case PC_NUMBERED_BY_DECIMAL_NAME: return name.decimal < 256 ? (uint8_t)name.decimal : 0;
    case PC_NUMBERED_BY_HEX_NAME: return name.hex;
    case PC_NUMBERED_BY_GLYPH: return pc_names_an_index(name) ? (uint8_t)ascii_of_glyph(name.decimal) : 0;
    default: return 0;
    }
}

static verdict test_numbering(const pc_font *font, pc_numbering numbering) {
    float advances[256] = {0};
    for (int code = 0; code < 256; code++)
        if (font->simple[code].advance > 0)
            advances[renumber(font, numbering, (uint8_t)code)] = font->simple[code].advance;
    return compare_with_latin(advances);
}

/* True for a bitmap font of pdfTeX. It names glyphs as in /a65, and leaves gaps for those it does not use, which a
 * producer that numbers glyphs as they come never does. */
static bool is_tex_bitmap_font(const pc_font *font) {
    int count = 0, last = 0;
    for (int code = 1; code < 256; code++) {
        pc_name_numbers name = pc_numbers_of(&font->mapping->simple, (uint8_t)code);
        if (name.decimal && (name.decimal != code || name.initial != 'a')) return false;
        if (name.decimal) count++, last = code;
    }
    return font->mapping->simple.type3 && count && last > count + ' ' + 1;
}

static bool has_ligatures_at(const pc_font *font, uint8_t first) {
    static const char LIGATURES[][4] = {"ff", "fi", "fl", "ffi", "ffl"};
    for (size_t i = 0; i < PC_COUNT(LIGATURES); i++) {
        float letters = 0, own = font->simple[first + i].advance;
        for (const char *letter = LIGATURES[i]; *letter; letter++) letters += font->simple[(uint8_t)*letter].advance;
        if (own > 0 && own >= TIGHTEST_LIGATURE * letters && own <= letters * (1 + ROUNDING)) return true;
    }
    return false;
}

static void choose_numbering(pc_font *font) {
    pc_simple_mapping *simple = &font->mapping->simple;
    bool tex = is_tex_bitmap_font(font);
    simple->guessed = tex && has_ligatures_at(font, CORK_LIGATURES)  ? PC_ENCODING_TEX_CORK
                      : tex && has_ligatures_at(font, OT1_LIGATURES) ? PC_ENCODING_TEX_OT1
                                                                     : PC_ENCODING_WIN_ANSI;
    for (simple->numbering = PC_NUMBERED_BY_CODE; simple->numbering < PC_NUMBERED_AT_RANDOM; simple->numbering++) {
        verdict widths = test_numbering(font, simple->numbering);
        if (widths == FITS || (widths == SAYS_NOTHING && tex)) return;
    }
}

uint32_t pc_simple_guess(pc_font *font, uint8_t code) {
    pc_simple_mapping *simple = &font->mapping->simple;
    if (simple->numbering == PC_NUMBERING_UNSEEN) choose_numbering(font);
    uint32_t character = pc_encoding_character(simple->guessed, renumber(font, simple->numbering, code));
    /* Fonts that order their letters otherwise still keep the space in its place. */
    pc_name_numbers name = pc_numbers_of(simple, code);
    bool space =
        pc_names_an_index(name) && name.decimal == SPACE_GLYPH && font->simple[code].advance <= WIDEST_SPACE * font->em;
    return character ? character : space ? ' ' : 0;
}

/* ---- Composite fonts whose CIDs are the glyph indexes of the whole TrueType font. ---- */

static bool has_width_of(const pc_font *font, uint32_t cid, uint32_t character) {
    float standard = pc_face_advance(font->mapping->face, character);
    return standard > 0 && fabs(pc_listed_advance(font, cid) - standard) <= ROUNDING * standard;
}

/* True if the glyphs from CYRILLIC_GLYPH on are the Russian alphabet, judged by the letters that share the shape, and
 * so the width, of Latin ones. */
static bool has_russian_alphabet(const pc_font *font) {
    static const char TWINS[CYRILLIC_LETTERS + 1] = "A.B..E......MHO.PCT..X..........a....e........o.pc.y.x..........";
    int agreeing = 0;
    for (uint32_t i = 0; i < CYRILLIC_LETTERS; i++)
        agreeing += TWINS[i] != '.' && has_width_of(font, CYRILLIC_GLYPH + i, (uint8_t)TWINS[i]);
    return agreeing >= FEWEST_LETTERS;
}

uint32_t pc_composite_guess(pc_font *font, uint32_t cid) {
    pc_composite_mapping *composite = &font->mapping->composite;
    if (composite->numbering == PC_NUMBERING_UNSEEN) {
        float advances[ASCII] = {0};
        for (uint32_t glyph = SPACE_GLYPH; ascii_of_glyph(glyph); glyph++)
            advances[ascii_of_glyph(glyph)] = pc_listed_advance(font, glyph);
        composite->numbering = compare_with_latin(advances) == FITS ? PC_NUMBERED_BY_GLYPH : PC_NUMBERED_AT_RANDOM;
    }
    bool usual_order = composite->numbering == PC_NUMBERED_BY_GLYPH;
    if (usual_order && ascii_of_glyph(cid)) return ascii_of_glyph(cid);
    /* Past ASCII fonts differ, so each glyph must have the very width of a standard font's. */
    if (font->mapping->face < PC_FACE_HELVETICA || font->mapping->face >= PC_FACE_SYMBOL) return 0;
    uint32_t mac_glyph = cid + (cid >= MAC_NO_BREAK_SPACE);
    if (usual_order && mac_glyph < PC_MAC_GLYPHS && has_width_of(font, cid, pc_mac_glyph_characters[mac_glyph]))
        return pc_mac_glyph_characters[mac_glyph];
    return cid - CYRILLIC_GLYPH < CYRILLIC_LETTERS && has_russian_alphabet(font) ? cid - CYRILLIC_GLYPH + CYRILLIC_A
                                                                                 : 0;
}
