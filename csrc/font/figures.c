/* Finds a font's own superior and inferior figures. They stand on the baseline at full size, and ToUnicode calls them
 * plain digits, so only their names and outlines give them away. Those are read only for a glyph that is too narrow. */
#include "font/binary.h"
#include "font/heights.h"
#include "syntax/lexer.h"

/* Advances in ems. Superior digits have 0.3 to 0.42, and more only in a wide face; ordinary ones have 0.45 and up,
 * except in condensed faces and for a proportional 1. */
static const float NARROW_DIGIT = 0.425f, WIDEST_SUPERIOR = 0.48f, NARROW_BRACKET = 0.26f;
static const float NARROW_SHARE = 0.8f; /* of the advance of the font's other digits */
/* Heights in ems. Old-style digits hang as low as inferior ones, but reach the height of an x. */
static const float LOWEST_SUPERIOR = 0.2f, LEAST_SUPERIOR_MIDDLE = 0.45f;
static const float HIGHEST_INFERIOR = 0.41f, LEAST_INFERIOR_DEPTH = 0.04f, HIGHEST_INFERIOR_SIGN = 0.17f;
enum {
    LARGEST_PROGRAM = 1 << 20, /* bytes; programs that choose such glyphs embed subsets, which are far smaller */
    GLYPH_HEADER = 128,
    MINUS = 0x2212
};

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
    return name.size && memmem(name.data, name.size, part, strlen(part));
}

static uint32_t level_of_name(pc_bytes name) {
    if (has_part(name, "superior") || has_part(name, ".sup") || has_part(name, ".numr") ||
        has_part(name, ".numerator") || has_part(name, "uni207") || has_part(name, "uni00B"))
        return PC_TEXT_RAISED;
    return has_part(name, "inferior") || has_part(name, ".sub") || has_part(name, ".sinf") || has_part(name, "uni208")
               ? PC_TEXT_LOWERED
               : 0;
}

/* The name that Differences gives a code, or null. */
static const pc_object *name_in_differences(pc_font *font, uint32_t code) {
    pc_font_store *store = font->mapping->store;
    pc_file *file = store->file;
    const pc_object *differences = pc_get(file, pc_get(file, pc_font_dict(font), "Encoding"), "Differences");
    int64_t next = 0;
    for (size_t i = 0; i < pc_array_length(differences) && pc_tick(store->budget, 16); i++) {
        const pc_object *item = pc_at(file, differences, i);
        if (pc_is_number(item))
            next = pc_integer(item, 256);
        else if (next < 256 && next++ == code)
            return pc_type_of(item) == PC_NAME ? item : NULL;
    }
    return NULL;
}

/* The name in the `dup 65 /A put` that a Type 1 font's own encoding has for a code. */
static pc_bytes name_in_type1(pc_budget *budget, pc_bytes data, uint32_t code) {
    enum { CLEAR_TEXT = 16 << 10 }; /* bytes; a licence, and 256 entries */
    data = pc_slice(data, 0, CLEAR_TEXT);
    const uint8_t *key = data.size && pc_tick(budget, data.size) ? memmem(data.data, data.size, "/Encoding", 9) : NULL;
    if (!key) return (pc_bytes){0};
    pc_lexer lexer = {key, data.data + data.size};
    pc_token token;
    for (bool is_next = false; pc_lexer_next(&lexer, &token) != PC_TOKEN_END;) {
        if (is_next && token.type == PC_TOKEN_NAME) return (pc_bytes){token.bytes, token.length};
        if (pc_token_is(&token, PC_TOKEN_KEYWORD, "def")) break;
        is_next = token.type == PC_TOKEN_INTEGER && token.number == code;
    }
    return (pc_bytes){0};
}

/* The bytes of the font's program, which are kept for its other figures; empty if it has none, or too large a one. */
static pc_bytes program_bytes(pc_font *font) {
    pc_font_store *store = font->mapping->store;
    pc_file *file = store->file;
    const pc_object *descriptor = pc_get(file, pc_descendant_of(file, pc_font_dict(font)), "FontDescriptor");
    const pc_object *stream = pc_program_stream(file, descriptor);
    if (!stream || pc_integer(pc_get(file, stream, "Length1"), 0) > LARGEST_PROGRAM) return (pc_bytes){0};
    uint64_t key = (uint64_t)stream->stream->number + 1;
    pc_bytes *kept = pc_map_get(&store->outlines, key);
    if (kept) return *kept;
    if (!(kept = pc_arena_zeroed(&store->arena, sizeof *kept))) return (pc_bytes){0};
    pc_buffer *buffer = store->scratch;
    buffer->count = 0;
    pc_stream_read_start(file, stream, LARGEST_PROGRAM, buffer);
    size_t room = PC_MIN((uint64_t)LARGEST_PROGRAM, store->budget->limits.max_memory / 64);
    if (buffer->count && buffer->count < room &&
        (kept->data = pc_arena_copy(&store->arena, buffer->items, buffer->count)))
        kept->size = buffer->count;
    pc_map_put(store->budget, &store->outlines, key, kept);
    return *kept;
}

/* The heights in a TrueType glyph's header. */
static pc_heights truetype_heights(pc_bytes data, size_t glyph) {
    enum { UNITS_PER_EM = 18, LOCA_FORMAT = 50, Y_MIN = 4, Y_MAX = 8 };
    pc_bytes head = pc_sfnt_table(data, "head"), loca = pc_sfnt_table(data, "loca");
    size_t width = pc_u16(head, LOCA_FORMAT) ? 4 : 2, factor = width == 2 ? 2 : 1;
    size_t start = factor * pc_big_endian(loca, glyph * width, width);
    size_t end = factor * pc_big_endian(loca, (glyph + 1) * width, width);
    float em = (float)pc_u16(head, UNITS_PER_EM);
    if (!glyph || end <= start || em == 0) return (pc_heights){0};
    pc_bytes header = pc_slice(pc_sfnt_table(data, "glyf"), start, end - start);
    return (pc_heights){(int16_t)pc_u16(header, Y_MIN) / em, (int16_t)pc_u16(header, Y_MAX) / em};
}

/* The heights in the `wx wy llx lly urx ury d1` that starts a Type 3 glyph. */
static pc_heights type3_heights(pc_font *font, const pc_object *name) {
    enum { LLY = 3, URY = 5 };
    pc_font_store *store = font->mapping->store;
    const pc_object *dict = pc_font_dict(font);
    const pc_object *procedure = pc_get(store->file, pc_get(store->file, dict, "CharProcs"), pc_name(name));
    pc_buffer *buffer = store->scratch;
    buffer->count = 0;
    if (!pc_stream_read_start(store->file, procedure, GLYPH_HEADER, buffer) || !buffer->count) return (pc_heights){0};
    pc_lexer lexer = {buffer->items, buffer->items + PC_MIN(buffer->count, GLYPH_HEADER)};
    pc_matrix matrix = {PC_GLYPH_UNIT, 0, 0, PC_GLYPH_UNIT, 0, 0};
    pc_read_matrix(store->file, pc_get(store->file, dict, "FontMatrix"), &matrix);
    double ems[6], scale = (font->upside_down ? -matrix.d : matrix.d) / font->em;
    for (size_t i = 0; i < PC_COUNT(ems); i++) {
        pc_token token;
        pc_token_type type = pc_lexer_next(&lexer, &token);
        if (type != PC_TOKEN_INTEGER && type != PC_TOKEN_REAL) return (pc_heights){0};
        if (!(fabs(ems[i] = token.number * scale) < 2)) return (pc_heights){0};
    }
    return (pc_heights){(float)PC_MIN(ems[LLY], ems[URY]), (float)PC_MAX(ems[LLY], ems[URY])};
}

static uint32_t level_in_simple_font(pc_font *font, uint32_t code, uint32_t character) {
    const pc_object *name = name_in_differences(font, code);
    if (name && font->mapping->simple.type3)
        return font->em == 1 ? level_of_heights(type3_heights(font, name), character) : 0;
    if (name) return level_of_name(pc_name_bytes(name));
    if (code == character || !font->mapping->to_unicode) return 0; /* the ordinary glyph, at its usual code */
    pc_bytes data = program_bytes(font);
    pc_program_format format = pc_program_format_of(data);
    if (format == PC_PROGRAM_TYPE1) {
        pc_budget *budget = font->mapping->store->budget;
        pc_bytes own_name = name_in_type1(budget, data, code);
        uint32_t level = level_of_name(own_name);
        return level ? level : level_of_heights(pc_type1_heights(budget, data, own_name), character);
    }
    const uint16_t *glyphs = format == PC_PROGRAM_SFNT ? pc_font_program(font)->glyph_of_code : NULL;
    return glyphs ? level_of_heights(truetype_heights(data, glyphs[code]), character) : 0;
}

static pc_heights heights_of_cid(pc_font *font, uint32_t cid) {
    pc_font_store *store = font->mapping->store;
    pc_bytes data = program_bytes(font);
    pc_program_format format = pc_program_format_of(data);
    if (format == PC_PROGRAM_TYPE1) return (pc_heights){0};
    pc_bytes cff = format == PC_PROGRAM_CFF ? data : pc_sfnt_table(data, "CFF ");
    if (cff.size) return pc_cff_heights(store->budget, cff, cid);
    const pc_object *descendant = pc_descendant_of(store->file, pc_font_dict(font));
    const pc_bytes *map = pc_store_glyph_map(store, pc_get(store->file, descendant, "CIDToGIDMap"));
    return truetype_heights(data, map ? pc_u16(*map, 2 * (size_t)cid) : cid);
}

uint32_t pc_figure_level(pc_font *font, uint32_t code, uint32_t text, float advance) {
    bool may_be_script = text - '0' < 10 || text == '(' || text == ')' || text == '+' || text == '-' || text == MINUS;
    if (!may_be_script || font->vertical || !is_narrow(font, text, advance / font->em)) return 0;
    if (font->simple) return level_in_simple_font(font, code, text);
    return level_of_heights(heights_of_cid(font, pc_cmap_cid(font->mapping->composite.encoding, code)), text);
}
