/* The styles of text, in a form that compares across fonts with one name and across pages. */
#include <math.h>
#include <stdlib.h>

#include "kernel/span_flags.h"
#include "model/model.h"

enum { NORMAL_WEIGHT = 400, BOLD_WEIGHT = 700 };

/* FNV-1a. */
uint32_t pc_hash_name(const uint8_t *name, size_t length) {
    uint32_t hash = 2166136261u;
    for (size_t i = 0; i < length; i++) hash = (hash ^ name[i]) * 16777619u;
    return hash;
}

uint32_t pc_pack_color(pc_color color) {
    return (uint32_t)(color.red * 255 + 0.5f) << 16 | (uint32_t)(color.green * 255 + 0.5f) << 8 |
           (uint32_t)(color.blue * 255 + 0.5f);
}

pc_type_style pc_type_style_of(const pc_page_content *content, const pc_style *style) {
    const pc_page_font *font = &content->fonts[style->font];
    if (style->flags & PC_STYLE_HIDDEN) return (pc_type_style){.size = style->size, .weight = NORMAL_WEIGHT};
    bool is_painted = style->flags & PC_STYLE_PAINTED_BOLD && !font->bold_source;
    return (pc_type_style){.size = style->size,
                           .font = pc_hash_name(content->text + font->name.start, font->name.length),
                           .rgb = style->fill < 0 ? 0 : pc_pack_color(content->colors[style->fill]),
                           .weight = is_painted ? BOLD_WEIGHT : font->weight,
                           .flags = (uint16_t)((is_painted || font->bold_source ? PC_STYLE_FLAG_BOLD : 0) |
                                               (font->italic ? PC_STYLE_FLAG_ITALIC : 0) |
                                               (style->flags & PC_STYLE_UNDERLINE ? PC_STYLE_FLAG_UNDERLINED : 0))};
}

float pc_color_distance(uint32_t a, uint32_t b) {
    int most = 0;
    for (int shift = 0; a != b && shift < 24; shift += 8)
        most = PC_MAX(most, abs((int)(a >> shift & 255) - (int)(b >> shift & 255)));
    return (float)most / 255;
}

bool pc_same_type_style(const pc_type_style *a, const pc_type_style *b) {
    return a->font == b->font && a->rgb == b->rgb && a->flags == b->flags &&
           fabsf(a->size - b->size) <= 0.02f * a->size;
}
