/* The arithmetic of page layout. These kernels measure and sort; pdfcore/layout decides, and gives every threshold. */
#ifndef PC_KERNEL_LAYOUT_H
#define PC_KERNEL_LAYOUT_H

#include <stdbool.h>

#include "base/platform.h"
#include "pdfcore.h"

enum { PC_NO_ITEM = -1, PC_END_OF_LINE = -1, PC_END_OF_BLOCK = -2, PC_MOST_GUTTERS = 128 };
enum { PC_VISITS_TO_SORT = 16 }; /* the work that a kernel counts for each item of a region */

/* A segment of text, or a box that stands for a table or figure. It is upright, and mirrored on a page that reads
 * from right to left, so that every page is laid out as if it were English. */
typedef struct {
    float left, right;
    float top, bottom; /* of text: its body only, so that the lines of a paragraph do not overlap */
    float baseline, size;
    int32_t id;
    int32_t drawn;      /* its rank in the order of drawing; PC_NO_ITEM for a box */
    int32_t next_drawn; /* the index of the one that follows it in its region, while a kernel runs */
    uint32_t words;     /* 0 for a box */
    bool against;       /* it reads the other way than the page */
    bool from_ocr;      /* so `drawn` is only the order in which an engine listed it */
    float reach[2]; /* while a kernel runs, twice the x's between which a gutter may border it or be crossed from it */
} pc_item;

/* The items of one part of a page, sorted by their tops, with scratch memory to match. */
typedef struct {
    pc_item *items;
    size_t count;
    uint64_t *keys; /* 2 * count + 2 */
    int32_t *links; /* 2 * count + 2 */
    size_t passed;  /* items that strips of white were run past, which is what the search for gutters costs */
} pc_region;

/* The text that borders one side of a gutter. */
typedef struct {
    uint32_t lines;
    uint32_t full_lines; /* of several words, and about as wide as those near them */
    float full_width;    /* their sum, in ems */
    float width;         /* of the widest, in ems */
    uint32_t paragraphs; /* runs of lines with white above them; counted only if the gutter is `from_ocr` */
} pc_gutter_side;

/* A strip of white that runs down between items. */
typedef struct {
    float x, top, bottom;
    pc_gutter_side before, after;
    uint32_t aligned;         /* lines that have a neighbour across it on their own baseline */
    uint32_t crossings;       /* times that the producer went across it, forwards */
    uint32_t level_crossings; /* those that stayed on one baseline */
    uint32_t level_starts;    /* pairs of `paragraphs`, one on each side, that start on one baseline */
    bool from_ocr;            /* most of the crossings are in text from OCR */
} pc_gutter;

typedef struct {
    float narrowest;  /* gutter, in ems */
    float full_share; /* of the widest line near it, that makes a line full */
    float full_width; /* in ems, that makes a line full however few its words */
    uint32_t full_words;
    float paragraph_step; /* in ems between baselines; a longer step starts a paragraph */
} pc_gutter_settings;

/* A band of white across everything beside a gutter. */
typedef struct {
    float y;
    float gap;             /* in ems */
    uint32_t above, below; /* items */
    bool returns;          /* the producer finished everything above, past the gutter, and went back to start below */
} pc_crosscut;

typedef struct {
    float line_shift;                /* between baselines of one line, in ems */
    float widest_gap;                /* inside a block, in ems */
    float extra_gap;                 /* beyond the gap next to it, that ends a block */
    float size_ratio;                /* between lines, that ends a block */
    float least_indent, most_indent; /* of the first line of a paragraph, in ems */
} pc_stack_settings;

/* One item for each segment. True if the page reads from right to left. */
bool pc_make_items(const pc_segment *segments, size_t count, pc_item *items);
/* The bytes that a region of so many items takes. */
size_t pc_region_size(size_t count);
/* Makes a region in `memory`, at its `keys`, of the items that `ids` names, or of the first `count` if it is null. */
pc_region pc_load_region(void *memory, const pc_item *all, const int32_t *ids, size_t count);
/* Returns how many gutters it wrote: at most PC_MOST_GUTTERS. Those beside most lines come first, from the left. */
size_t pc_find_gutters(pc_region *region, const pc_gutter_settings *settings, pc_gutter *out);
/* Leaves out the bands that the producer jumped over to reach the top of the next column. An OCR engine's jumps do not
 * count, as it only guesses where a column ends. `out` has room for all. The gutter must be from the last call of
 * pc_find_gutters. */
size_t pc_find_crosscuts(const pc_region *region, const pc_gutter *gutter, pc_crosscut *out);
/* Writes the ids line by line, with PC_END_OF_LINE and PC_END_OF_BLOCK between; `flow` has room for 2 * count. */
size_t pc_stack_lines(pc_region *region, const pc_stack_settings *settings, int32_t *flow);

PC_INLINE float pc_item_middle(const pc_item *item) {
    return (item->top + item->bottom) / 2;
}

PC_INLINE bool pc_is_beside(const pc_item *item, const pc_gutter *gutter) {
    return pc_item_middle(item) > gutter->top && pc_item_middle(item) < gutter->bottom;
}

PC_INLINE bool pc_is_before(const pc_item *item, const pc_gutter *gutter) {
    return item->left + item->right < 2 * gutter->x;
}

#endif
