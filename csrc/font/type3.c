/* The scale and the way up of a Type 3 font, whose glyph space is whatever its producer liked (ISO 32000-2, 9.6.4). */
#include "font/mapping.h"
#include "syntax/lexer.h"

/* The mean advance of a font, in ems. Outside these bounds its matrix does not map the em to the font size. */
static const double LEAST_MEAN_ADVANCE = 0.15, USUAL_MEAN_ADVANCE = 0.55, MOST_MEAN_ADVANCE = 2;
static const double LEAST_EM = 1e-6, MOST_EM = 1e6;
enum { SAMPLED_GLYPHS = 8, GLYPH_HEADER = 128 };

/* Adds the box of a glyph that starts with `wx wy llx lly urx ury d1`. */
static void add_glyph_box(pc_font_store *store, const pc_object *procedure, pc_box *box) {
    pc_buffer *buffer = store->scratch;
    buffer->count = 0;
    if (!pc_stream_read_start(store->file, procedure, GLYPH_HEADER, buffer) || !buffer->count) return;
    pc_lexer lexer = {buffer->items, buffer->items + PC_MIN(buffer->count, GLYPH_HEADER)};
    pc_token token;
    float operands[6];
    for (size_t i = 0; i < PC_COUNT(operands); i++) {
        pc_token_type type = pc_lexer_next(&lexer, &token);
        if (type != PC_TOKEN_INTEGER && type != PC_TOKEN_REAL) return;
        operands[i] = (float)token.number;
    }
    pc_box_add_point(box, operands[2], operands[3]);
    pc_box_add_point(box, operands[4], operands[5]);
}

/* The font's box in glyph space: FontBBox or, as that may be all zero, the box around a few glyphs. */
static pc_box glyph_space_box(pc_font_store *store, const pc_object *dict) {
    pc_box box;
    if (pc_read_box(store->file, pc_get(store->file, dict, "FontBBox"), &box) && box.y0 < box.y1) return box;
    box = (pc_box){0};
    const pc_object *procedures = pc_dict_of(pc_get(store->file, dict, "CharProcs"));
    for (size_t i = 0; procedures && i < PC_MIN(procedures->length, SAMPLED_GLYPHS); i++)
        add_glyph_box(store, pc_resolve(store->file, &procedures->entries[i].value), &box);
    return box;
}

double pc_type3_load(pc_font *font, const pc_object *dict, double mean_width) {
    pc_font_store *store = font->mapping->store;
    pc_matrix matrix = {PC_GLYPH_UNIT, 0, 0, PC_GLYPH_UNIT, 0, 0};
    pc_read_matrix(store->file, pc_get(store->file, dict, "FontMatrix"), &matrix);
    double mean_advance = mean_width * fabs(matrix.a);
    if (mean_advance > 0 && (mean_advance < LEAST_MEAN_ADVANCE || mean_advance > MOST_MEAN_ADVANCE))
        font->em = (float)PC_MIN(PC_MAX(mean_advance / USUAL_MEAN_ADVANCE, LEAST_EM), MOST_EM);
    /* A matrix that turns y over either undoes glyphs drawn with y down, or is itself undone by the text matrix.
     * Letters rise further above their baseline than they hang below it, which tells the two apart. */
    if (matrix.d < 0) {
        pc_box box = glyph_space_box(store, dict);
        font->upside_down = box.y1 >= -box.y0;
    }
    return matrix.a;
}
