/* The features by which the layout's soft decisions are scored. pdfcore/layout/blocks takes the decisions.
 *
 *   furniture.c   whether a segment near an edge is a running head, a footer or navigation
 *   joins.c       whether a line goes on in the next
 *   headings.c    whether a block is a heading
 *   tables.h      whether a line is in a table or its header, and whether it starts a row
 *
 * A change to any feature calls for `make model`. Features use only arithmetic that IEEE 754 fixes, so that they are
 * the same on every machine. */
#ifndef PC_MODEL_MODEL_H
#define PC_MODEL_MODEL_H

#include "kernel/layout.h"
#include "model/trees.h"
#include "model/wording.h"

/* Stands for a distance to something that is not there. */
#define PC_FAR 99.0f

/* How some text is set. */
typedef struct {
    float size;
    uint32_t font; /* a hash of its name */
    uint32_t rgb;
    uint16_t weight;
    uint16_t flags; /* PC_STYLE_FLAG_... */
} pc_type_style;

/* A page, turned so that most of its text is upright, and mirrored as its items are. */
typedef struct {
    const pc_page_content *content;
    const pc_item *items;
    uint16_t angle;
    bool is_mirrored;
} pc_upright_page;

enum { PC_MOST_PANELS = 128, PC_MOST_DIVIDERS = 256, PC_NO_PANEL = -1 };

/* The boxes and pictures that text may stand on, and the rules that may divide it. Only the first so many count. */
typedef struct {
    pc_box page;
    pc_box panels[PC_MOST_PANELS], dividers[PC_MOST_DIVIDERS];
    size_t panel_count, divider_count;
} pc_artwork;

typedef struct {
    float left, right, baseline, top, bottom;
    float gap;                 /* the widest between its segments */
    float hang;                /* where its second word starts */
    float first_word;          /* the width of that */
    float bold_share, lead_in; /* of its characters; the second is that of its opening style */
    pc_type_style style, opening, closing;
    pc_wording wording;
    uint32_t column;
    int32_t panel;
    bool is_float;
} pc_text_line;

typedef struct {
    float left, right;
    uint32_t first, end; /* in the page's lines */
} pc_text_column;

/* What the lines of one style on a page have in common. */
typedef struct {
    pc_type_style style;
    bool in_capitals;
    float characters;
    float least_step; /* between two of its lines, in ems */
    uint32_t lines, closed_lines, blocks, block_characters, blocks_over_text;
} pc_style_group;

enum { PC_MOST_STYLE_GROUPS = 48 }; /* the rest share the last */

typedef struct {
    pc_type_style style;
    float leading;    /* in ems */
    float extra_step; /* by which the user widened the limit on the steps between lines */
} pc_body;

/* The lines of a page in reading order. */
typedef struct {
    pc_text_line *lines;
    pc_text_column *columns;
    uint8_t *groups_of_lines;
    size_t count, column_count, group_count;
    pc_style_group groups[PC_MOST_STYLE_GROUPS];
    pc_artwork artwork;
    pc_body body;
    float characters, largest_size;
} pc_text_page;

/* styles.c */
uint32_t pc_hash_name(const uint8_t *name, size_t length);
pc_type_style pc_type_style_of(const pc_page_content *content, const pc_style *style);
uint32_t pc_pack_color(pc_color color);
/* The largest difference in any channel, from 0 to 1. */
float pc_color_distance(uint32_t a, uint32_t b);
bool pc_same_type_style(const pc_type_style *a, const pc_type_style *b);

/* artwork.c */
pc_box pc_upright_box(const pc_upright_page *page, pc_box box);
void pc_find_artwork(const pc_upright_page *page, pc_artwork *artwork);
/* The smallest panel around the box, or PC_NO_PANEL. */
int32_t pc_panel_at(const pc_artwork *artwork, pc_box box);
/* The width of the widest divider that crosses the box. */
float pc_divider_in(const pc_artwork *artwork, pc_box box);

/* lines.c */
/* Adds the lines of a flow as one more column. The page has room for a line for each entry of the flow. */
void pc_add_text_column(const pc_upright_page *upright, pc_text_page *page, const int32_t *flow, size_t count);
void pc_group_styles(pc_text_page *page);

/* The room that `line` would have left before `edge` with the first word of `next` on it, in points. */
PC_INLINE float pc_room_after(const pc_text_line *line, const pc_text_line *next, float edge) {
    return edge - line->right - next->first_word - 0.25f * line->style.size;
}

/* joins.c: for a line of text that has another above it in its column. */
void pc_join_features(const pc_text_page *page, size_t index, pc_features *features);

/* headings.c: `starts` has the first line of each block, and then the number of lines. */
void pc_count_blocks(pc_text_page *page, const int32_t *starts, size_t count);
void pc_heading_features(const pc_text_page *page, const int32_t *starts, size_t count, size_t block,
                         pc_features *features);

/* furniture.c */
typedef enum { PC_EDGE_TOP, PC_EDGE_BOTTOM, PC_EDGE_START, PC_EDGE_END } pc_page_edge;
typedef void pc_margin_visitor(void *context, int32_t item, pc_page_edge edge, const pc_features *features);
/* Visits each segment that is near enough to an edge to be furniture. `scratch` has this size for each segment. */
enum { PC_MARGIN_SCRATCH = 2 * sizeof(pc_box) + 2 * sizeof(uint64_t) + 1 };
void pc_visit_margins(const pc_upright_page *page, void *scratch, const char **names, pc_margin_visitor *visit,
                      void *context);

#endif
