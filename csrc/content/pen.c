/* From the graphics state to the pen: which font, how large, which way, and whether it shows. */
#include "content/state.h"

static const double AXIS_TOLERANCE_DEGREES = 4; /* the text layer of a scan is often skewed by a degree or two */
static const double LARGEST_SIZE = 1e6;         /* points; keeps the arithmetic on positions finite */
static const double SMALLEST_SIZE = 1e-4;
enum { WORK_PER_PEN = 64 };
enum { RENDER_STROKE = 1, RENDER_FILL_AND_STROKE = 2, RENDER_NOTHING = 3, RENDER_PAINT_BITS = 3 };

static pc_range add_name(pc_interpreter *in, const void *bytes, size_t length) {
    pc_range range = {(uint32_t)in->drawing.text.count, (uint32_t)length};
    pc_buffer_append(in->budget, &in->drawing.text, bytes, length);
    return range;
}

uint32_t pc_add_page_font(pc_interpreter *in, pc_page_font font, const char *name, const pc_operand *resource_name) {
    font.name = add_name(in, name, strlen(name));
    if (resource_name) font.resource_name = add_name(in, resource_name->bytes, resource_name->length);
    pc_vector_push(in->budget, &in->drawing.fonts, font);
    return (uint32_t)in->drawing.fonts.count - 1;
}

const pc_font_slot *pc_font_slot_for(pc_interpreter *in, const pc_object *entry, const pc_operand *name) {
    pc_font *font = pc_fonts_get(in->fonts, entry);
    if (!font) return NULL;
    pc_font_slot *slot = pc_map_get(&in->loaded, (uintptr_t)font);
    if (slot || !(slot = pc_arena_take(&in->arena, sizeof *slot))) return slot;
    pc_page_font described = {.weight = font->weight,
                              .bold_source = (uint8_t)font->bold_source,
                              .italic = font->italic,
                              .fixed_pitch = font->fixed_pitch,
                              .advance_known = font->advance_known,
                              .height = font->ascent + font->descent,
                              .stated_ascent = font->stated_ascent,
                              .stated_descent = font->stated_descent,
                              .face = font->face,
                              .serif = font->serif};
    *slot = (pc_font_slot){font, pc_add_page_font(in, described, font->name, name)};
    return pc_map_put(in->budget, &in->loaded, (uintptr_t)font, slot) && !pc_stopped(in->budget) ? slot : NULL;
}

void pc_select_font(pc_interpreter *in, const pc_operand *name) {
    pc_resource_memo *memo;
    if (!pc_recall(in, in->memos.fonts, name, &memo))
        memo->value = pc_font_slot_for(in, pc_find_resource(in, "Font", name), name);
    if (in->graphics.font != memo->value) in->pen.valid = false;
    in->graphics.font = memo->value;
}

void pc_set_direction(pc_pen_cache *cache, pc_pen *pen, double dx, double dy) {
    static const float AXIS_COS[] = {1, 0, -1, 0}, AXIS_SIN[] = {0, 1, 0, -1};
    if (PC_LIKELY(dy == 0 && dx > 0)) {
        *cache = (pc_pen_cache){.cos = 1, .on_axis = true};
        pen->dx = 1;
        pen->dy = pen->style.rotation = 0;
        return;
    }
    double degrees = atan2(dy, dx) * (180 / PC_PI);
    if (degrees < 0) degrees += 360;
    int quarter = (int)(degrees / 90 + 0.5);
    double off_axis = fabs(degrees - quarter * 90);
    quarter %= 4;
    *cache = (pc_pen_cache){.cos = AXIS_COS[quarter], .sin = AXIS_SIN[quarter], .angle = (uint16_t)(quarter * 90)};
    cache->on_axis = off_axis < 1e-3;
    if (off_axis > AXIS_TOLERANCE_DEGREES) {
        cache->angle = (uint16_t)(degrees + 0.5);
        cache->cos = (float)cos(cache->angle * (PC_PI / 180));
        cache->sin = (float)sin(cache->angle * (PC_PI / 180));
    }
    pen->dx = cache->on_axis ? cache->cos : (float)dx;
    pen->dy = cache->on_axis ? cache->sin : (float)dy;
    pen->style.rotation = cache->on_axis ? (float)cache->angle : (float)degrees;
}

static void set_paint(pc_interpreter *in, pc_pen *pen) {
    pc_graphics *graphics = &in->graphics;
    pc_style *style = &pen->style;
    int mode = graphics->render_mode & RENDER_PAINT_BITS;
    float fill_alpha = pc_alpha_of(graphics, &graphics->fill), stroke_alpha = pc_alpha_of(graphics, &graphics->stroke);
    bool fills = mode != RENDER_STROKE && mode != RENDER_NOTHING && fill_alpha > 0;
    bool strokes = (mode == RENDER_STROKE || mode == RENDER_FILL_AND_STROKE) && stroke_alpha > 0;
    bool clips = graphics->render_mode > RENDER_NOTHING; /* what is painted next shows through the letters */
    bool has_two_colors = clips || (fills && strokes && graphics->fill.rgb != graphics->stroke.rgb);
    graphics->clip_is_rough |= clips;
    pen->rgb =
        has_two_colors ? PC_UNKNOWN_COLOR : pc_shown_color(graphics, strokes ? &graphics->stroke : &graphics->fill);
    pen->transparency =
        clips || mode == RENDER_NOTHING ? 0 : 1 - PC_MAX(fills ? fill_alpha : 0, strokes ? stroke_alpha : 0);
    pen->is_outlined = strokes && !fills;
    style->fill = graphics->fill.color;
    style->stroke = graphics->stroke.color;
    style->mcid = in->mark.mcid;
    style->confidence = -1;
    style->flags = (fills || strokes || clips ? 0 : PC_STYLE_HIDDEN) | (fills && strokes ? PC_STYLE_PAINTED_BOLD : 0) |
                   (in->mark.artifact ? PC_STYLE_ARTIFACT : 0) | (in->annotating ? PC_STYLE_ANNOTATION : 0);
}

bool pc_prepare_pen(pc_interpreter *in) {
    pc_graphics *graphics = &in->graphics;
    if (!graphics->font && !(graphics->font = pc_font_slot_for(in, NULL, NULL))) return false;
    if (!pc_tick(in->budget, WORK_PER_PEN) || !pc_vector_reserve(in->budget, &in->drawing.pens, 1)) return false;
    const pc_font *font = graphics->font->font;
    const pc_matrix *text = &in->text_matrix, *ctm = &graphics->ctm;
    double a = text->a * ctm->a + text->b * ctm->c, b = text->a * ctm->b + text->b * ctm->d;
    double c = text->c * ctm->a + text->d * ctm->c, d = text->c * ctm->b + text->d * ctm->d;
    double font_size = graphics->font_size, stretch = font->vertical ? 1 : graphics->stretch;
    double along_x = font->vertical ? -c : a, along_y = font->vertical ? -d : b;
    double scale = along_y == 0 ? fabs(along_x) : sqrt(along_x * along_x + along_y * along_y), inverse = 1 / scale;
    double sign = font_size * stretch < 0 ? -1 : 1, determinant = a * d - b * c;
    double size = fabs(determinant * font_size) * inverse * font->em, em = fabs(font_size * stretch) * scale * font->em;
    bool drawable = size >= SMALLEST_SIZE && size <= LARGEST_SIZE && em >= SMALLEST_SIZE && em <= LARGEST_SIZE;

    pc_pen *pen = &in->drawing.pens.items[in->drawing.pens.count];
    pc_set_direction(&in->pen, pen, drawable ? sign * along_x * inverse : 1, drawable ? sign * along_y * inverse : 0);
    in->pen.valid = true;
    in->pen.drawable = drawable;
    if (!drawable) return true;
    set_paint(in, pen);
    in->pen.unit = scale * sign;
    in->pen.moving = font->vertical ? -in->pen.unit : in->pen.unit * graphics->stretch;
    in->pen.em = (float)fabs(font_size * in->pen.moving);
    in->pen.spacing = (float)(graphics->character_spacing * in->pen.moving);
    in->pen.glyph_flags = pen->style.flags & PC_STYLE_HIDDEN ? PC_GLYPH_HIDDEN : 0;
    in->pen.is_mirrored = determinant * stretch > 0; /* the page's y axis points down */
    bool hangs = in->pen.is_mirrored != font->upside_down;
    pen->style.font = graphics->font->index;
    pen->style.size = (float)size;
    pen->ascent = (float)size * (font->vertical ? 0.5f : hangs ? font->descent : font->ascent);
    pen->descent = (float)size * (font->vertical ? 0.5f : hangs ? font->ascent : font->descent);
    pen->em = (float)em;
    pen->spacing = (float)(graphics->character_spacing * stretch * scale * (font->vertical ? -sign : sign));
    in->drawing.pens.count++;
    return true;
}
