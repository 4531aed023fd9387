/* Finds the name and the outline of a code's glyph, in any kind of font. */
#include "font/heights.h"

#include "font/binary.h"
#include "syntax/lexer.h"

enum {
    LARGEST_PROGRAM = 1 << 20, /* bytes; programs that choose their glyphs embed subsets, which are far smaller */
    GLYPH_HEADER = 128
};

const pc_object *pc_name_in_differences(pc_font *font, uint32_t code) {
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

pc_bytes pc_name_in_type1(pc_budget *budget, pc_bytes data, uint32_t code) {
    enum { CLEAR_TEXT = 16 << 10 }; /* bytes; a licence, and 256 entries */
    data = pc_slice(data, 0, CLEAR_TEXT);
    const uint8_t *key = pc_tick(budget, data.size) ? pc_find_text(data.data, data.size, "/Encoding") : NULL;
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

pc_bytes pc_program_bytes(pc_font *font) {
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

pc_heights pc_truetype_heights(pc_bytes data, size_t glyph) {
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

pc_heights pc_type3_heights(pc_font *font, const pc_object *name) {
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
        if (!(fabs(ems[i] = token.number * scale) < PC_TALLEST_GLYPH)) return (pc_heights){0};
    }
    return (pc_heights){(float)PC_MIN(ems[LLY], ems[URY]), (float)PC_MAX(ems[LLY], ems[URY])};
}

pc_heights pc_heights_of_cid(pc_font *font, uint32_t cid) {
    pc_font_store *store = font->mapping->store;
    pc_bytes data = pc_program_bytes(font);
    pc_program_format format = pc_program_format_of(data);
    if (format == PC_PROGRAM_TYPE1) return (pc_heights){0};
    pc_bytes cff = format == PC_PROGRAM_CFF ? data : pc_sfnt_table(data, "CFF ");
    if (cff.size) return pc_cff_heights(store->budget, cff, cid);
    const pc_object *descendant = pc_descendant_of(store->file, pc_font_dict(font));
    const pc_bytes *map = pc_store_glyph_map(store, pc_get(store->file, descendant, "CIDToGIDMap"));
    return pc_truetype_heights(data, map ? pc_u16(*map, 2 * (size_t)cid) : cid);
}

pc_bytes pc_font_glyph_name(pc_font *font, uint32_t code) {
    if (!font->simple) return (pc_bytes){0};
    const pc_object *name = pc_name_in_differences(font, code);
    if (name) return pc_name_bytes(name);
    pc_bytes data = pc_program_bytes(font);
    if (pc_program_format_of(data) != PC_PROGRAM_TYPE1) return (pc_bytes){0};
    return pc_name_in_type1(font->mapping->store->budget, data, code);
}

static pc_heights heights_in_simple_font(pc_font *font, uint32_t code) {
    pc_budget *budget = font->mapping->store->budget;
    if (font->mapping->simple.type3) {
        pc_heights heights = pc_type3_heights(font, pc_name_in_differences(font, code));
        return font->upside_down ? (pc_heights){-heights.top, -heights.bottom} : heights;
    }
    pc_bytes name = pc_font_glyph_name(font, code), data = pc_program_bytes(font);
    pc_program_format format = pc_program_format_of(data);
    if (format == PC_PROGRAM_TYPE1) return pc_type1_heights(budget, data, name);
    const pc_program *program = pc_font_program(font);
    if (format == PC_PROGRAM_SFNT)
        return program->glyph_of_code ? pc_truetype_heights(data, program->glyph_of_code[code]) : (pc_heights){0};
    uint32_t glyph = pc_cff_glyph_of_name(budget, data, name), character = pc_simple_character(font, (uint8_t)code);
    for (uint32_t i = 1; !glyph && character && i < program->glyph_count; i++)
        if (program->text_of_glyph[i] == character) glyph = i;
    return pc_tick(budget, program->glyph_count) ? pc_cff_heights(budget, data, glyph) : (pc_heights){0};
}

pc_heights pc_font_heights(pc_font *font, uint32_t code) {
    if (!font->simple) return pc_heights_of_cid(font, pc_cmap_cid(font->mapping->composite.encoding, code));
    pc_heights **known = &font->mapping->simple.heights;
    if (!*known) {
        if (!(*known = pc_arena_take(&font->mapping->store->arena, 256 * sizeof **known))) return (pc_heights){0};
        for (size_t i = 0; i < 256; i++) (*known)[i].top = NAN;
    }
    pc_heights *heights = *known + (uint8_t)code;
    if (!isnan(heights->top)) return *heights;
    pc_heights found = heights_in_simple_font(font, (uint8_t)code);
    return pc_stopped(font->mapping->store->budget) ? found : (*heights = found);
}
