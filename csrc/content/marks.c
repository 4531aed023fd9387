/* Marked content (ISO 32000-2, 14.6): identifiers, artifacts, layers and ActualText. */
#include "content/state.h"

enum { SOFT_HYPHEN = 0xAD, WORK_PER_CHARACTER = 8 };

static bool is_name(const pc_operand *operand, const char *name) {
    return operand && operand->length == strlen(name) && memcmp(operand->bytes, name, operand->length) == 0;
}

static int32_t as_mcid(double number) {
    return number >= 0 && number < INT32_MAX ? (int32_t)number : -1;
}

/* Reads "<</MCID 7>>" without making an object, as tagged pages hold thousands. False for any other dictionary. */
static bool read_lone_mcid(const pc_operand *dict, pc_mark *mark) {
    pc_lexer lexer = {dict->bytes + 2, dict->bytes + dict->length};
    pc_token key, value, closer;
    pc_lexer_next(&lexer, &key);
    if (!pc_token_is(&key, PC_TOKEN_NAME, "MCID") || pc_lexer_next(&lexer, &value) != PC_TOKEN_INTEGER) return false;
    mark->mcid = as_mcid(value.number);
    return pc_lexer_next(&lexer, &closer) == PC_TOKEN_DICT_CLOSE;
}

static void read_properties(pc_interpreter *in, const pc_operand *tag, pc_mark *mark) {
    const pc_operand *inline_dict = pc_operand_at(in, 1, PC_OPERAND_DICT);
    const pc_object *entry;
    if (inline_dict) {
        if (read_lone_mcid(inline_dict, mark)) return;
        entry = pc_parse_inline(in, &(pc_lexer){inline_dict->bytes, inline_dict->bytes + inline_dict->length});
    } else {
        entry = pc_find_resource(in, "Properties", pc_operand_at(in, 1, PC_OPERAND_NAME));
    }
    if (is_name(tag, "OC")) mark->switched_off |= pc_layer_is_off(in, entry);
    const pc_object *properties = pc_resolve(in->file, entry), *text = pc_get(in->file, properties, "ActualText");
    mark->mcid = as_mcid(pc_number(pc_get(in->file, properties, "MCID"), mark->mcid));
    if (pc_type_of(text) == PC_STRING) mark->actual_text = text;
}

void pc_begin_mark(pc_interpreter *in, bool has_properties) {
    if (!pc_vector_push(in->budget, &in->marks, in->mark)) return;
    const pc_operand *tag = pc_operand_at(in, has_properties ? 2 : 1, PC_OPERAND_NAME);
    pc_mark *mark = &in->mark;
    mark->actual_text = NULL;
    mark->first_show = (uint32_t)in->drawing.shows.count;
    mark->artifact |= is_name(tag, "Artifact");
    if (has_properties) read_properties(in, tag, mark);
    in->pen.valid = false;
}

bool pc_glyphs_spell(const pc_glyph *glyph, size_t count, const pc_characters *text) {
    const pc_glyph *end = glyph + count;
    for (size_t i = 0;; i++, glyph++) {
        while (i < text->count && text->items[i] == ' ') i++;
        while (glyph < end && (glyph->text & PC_GLYPH_CHARACTER) == ' ') glyph++;
        if (i == text->count || glyph == end) return i == text->count && glyph == end;
        if ((glyph->text & PC_GLYPH_CHARACTER) != text->items[i]) return false;
    }
}

/* Turns a space that ActualText made a character back into a space, if the next glyph repeats that character. InDesign
 * draws a bullet as a space whose ActualText is the bullet, and then as the bullet itself. */
void pc_settle_stand_in(pc_interpreter *in) {
    pc_glyph *glyphs = in->drawing.glyphs.items;
    size_t next = in->after_stand_in;
    in->after_stand_in = 0;
    if (next && next < in->drawing.glyphs.count && glyphs[next].text == glyphs[next - 1].text &&
        glyphs[next].left < glyphs[next - 1].left)
        glyphs[next - 1].text += ' ' - (glyphs[next].text & PC_GLYPH_CHARACTER);
}

/* Replaces the marked glyphs by their ActualText, spread across those of them that lie on the first line. */
static void replace_glyphs(pc_interpreter *in, const pc_mark *mark) {
    pc_drawing *drawing = &in->drawing;
    pc_characters *text = &in->characters;
    text->count = 0;
    if (mark->first_show >= drawing->shows.count ||
        !pc_tick(in->budget, WORK_PER_CHARACTER * (size_t)mark->actual_text->length))
        return;
    if (!pc_decode_text_string(in->budget, mark->actual_text, text)) return;
    pc_settle_stand_in(in);
    size_t first = mark->first_show ? drawing->shows.items[mark->first_show - 1].end : 0;
    const pc_glyph *glyphs = drawing->glyphs.items + first, *end = drawing->glyphs.items + drawing->glyphs.count;
    /* Glyphs that already say the same keep their own, exact boxes. */
    if (!pc_tick(in->budget, (size_t)(end - glyphs)) || pc_glyphs_spell(glyphs, (size_t)(end - glyphs), text)) return;

    /* A place where a word could have been broken, and was not, is drawn as a space without room. */
    if (text->count == 1 && text->items[0] == SOFT_HYPHEN && (glyphs->text & PC_GLYPH_CHARACTER) == ' ')
        text->count = 0;

    pc_show_op show = drawing->shows.items[mark->first_show];
    float left = glyphs->left, right = glyphs->right, slack = drawing->pens.items[show.pen].style.size / 2;
    for (const pc_glyph *glyph = glyphs; glyph < end; glyph++) {
        const pc_show_op *own = &drawing->shows.items[glyph->show];
        pc_page_font *font = &drawing->fonts.items[drawing->pens.items[own->pen].style.font];
        if ((glyph->text & PC_GLYPH_CHARACTER) == 0xFFFD && font->unmapped) font->unmapped--;
        if (own->angle != show.angle || fabsf(own->baseline - show.baseline) > slack) continue;
        left = PC_MIN(left, glyph->left);
        right = PC_MAX(right, glyph->right);
    }
    if (text->count == 0 && (glyphs->text & PC_GLYPH_CHARACTER) == ' ') right = left;
    if (text->count == 1 && (glyphs->text & PC_GLYPH_CHARACTER) == ' ') in->after_stand_in = first + 1;
    in->pen.glyph_flags = glyphs->text & PC_GLYPH_HIDDEN;
    drawing->glyphs.count = first;
    drawing->shows.count = mark->first_show;
    pc_add_cluster(in, text->items, text->count, left, right);
    show.end = (uint32_t)drawing->glyphs.count;
    if (!pc_stopped(in->budget)) pc_vector_push(in->budget, &drawing->shows, show);
}

void pc_end_mark(pc_interpreter *in) {
    if (in->marks.count <= in->scope->first_mark) return;
    if (in->mark.actual_text && !pc_stopped(in->budget)) replace_glyphs(in, &in->mark);
    in->mark = in->marks.items[--in->marks.count];
    in->pen.valid = false;
}
