#include "font/mapping.h"

enum { SYMBOL_PAGE = 0xF0 }; /* Windows gives the codes of a symbol font as U+F000 to U+F0FF */

float pc_face_advance(pc_face face, uint32_t character) {
    size_t index = pc_faces[face].first, place = character - ' ';
    if (place < pc_faces[face].count && pc_face_characters[index + place] == character) /* as it is for most of ASCII */
        return (float)(pc_face_widths[index + place] * PC_GLYPH_UNIT);
    for (size_t count = pc_faces[face].count; count > 1; count -= count / 2)
        index += pc_face_characters[index + count / 2] <= character ? count / 2 : 0;
    return pc_face_characters[index] == character ? (float)(pc_face_widths[index] * PC_GLYPH_UNIT) : 0;
}

const pc_object *pc_descendant_of(pc_file *file, const pc_object *dict) {
    const pc_object *descendants = pc_get(file, dict, "DescendantFonts");
    const pc_object *descendant = pc_dict_of(descendants) ? descendants : pc_at(file, descendants, 0);
    return pc_dict_of(descendant) ? descendant : dict;
}

const pc_program *pc_font_program(pc_font *font) {
    pc_font_mapping *mapping = font->mapping;
    if (mapping->program) return mapping->program;
    pc_file *file = mapping->store->file;
    const pc_object *descriptor = pc_get(file, pc_descendant_of(file, pc_font_dict(font)), "FontDescriptor");
    bool dingbats = mapping->symbols == PC_ENCODING_DINGBATS;
    return mapping->program = pc_store_program(mapping->store, pc_program_stream(file, descriptor), dingbats);
}

/* Drops the second copy of a doubled math letter. Word maps each letter of an equation to two copies of itself, one for
 * each half of its surrogate pair. */
static uint32_t without_double(const pc_texts *texts, uint32_t raw) {
    enum { FIRST_MATH_LETTER = 0x1D400, MATH_LETTERS = 0x400 };
    if (!(raw & PC_TEXT_MANY)) return raw;
    const uint32_t *sequence = texts->pool.items + (raw & PC_TEXT_VALUE);
    bool is_double = sequence[0] == 2 && sequence[1] == sequence[2] && sequence[1] - FIRST_MATH_LETTER < MATH_LETTERS;
    return is_double ? sequence[1] : raw;
}

uint32_t pc_font_printable(pc_font *font, uint32_t raw) {
    /* Wingdings has no letters, so a section sign or an umlaut in it is a code as well. */
    pc_encoding symbols = font->mapping->symbols;
    bool is_wingdings = symbols == PC_ENCODING_WINGDINGS || symbols == PC_ENCODING_WINGDINGS_2;
    bool is_code = raw >> 8 == SYMBOL_PAGE || (raw < 256 && is_wingdings);
    uint32_t symbol = is_code ? pc_encoding_character(symbols, (uint8_t)raw) : 0;
    pc_texts *texts = &font->mapping->store->texts;
    return pc_text_printable(texts, symbol ? symbol : without_double(texts, raw));
}

uint32_t pc_font_decide(pc_font *font, uint32_t code, uint32_t (*fallback)(pc_font *font, uint32_t code)) {
    uint32_t raw = pc_cmap_text(font->mapping->to_unicode, &font->mapping->store->texts, code);
    uint32_t text = pc_font_printable(font, raw);
    /* A tab or line end is mostly a code that was mapped to itself, such as TeX's "fl" at 13. */
    if (text && raw >= ' ') return text;
    uint32_t other = fallback(font, code);
    return other ? other : text ? text : PC_TEXT_UNKNOWN;
}
