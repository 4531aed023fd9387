/* Measures the signs whose size a formula's structure depends on. Fonts have them in many sizes for one character. */
#include "content/state.h"

static bool is_sign(uint32_t character) {
    enum { DOUBLE_BAR = 0x2016, FIRST_OPERATOR = 0x2190, END_OF_SYMBOLS = 0x2B00, FIRST_PRIVATE = 0xE000 };
    enum { LEFT_ANGLE = 0x3008, RIGHT_ANGLE, END_OF_PRIVATE = 0xF900, REPLACEMENT = 0xFFFD };
    static const bool IN_ASCII[0x80] = {[0] = 1,   ['('] = 1, [')'] = 1, ['['] = 1, [']'] = 1,
                                        ['{'] = 1, ['}'] = 1, ['|'] = 1, ['/'] = 1, ['\\'] = 1};
    if (character < PC_COUNT(IN_ASCII)) return IN_ASCII[character];
    return character == DOUBLE_BAR || (character >= FIRST_OPERATOR && character < END_OF_SYMBOLS) ||
           character == LEFT_ANGLE || character == RIGHT_ANGLE || character == REPLACEMENT ||
           (character >= FIRST_PRIVATE && character < END_OF_PRIVATE);
}

static void add_sign(pc_interpreter *in, pc_font *font, uint32_t code, uint32_t text, const pc_show_op *show) {
    enum { LONGEST_NAME = 40, WORK_PER_SIGN = 64 };
    pc_drawing *drawing = &in->drawing;
    uint32_t character = text & PC_GLYPH_CHARACTER;
    size_t count = 1;
    if (text & PC_TEXT_MANY) pc_font_text(font, text, &count), character = 0; /* a piece of a bracket may have none */
    if (count > 1 || !pc_tick(in->budget, WORK_PER_SIGN)) return;
    pc_heights heights = pc_font_heights(font, code);
    if (in->pen.is_mirrored) heights = (pc_heights){-heights.top, -heights.bottom};
    float size = drawing->pens.items[show->pen].style.size;
    pc_sign sign = {show->id,
                    character,
                    show->left,
                    show->baseline - heights.top * size,
                    show->baseline - heights.bottom * size,
                    {(uint32_t)drawing->text.count, 0}};
    pc_bytes name = text & PC_TEXT_UNMAPPED ? pc_font_glyph_name(font, code) : (pc_bytes){0};
    if (name.size && name.size <= LONGEST_NAME) {
        pc_buffer_append(in->budget, &drawing->text, "\uFFFD", strlen("\uFFFD"));
        pc_buffer_append(in->budget, &drawing->text, name.data, name.size);
        sign.name.length = (uint32_t)drawing->text.count - sign.name.start;
    }
    pc_vector_push(in->budget, &drawing->signs, sign);
}

void pc_measure_signs(pc_interpreter *in, const pc_operand *items, size_t count, const pc_show_op *show) {
    pc_font *font = in->graphics.font->font;
    for (const pc_operand *item = items; item < items + count; item++) {
        if (item->type != PC_OPERAND_STRING) continue;
        for (const uint8_t *at = item->bytes, *end = at + item->length; at < end && !pc_stopped(in->budget);) {
            pc_font_glyph glyph = font->simple ? font->simple[*at] : (pc_font_glyph){0};
            uint32_t code = 0;
            for (size_t left = font->simple ? 1 : pc_font_next(in->fonts, font, at, end, &glyph); left; left--)
                code = code << 8 | *at++;
            if (glyph.text & PC_TEXT_MANY || is_sign(glyph.text & PC_GLYPH_CHARACTER))
                add_sign(in, font, code, glyph.text, show);
        }
    }
}
