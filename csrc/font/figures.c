/* Finds a font's own superior and inferior figures. They stand on the baseline at full size, and ToUnicode calls them
 * plain digits, so only their names and outlines give them away. Those are read only for a glyph that is too narrow. */
#include "font/heights.h"

/* Advances in ems. Superior digits have 0.3 to 0.42, and more only in a wide face; ordinary ones have 0.45 and up,
 * except in condensed faces and for a proportional 1. */
static const float NARROW_DIGIT = 0.425f, WIDEST_SUPERIOR = 0.48f, NARROW_BRACKET = 0.26f;
static const float NARROW_SHARE = 0.8f; /* of the advance of the font's other digits */
/* Heights in ems. Old-style digits hang as low as inferior ones, but reach the height of an x. */
static const float LOWEST_SUPERIOR = 0.2f, LEAST_SUPERIOR_MIDDLE = 0.45f;
static const float HIGHEST_INFERIOR = 0.41f, LEAST_INFERIOR_DEPTH = 0.04f, HIGHEST_INFERIOR_SIGN = 0.17f;
enum { MINUS = 0x2212 };

/* The advance of the first code that ToUnicode gives a character, or 0. */
static float advance_of_character(const pc_font *font, uint32_t character) {
    int64_t code = pc_cmap_code_of(font->mapping->to_unicode, character);
    if (code < 0) return 0;
    if (font->simple) return code < 256 ? font->simple[code].advance / font->em : 0;
    return pc_listed_advance(font, pc_cmap_cid(font->mapping->composite.encoding, (uint32_t)code));
}

static bool is_narrow(const pc_font *font, uint32_t character, float advance) {
    if (advance <= 0 || advance >= WIDEST_SUPERIOR) return false;
    if (character == '(' || character == ')' || character == '-') return advance < NARROW_BRACKET;
    if (advance < NARROW_DIGIT) return true;
    /* A 1 may be narrow by design, so it is only compared with another 1. */
    if (character - '0' >= 10) return false;
    for (uint32_t digit = '0'; digit <= '9'; digit++)
        if ((character != '1' || digit == '1') && advance < NARROW_SHARE * advance_of_character(font, digit))
            return true;
    return false;
}

static uint32_t level_of_heights(pc_heights heights, uint32_t character) {
    if (heights.bottom > LOWEST_SUPERIOR && heights.bottom + heights.top > 2 * LEAST_SUPERIOR_MIDDLE)
        return PC_TEXT_RAISED;
    bool is_low = character == '-' || character == MINUS
                      ? heights.top < HIGHEST_INFERIOR_SIGN
                      : heights.top < HIGHEST_INFERIOR && heights.bottom < -LEAST_INFERIOR_DEPTH;
    return is_low && heights.bottom < heights.top ? PC_TEXT_LOWERED : 0;
}

static bool has_part(pc_bytes name, const char *part) {
    return pc_find_text(name.data, name.size, part) != NULL;
}

static uint32_t level_of_name(pc_bytes name) {
    if (has_part(name, "superior") || has_part(name, ".sup") || has_part(name, ".numr") ||
        has_part(name, ".numerator") || has_part(name, "uni207") || has_part(name, "uni00B"))
        return PC_TEXT_RAISED;
    return has_part(name, "inferior") || has_part(name, ".sub") || has_part(name, ".sinf") || has_part(name, "uni208")
               ? PC_TEXT_LOWERED
               : 0;
}

static uint32_t level_in_simple_font(pc_font *font, uint32_t code, uint32_t character) {
    const pc_object *name = pc_name_in_differences(font, code);
    if (name && font->mapping->simple.type3)
        return font->em == 1 ? level_of_heights(pc_type3_heights(font, name), character) : 0;
    if (name) return level_of_name(pc_name_bytes(name));
    if (code == character || !font->mapping->to_unicode) return 0; /* the ordinary glyph, at its usual code */
    pc_bytes data = pc_program_bytes(font);
    pc_program_format format = pc_program_format_of(data);
    if (format == PC_PROGRAM_TYPE1) {
        pc_budget *budget = font->mapping->store->budget;
        pc_bytes own_name = pc_name_in_type1(budget, data, code);
        uint32_t level = level_of_name(own_name);
        return level ? level : level_of_heights(pc_type1_heights(budget, data, own_name), character);
    }
    const uint16_t *glyphs = format == PC_PROGRAM_SFNT ? pc_font_program(font)->glyph_of_code : NULL;
    return glyphs ? level_of_heights(pc_truetype_heights(data, glyphs[code]), character) : 0;
}

uint32_t pc_figure_level(pc_font *font, uint32_t code, uint32_t text, float advance) {
    bool may_be_script = text - '0' < 10 || text == '(' || text == ')' || text == '+' || text == '-' || text == MINUS;
    if (!may_be_script || font->vertical || !is_narrow(font, text, advance / font->em)) return 0;
    if (font->simple) return level_in_simple_font(font, code, text);
    return level_of_heights(pc_heights_of_cid(font, pc_cmap_cid(font->mapping->composite.encoding, code)), text);
}
