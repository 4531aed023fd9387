/* Lists what formulas are parsed from. Letters and digits come in runs, so that prose costs a record for each word. */
#include "text/assembler.h"

static const float WIDEST_KERN = 0.11f; /* ems; TeX's thin space is a sixth of an em */
static const float BAR_RATIO = 2;       /* a bar is at least so much wider than high */
static const float TALLEST_STROKE = 60; /* points */
enum { LONGEST_RUN = 64, SIGNS_AHEAD = 8, MOST_PIECES = 256 };

typedef enum { SIGN, LETTER, DIGIT } glyph_kind;

static glyph_kind kind_of(const pc_glyph *glyph) {
    uint32_t character = pc_character(glyph);
    pc_character_class class = pc_class_of(character);
    if (pc_combining_form(character)) return SIGN;
    return class == PC_CLASS_DIGIT                                                               ? DIGIT
           : class == PC_CLASS_LETTER || class == PC_CLASS_CAPITAL || class == PC_CLASS_UNSPACED ? LETTER
                                                                                                 : SIGN;
}

static bool is_blank(const pc_glyph *glyph) {
    pc_character_class class = pc_class_of(pc_character(glyph));
    return pc_character(glyph) <= ' ' || class == PC_CLASS_SPACE || class == PC_CLASS_IGNORED;
}

static bool is_listed(const pc_drawing *drawing, const pc_glyph *glyph) {
    const pc_pen *pen = pc_pen_of(drawing, glyph->show);
    return !(glyph->text & PC_GLYPH_HIDDEN) && !(pen->style.flags & PC_STYLE_WATERMARK) && pen->dx == 1 &&
           !drawing->shows.items[glyph->show].angle;
}

static bool is_accent_at(const pc_drawing *drawing, size_t index) {
    return index < drawing->glyphs.count && pc_combining_form(pc_character(&drawing->glyphs.items[index]));
}

/* True if the glyph at `index` goes on with the one before. A letter that may have an accent stands alone. */
static bool goes_on(const pc_drawing *drawing, size_t index) {
    const pc_glyph *glyph = &drawing->glyphs.items[index], *last = glyph - 1;
    const pc_style *style = &pc_pen_of(drawing, glyph->show)->style, *before = &pc_pen_of(drawing, last->show)->style;
    return kind_of(glyph) != SIGN && kind_of(glyph) == kind_of(last) && !is_blank(glyph) && is_listed(drawing, glyph) &&
           style->font == before->font && style->size == before->size &&
           drawing->shows.items[glyph->show].baseline == drawing->shows.items[last->show].baseline &&
           fabsf(glyph->left - last->right) < (glyph->left < last->right ? 2 : 1) * WIDEST_KERN * style->size &&
           !is_accent_at(drawing, index + 1) && !is_accent_at(drawing, index - 2);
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
        while (end < drawing->glyphs.count && end - first < LONGEST_RUN && goes_on(drawing, end)) end++;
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
