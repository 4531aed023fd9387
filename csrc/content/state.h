/* The interpreter's state, and the operators that its files share. */
#ifndef PC_CONTENT_STATE_H
#define PC_CONTENT_STATE_H

#include "color/color.h"
#include "content/content.h"
#include "content/insets.h"
#include "content/operands.h"
#include "syntax/parser.h"

typedef struct {
    const pc_color_space *space; /* null for a pattern */
    int32_t color;               /* in the drawing's colours, or -1 */
    uint32_t rgb;                /* packed, whether or not colours are read */
    float alpha;
} pc_paint;

/* What makes paint mix with what lies under it, other than alpha. */
enum { PC_EFFECT_BLEND = 1, PC_EFFECT_MASK = 2, PC_EFFECT_OVERPRINT = 4 };

typedef struct {
    pc_font *font;
    uint32_t index; /* in the drawing's fonts */
} pc_font_slot;

enum { PC_MOST_DASHES = 16 }; /* PostScript allows 11 */

/* What a stroke has besides its width and colour, in user space. */
typedef struct {
    float dashes[PC_MOST_DASHES], dash_phase;
    uint8_t dash_count, cap, join;
} pc_line_style;

/* What q saves. */
typedef struct {
    pc_matrix ctm; /* to the page's frame */
    pc_box clip;   /* the bounds of the clipping path */
    pc_paint fill, stroke;
    const pc_font_slot *font;
    const pc_line_style *line_style; /* null for the initial one, and unless paths are read */
    double font_size, character_spacing, word_spacing, stretch, leading, rise;
    float line_width;
    float group_alpha; /* that the enclosing transparency groups are drawn with */
    uint8_t render_mode;
    uint8_t effects, group_effects; /* PC_EFFECT_... */
    bool clip_is_rough;             /* the clipping path does not fill its bounds */
    bool clip_is_rounded;           /* it fills them but for the corners */
} pc_graphics;

/* An open BMC or BDC, with what it inherits. */
typedef struct {
    int32_t mcid;
    bool artifact, switched_off;
    const pc_object *actual_text; /* its own */
    uint32_t first_show, first_inset;
    uint32_t show_count; /* the interpreter's, when it began */
    pc_box painted;      /* around its paths and images */
    bool has_own_mcid, is_span;
    bool measures_paint; /* ActualText may replace it, or a sequence around it */
} pc_mark;

/* The sequences so far of a structure element that has ActualText. */
typedef struct {
    pc_mark whole;
    uint32_t sequences, end_show;
} pc_open_element;

/* A content stream that is being run. */
typedef struct pc_scope {
    const struct pc_scope *caller;
    const pc_object *form; /* null for the page */
    const pc_object *resources;
    uint32_t owner; /* the form that has these resources, or 0 for the page */
    uint32_t depth;
    size_t first_saved, first_mark; /* it cannot pop what its callers pushed */
    size_t unsaved;                 /* q operators past the stack's limit */
} pc_scope;

typedef struct {
    uint32_t first; /* in `points` */
    bool closed, curved;
} pc_subpath;

enum { PC_MOST_CONTOURS = 1 << 12 }; /* of one path; only a map has more, and the rest are merged into one */
enum { PC_MOST_CORNERS = 128 };      /* Skia draws a circle with up to 65 */

typedef struct {
    float x, y;
} pc_corner;

/* The summary of a subpath. */
typedef struct {
    pc_box bounds;     /* in user space */
    float share;       /* of its bounds, that it encloses; 0 unless it is convex */
    uint8_t outline;   /* a pc_outline */
    bool is_clockwise; /* known only if it is convex */
} pc_contour;

typedef struct {
    /* Of the open subpath, in user space. Corners are the points that are no controls. */
    pc_box bounds;
    pc_corner corners[PC_MOST_CORNERS];
    uint32_t corner_count, curves;

    PC_VECTOR(pc_contour) contours;
    uint32_t sides;    /* of the last subpath; a curve counts as more than a rectangle has */
    uint32_t outlines; /* the subpaths that have more sides than a rectangle */
    bool clips;
    PC_VECTOR(pc_point) points; /* these two only if shapes are read */
    PC_VECTOR(pc_subpath) subpaths;
    size_t first_step, subpath_step; /* where it and its last subpath start in the drawing's steps */
} pc_path;

/* The rest of a request's list of paths or images to leave out. */
typedef struct {
    const uint32_t *next;
    size_t count;
} pc_left_out;

/* Tells whether the list has `order`, which must rise from call to call. */
PC_INLINE bool pc_is_left_out(pc_left_out *list, uint32_t order) {
    for (; list->count && *list->next < order; list->count--) list->next++;
    return list->count && *list->next == order;
}

/* What follows from the text matrix and the graphics state, worked out when a show operator first needs it. */
typedef struct {
    bool valid;
    bool drawable;  /* false if the matrices collapse the text, or overflow */
    float cos, sin; /* of `angle` */
    uint16_t angle; /* the direction, snapped to an axis if it is near one */
    bool on_axis;   /* the direction is exactly that */
    bool wanders;   /* the current show operator may move backwards, so that its ends do not bound it */
    uint32_t glyph_flags;
    double unit;   /* points along the baseline for one unit of text space; negative if the text runs against that */
    double moving; /* the same, for what moves the pen: with the stretch, or downwards */
    float em, spacing; /* in points along the baseline */
    bool is_mirrored;  /* up in text space is down on the page */
} pc_pen_cache;

/* The flags of a font's glyph that is more than one plain character. */
enum {
    PC_TEXT_NEEDS_CARE = PC_TEXT_MANY | PC_TEXT_RECOVERED | PC_TEXT_UNMAPPED | PC_TEXT_PENDING | PC_TEXT_RAISED |
    PC_TEXT_LOWERED
};

/* What a name among the resources gave when it was last used. */
typedef struct {
    const pc_object *resources;
    uint64_t name;
    const void *value;
} pc_resource_memo;

enum { PC_MEMOS = 16 };

/* Tags that are added to an object's address in `loaded`, as a damaged file may use one object for two things. */
enum { PC_LOADED_COLOR_SPACE = 1, PC_LOADED_FORM = 2, PC_LOADED_PARAMETERS = 3 };

struct pc_interpreter {
    pc_file *file;
    pc_budget *budget;
    pc_fonts *fonts;
    pc_drawing drawing;
    const pc_page_source *page;
    uint32_t parts;
    pc_box region;   /* glyphs outside it are dropped */
    bool by_centre;  /* a glyph is inside if its centre is, not if any of it is */
    bool annotating; /* an annotation's appearance is being run */
    pc_left_out left_out_paths, left_out_images;
    uint32_t image_count; /* so far, with those left out */

    pc_scope *scope;
    pc_graphics graphics;
    pc_matrix text_matrix, line_matrix;
    pc_pen_cache pen;
    pc_mark mark;
    pc_path path;
    uint32_t show_count;   /* show operators so far */
    uint16_t text_objects; /* BT operators so far */
    bool last_show_turned; /* the last show operator's direction is along no axis */
    pc_operands operands;
    PC_VECTOR(pc_graphics) saved;
    PC_VECTOR(pc_mark) marks;
    pc_open_element element;
    PC_VECTOR(pc_inset) insets;
    size_t after_stand_in; /* the glyph after a space that ActualText made a character, or 0 */

    pc_arena arena;       /* for one page: forms' bytes, colour spaces, inline dictionaries */
    pc_map loaded;        /* for one page: the address of a resource, to what it gave */
    pc_map color_indexes; /* a packed colour, to its index plus one */
    struct {
        pc_resource_memo fonts[PC_MEMOS], spaces[PC_MEMOS], parameters[PC_MEMOS];
    } memos;
    pc_buffer content, form_bytes;
    pc_object_stack object_stack;
    pc_characters characters;
    pc_map layers; /* the object numbers of the layers that the document lists, to their state */
    bool layers_known;
};

/* The last `count` operands, or null unless they are all numbers. */
PC_INLINE const pc_operand *pc_number_operands(const pc_interpreter *in, size_t count) {
    const pc_operands *operands = &in->operands;
    return PC_LIKELY((size_t)(operands->end - operands->numbers) >= count) ? operands->end - count : NULL;
}

/* The operand `back` places before the operator, counting from 1; null unless it has that type. */
PC_INLINE const pc_operand *pc_operand_at(const pc_interpreter *in, size_t back, pc_operand_type type) {
    const pc_operands *operands = &in->operands;
    bool is_there = (size_t)(operands->end - operands->items) >= back && (operands->end - back)->type == type;
    return is_there ? operands->end - back : NULL;
}

/* Finds the memo for a name. False if it held another's value, which the caller must then replace. */
PC_INLINE bool pc_recall(const pc_interpreter *in, pc_resource_memo *memos, const pc_operand *name,
                         pc_resource_memo **memo) {
    uint64_t packed = 0;                      /* a short name is its own key */
    if (name->length - 1 < sizeof packed - 1) /* the padding lets a whole word be read */
        packed = pc_load_little_endian(name->bytes) << (64 - 8 * name->length) | name->length;
    *memo = &memos[(packed * 0x9E3779B97F4A7C15u >> 60) % PC_MEMOS];
    if (packed && (*memo)->name == packed && (*memo)->resources == in->scope->resources) return true;
    **memo = (pc_resource_memo){in->scope->resources, packed, NULL};
    return false;
}

PC_INLINE float pc_alpha_of(const pc_graphics *graphics, const pc_paint *paint) {
    return paint->alpha * graphics->group_alpha;
}

/* interpreter.c */
/* Runs a stream in a scope of its own, and puts the graphics state back afterwards. */
void pc_run_content(pc_interpreter *in, pc_scope *scope, pc_bytes content);
/* The entry, not yet resolved, for `name` among the resources of one kind; null if there is none. */
const pc_object *pc_find_resource(pc_interpreter *in, const char *kind, const pc_operand *name);
/* Parses an object from a content stream into the page's arena. */
const pc_object *pc_parse_inline(pc_interpreter *in, pc_lexer *lexer);

/* pen.c */
void pc_select_font(pc_interpreter *in, const pc_operand *name);
const pc_font_slot *pc_font_slot_for(pc_interpreter *in, const pc_object *entry, const pc_operand *name);
/* Adds a font to the drawing, and returns its index. */
uint32_t pc_add_page_font(pc_interpreter *in, pc_page_font font, const char *name, const pc_operand *resource_name);
/* Makes in->pen valid, with the drawing's last pen to match. False if the call stopped. */
bool pc_prepare_pen(pc_interpreter *in);
void pc_set_direction(pc_pen_cache *cache, pc_pen *pen, double dx, double dy);

/* show.c */
void pc_show_text(pc_interpreter *in, const pc_operand *items, size_t count);
/* Starts a show operator at a point of the page, with the drawing's last pen, just past its last operator. Null if
 * the call stopped. */
pc_show_op *pc_start_show(pc_interpreter *in, float x, float y);
/* Adds the show operator to the drawing, less those of its glyphs that lie outside the page. */
void pc_finish_show(pc_interpreter *in, pc_show_op *show);
/* Appends characters in logical order as glyphs that share the stretch from `left` to `right`. */
void pc_add_cluster(pc_interpreter *in, const uint32_t *characters, size_t count, float left, float right);

/* glyph_steps.c: runs the operators after a Tj that each move along the line and show one glyph, and returns their end.
 */
const uint8_t *pc_show_glyph_steps(pc_interpreter *in, const uint8_t *at);

/* signs.c: adds the signs that a show operator draws to the drawing. */
void pc_measure_signs(pc_interpreter *in, const pc_operand *items, size_t count, const pc_show_op *show);

/* path.c */
void pc_path_operator(pc_interpreter *in, uint32_t code);

/* painted_paths.c */
/* Adds the steps of a path operator to the drawing. Those of a path that is not recorded are taken back. */
void pc_record_segment(pc_interpreter *in, uint32_t code);
/* Adds the path of the last steps, unless it lies outside the clip. `scale` is from user space to points. */
void pc_record_path(pc_interpreter *in, pc_painted_path painted, float scale);
void pc_line_style_operator(pc_interpreter *in, uint32_t code);
void pc_set_line_style(pc_interpreter *in, const pc_object *parameters);

/* inks.c */
void pc_merge_contour(pc_path *path, pc_box bounds);
/* Adds a contour of no known outline to the path. Null if it was merged into the last, or the call stopped. */
PC_INLINE pc_contour *pc_add_contour(pc_interpreter *in, pc_box bounds) {
    pc_path *path = &in->path;
    if (PC_UNLIKELY(path->contours.count == PC_MOST_CONTOURS)) return pc_merge_contour(path, bounds), NULL;
    if (!pc_vector_reserve(in->budget, &path->contours, 1)) return NULL;
    pc_contour *contour = &path->contours.items[path->contours.count++];
    *contour = (pc_contour){.bounds = bounds};
    return contour;
}
/* Makes a contour of the open subpath. */
void pc_end_contour(pc_interpreter *in);
/* These two add an ink for each contour of the path. */
void pc_ink_fill(pc_interpreter *in, bool is_even_odd);
void pc_ink_stroke(pc_interpreter *in);
void pc_ink_image(pc_interpreter *in, const pc_drawn_image *image);
void pc_ink_shading(pc_interpreter *in);
/* The packed colour that a paint leaves on the page. */
uint32_t pc_shown_color(const pc_graphics *graphics, const pc_paint *paint);
/* Intersects the clip with a path that has these bounds in user space. */
void pc_narrow_clip(pc_interpreter *in, pc_box bounds, pc_outline outline);

/* parameters.c */
void pc_set_parameters(pc_interpreter *in, const pc_operand *name);

/* paint.c */
void pc_color_operator(pc_interpreter *in, uint32_t code);
void pc_reset_paints(pc_interpreter *in);

/* marks.c */
void pc_begin_mark(pc_interpreter *in, bool has_properties);
void pc_end_mark(pc_interpreter *in);
/* Adds a box of the page to what the open sequence has painted. */
void pc_mark_paint(pc_interpreter *in, pc_box box);
void pc_settle_stand_in(pc_interpreter *in);
/* True if the glyphs read as `text`, spaces aside. */
bool pc_glyphs_spell(const pc_glyph *glyphs, size_t count, const pc_characters *text);

/* layers.c: `entry` is the unresolved value of an OC key. */
bool pc_layer_is_off(pc_interpreter *in, const pc_object *entry);

/* xobject.c */
void pc_draw_xobject(pc_interpreter *in, const pc_operand *name);
void pc_draw_form(pc_interpreter *in, const pc_object *form);
void pc_draw_inline_image(pc_interpreter *in, pc_lexer *lexer);

/* annotations.c */
void pc_draw_annotations(pc_interpreter *in);

/* placed.c */
void pc_place_text(pc_interpreter *in, const pc_placed_text *placed, const uint32_t *characters);
void pc_place_rule(pc_interpreter *in, pc_box ends);

#endif
