/* Lists what formulas are parsed from. Letters and digits come in runs, so that prose costs a record for each word. */
#include "base/ascii.h"
#include "text/assembler.h"

static const float WIDEST_KERN = 0.11f; /* ems; TeX's thin space is a sixth of an em */
static const float BAR_RATIO = 2;       /* a bar is at least so much wider than high */
static const float TALLEST_STROKE = 60; /* points */
enum { LONGEST_RUN = 64, SIGNS_AHEAD = 8, MOST_PIECES = 256 };

typedef enum { SIGN, LETTER, DIGIT } glyph_kind;

PC_INLINE bool is_ascii_letter(uint32_t character) {
    return character < 0x80 && pc_is_letter((uint8_t)character);
}

PC_INLINE glyph_kind kind_of(const pc_glyph *glyph) {
    uint32_t character = pc_character(glyph);
    if (is_ascii_letter(character)) return LETTER;
    pc_character_class class = pc_class_of(character);
    if (pc_combining_form(character)) return SIGN;
    return class == PC_CLASS_DIGIT                                                               ? DIGIT
           : class == PC_CLASS_LETTER || class == PC_CLASS_CAPITAL || class == PC_CLASS_UNSPACED ? LETTER
                                                                                                 : SIGN;
}

PC_INLINE bool is_blank(const pc_glyph *glyph) {
    if (pc_character(glyph) < 0x7F) return pc_character(glyph) <= ' ';
    pc_character_class class = pc_class_of(pc_character(glyph));
    return class == PC_CLASS_SPACE || class == PC_CLASS_IGNORED;
}

static bool is_listed(const pc_drawing *drawing, const pc_glyph *glyph) {
    const pc_pen *pen = pc_pen_of(drawing, glyph->show);
    return !(glyph->text & PC_GLYPH_HIDDEN) && !(pen->style.flags & PC_STYLE_WATERMARK) && pen->dx == 1 &&
           !drawing->shows.items[glyph->show].angle;
}

PC_INLINE bool is_accent_at(const pc_drawing *drawing, size_t index) {
    uint32_t character = index < drawing->glyphs.count ? pc_character(&drawing->glyphs.items[index]) : 0;
    return character > ' ' && !is_ascii_letter(character) && pc_combining_form(character);
}

/* True if two glyphs of different show operators have one font, size and baseline, and the second is listed. */
static bool is_shown_alike(const pc_drawing *drawing, const pc_glyph *last, const pc_glyph *glyph) {
    const pc_style *style = &pc_pen_of(drawing, glyph->show)->style, *before = &pc_pen_of(drawing, last->show)->style;
    return style->font == before->font && style->size == before->size && is_listed(drawing, glyph) &&
           drawing->shows.items[glyph->show].baseline == drawing->shows.items[last->show].baseline;
}

/* Where the run of letters or digits ends that starts at `first`. A letter that may have an accent stands alone. */
static size_t end_of_run(const pc_drawing *drawing, size_t first) {
    const pc_glyph *glyphs = drawing->glyphs.items;
    glyph_kind kind = kind_of(&glyphs[first]);
    float size = pc_pen_of(drawing, glyphs[first].show)->style.size;
    size_t end = first + 1, stop = kind == SIGN ? end : PC_MIN(drawing->glyphs.count, first + LONGEST_RUN);
    for (; end < stop; end++) {
        const pc_glyph *glyph = &glyphs[end], *last = glyph - 1;
        if (!(fabsf(glyph->left - last->right) < (glyph->left < last->right ? 2 : 1) * WIDEST_KERN * size)) break;
        if (is_blank(glyph) || kind_of(glyph) != kind || glyph->text & PC_GLYPH_HIDDEN) break;
        if (glyph->show != last->show && !is_shown_alike(drawing, last, glyph)) break;
        if (is_accent_at(drawing, end + 1) || (end == first + 1 && is_accent_at(drawing, end - 2))) break;
    }
    return end;
}

/* Finds the measures of a glyph, and moves `*next` past them. Glyphs may have been dropped since they were taken. */
static const pc_sign *find_sign(const pc_drawing *drawing, const pc_glyph *glyph, size_t *next) {
    uint32_t id = drawing->shows.items[glyph->show].id;
    const pc_sign *signs = drawing->signs.items;
    while (*next < drawing->signs.count && signs[*next].show_id < id) ++*next;
    for (size_t i = *next; i < PC_MIN(drawing->signs.count, *next + SIGNS_AHEAD) && signs[i].show_id == id; i++)
        if (signs[i].character == pc_character(glyph)) return *next = i + 1, &signs[i];
    return NULL;
}

static void add_outline(pc_symbol *symbol, const pc_sign *sign) {
    if (!(sign->top < sign->bottom)) return;
    symbol->box.y0 = symbol->is_measured ? PC_MIN(symbol->box.y0, sign->top) : sign->top;
    symbol->box.y1 = symbol->is_measured ? PC_MAX(symbol->box.y1, sign->bottom) : sign->bottom;
    symbol->is_measured = true;
}

/* Adds the pieces of a tall bracket that have no text of their own, as one glyph or ActualText speaks for all. */
static void add_pieces(const pc_drawing *drawing, pc_symbol *symbol, size_t next) {
    size_t following = symbol->end;
    while (following < drawing->glyphs.count && !pc_character(&drawing->glyphs.items[following])) following++;
    uint32_t stop =
        following < drawing->glyphs.count ? drawing->shows.items[drawing->glyphs.items[following].show].id : UINT32_MAX;
    const pc_sign *signs = drawing->signs.items;
    for (size_t i = next; i < PC_MIN(drawing->signs.count, next + MOST_PIECES) && signs[i].show_id < stop; i++)
        if (fabsf(signs[i].left - symbol->box.x0) < WIDEST_KERN * symbol->size) add_outline(symbol, &signs[i]);
}

static pc_symbol make_symbol(pc_assembler *as, size_t first, size_t end, size_t *next_sign) {
    pc_drawing *drawing = as->drawing;
    const pc_glyph *glyph = &drawing->glyphs.items[first];
    const pc_style *style = &pc_pen_of(drawing, glyph->show)->style;
    const pc_page_font *font = &drawing->fonts.items[style->font];
    float baseline = drawing->shows.items[glyph->show].baseline;
    pc_symbol symbol = {.first = (uint32_t)first,
                        .end = (uint32_t)end,
                        .box = {glyph->left, baseline, drawing->glyphs.items[end - 1].right, baseline},
                        .baseline = baseline,
                        .size = style->size,
                        .font = style->font,
                        .is_bold = font->bold_source || style->flags & PC_STYLE_PAINTED_BOLD,
                        .is_italic = font->italic};
    const pc_sign *sign = end == first + 1 ? find_sign(drawing, glyph, next_sign) : NULL;
    if (sign) add_outline(&symbol, sign);
    if (end == first + 1) add_pieces(drawing, &symbol, *next_sign);
    if (sign && sign->name.length)
        symbol.text = sign->name;
    else
        pc_write_text(as, glyph, end - first, false, &symbol.text);
    return symbol;
}

void pc_list_symbols(pc_assembler *as, pc_drawing *drawing) {
    as->drawing = drawing;
    for (size_t first = 0, end, next_sign = 0; first < drawing->glyphs.count; first = end) {
        end = first + 1;
        if (is_blank(&drawing->glyphs.items[first])) continue;
        if (!is_listed(drawing, &drawing->glyphs.items[first])) {
            while (end < drawing->glyphs.count && !is_listed(drawing, &drawing->glyphs.items[end])) end++;
            pc_vector_push(as->budget, &drawing->symbols, (pc_symbol){.first = (uint32_t)first, .end = (uint32_t)end});
            continue;
        }
        end = end_of_run(drawing, first);
        pc_symbol symbol = make_symbol(as, first, end, &next_sign);
        if (!pc_tick(as->budget, 32 * (end - first)) || !pc_vector_push(as->budget, &drawing->symbols, symbol)) return;
    }
    for (const pc_ink *ink = drawing->inks.items; ink != PC_END(drawing->inks); ink++) {
        float width = ink->box.x1 - ink->box.x0, height = ink->box.y1 - ink->box.y0;
        bool is_bar = height <= PC_THICKEST_BAR && width > BAR_RATIO * height;
        bool is_open = ink->outline <= PC_OUTLINE_TICK || ink->outline == PC_OUTLINE_CONVEX;
        bool is_stroke = !is_bar && is_open && height <= TALLEST_STROKE && width > ink->rim * BAR_RATIO;
        if ((is_bar || is_stroke) && ink->color != PC_WHITE)
            pc_vector_push(as->budget, &drawing->symbols,
                           (pc_symbol){.box = ink->box, .is_measured = true, .is_stroke = is_stroke});
    }
}
