/* Writes out the glyphs of one line builder: as UTF-8, and as words, spans and characters. */
#include "base/utf8.h"
#include "text/assembler.h"

static const float LEAST_SHIFT = 0.08f; /* ems; smaller differences between baselines are rounding */
enum { LONGEST_UTF8 = 4 };
enum { STYLE_FLAGS = PC_GLYPH_DOUBLED | PC_GLYPH_UNDERLINED | PC_GLYPH_STRUCK | PC_GLYPH_LEVELS };

PC_INLINE uint8_t *write_utf8(uint8_t *out, uint32_t character) {
    static const uint8_t LEADS[] = {0, 0, 0xC0, 0xE0, 0xF0};
    uint32_t length = pc_utf8_size(character);
    for (uint32_t i = length - 1; i > 0; i--, character >>= 6) out[i] = (uint8_t)(0x80 | (character & 0x3F));
    out[0] = (uint8_t)(LEADS[length] | character);
    return out + length;
}

uint32_t pc_write_text(pc_assembler *as, const pc_glyph *glyphs, size_t count, bool is_ascii, pc_range *text) {
    pc_buffer *buffer = &as->drawing->text;
    if (!count || !pc_vector_reserve(as->budget, buffer, count * (LONGEST_UTF8 + 1))) return 0;
    uint8_t *start = buffer->items + buffer->count, *out = start;
    uint32_t words = 1;
    if (is_ascii) {
        *out++ = (uint8_t)glyphs->text;
        for (size_t i = 1; i < count; i++) {
            uint32_t glyph = glyphs[i].text;
            *out = ' ';
            out += (glyph & PC_GLYPH_STARTS_WORD) != 0;
            *out++ = (uint8_t)glyph;
        }
        words += (uint32_t)((size_t)(out - start) - count);
    } else {
        bool parts = false;
        for (size_t i = 0; i < count; i++) {
            uint32_t character = pc_character(&glyphs[i]);
            parts |= (glyphs[i].text & PC_GLYPH_STARTS_WORD) != 0;
            if (!character) continue;
            uint32_t spaces = parts & (out > start);
            *out = ' ';
            out += spaces;
            words += spaces + (character == ' ');
            parts = false;
            if (character < 0x80)
                *out++ = (uint8_t)character;
            else
                out = write_utf8(out, character);
        }
    }
    *text = (pc_range){(uint32_t)buffer->count, (uint32_t)(out - start)};
    buffer->count += text->length;
    return text->length ? words : 0;
}

PC_INLINE void set_style(pc_style *style, const pc_drawing *drawing, const pc_glyph *glyph) {
    enum { STYLED = PC_GLYPH_HIDDEN | PC_GLYPH_DOUBLED | PC_GLYPH_UNDERLINED | PC_GLYPH_STRUCK | PC_GLYPH_LEVELS };
    *style = pc_pen_of(drawing, glyph->show)->style;
    if (PC_LIKELY(!(glyph->text & STYLED))) return;
    style->flags |= (glyph->text & PC_GLYPH_HIDDEN ? PC_STYLE_HIDDEN : 0) |
                    (glyph->text & PC_GLYPH_DOUBLED ? PC_STYLE_PAINTED_BOLD : 0) |
                    (glyph->text & PC_GLYPH_UNDERLINED ? PC_STYLE_UNDERLINE : 0) |
                    (glyph->text & PC_GLYPH_STRUCK ? PC_STYLE_STRIKEOUT : 0) |
                    (glyph->text & PC_GLYPH_RAISED ? PC_STYLE_RAISED : 0) |
                    (glyph->text & PC_GLYPH_LOWERED ? PC_STYLE_LOWERED : 0);
}

void pc_set_style(pc_style *style, const pc_drawing *drawing, const pc_glyph *glyph) {
    set_style(style, drawing, glyph);
}

static float shift_of(const pc_drawing *drawing, const pc_glyph *glyph, const pc_segment *segment) {
    float shift = segment->baseline - drawing->shows.items[glyph->show].baseline;
    bool is_drop_cap = pc_pen_of(drawing, glyph->show)->style.size > 1.5f * segment->style.size;
    return fabsf(shift) < LEAST_SHIFT * segment->style.size || is_drop_cap ? 0 : shift;
}

/* Describes the glyphs from `first` to `end`, whose text starts at `*offset`; moves that on past them. */
static pc_piece describe(const pc_drawing *drawing, const pc_segment *segment, const pc_glyph *first,
                         const pc_glyph *end, uint32_t *offset) {
    pc_piece piece = {{*offset, 0}, PC_EMPTY_BOX, .baseline_shift = shift_of(drawing, first, segment)};
    set_style(&piece.style, drawing, first);
    if (end - first > 1 && pc_character(end - 1) == ' ') end--, piece.text.length++;
    for (const pc_glyph *glyph = first; glyph < end;) {
        uint32_t index = glyph->show;
        float left = glyph->left, right = glyph->right;
        for (; glyph < end && glyph->show == index; glyph++) {
            left = PC_MIN(left, glyph->left);
            right = PC_MAX(right, glyph->right);
            piece.text.length += pc_utf8_size(pc_character(glyph));
        }
        piece.box =
            pc_box_union(piece.box, pc_show_box(&drawing->shows.items[index], pc_pen_of(drawing, index), left, right));
    }
    *offset += piece.text.length;
    return piece;
}

void pc_write_ascii_words(pc_assembler *as, const pc_glyph *glyph, size_t count, pc_segment *segment) {
    if (!pc_vector_reserve(as->budget, &as->words, segment->word_count)) return;
    const pc_drawing *drawing = as->drawing;
    segment->words = (pc_range){(uint32_t)as->words.count, segment->word_count};
    pc_piece *word = as->words.items + as->words.count;
    as->words.count += segment->word_count;
    uint32_t offset = segment->text.start;
    for (const pc_glyph *stop = glyph + count; glyph < stop; word++) {
        const pc_glyph *first = glyph;
        pc_box box = PC_EMPTY_BOX;
        do {
            uint32_t index = glyph->show;
            float left = glyph->left, right = glyph->right;
            while (++glyph < stop && !((glyph->text & PC_GLYPH_STARTS_WORD) | (glyph->show ^ index)))
                left = PC_MIN(left, glyph->left), right = PC_MAX(right, glyph->right);
            box = pc_box_union(box, pc_show_box(&drawing->shows.items[index], pc_pen_of(drawing, index), left, right));
        } while (glyph < stop && !(glyph->text & PC_GLYPH_STARTS_WORD));
        word->text = (pc_range){offset, (uint32_t)(glyph - first)};
        word->box = box;
        set_style(&word->style, drawing, first);
        word->baseline_shift = shift_of(drawing, first, segment);
        word->x = word->y = 0;
        offset += word->text.length + 1;
    }
}

static void write_words(pc_assembler *as, pc_segment *segment) {
    const pc_glyph *first = as->line.items, *stop = first + as->line.count;
    segment->words.start = (uint32_t)as->words.count;
    for (uint32_t offset = segment->text.start; first < stop; offset++) {
        const pc_glyph *end = first + 1;
        while (end < stop && pc_character(end) != ' ') end++;
        if (!pc_vector_push(as->budget, &as->words, describe(as->drawing, segment, first, end, &offset))) return;
        segment->words.length++;
        first = end + (end < stop);
    }
}

static bool same_style(const pc_drawing *drawing, const pc_segment *segment, const pc_glyph *a, const pc_glyph *b) {
    if ((a->text ^ b->text) & STYLE_FLAGS) return false;
    if (a->show == b->show) return true;
    const pc_style *one = &pc_pen_of(drawing, a->show)->style, *other = &pc_pen_of(drawing, b->show)->style;
    return one->font == other->font && fabsf(one->size - other->size) < 0.01f * one->size && one->fill == other->fill &&
           one->mcid == other->mcid && one->flags == other->flags &&
           fabsf(shift_of(drawing, a, segment) - shift_of(drawing, b, segment)) < LEAST_SHIFT * segment->style.size;
}

static void set_origin(const pc_drawing *drawing, pc_piece *span, const pc_glyph *leftmost) {
    const pc_show_op *show = &drawing->shows.items[leftmost->show];
    const pc_pen *pen = &drawing->pens.items[show->pen];
    span->x = show->x + (leftmost->left - show->left) * pen->dx;
    span->y = show->y + (leftmost->left - show->left) * pen->dy;
}

/* Cuts the line into spans of one style. A space stays with the span before it, so that the spans add up to the
 * line. */
static void write_spans(pc_assembler *as, pc_segment *segment) {
    const pc_glyph *first = as->line.items, *stop = first + as->line.count;
    segment->spans.start = (uint32_t)as->spans.count;
    for (uint32_t offset = segment->text.start; first < stop;) {
        const pc_glyph *end = first + 1;
        /* A glyph that is drawn like the letter before it has the same style. */
        for (const pc_glyph *letter = first; end < stop; end++) {
            if (!(((end->text ^ letter->text) & STYLE_FLAGS) | (end->show ^ letter->show))) continue;
            if (pc_character(end) == ' ') continue;
            if (!same_style(as->drawing, segment, first, letter = end)) break;
        }
        pc_piece span = describe(as->drawing, segment, first, end, &offset);
        set_origin(as->drawing, &span, end[-1].left < first->left ? end - 1 : first);
        if (!pc_vector_push(as->budget, &as->spans, span)) return;
        segment->spans.length++;
        first = end;
    }
}

static void write_chars(pc_assembler *as, pc_segment *segment) {
    const pc_drawing *drawing = as->drawing;
    if (!pc_vector_reserve(as->budget, &as->chars, as->line.count)) return;
    segment->chars = (pc_range){(uint32_t)as->chars.count, (uint32_t)as->line.count};
    pc_char *out = as->chars.items + as->chars.count;
    as->chars.count += as->line.count;
    for (const pc_glyph *glyph = as->line.items, *stop = glyph + as->line.count; glyph < stop;) {
        uint32_t index = glyph->show;
        const pc_show_op show = drawing->shows.items[index];
        const pc_pen pen = drawing->pens.items[show.pen];
        const pc_page_font *font = &drawing->fonts.items[pen.style.font];
        pc_char shared;
        memset(&shared, 0, sizeof shared); /* with its padding, which users see in the buffer */
        shared.size = pen.style.size, shared.rotation = pen.style.rotation, shared.font = pen.style.font;
        shared.fill = pen.style.fill, shared.stroke = pen.style.stroke, shared.run_id = show.id,
        shared.mcid = pen.style.mcid;
        shared.bold = font->bold_source || pen.style.flags & PC_STYLE_PAINTED_BOLD;
        shared.italic = font->italic;
        shared.visible = !(glyph->text & PC_GLYPH_HIDDEN);
        for (; glyph < stop && glyph->show == index; glyph++, out++) {
            memcpy(out, &shared, sizeof shared);
            out->character = pc_character(glyph);
            out->box = pc_show_box(&show, &pen, glyph->left, glyph->right);
            if (PC_UNLIKELY(glyph->text & PC_GLYPH_DOUBLED)) out->bold = true;
        }
    }
}

void pc_write_records(pc_assembler *as, pc_segment *segment) {
    if (as->parts & PC_READ_WORDS && !segment->words.length) write_words(as, segment);
    if (as->parts & PC_READ_SPANS) write_spans(as, segment);
    if (as->parts & PC_READ_CHARS) write_chars(as, segment);
}
