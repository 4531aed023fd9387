/* The content interpreter: operators in; flat arrays of glyphs, shapes and images out. */
#ifndef PC_CONTENT_CONTENT_H
#define PC_CONTENT_CONTENT_H

#include "base/arena.h"
#include "base/map.h"
#include "font/font.h"

/* A glyph's `text` holds one Unicode scalar in its low bits, or 0 if it only takes up room, and these flags above. */
enum {
    PC_GLYPH_CHARACTER = 0x1FFFFF,
    PC_GLYPH_HIDDEN = 1 << 21,
    PC_GLYPH_RIGHT_TO_LEFT = 1 << 22, /* part of a cluster that was put in visual order as a whole */
    PC_GLYPH_FIRST_FREE_FLAG = 1 << 23
};

/* One drawn character. Its position is on the page turned back by its show operator's angle, so that it reads
 * upright. */
typedef struct {
    float left, right;
    uint32_t text;
    uint32_t show;
} pc_glyph;

/* A pen: the style and metrics that the graphics state gives the glyphs drawn under it. */
typedef struct {
    pc_style style;
    float dx, dy;          /* the baseline's direction on the page, of length 1 */
    float ascent, descent; /* in points, across the baseline */
    float em;              /* in points, along the baseline */
    float spacing;         /* the character spacing, in points */
} pc_pen;

/* One show operator (Tj, TJ, ' or ") and the glyphs that it drew. */
typedef struct {
    float x, y;           /* where it starts on the page */
    float left, baseline; /* the same point, upright */
    uint32_t pen;
    uint32_t end; /* of its glyphs, which start at the previous operator's `end` */
    uint32_t id;
    uint16_t angle;
} pc_show_op;

typedef struct {
    PC_VECTOR(pc_glyph) glyphs;
    PC_VECTOR(pc_show_op) shows;
    PC_VECTOR(pc_pen) pens;
    PC_VECTOR(pc_page_font) fonts;
    PC_VECTOR(pc_color) colors;
    PC_VECTOR(pc_shape) shapes;
    PC_VECTOR(pc_point) points;
    PC_VECTOR(pc_drawn_image) images;
    pc_buffer text; /* names of fonts, and the source of inline images */
    pc_page_counts counts;
} pc_drawing;

/* Keeps the document's fonts, and scratch memory from page to page. */
typedef struct pc_interpreter pc_interpreter;

pc_interpreter *pc_interpreter_new(pc_file *file);
void pc_interpreter_free(pc_interpreter *interpreter);
/* Interprets the page's content and annotations. The drawing lasts until the next call; null if the call stopped. */
pc_drawing *pc_interpret(pc_interpreter *interpreter, const pc_page_source *page, const pc_page_request *request);

/* The box on the page of a show operator's glyphs from `left` to `right`. */
PC_INLINE pc_box pc_show_box(const pc_show_op *show, const pc_pen *pen, float left, float right) {
    float from = left - show->left, to = right - show->left;
    if (PC_LIKELY(pen->dx == 1 && pen->dy == 0))
        return (pc_box){show->x + from, show->y - pen->ascent, show->x + to, show->y + pen->descent};
    float x0 = from * pen->dx, x1 = to * pen->dx, y0 = from * pen->dy, y1 = to * pen->dy;
    float top_x = pen->ascent * pen->dy, foot_x = -pen->descent * pen->dy;
    float top_y = -pen->ascent * pen->dx, foot_y = pen->descent * pen->dx;
    return (pc_box){show->x + PC_MIN(x0, x1) + PC_MIN(top_x, foot_x), show->y + PC_MIN(y0, y1) + PC_MIN(top_y, foot_y),
                    show->x + PC_MAX(x0, x1) + PC_MAX(top_x, foot_x), show->y + PC_MAX(y0, y1) + PC_MAX(top_y, foot_y)};
}

#endif
