/* Marked content (ISO 32000-2, 14.6): identifiers, artifacts, layers and ActualText. */
#include "content/levels.h"
#include "content/state.h"
#include "document/structure.h"

enum { SOFT_HYPHEN = 0xAD, WORK_PER_CHARACTER = 8 };
enum { FORM_MCIDS = 1 << 16, FORM_KEYS = (1 << 15) - 1 }; /* api/structure_tree.c numbers them alike */
enum {
    MOST_PHRASE_GLYPHS = 24, /* an element's ActualText may respell a word or two; longer text is read as it is drawn */
    MOST_CHARACTERS_PER_GLYPH = 4, /* and a few words more, for a symbol that it spells out */
    MOST_SPELLED_OUT = 32,
};

static bool is_name(const pc_operand *operand, const char *name) {
    return operand && operand->length == strlen(name) && memcmp(operand->bytes, name, operand->length) == 0;
}

static int32_t as_mcid(double number) {
    return number >= 0 && number < INT32_MAX ? (int32_t)number : -1;
}

/* Gives the sequence its identifier. A form numbers its sequences apart from the page (14.7.5.2), so the form's key in
 * the parent tree goes into the high bits. */
static void set_mcid(pc_interpreter *in, pc_mark *mark, int32_t mcid) {
    const pc_scope *scope = in->scope;
    if (mcid < 0) return;
    if (PC_UNLIKELY(scope->form)) {
        int64_t key = pc_integer(pc_get(in->file, scope->form, "StructParents"), -1);
        /* A form without a key is one piece of the sequence that draws it. Its numbers are from another document. */
        if (key < 0 ? in->marks.items[scope->first_mark].mcid >= 0 : mcid >= FORM_MCIDS) return;
        if (key >= 0) mcid += FORM_MCIDS * (int32_t)(1 + key % FORM_KEYS);
    }
    mark->mcid = mcid;
    mark->has_own_mcid = true;
}

static void read_properties(pc_interpreter *in, const pc_operand *tag, pc_mark *mark) {
    const pc_operand *mcid = pc_operand_at(in, 1, PC_OPERAND_MCID),
                     *inline_dict = pc_operand_at(in, 1, PC_OPERAND_DICT);
    const pc_object *entry;
    if (mcid) {
        set_mcid(in, mark, (int32_t)mcid->number);
        return;
    }
    if (inline_dict) {
        entry = pc_parse_inline(in, &(pc_lexer){inline_dict->bytes, inline_dict->bytes + inline_dict->length});
    } else {
        entry = pc_find_resource(in, "Properties", pc_operand_at(in, 1, PC_OPERAND_NAME));
    }
    if (is_name(tag, "OC")) mark->switched_off |= pc_layer_is_off(in, entry);
    const pc_object *properties = pc_resolve(in->file, entry), *text = pc_get(in->file, properties, "ActualText");
    set_mcid(in, mark, as_mcid(pc_number(pc_get(in->file, properties, "MCID"), -1)));
    if (pc_type_of(text) == PC_STRING) mark->actual_text = text;
}

void pc_begin_mark(pc_interpreter *in, bool has_properties) {
    if (!pc_vector_push(in->budget, &in->marks, in->mark)) return;
    const pc_operand *tag = pc_operand_at(in, has_properties ? 2 : 1, PC_OPERAND_NAME);
    pc_mark *mark = &in->mark;
    mark->actual_text = NULL;
    mark->first_show = (uint32_t)in->drawing.shows.count;
    mark->first_inset = (uint32_t)in->insets.count;
    mark->show_count = in->show_count;
    mark->painted = PC_EMPTY_BOX;
    mark->has_own_mcid = false;
    mark->is_span = is_name(tag, "Span");
    mark->artifact |= is_name(tag, "Artifact");
    if (has_properties) read_properties(in, tag, mark);
    mark->measures_paint |= mark->actual_text || mark->has_own_mcid;
    in->pen.valid = false;
}

void pc_mark_paint(pc_interpreter *in, pc_box box) {
    in->mark.painted = pc_box_union(in->mark.painted, box);
}

static bool is_blank(uint32_t character) {
    return character <= ' ' || character == 0xA0 || character == SOFT_HYPHEN ||
           (character >= 0x2000 && character <= 0x200F);
}

static bool is_unreadable(uint32_t character) {
    return character == 0xFFFD || (character >= 0xE000 && character <= 0xF8FF);
}

static size_t first_glyph(const pc_drawing *drawing, const pc_mark *mark) {
    return mark->first_show ? drawing->shows.items[mark->first_show - 1].end : 0;
}

bool pc_glyphs_spell(const pc_glyph *glyph, size_t count, const pc_characters *text) {
    const pc_glyph *end = glyph + count;
    for (size_t i = 0;; i++, glyph++) {
        while (i < text->count && text->items[i] <= ' ') i++;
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

/* InDesign maps a full stop to " ." if it also serves in a leader, and corrects each other use by ActualText. */
static bool is_spaced_stop(const pc_glyph *glyphs, const pc_glyph *end, const pc_characters *text) {
    return text->count == 1 && text->items[0] == '.' && end - glyphs == 2 && (glyphs->text & PC_GLYPH_CHARACTER) == ' ';
}

/* Replaces the marked glyphs by in->characters, spread across those of them that lie on the first line. */
static void replace_glyphs(pc_interpreter *in, const pc_mark *mark) {
    pc_drawing *drawing = &in->drawing;
    pc_characters *text = &in->characters;
    pc_settle_stand_in(in);
    size_t first = first_glyph(drawing, mark);
    const pc_glyph *glyphs = drawing->glyphs.items + first, *end = drawing->glyphs.items + drawing->glyphs.count;
    /* Glyphs that already say the same keep their own, exact boxes. */
    if (!pc_tick(in->budget, (size_t)(end - glyphs))) return;
    if (pc_glyphs_spell(glyphs, (size_t)(end - glyphs), text) && !is_spaced_stop(glyphs, end, text)) return;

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
    in->pen.glyph_flags = (glyphs->text & PC_GLYPH_HIDDEN) | pc_shared_level(glyphs, end);
    drawing->glyphs.count = first;
    drawing->shows.count = mark->first_show;
    pc_add_cluster(in, text->items, text->count, left, right);
    show.end = (uint32_t)drawing->glyphs.count;
    if (!pc_stopped(in->budget)) pc_vector_push(in->budget, &drawing->shows, show);
}

/* Shows in->characters, without width, where the next glyph would go. False if no text is being set. */
static bool show_at_pen(pc_interpreter *in) {
    const pc_matrix *text = &in->text_matrix, *ctm = &in->graphics.ctm;
    if (!in->graphics.font || (text->e == 0 && text->f == 0) || !pc_prepare_pen(in) || !in->pen.drawable) return false;
    pc_matrix place = pc_matrix_multiply(text, ctm);
    pc_show_op *show = pc_start_show(in, (float)place.e, (float)place.f);
    if (!show) return false;
    pc_add_cluster(in, in->characters.items, in->characters.count, show->left, show->left);
    pc_finish_show(in, show);
    return true;
}

/* Adds in->characters for a sequence that holds paths, images or nothing. */
static void replace_paint(pc_interpreter *in, const pc_mark *mark) {
    bool has_text = false, has_paint = !pc_box_is_empty(mark->painted);
    for (size_t i = 0; i < in->characters.count; i++) has_text |= !is_blank(in->characters.items[i]);
    pc_inset inset = {.box = pc_box_intersection(mark->painted, in->graphics.clip),
                      .text = mark->actual_text,
                      .next_show = mark->first_show,
                      .mcid = mark->mcid,
                      .artifact = mark->artifact,
                      .annotating = in->annotating};
    if (!has_text || (has_paint ? pc_box_is_empty(inset.box) : show_at_pen(in))) return;
    pc_vector_push(in->budget, &in->insets, inset);
}

static bool read_actual_text(pc_interpreter *in, const pc_mark *mark) {
    in->characters.count = 0;
    return pc_tick(in->budget, WORK_PER_CHARACTER * (size_t)mark->actual_text->length) &&
           pc_decode_text_string(in->budget, mark->actual_text, &in->characters);
}

static void replace_content(pc_interpreter *in, const pc_mark *mark) {
    in->insets.count = PC_MIN(in->insets.count, (size_t)mark->first_inset);
    if (mark->first_show < in->drawing.shows.count)
        replace_glyphs(in, mark);
    else if (mark->show_count == in->show_count) /* otherwise its glyphs lie outside the page */
        replace_paint(in, mark);
}

static bool is_digit(uint32_t character) {
    return character >= '0' && character <= '9';
}

/* True if an element's ActualText, in in->characters, can be what its glyphs say. Editors change a page and leave the
 * tree as it was, and some producers put a description, a blank or the first line there; so text that can be read gives
 * way only if it is short, keeps its digits, and is not merely cut. */
static bool may_replace(pc_interpreter *in, const pc_mark *mark) {
    const pc_characters *text = &in->characters;
    const pc_glyph *glyphs = in->drawing.glyphs.items;
    size_t first = first_glyph(&in->drawing, mark), end = in->drawing.glyphs.count;
    size_t length = 0, readable = 0, unreadable = 0, digit = 0, matched = 0;
    if (!pc_tick(in->budget, WORK_PER_CHARACTER * (end - first))) return false;
    for (size_t i = 0; i < text->count; i++) {
        if (is_unreadable(text->items[i])) return false;
        length += !is_blank(text->items[i]);
    }
    bool has_digits = false, loses_letters = false;
    for (size_t i = first; i < end; i++) {
        uint32_t character = glyphs[i].text & PC_GLYPH_CHARACTER;
        if (is_blank(character)) continue;
        *(is_unreadable(character) ? &unreadable : &readable) += 1;
        while (matched < text->count && is_blank(text->items[matched])) matched++;
        if (matched < text->count && text->items[matched] == character)
            matched++;
        else
            loses_letters |= character != '-' && !is_unreadable(character);
        if (!is_digit(character)) continue;
        has_digits = true;
        while (digit < text->count && !is_digit(text->items[digit])) digit++;
        if (digit == text->count || text->items[digit++] != character) return false;
    }
    for (; has_digits && !unreadable && digit < text->count; digit++)
        if (is_digit(text->items[digit])) return false;
    if (length == 0 || first == end) return length > 0;
    if (length > MOST_CHARACTERS_PER_GLYPH * (readable + unreadable) + MOST_SPELLED_OUT) return false;
    while (matched < text->count && is_blank(text->items[matched])) matched++;
    if (2 * length < readable || (matched == text->count && loses_letters)) return false;
    return readable <= MOST_PHRASE_GLYPHS || unreadable >= readable;
}

/* Reading the tree would add a twentieth to the time of plain text, so that looks only for sequences which say nothing
 * by themselves: a span without glyphs, or glyphs that start with no known character. */
static bool is_worth_looking_up(const pc_interpreter *in, const pc_mark *mark) {
    const pc_drawing *drawing = &in->drawing;
    if (in->parts & (PC_READ_WORDS | PC_READ_SPANS | PC_READ_CHARS) || in->element.sequences) return true;
    size_t first = first_glyph(drawing, mark);
    bool is_mute = first < drawing->glyphs.count ? (drawing->glyphs.items[first].text & PC_GLYPH_CHARACTER) == 0xFFFD
                                                 : mark->is_span && !pc_box_is_empty(mark->painted);
    return is_mute || pc_structure_is_small(in->file);
}

static pc_replacement find_replacement(pc_interpreter *in, const pc_mark *mark) {
    static const pc_object NONE = {.type = PC_NULL};
    const pc_object *form = in->scope->form;
    const pc_object *key = pc_get(in->file, form ? form : in->page->dict, "StructParents");
    if (pc_type_of(key) != PC_INT) return (pc_replacement){0};
    const pc_object *parents = pc_map_get(&in->loaded, (uintptr_t)key);
    if (!parents) {
        parents = pc_structure_parents(in->file, key->integer);
        pc_map_put(in->budget, &in->loaded, (uintptr_t)key, (void *)(parents ? parents : &NONE));
    }
    return pc_find_replacement(in->file, parents, (uint32_t)(form ? mark->mcid % FORM_MCIDS : mark->mcid));
}

/* Applies the ActualText of a structure element (14.9.4) at the last of its sequences, if no other text came between.
 */
static void end_sequence(pc_interpreter *in, const pc_mark *mark) {
    pc_open_element *element = &in->element;
    pc_replacement found = is_worth_looking_up(in, mark) ? find_replacement(in, mark) : (pc_replacement){0};
    if (!found.text) {
        element->sequences = 0;
        return;
    }
    if (!element->sequences || element->whole.actual_text != found.text || element->end_show != mark->first_show)
        *element = (pc_open_element){.whole = *mark};
    pc_mark *whole = &element->whole;
    whole->actual_text = found.text;
    whole->painted = pc_box_union(whole->painted, mark->painted);
    element->end_show = (uint32_t)in->drawing.shows.count;
    if (++element->sequences < found.sequences) return;
    element->sequences = 0;
    if (read_actual_text(in, whole) && may_replace(in, whole)) replace_content(in, whole);
}

void pc_end_mark(pc_interpreter *in) {
    if (in->marks.count <= in->scope->first_mark) return;
    const pc_mark *mark = &in->mark;
    if (!mark->switched_off && !pc_stopped(in->budget)) {
        if (mark->actual_text && read_actual_text(in, mark)) replace_content(in, mark);
        if (mark->has_own_mcid && !pc_stopped(in->budget)) end_sequence(in, mark);
    }
    pc_box painted = mark->painted;
    in->mark = in->marks.items[--in->marks.count];
    /* An element that began before the outer sequence may have been replaced by less. */
    in->mark.first_show = PC_MIN(in->mark.first_show, (uint32_t)in->drawing.shows.count);
    in->mark.first_inset = PC_MIN(in->mark.first_inset, (uint32_t)in->insets.count);
    if (in->mark.measures_paint) pc_mark_paint(in, painted);
    in->pen.valid = false;
}
