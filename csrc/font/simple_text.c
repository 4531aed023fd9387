/* What the codes of a simple font mean, where ToUnicode does not say (ISO 32000-2, 9.6.5 and 9.10.2). */
#include "font/glyph_names.h"
#include "font/mapping.h"

/* Differences that are no raw text. The low 16 bits hold a number. */
enum {
    NAMED_IN_VAIN = 1 << 30,     /* the code has a name that means nothing */
    NAMES_GLYPH_INDEX = 1 << 29, /* such as "g42" or "glyph42" */
    NAMES_ITS_CODE = 1 << 28,    /* such as "a65" or "G41" for code 65 */
    NUMBER = 0xFFFF,
};

static pc_encoding encoding_named(const pc_object *name) {
    return pc_is_name(name, "WinAnsiEncoding")     ? PC_ENCODING_WIN_ANSI
           : pc_is_name(name, "MacRomanEncoding")  ? PC_ENCODING_MAC_ROMAN
           : pc_is_name(name, "MacExpertEncoding") ? PC_ENCODING_MAC_EXPERT
           : pc_is_name(name, "StandardEncoding")  ? PC_ENCODING_STANDARD
           : pc_is_name(name, "PDFDocEncoding")    ? PC_ENCODING_PDF_DOC
                                                   : PC_ENCODING_NONE;
}

static bool starts_with(pc_bytes name, const char *prefix) {
    return name.size > strlen(prefix) && memcmp(name.data, prefix, strlen(prefix)) == 0;
}

static uint32_t read_difference(pc_font *font, int32_t code, pc_bytes name) {
    uint32_t text = pc_text_of_name(&font->mapping->store->texts, name, font->mapping->symbols == PC_ENCODING_DINGBATS);
    if (text) return text;
    int32_t number = pc_number_in_name(name, 10);
    if (number == code || pc_number_in_name(name, 16) == code) text |= NAMES_ITS_CODE;
    if (number > 0 && number <= NUMBER && (starts_with(name, "g") || starts_with(name, "index")))
        text |= NAMES_GLYPH_INDEX | (uint32_t)number;
    return NAMED_IN_VAIN | text;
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
    for (size_t i = 0; i < pc_array_length(differences) && pc_tick(store->budget, 16); i++) {
        const pc_object *item = pc_at(store->file, differences, i);
        if (pc_is_number(item)) {
            code = pc_integer(item, 256);
        } else if (code < 256) {
            if (code >= 0 && pc_type_of(item) == PC_NAME)
                simple->differences[code] = read_difference(font, (int32_t)code, pc_name_bytes(item));
            code++;
        }
    }
    return true;
}

static bool is_embedded(const pc_font *font) {
    const pc_program *program = font->mapping->program;
    return font->mapping->simple.type3 || program->text_of_code || program->glyph_of_code;
}

/* The character that the font dictionary gives a code which Differences leaves alone. */
static uint32_t base_character(pc_font *font, uint8_t code) {
    const pc_font_mapping *mapping = font->mapping;
    /* Producers name WinAnsiEncoding for symbol fonts too, but there the code selects the symbol. */
    if (mapping->symbols && mapping->simple.base) return pc_encoding_character(mapping->symbols, code);
    return pc_encoding_character(mapping->simple.base, code);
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
    if (mapping->symbols) return pc_encoding_character(mapping->symbols, code);
    bool nonsymbolic = (mapping->flags & (PC_FLAG_SYMBOLIC | PC_FLAG_NONSYMBOLIC)) == PC_FLAG_NONSYMBOLIC;
    if (is_embedded(font) && !(mapping->simple.truetype && nonsymbolic)) return 0;
    bool standard = !mapping->simple.truetype && pc_dict_of(pc_font_dict(font));
    uint32_t character = standard ? pc_encoding_character(PC_ENCODING_STANDARD, code) : 0;
    return character ? character : pc_encoding_character(PC_ENCODING_WIN_ANSI, code);
}

uint32_t pc_simple_character(pc_font *font, uint8_t code) {
    if (!read_encoding(font)) return 0;
    uint32_t character = font->mapping->simple.differences[code];
    if (character) return character & NAMED_IN_VAIN ? 0 : character;
    if (font->mapping->simple.base) return base_character(font, code);
    character = built_in_character(font, code);
    return character ? character : implicit_character(font, code);
}

/* Bitmap fonts from TeX and subsets from printer drivers keep their codes and lose their names. Their widths show it.
 */
static bool codes_are_text(pc_font *font) {
    pc_simple_mapping *simple = &font->mapping->simple;
    if (simple->codes_are_text == PC_EVIDENCE_UNSEEN) {
        float advances[128];
        for (size_t code = 0; code < PC_COUNT(advances); code++) advances[code] = font->simple[code].advance;
        simple->codes_are_text = pc_advances_look_latin(advances) ? PC_EVIDENCE_FOR : PC_EVIDENCE_AGAINST;
    }
    return simple->codes_are_text == PC_EVIDENCE_FOR;
}

static uint32_t text_without_to_unicode(pc_font *font, uint32_t wide_code) {
    uint8_t code = (uint8_t)wide_code;
    if (!read_encoding(font)) return 0;
    uint32_t difference = font->mapping->simple.differences[code], text = 0;
    if (difference & NAMED_IN_VAIN) {
        const pc_program *program = pc_font_program(font);
        if (program->glyph_of_code && difference & NAMES_GLYPH_INDEX)
            text = pc_font_recovered(font, pc_program_glyph_text(program, difference & NUMBER));
        if (!text && program->glyph_of_code) text = pc_font_recovered(font, built_in_character(font, code));
    } else {
        text = pc_font_printable(font, difference ? difference : base_character(font, code));
        if (!text) text = pc_font_recovered(font, built_in_character(font, code));
        if (!text) text = pc_font_printable(font, implicit_character(font, code));
    }
    if (!text && codes_are_text(font))
        text = pc_font_recovered(font, pc_encoding_character(PC_ENCODING_WIN_ANSI, code));
    return text;
}

uint32_t pc_simple_text(pc_font *font, uint8_t code) {
    return pc_font_decide(font, code, text_without_to_unicode);
}
