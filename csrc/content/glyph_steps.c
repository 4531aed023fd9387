/* The fast path for pages printed from HTML. Skia places each glyph by itself, as in "7.2 0 Td <004F> Tj", so these two
 * operators are nearly all of such a page. Whatever is unusual is left to the general path, which gives the same. */
#include "content/state.h"

enum {
    MOST_STEPS = 256,   /* between two looks at the budget */
    WORK_PER_STEP = 57, /* as the two operators count */
};

/* The rest of a step after its distance. Each is compared only once the bytes before it have been found to be content,
 * so the padding keeps it inside the stream. */
static const char BEFORE_CODE[] = " 0 Td <", AFTER_CODE[] = "> Tj";
enum { CODE_DIGITS = 4 };

/* Whether the pen writes level, visible text from left to right, in a font whose codes of two bytes are cached. */
static bool is_plain_pen(const pc_interpreter *in) {
    const pc_pen_cache *pen = &in->pen;
    if (!pen->valid || !pen->drawable || !pen->on_axis || pen->angle || pen->glyph_flags) return false;
    const pc_font *font = in->graphics.font->font;
    return !font->simple && font->known && !font->vertical && !in->last_show_turned && !in->mark.switched_off &&
           !(in->parts & PC_READ_SYMBOLS) && in->graphics.rise == 0 && in->line_matrix.b == 0 &&
           in->graphics.ctm.b == 0;
}

/* Reads one step, and returns its end; null if it is none, or its glyph needs care. */
PC_INLINE const uint8_t *read_step(const uint8_t *at, pc_font_glyph *const *known, double *distance,
                                   pc_font_glyph *glyph) {
    if (*at != '\n' || !(at = pc_scan_plain_number(at + 1, distance))) return NULL;
    if (memcmp(at, BEFORE_CODE, strlen(BEFORE_CODE)) != 0) return NULL;
    const uint8_t *code = at + strlen(BEFORE_CODE), *end = code + CODE_DIGITS + strlen(AFTER_CODE);
    if (memcmp(code + CODE_DIGITS, AFTER_CODE, strlen(AFTER_CODE)) != 0 || *end != '\n') return NULL;
    unsigned a = pc_hex_value[code[0]], b = pc_hex_value[code[1]], c = pc_hex_value[code[2]], d = pc_hex_value[code[3]];
    if ((a | b | c | d) > 15 || !known[a << 4 | b]) return NULL;
    *glyph = known[a << 4 | b][c << 4 | d];
    return glyph->text && !(glyph->text & PC_TEXT_NEEDS_CARE) ? end : NULL;
}

const uint8_t *pc_show_glyph_steps(pc_interpreter *in, const uint8_t *at) {
    if (at[0] != '\n' || !pc_starts_number(at[1]) || !is_plain_pen(in)) return at;
    pc_drawing *drawing = &in->drawing;
    if (drawing->glyphs.count + MOST_STEPS > in->budget->limits.max_glyphs ||
        !pc_vector_reserve(in->budget, &drawing->glyphs, MOST_STEPS) ||
        !pc_vector_reserve(in->budget, &drawing->shows, MOST_STEPS))
        return at;
    const pc_matrix ctm = in->graphics.ctm, line = in->line_matrix;
    const pc_pen *pen = &drawing->pens.items[drawing->pens.count - 1];
    pc_font_glyph *const *known = in->graphics.font->font->known;
    pc_box inside = pc_box_intersection(in->region, in->graphics.clip);
    float y = (float)(line.f * ctm.d + ctm.f), em = in->pen.em, last_width = 0;
    double origin = line.e, slant = line.f * ctm.c;
    if (!(y - pen->ascent >= inside.y0 && y + pen->descent <= inside.y1 && in->pen.spacing > -em)) return at;

    uint32_t first_show = (uint32_t)drawing->shows.count, first_glyph = (uint32_t)drawing->glyphs.count, count = 0;
    pc_glyph *glyphs = drawing->glyphs.items + first_glyph;
    pc_show_op *shows = drawing->shows.items + first_show;
    uint32_t pen_index = (uint32_t)drawing->pens.count - 1, first_id = in->show_count;
    uint16_t text_object = in->text_objects;
    for (; count < MOST_STEPS; count++) {
        double distance;
        pc_font_glyph glyph;
        const uint8_t *after = read_step(at, known, &distance, &glyph);
        if (!after) break;
        double next = origin + distance * line.a;
        float x = (float)(next * ctm.a + slant + ctm.e), width = glyph.advance * em, right = x + width;
        if (!(x >= inside.x0 && x <= right && x + (right - x) <= inside.x1)) break;
        glyphs[count] = (pc_glyph){x, right, glyph.text, first_show + count};
        shows[count] = (pc_show_op){x, y, x, y, pen_index, first_glyph + count + 1, first_id + count, 0, text_object};
        origin = next, last_width = width, at = after;
    }
    if (!count) return at;
    float last = glyphs[count - 1].left;
    in->line_matrix.e = origin;
    in->text_matrix.e = origin + (double)(last + (last_width + in->pen.spacing) - last) / in->pen.unit * line.a;
    in->text_matrix.f = line.f;
    in->show_count += count;
    drawing->shows.count += count;
    drawing->glyphs.count += count;
    drawing->fonts.items[in->graphics.font->index].shown += count;
    pc_tick(in->budget, WORK_PER_STEP * count);
    return at;
}
