/* The show operators: strings to positioned glyphs (ISO 32000-2, 9.4). */
#include "content/levels.h"
#include "content/state.h"

enum {
    CODES_AT_ONCE = 4096, /* so that a huge string meets the limits as it goes */
    WORK_PER_ITEM = 12,
    WORK_PER_DROPPED_GLYPH = 16,
};

/* Skewed or curved text is straightened: an operator that starts where the last one ended carries on its baseline. */
static const float SAME_DIRECTION_COS = 0.99995f, TURNING_COS = 0.8f; /* half a degree, and 37 */
static const float BASELINE_SLACK_EMS = 0.3f, TURNING_GAP_EMS = 0.7f, STRAIGHT_GAP_EMS = 40;

/* The pen's place along the baseline, and what moves it, all in points. */
typedef struct {
    float position;
    float em, spacing, word_spacing;
    float kern;          /* for each unit of an adjustment */
    float farthest_back; /* of the adjustments */
} cursor;

static bool is_right_to_left(uint32_t character) {
    return (character >= 0x590 && character < 0x900) || (character >= 0xFB1D && character < 0xFE00) ||
           (character >= 0xFE70 && character < 0xFF00);
}

void pc_add_cluster(pc_interpreter *in, const uint32_t *characters, size_t count, float left, float right) {
    static const uint32_t nothing = 0;
    if (count == 0) characters = &nothing, count = 1;
    pc_drawing *drawing = &in->drawing;
    if (drawing->glyphs.count + count > in->budget->limits.max_glyphs)
        pc_fail(in->budget, PC_LIMIT_GLYPHS, "the page has too many glyphs");
    if (!pc_tick(in->budget, count) || !pc_vector_reserve(in->budget, &drawing->glyphs, count)) return;
    bool backwards = false;
    for (size_t i = 0; i < count && count > 1; i++) backwards |= is_right_to_left(characters[i]);
    uint32_t flags = in->pen.glyph_flags | (backwards ? PC_GLYPH_RIGHT_TO_LEFT : 0);
    float step = (right - left) / (float)count;
    for (size_t i = 0; i < count; i++) {
        float from = left + step * (float)i;
        drawing->glyphs.items[drawing->glyphs.count++] = (pc_glyph){
            from, from + step, characters[backwards ? count - 1 - i : i] | flags, (uint32_t)drawing->shows.count};
    }
}

static PC_NOINLINE void add_unusual_glyph(pc_interpreter *in, uint32_t text, float left, float right) {
    const pc_font_slot *slot = in->graphics.font;
    pc_page_font *font = &in->drawing.fonts.items[slot->index];
    font->recovered += (text & PC_TEXT_RECOVERED) != 0;
    font->guessed += (text & PC_TEXT_GUESSED) != 0;
    font->unmapped += (text & PC_TEXT_UNMAPPED) != 0;
    uint32_t character = text & PC_GLYPH_CHARACTER;
    size_t count = 1;
    const uint32_t *characters = text & PC_TEXT_MANY ? pc_font_text(slot->font, text, &count) : &character;
    if (PC_UNLIKELY(text & (PC_TEXT_RAISED | PC_TEXT_LOWERED))) character |= pc_level_of_text(text);
    pc_add_cluster(in, characters, count, left, right);
}

PC_INLINE bool within_limits(pc_interpreter *in, size_t work) {
    if (in->drawing.glyphs.count <= in->budget->limits.max_glyphs) return pc_tick(in->budget, work);
    return pc_fail(in->budget, PC_LIMIT_GLYPHS, "the page has too many glyphs");
}

typedef enum { COMPOSITE_CODES, SIMPLE_CODES, KERNED_CODES } code_kind;

/* Shows the codes from `at` up to `pause`; the last of them may run on to `end`. Returns where it stopped. Kerned codes
 * are a simple font's, and come with `moves`, the adjustment before each. */
PC_INLINE const uint8_t *show_codes(pc_interpreter *in, cursor *pen, const uint8_t *at, const uint8_t *pause,
                                    const uint8_t *end, const float *moves, const code_kind kind) {
    const bool simple = kind != COMPOSITE_CODES;
    pc_drawing *drawing = &in->drawing;
    pc_font *font = in->graphics.font->font;
    const pc_font_glyph *table = font->simple;
    uint32_t show = (uint32_t)drawing->shows.count, flags = in->pen.glyph_flags,
             codes = simple ? (uint32_t)(pause - at) : 0;
    if (at == pause) return at; /* the page may have no glyphs yet, and so a null array */
    if (!pc_vector_reserve(in->budget, &drawing->glyphs, pause - at)) return end;
    pc_glyph *out = drawing->glyphs.items + drawing->glyphs.count;
    float position = pen->position, em = pen->em, kern = pen->kern, spacings[] = {pen->spacing, pen->word_spacing};
    while (at < pause) {
        uint8_t first = *at;
        size_t length = 1;
        pc_font_glyph glyph;
        if (simple) {
            glyph = table[first];
            if (kind == KERNED_CODES) position += *moves++ * kern;
        } else {
            length = pc_font_next(in->fonts, font, at, end, &glyph);
            codes++;
        }
        at += length;
        float width = glyph.advance * em, left = position;
        position += width + spacings[first == ' ' && length == 1];
        if (PC_LIKELY(!(glyph.text & PC_TEXT_NEEDS_CARE))) {
            *out++ = (pc_glyph){left, left + width, glyph.text | flags, show};
            continue;
        }
        if ((glyph.text & ~(uint32_t)PC_GLYPH_CHARACTER) == PC_TEXT_RECOVERED) { /* all the text of some fonts */
            drawing->fonts.items[in->graphics.font->index].recovered++;
            *out++ = (pc_glyph){left, left + width, (glyph.text & PC_GLYPH_CHARACTER) | flags, show};
            continue;
        }
        drawing->glyphs.count = (size_t)(out - drawing->glyphs.items);
        if (glyph.text & PC_TEXT_PENDING) glyph.text = pc_font_look_up(in->fonts, font, first);
        add_unusual_glyph(in, glyph.text, left, left + width);
        if (pc_stopped(in->budget) || !pc_vector_reserve(in->budget, &drawing->glyphs, at < pause ? pause - at : 0))
            return end;
        out = drawing->glyphs.items + drawing->glyphs.count;
    }
    drawing->glyphs.count = (size_t)(out - drawing->glyphs.items);
    drawing->fonts.items[in->graphics.font->index].shown += codes;
    pen->position = position;
    return at;
}

PC_INLINE float adjustment(cursor *pen, const pc_operand *number, float kern) {
    float move = (float)number->number * kern;
    pen->farthest_back = PC_MIN(pen->farthest_back, move);
    return move;
}

/* Shows the strings of a simple font. Kerning cuts a line into strings of a few codes, whose ends the processor cannot
 * predict, so they are first joined by copies of a fixed size. */
static PC_NOINLINE void show_simple(pc_interpreter *in, cursor *pen, const pc_operand *items, size_t count) {
    enum { ROOM = 256, STEP = PC_CONTENT_PADDING };
    uint8_t codes[ROOM + STEP];
    float moves[ROOM + STEP + 1], kern = -0.001f * pen->em;
    size_t gathered = 0;
    moves[0] = 0;
    pen->kern = 1; /* `moves` are in points */
    for (const pc_operand *item = items; item < items + count; item++) {
        if (item->type == PC_OPERAND_NUMBER) moves[gathered] += adjustment(pen, item, kern);
        if (item->type != PC_OPERAND_STRING) continue;
        for (size_t done = 0; done < item->length; done += STEP) {
            memcpy(codes + gathered, item->bytes + done, STEP);
            memset(moves + gathered + 1, 0, STEP * sizeof *moves);
            gathered += PC_MIN(item->length - done, (size_t)STEP);
            if (PC_LIKELY(gathered < ROOM)) continue;
            show_codes(in, pen, codes, codes + gathered, codes + gathered, moves, KERNED_CODES);
            if (!within_limits(in, gathered)) return;
            moves[gathered = 0] = 0;
        }
    }
    show_codes(in, pen, codes, codes + gathered, codes + gathered, moves, KERNED_CODES);
    pen->position += moves[gathered];
}

/* Shows the two-byte codes that the font has read before and that need no care, and returns where it stopped. */
PC_INLINE const uint8_t *show_known_codes(pc_interpreter *in, cursor *pen, const uint8_t *at, const uint8_t *end) {
    pc_drawing *drawing = &in->drawing;
    pc_font_glyph *const *pages = in->graphics.font->font->known;
    size_t most = (size_t)(end - at) / 2;
    if (!pages || most > CODES_AT_ONCE || drawing->glyphs.capacity - drawing->glyphs.count <= most) return at;
    pc_glyph *first = drawing->glyphs.items + drawing->glyphs.count, *out = first;
    uint32_t show = (uint32_t)drawing->shows.count, flags = in->pen.glyph_flags;
    float position = pen->position, em = pen->em, spacing = pen->spacing;
    for (; out < first + most && pages[at[0]]; at += 2) {
        pc_font_glyph glyph = pages[at[0]][at[1]];
        if (!glyph.text || glyph.text & PC_TEXT_NEEDS_CARE) break;
        float width = glyph.advance * em;
        *out++ = (pc_glyph){position, position + width, glyph.text | flags, show};
        position += width + spacing;
    }
    pen->position = position;
    drawing->glyphs.count += (size_t)(out - first);
    drawing->fonts.items[in->graphics.font->index].shown += (uint32_t)(out - first);
    return at;
}

static PC_NOINLINE void show_composite_codes(pc_interpreter *in, cursor *pen, const uint8_t *at, const uint8_t *end) {
    while (at < end) {
        at = show_codes(in, pen, at, at + PC_MIN(end - at, CODES_AT_ONCE), end, NULL, COMPOSITE_CODES);
        if (!within_limits(in, at < end ? CODES_AT_ONCE : 0)) return;
    }
}

PC_INLINE void show_composite(pc_interpreter *in, cursor *pen, const pc_operand *items, size_t count) {
    float kern = (in->graphics.font->font->vertical ? 0.001f : -0.001f) * pen->em;
    for (const pc_operand *item = items; item < items + count; item++) {
        if (item->type == PC_OPERAND_NUMBER) pen->position += adjustment(pen, item, kern);
        if (item->type != PC_OPERAND_STRING) continue;
        const uint8_t *end = item->bytes + item->length, *at = show_known_codes(in, pen, item->bytes, end);
        if (PC_LIKELY(at == end)) continue;
        show_composite_codes(in, pen, at, end);
        if (pc_stopped(in->budget)) return;
    }
}

/* Judges the strings together, as kerning cuts a Latin word into pieces that could each pass for Chinese. */
static PC_NOINLINE bool shows_gbk(const pc_operand *items, size_t count) {
    uint8_t sample[256];
    size_t size = 0;
    for (const pc_operand *item = items; item < items + count; item++)
        for (size_t i = 0; item->type == PC_OPERAND_STRING && i < item->length && size < sizeof sample; i++)
            sample[size++] = item->bytes[i];
    return pc_is_gbk((pc_bytes){sample, size});
}

static PC_NOINLINE void continue_baseline(const pc_interpreter *in, pc_show_op *show) {
    const pc_drawing *drawing = &in->drawing;
    if (drawing->shows.count == 0) return;
    const pc_show_op *last = &drawing->shows.items[drawing->shows.count - 1];
    const pc_pen *old = &drawing->pens.items[last->pen], *pen = &drawing->pens.items[show->pen];
    float last_right = drawing->glyphs.items[last->end - 1].right, length = last_right - last->left;
    float x = show->x - (last->x + length * old->dx), y = show->y - (last->y + length * old->dy);
    float along = x * old->dx + y * old->dy, across = y * old->dx - x * old->dy;
    float turn = old->dx * pen->dx + old->dy * pen->dy;
    float widest = (turn > SAME_DIRECTION_COS ? STRAIGHT_GAP_EMS : TURNING_GAP_EMS) * pen->em;
    if (turn < TURNING_COS || fabsf(across) > BASELINE_SLACK_EMS * pen->style.size) return;
    if (along > widest || along < -TURNING_GAP_EMS * pen->em) return;
    show->angle = last->angle;
    show->left = last_right + along;
    show->baseline = last->baseline;
}

PC_INLINE pc_show_op *start_show(pc_interpreter *in, float x, float y) {
    const pc_pen_cache *pen = &in->pen;
    pc_drawing *drawing = &in->drawing;
    if (!pc_vector_reserve(in->budget, &drawing->shows, 1)) return NULL;
    pc_show_op *show = &drawing->shows.items[drawing->shows.count];
    show->x = x, show->y = y;
    show->left = x * pen->cos + y * pen->sin;
    show->baseline = y * pen->cos - x * pen->sin;
    show->pen = (uint32_t)drawing->pens.count - 1;
    show->id = in->show_count++;
    show->angle = pen->angle;
    show->text_object = in->text_objects;
    if (PC_UNLIKELY(!pen->on_axis || in->last_show_turned)) continue_baseline(in, show);
    return show;
}

/* Drops the glyphs outside the region, and hides those whose body the clipping path cuts away. One that the edge of
 * the page cuts is visible if any of it may be. */
static PC_NOINLINE void cull_glyphs(pc_interpreter *in, const pc_show_op *show, size_t first) {
    static const float FARTHEST = 1e8f; /* no page is this large; also false for what is not a number */
    pc_drawing *drawing = &in->drawing;
    const pc_pen *pen = &drawing->pens.items[show->pen];
    pc_pen body = pc_body_pen(*pen);
    bool is_shut = pc_box_area(in->graphics.clip) == 0;
    size_t kept = first;
    bool placed = fabsf(show->x) + fabsf(show->y) + fabsf(show->left) + fabsf(show->baseline) < FARTHEST;
    for (size_t i = first; i < drawing->glyphs.count && placed; i++) {
        pc_glyph glyph = drawing->glyphs.items[i];
        if (!(fabsf(glyph.left) + fabsf(glyph.right) < FARTHEST)) continue;
        if (glyph.right < glyph.left) glyph = (pc_glyph){glyph.right, glyph.left, glyph.text, glyph.show};
        pc_box box = pc_show_box(show, pen, glyph.left, glyph.right);
        float x = (box.x0 + box.x1) / 2, y = (box.y0 + box.y1) / 2;
        if (!pc_box_meets(in->region, in->by_centre ? (pc_box){x, y, x, y} : box)) continue;
        if (pc_box_contains(in->region, box)) box = pc_show_box(show, &body, glyph.left, glyph.right);
        if (is_shut || !pc_box_meets(in->graphics.clip, box)) glyph.text |= PC_GLYPH_HIDDEN;
        drawing->glyphs.items[kept++] = glyph;
    }
    pc_tick(in->budget, WORK_PER_DROPPED_GLYPH * (drawing->glyphs.count - kept)); /* max_glyphs does not see them */
    drawing->glyphs.count = kept;
}

PC_INLINE void finish_show(pc_interpreter *in, pc_show_op *show) {
    pc_drawing *drawing = &in->drawing;
    size_t first = drawing->shows.count ? drawing->shows.items[drawing->shows.count - 1].end : 0;
    if (first == drawing->glyphs.count || !within_limits(in, drawing->glyphs.count - first)) return;
    /* Glyphs that move forward lie between the first and the last, so testing those two is usually enough. */
    const pc_glyph *glyphs = drawing->glyphs.items;
    float left = glyphs[first].left, right = glyphs[drawing->glyphs.count - 1].right;
    bool inside = left <= right && !in->pen.wanders;
    if (inside) {
        pc_box box = pc_show_box(show, &drawing->pens.items[show->pen], left, right);
        inside = pc_box_contains(in->region, box) && pc_box_contains(in->graphics.clip, box);
    }
    if (!inside) cull_glyphs(in, show, first);
    if (first == drawing->glyphs.count) return;
    show->end = (uint32_t)drawing->glyphs.count;
    if (in->pen.glyph_flags & PC_GLYPH_HIDDEN) drawing->counts.hidden_glyphs += show->end - (uint32_t)first;
    in->last_show_turned = !in->pen.on_axis;
    drawing->shows.count++;
}

pc_show_op *pc_start_show(pc_interpreter *in, float x, float y) {
    return start_show(in, x, y);
}

void pc_finish_show(pc_interpreter *in, pc_show_op *show) {
    finish_show(in, show);
}

/* Starts a show operator where the text matrix says, and sets the cursor there. Null if it draws nothing. */
PC_INLINE pc_show_op *start_text(pc_interpreter *in, cursor *pen) {
    if (!in->pen.valid && !pc_prepare_pen(in)) return NULL;
    if (PC_UNLIKELY(!in->pen.drawable)) return NULL;
    const pc_graphics *graphics = &in->graphics;
    const pc_matrix *ctm = &graphics->ctm, *text = &in->text_matrix;
    double x = text->e + graphics->rise * text->c, y = text->f + graphics->rise * text->d;
    pc_show_op *show =
        start_show(in, (float)(x * ctm->a + y * ctm->c + ctm->e), (float)(x * ctm->b + y * ctm->d + ctm->f));
    if (!show) return NULL;
    *pen = (cursor){.position = show->left,
                    .em = in->pen.em,
                    .spacing = in->pen.spacing,
                    .word_spacing = (float)((graphics->character_spacing + graphics->word_spacing) * in->pen.moving)};
    return show;
}

/* Moves the text matrix past a show operator of `items` operands, whose glyphs start at `first`, and finishes it. */
PC_INLINE void finish_text(pc_interpreter *in, pc_show_op *show, const cursor *pen, size_t first, size_t items) {
    pc_matrix *text = &in->text_matrix;
    bool vertical = in->graphics.font->font->vertical;
    double moved = (double)(pen->position - show->left) / in->pen.unit;
    text->e += moved * (vertical ? -text->c : text->a);
    text->f += moved * (vertical ? -text->d : text->b);
    in->pen.wanders = !(pen->spacing > -pen->em && pen->word_spacing > -pen->em && pen->farthest_back > -pen->em);
    pc_tick(in->budget, WORK_PER_ITEM * (items + 1));
    if (in->mark.switched_off) {
        within_limits(in, WORK_PER_DROPPED_GLYPH * (in->drawing.glyphs.count - first));
        in->drawing.glyphs.count = first;
    } else {
        finish_show(in, show);
    }
}

void pc_show_text(pc_interpreter *in, const pc_operand *items, size_t count) {
    cursor pen;
    pc_show_op *show = start_text(in, &pen);
    if (!show) return;
    const pc_font *font = in->graphics.font->font;
    size_t first = in->drawing.glyphs.count;
    if (!font->simple || (PC_UNLIKELY(font->may_show_gbk) && shows_gbk(items, count))) {
        show_composite(in, &pen, items, count);
    } else if (count == 1 && items->type == PC_OPERAND_STRING && items->length <= CODES_AT_ONCE) {
        const uint8_t *end = items->bytes + items->length;
        pen.position += 0; /* as an adjustment would, this takes the sign off a zero */
        show_codes(in, &pen, items->bytes, end, end, NULL, SIMPLE_CODES);
    } else {
        show_simple(in, &pen, items, count);
    }
    if (PC_UNLIKELY(in->parts & PC_READ_SYMBOLS)) pc_measure_signs(in, items, count, show);
    finish_text(in, show, &pen, first, count);
}

/* The strings of an array, joined, with the number before each code and after the last. */
enum { MOST_JOINED_CODES = 256 };
typedef struct {
    uint8_t codes[MOST_JOINED_CODES + PC_CONTENT_PADDING];
    float numbers[MOST_JOINED_CODES + PC_CONTENT_PADDING + 1], largest;
    size_t count, items;
} joined_array;

/* Scans the items after a "[", and returns the end of the array; null if it is long, or holds more than strings with a
 * plain number between them. */
PC_INLINE const uint8_t *join_array(pc_operands *operands, pc_lexer *lexer, const uint8_t *at, joined_array *array) {
    enum { STEP = PC_CONTENT_PADDING };
    size_t count = 0, items = 0;
    float largest = 0;
    array->numbers[0] = 0;
    for (;;) {
        while (pc_is_space(*at)) at++;
        if (pc_starts_number(*at)) {
            double number;
            if (!(at = pc_scan_plain_number(at, &number)) || array->numbers[count] != 0) return NULL;
            largest = PC_MAX(largest, array->numbers[count] = (float)number);
            items++;
            while (pc_is_space(*at)) at++;
        }
        pc_operand string;
        const uint8_t *after;
        if (*at == '(')
            after = pc_scan_plain_string(at, lexer->end, &operands->decoded, &string);
        else if (*at == '<' && at[1] != '<')
            after = pc_scan_plain_hex(at, &operands->decoded, &string);
        else
            break;
        if (PC_UNLIKELY(!after)) {
            pc_operand odd;
            lexer->at = at;
            pc_read_any_operand(operands, lexer, &odd);
            string = odd, after = lexer->at;
        }
        at = after;
        if (count + string.length > MOST_JOINED_CODES || ++items > 2 * MOST_JOINED_CODES) return NULL;
        size_t done = 0;
        do {
            memcpy(array->codes + count + done, string.bytes + done, STEP);
            memset(array->numbers + count + done + 1, 0, STEP * sizeof *array->numbers);
        } while (PC_UNLIKELY((done += STEP) < string.length));
        count += string.length;
    }
    array->count = count, array->items = items, array->largest = largest;
    return *at == ']' ? at + 1 : NULL;
}

const uint8_t *pc_show_plain_array(pc_interpreter *in, pc_lexer *lexer, const uint8_t *at) {
    const pc_font *font = in->graphics.font ? in->graphics.font->font : NULL;
    if (!font || !font->simple || font->may_show_gbk || in->parts & PC_READ_SYMBOLS) return NULL;
    joined_array array;
    const uint8_t *end = join_array(&in->operands, lexer, at + 1, &array);
    in->operands.decoded.count = 0; /* it has no room to decode the strings twice */
    if (!end) return NULL;
    while (pc_is_space(*end)) end++;
    if (end[0] != 'T' || end[1] != 'J' || !(pc_byte_class[end[2]] & PC_ENDS_OPERATOR)) return NULL;
    cursor pen;
    pc_show_op *show = start_text(in, &pen);
    if (!show) return end + 2;
    size_t first = in->drawing.glyphs.count;
    const uint8_t *stop = array.codes + array.count;
    pen.kern = -0.001f * pen.em;
    pen.position += 0; /* as in pc_show_text */
    show_codes(in, &pen, array.codes, stop, stop, array.numbers, KERNED_CODES);
    pen.position += array.numbers[array.count] * pen.kern;
    pen.farthest_back = array.largest * pen.kern;
    finish_text(in, show, &pen, first, array.items);
    return end + 2;
}
