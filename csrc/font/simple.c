/* Loads a font whose codes are single bytes (ISO 32000-2, 9.6): its widths now, its text when it is shown. */
#include "font/mapping.h"

enum { FEWEST_FOR_PITCH = 12 }; /* a subset of the ten digits has one width in most fonts */
static const float GUESSED_ADVANCE = 0.5f, WIDEST_SPACE = 1;

/* In glyph space. */
typedef struct {
    double listed[256], missing;
    int first, end; /* of the codes that are listed */
} code_widths;

/* Fills in `widths`. Returns the mean of those that are listed and not zero; 0 if there are none. */
static double read_widths(pc_font *font, const pc_object *dict, code_widths *widths) {
    pc_file *file = font->mapping->store->file;
    const pc_object *array = pc_get(file, dict, "Widths");
    double missing = pc_number(pc_get(file, pc_get(file, dict, "FontDescriptor"), "MissingWidth"), 0);
    int64_t first = pc_integer(pc_get(file, dict, "FirstChar"), 0);
    double sum = 0, previous = 0;
    int count = 0, changes = 0;
    first = PC_MIN(PC_MAX(first, -(int64_t)UINT32_MAX), 256);
    widths->missing = missing;
    widths->first = (int)PC_MAX(first, 0);
    widths->end = (int)PC_MAX(PC_MIN(first + pc_array_length(array), 256), 0);
    for (int code = widths->first, end = widths->end; code < end; code++) {
        const pc_object *item = &array->items[code - first];
        if (!pc_is_number(item)) item = pc_at(file, array, (size_t)(code - first));
        double width = widths->listed[code] = pc_number(item, missing);
        if (!item || width == 0) continue;
        changes += count && width != previous;
        count++, sum += fabs(width), previous = width;
    }
    font->fixed_pitch |= count >= FEWEST_FOR_PITCH && !changes;
    return count ? sum / count : 0;
}

/* The face that a viewer would draw in place of one that it does not know. */
static pc_face substitute_face(const pc_font *font) {
    pc_face family = font->fixed_pitch                      ? PC_FACE_COURIER
                     : font->mapping->flags & PC_FLAG_SERIF ? PC_FACE_TIMES
                                                            : PC_FACE_HELVETICA;
    return family + (font->bold_source != PC_BOLD_NO) + 2u * font->italic;
}

static void use_standard_widths(pc_font *font) {
    pc_face face = font->advance_known ? font->mapping->face : substitute_face(font);
    float usual = face < PC_FACE_HELVETICA ? pc_face_advance(face, ' ') : GUESSED_ADVANCE;
    for (int code = 0; code < 256; code++) {
        uint32_t character = pc_simple_character(font, (uint8_t)code);
        float advance = pc_face_advance(face, character == 0xA0 ? ' ' : character);
        if (advance || (character && !font->simple[code].advance))
            font->simple[code].advance = advance ? advance : usual;
    }
}

static float space_width(pc_font *font) {
    int64_t code = pc_cmap_code_of(font->mapping->to_unicode, ' ');
    if (code < 0 && font->simple[' '].advance > 0 && !font->mapping->to_unicode) {
        if ((pc_simple_text(font, ' ') & ~(uint32_t)PC_TEXT_RECOVERED) == ' ') code = ' ';
    }
    float width = code >= 0 && code < 256 ? font->simple[code].advance : 0;
    return width > 0 && width <= WIDEST_SPACE * font->em ? width : 0;
}

void pc_simple_load(pc_font *font, const pc_object *dict) {
    pc_font_mapping *mapping = font->mapping;
    if (!(font->simple = pc_arena_take(&mapping->store->arena, 256 * sizeof *font->simple))) return;
    pc_file *file = mapping->store->file;
    const pc_object *subtype = pc_get(file, dict, "Subtype");
    mapping->simple.truetype = pc_is_name(subtype, "TrueType");
    mapping->simple.type3 = pc_is_name(subtype, "Type3");

    code_widths widths;
    double mean_width = read_widths(font, dict, &widths);
    double unit = mapping->simple.type3 ? pc_type3_load(font, dict, mean_width) : PC_GLYPH_UNIT;
    pc_font_glyph *glyphs = font->simple;
    float em = font->em;
    pc_font_glyph unlisted = {pc_plausible_advance(widths.missing * unit, em), PC_TEXT_PENDING};
    for (int code = 0; code < 256; code++) glyphs[code] = unlisted;
    for (int code = widths.first; code < widths.end; code++)
        glyphs[code].advance = pc_plausible_advance(widths.listed[code] * unit, em);
    mapping->simple.has_widths = pc_array_length(pc_get(file, dict, "Widths")) > 0;
    font->advance_known = mapping->simple.has_widths || mapping->face != PC_FACE_NONE;
    if (!mapping->simple.has_widths) use_standard_widths(font);
    font->space_width = space_width(font);
    font->may_show_gbk = pc_may_show_gbk(font, dict);
}
