/* What the codes of a simple font mean, where ToUnicode does not say (ISO 32000-2, 9.6.5 and 9.10.2). */
#include "font/glyph_names.h"
#include "font/mapping.h"
#include "syntax/lexer.h"

static pc_encoding encoding_named(const pc_object *name) {
    return pc_is_name(name, "WinAnsiEncoding")     ? PC_ENCODING_WIN_ANSI
           : pc_is_name(name, "MacRomanEncoding")  ? PC_ENCODING_MAC_ROMAN
           : pc_is_name(name, "MacExpertEncoding") ? PC_ENCODING_MAC_EXPERT
           : pc_is_name(name, "StandardEncoding")  ? PC_ENCODING_STANDARD
           : pc_is_name(name, "PDFDocEncoding")    ? PC_ENCODING_PDF_DOC
                                                   : PC_ENCODING_NONE;
}

static uint32_t read_difference(pc_font *font, uint8_t code, pc_bytes name) {
    pc_font_mapping *mapping = font->mapping;
    uint32_t text = pc_text_of_name(&mapping->store->texts, name, mapping->symbols == PC_ENCODING_DINGBATS);
    if (text) return text;
    uint32_t decimal = pc_number_in_name(name, 10), hex = pc_number_in_name(name, 16);
    pc_name_numbers **numbers = &mapping->simple.numbers;
    if ((decimal || hex) && !*numbers) *numbers = pc_arena_zeroed(&mapping->store->arena, 256 * sizeof **numbers);
    if (*numbers) (*numbers)[code] = (pc_name_numbers){(uint16_t)decimal, (uint8_t)hex, (char)name.data[0]};
    return PC_UNKNOWN_GLYPH_NAME;
}

static bool read_encoding(pc_font *font) {
    pc_font_store *store = font->mapping->store;
    pc_simple_mapping *simple = &font->mapping->simple;
    if (simple->differences) return true;
    if (!(simple->differences = pc_arena_zeroed(&store->arena, 256 * sizeof *simple->differences))) return false;
    const pc_object *encoding = pc_get(store->file, pc_font_dict(font), "Encoding");
    simple->base = encoding_named(pc_dict_of(encoding) ? pc_get(store->file, encoding, "BaseEncoding") : encoding);
    const pc_object *differences = pc_get(store->file, encoding, "Differences");
    int64_t code = 0;
    for (size_t i = 0; i < pc_array_length(differences) && pc_charge_decoded(store->budget, 16); i++) {
        const pc_object *item = pc_at(store->file, differences, i);
        if (pc_is_number(item)) {
            code = pc_integer(item, 256);
        } else if (code < 256) {
            if (code >= 0 && pc_type_of(item) == PC_NAME)
                simple->differences[code] = read_difference(font, (uint8_t)code, pc_name_bytes(item));
            code++;
        }
    }
    return true;
}

static bool is_embedded(pc_font *font) {
    const pc_program *program = pc_font_program(font);
    return font->mapping->simple.type3 || program->text_of_code || program->glyph_of_code;
}

/* What a well-known symbol font has at a code, unless the width shows that a subset has put something else there. */
static uint32_t symbol_at(pc_font *font, uint8_t code) {
    const float rounding = 0.02f;
    uint32_t symbol = pc_encoding_character(font->mapping->symbols, code);
    float advance = font->simple[code].advance;
    if (font->mapping->face == PC_FACE_NONE || !font->mapping->simple.has_widths || !advance) return symbol;
    return fabsf(advance - pc_face_advance(font->mapping->face, symbol)) <= rounding || !is_embedded(font) ? symbol : 0;
}

/* The character that the font dictionary gives a code which Differences leaves alone. */
static uint32_t base_character(pc_font *font, uint8_t code) {
    const pc_font_mapping *mapping = font->mapping;
    /* Producers name a text encoding for Symbol and ZapfDingbats too, but mostly the code selects the symbol. */
    bool standard_symbols = mapping->face == PC_FACE_SYMBOL || mapping->face == PC_FACE_DINGBATS;
    uint32_t symbol = mapping->simple.base && standard_symbols ? symbol_at(font, code) : 0;
    return symbol ? symbol : pc_encoding_character(mapping->simple.base, code);
}

static uint32_t built_in_character(pc_font *font, uint8_t code) {
    const pc_program *program = pc_font_program(font);
    if (program->text_of_code) return program->text_of_code[code];
    if (!program->glyph_of_code || font->mapping->symbols) return 0;
    return pc_program_glyph_text(program, program->glyph_of_code[code]);
}

/* The encoding of a font that has none in its dictionary and, as far as can be seen, none in its program. */
static uint32_t implicit_character(pc_font *font, uint8_t code) {
    const pc_font_mapping *mapping = font->mapping;
    if (mapping->symbols) return symbol_at(font, code);
    bool nonsymbolic = (mapping->flags & (PC_FLAG_SYMBOLIC | PC_FLAG_NONSYMBOLIC)) == PC_FLAG_NONSYMBOLIC;
    if (is_embedded(font) && !(mapping->simple.truetype && nonsymbolic)) return 0;
    bool standard = (nonsymbolic || !mapping->simple.truetype) && pc_dict_of(pc_font_dict(font));
    uint32_t character = standard ? pc_encoding_character(PC_ENCODING_STANDARD, code) : 0;
    return character ? character : pc_encoding_character(PC_ENCODING_WIN_ANSI, code);
}

uint32_t pc_simple_character(pc_font *font, uint8_t code) {
    if (!read_encoding(font)) return 0;
    uint32_t character = font->mapping->simple.differences[code];
    if (character) return character == PC_UNKNOWN_GLYPH_NAME ? 0 : character;
    if (font->mapping->simple.base) return base_character(font, code);
    character = built_in_character(font, code);
    return character ? character : implicit_character(font, code);
}

static bool has_numbered_name(const pc_font *font, uint8_t code) {
    pc_name_numbers name = pc_numbers_of(&font->mapping->simple, code);
    return name.decimal || name.hex;
}

/* True if the page shows nothing for a code. Strings hold line ends, tabs and padding that have no glyph. */
static bool is_blank(pc_font *font, uint8_t code) {
    const pc_simple_mapping *simple = &font->mapping->simple;
    const pc_program *program = pc_font_program(font);
    if (simple->differences[code])
        return code == ' ' && (simple->base || !is_embedded(font)) && !has_numbered_name(font, code);
    if (!is_embedded(font)) return pc_is_space(code) || (code < ' ' && font->mapping->face != PC_FACE_NONE);
    if (program->glyph_of_code && program->glyph_of_code[code]) return false;
    /* Without a named encoding, a subset may have put any glyph there. */
    return pc_is_space(code) && (simple->type3 || simple->base);
}

static uint32_t text_without_to_unicode(pc_font *font, uint32_t wide_code) {
    uint8_t code = (uint8_t)wide_code;
    if (!read_encoding(font)) return 0;
    uint32_t difference = font->mapping->simple.differences[code], text = 0;
    if (difference == PC_UNKNOWN_GLYPH_NAME) {
        /* Type 1 and CFF select a glyph by that very name, so only TrueType can know more. */
        const pc_program *program = pc_font_program(font);
        pc_name_numbers name = pc_numbers_of(&font->mapping->simple, code);
        if (program->glyph_of_code && pc_names_an_index(name))
            text = pc_font_recovered(font, pc_program_glyph_text(program, name.decimal));
        if (!text && program->glyph_of_code) text = pc_font_recovered(font, built_in_character(font, code));
    } else {
        text = pc_font_printable(font, difference ? difference : base_character(font, code));
        if (!text) text = pc_font_recovered(font, built_in_character(font, code));
        if (!text) text = pc_font_printable(font, implicit_character(font, code));
    }
    /* A viewer finds the glyphs of a font that is not embedded by name, so it draws nothing for /.notdef. */
    bool undrawn = difference == PC_UNKNOWN_GLYPH_NAME && !is_embedded(font) && !has_numbered_name(font, code);
    if (!text && !undrawn) text = pc_font_guessed(font, pc_simple_guess(font, code));
    if (text || !is_blank(font, code)) return text;
    return code && pc_is_space(code) ? ' ' : pc_text_of(&font->mapping->store->texts, NULL, 0);
}

uint32_t pc_simple_text(pc_font *font, uint8_t code) {
    return pc_font_decide(font, code, text_without_to_unicode);
}
