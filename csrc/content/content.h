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
    PC_GLYPH_STRUCK = 1 << 23,
    PC_GLYPH_RAISED = 1 << 24, /* a superscript, whatever its size and baseline */
    PC_GLYPH_LOWERED = 1 << 25,
    PC_GLYPH_FIRST_FREE_FLAG = 1 << 26
};

#define PC_THICKEST_BAR 2.5f /* points, for the bar of a fraction or a root */

/* Colours are packed as 0xRRGGBB. This flag stands for a pattern, an image, or a blend with what lies under it. */
enum { PC_WHITE = 0xFFFFFF, PC_UNKNOWN_COLOR = 1 << 30 };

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
    uint32_t rgb;          /* packed; unknown if the glyphs are painted in two colours */
    float transparency;    /* from 0 for opaque paint to 1 */
    bool is_outlined;      /* the glyphs are stroked and not filled */
} pc_pen;

/* One show operator (Tj, TJ, ' or ") and the glyphs that it drew. */
typedef struct {
    float x, y;           /* where it starts on the page */
    float left, baseline; /* the same point, upright */
    uint32_t pen;
    uint32_t end; /* of its glyphs, which start at the previous operator's `end` */
    uint32_t id;  /* counts the operators, also those that left no glyph */
    uint16_t angle;
    uint16_t text_object; /* counts BT operators, and wraps around */
} pc_show_op;

typedef enum {
    PC_OUTLINE_OTHER,
    PC_OUTLINE_LINE,
    PC_OUTLINE_TICK,
    PC_OUTLINE_RECT,
    PC_OUTLINE_ROUNDED, /* a rectangle with round corners */
    PC_OUTLINE_ROUND,
    PC_OUTLINE_CONVEX, /* a triangle, a diamond or the like */
    PC_OUTLINE_IMAGE
} pc_outline;

enum {
    PC_INK_OPAQUE = 1, /* a box of one colour that surely hides what lies under it */
    PC_INK_HOLLOW = 2, /* only its outline is painted */
    PC_INK_FINE = 4,   /* an image with enough pixels to be a scan */
    PC_INK_ANNOTATION = 8,
    PC_INK_MASKED = 16 /* painted through a soft mask, which may have any shape */
};

/* An ink: the fill or the stroke of one subpath, an image, or a shading. */
typedef struct {
    pc_box box;      /* inside the clip */
    float rim;       /* the width of a stroke or a frame */
    uint32_t shows;  /* the show operators with a lower `id` were drawn before it */
    uint32_t color;  /* packed; for an image, its object number with PC_UNKNOWN_COLOR */
    uint8_t outline; /* a pc_outline */
    uint8_t flags;   /* PC_INK_... */
} pc_ink;

/* A glyph whose size cannot be told from its character: a bracket, a large operator, a root, or one with no text. */
typedef struct {
    uint32_t show_id, character;
    float left, top, bottom; /* the start of its show operator, and its outline; flat if that is not known */
    pc_range name;           /* in the drawing's text, after U+FFFD; only for a glyph that has no other text */
} pc_sign;

typedef struct {
    PC_VECTOR(pc_glyph) glyphs;
    PC_VECTOR(pc_show_op) shows;
    PC_VECTOR(pc_pen) pens;
    PC_VECTOR(pc_page_font) fonts;
    PC_VECTOR(pc_color) colors;
    PC_VECTOR(pc_shape) shapes;
    PC_VECTOR(pc_point) points;
    PC_VECTOR(pc_painted_path) paths; /* these three only for PC_READ_PATHS */
    PC_VECTOR(pc_path_step) steps;
    PC_VECTOR(float) dashes;
    PC_VECTOR(pc_drawn_image) images;
    PC_VECTOR(pc_ink) inks;   /* in the order of drawing */
    PC_VECTOR(pc_sign) signs; /* in the order of drawing; only for PC_READ_SYMBOLS */
    PC_VECTOR(pc_symbol) symbols;
    pc_buffer text; /* names of fonts, and the source of inline images */
    pc_page_counts counts;
} pc_drawing;

/* Keeps the document's fonts, and scratch memory from page to page. */
typedef struct pc_interpreter pc_interpreter;

pc_interpreter *pc_interpreter_new(pc_file *file);
void pc_interpreter_free(pc_interpreter *interpreter);
/* Interprets the page's content and annotations. The drawing lasts until the next call; null if the call stopped. */
pc_drawing *pc_interpret(pc_interpreter *interpreter, const pc_page_source *page, const pc_page_request *request);

/* folds.c: puts the request's folds in the place of their glyphs, in the drawing that was interpreted last. */
void pc_fold_glyphs(pc_interpreter *interpreter, const pc_page_request *request);
/* kept_drawing.c: copies a drawing to `kept`, which starts zeroed. False if it is too large, or the call stopped. */
bool pc_keep_drawing(pc_budget *budget, pc_drawing *kept, const pc_drawing *drawing);
/* Makes the kept drawing the interpreter's, as if it had been interpreted last. `kept` is left with only memory. */
pc_drawing *pc_take_kept_drawing(pc_interpreter *interpreter, pc_drawing *kept);
void pc_free_drawing(pc_budget *budget, pc_drawing *drawing);
/* crop.c */
void pc_crop_drawing(pc_drawing *drawing, pc_box region);

PC_INLINE uint32_t pc_character(const pc_glyph *glyph) {
    return glyph->text & PC_GLYPH_CHARACTER;
}

PC_INLINE const pc_pen *pc_pen_of(const pc_drawing *drawing, uint32_t show) {
    return &drawing->pens.items[drawing->shows.items[show].pen];
}

/* The same pen, with the height of its letters' bodies and not that of a line. A glyph without its body is illegible.
 */
PC_INLINE pc_pen pc_body_pen(pc_pen pen) {
    const float tallest = 0.6f, below_baseline = 0.3f; /* ems; a vertical font reaches farther below */
    pen.ascent = PC_MIN(pen.ascent, tallest * pen.style.size);
    pen.descent = PC_MAX(pen.descent - below_baseline * pen.style.size, 0);
    return pen;
}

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
