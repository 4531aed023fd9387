/* The arithmetic of finding tables. These kernels measure and sort; pdfcore/layout/tables decides, and gives every
 * threshold. They work on the page turned by `upright`, the frame of pc_item. */
#ifndef PC_KERNEL_TABLES_H
#define PC_KERNEL_TABLES_H

#include "base/geometry.h"
#include "kernel/layout.h"

/* ---- Rules. ---- */

typedef enum { PC_HORIZONTAL, PC_VERTICAL } pc_axis;

/* A visible edge along one axis. */
typedef struct {
    float position, start, end;
    int32_t color; /* of the shade that it bounds */
    int32_t side;  /* that the shade lies on: 1 after `position`, -1 before it; 0 for a drawn line */
} pc_edge;

typedef struct {
    pc_edge *items;
    size_t count;
} pc_edges;

/* All in points. */
typedef struct {
    float snap;     /* the widest gap between edges that are merged, both across and along them */
    float shortest; /* the shortest edge that is kept, once its pieces are joined */
    float thickest; /* the thickest rectangle that counts as a line */
    int shades[2];  /* by axis: whether the borders of filled areas count */
} pc_rule_settings;

/* How many edges of one axis pc_find_rules needs room for. */
size_t pc_most_edges(const pc_page_content *content);
/* Writes the joined edges of one axis, in order of position. `spare` has room for as many edges as `rules`, and `keys`
 * for four times as many. */
void pc_find_rules(const pc_page_content *content, const pc_matrix *upright, const pc_rule_settings *settings,
                   pc_axis axis, pc_edges *rules, pc_edge *spare, uint64_t *keys);
/* Numbers the horizontal rules and then the vertical ones, and gives each the lowest number among those that it is
 * connected to. `keys` has room for five times as many as there are rules, and four more. */
void pc_group_rules(const pc_edges rules[2], float reach, uint32_t *groups, uint64_t *keys);
/* The area of the boxes around the curves and slanted lines that lie in `box`. */
float pc_artwork_area(const pc_page_content *content, const pc_matrix *upright, pc_box box);

/* Rectangles that are equally thick and start level, at their left, top or foot. */
typedef struct {
    uint32_t bars;
    uint32_t lengths; /* that differ */
} pc_bar_set;

/* Writes the sets of two or more among the rectangles that reach into `box` and are thicker than `thinnest`. `sets` has
 * room for twice as many as the page has shapes, and `keys` for six times as many. */
size_t pc_find_bar_sets(const pc_page_content *content, const pc_matrix *upright, pc_box box, float thinnest,
                        pc_bar_set *sets, uint64_t *keys);

/* ---- Text. ---- */

typedef enum {
    PC_TEXT_WORDS,
    PC_TEXT_NUMBER, /* more digits than letters, or a dash that stands for none */
    PC_TEXT_PREFIX, /* a bullet or a currency sign, which belongs to what follows */
    PC_TEXT_LEADER, /* dots that lead the eye */
    PC_TEXT_SUFFIX  /* a closing bracket or a percent sign, which belongs to the number before it */
} pc_text_kind;

/* Words of one segment that lie in one cell. */
typedef struct {
    float left, right; /* without its leader */
    uint32_t first, end;
    pc_text_kind kind;
    pc_range text; /* without its leader */
    bool has_leader;
} pc_phrase;

/* Gaps that part phrases, in ems. */
typedef struct {
    float between_words, between_numbers;
    float between_typed_words; /* in a font of fixed pitch */
} pc_phrase_settings;

/* A line run: consecutive lines that either have gaps that line up, or have no gaps. */
typedef struct {
    uint32_t first, end; /* in the sorted keys */
    pc_box box;
    float size;
    uint32_t lines;
    uint32_t rows;    /* lines of several cells */
    uint32_t cells;   /* in those rows, as are the next three */
    uint32_t numbers; /* cells after the first of each row */
    uint32_t long_cells;
    uint32_t later_words; /* after the first cell of each row */
    uint32_t fixed_pitch; /* items */
    uint32_t downwards;   /* rows whose first cell was drawn before the second cell of the row above */
} pc_line_run;

typedef struct {
    float line_shift;  /* between baselines of one line, in ems like the next three */
    float narrowest;   /* the narrowest gap between cells */
    float widest_step; /* from one baseline to the next */
    float long_cell;
    uint32_t most_loose_lines; /* the most lines of one cell between two rows */
} pc_line_run_settings;

bool pc_starts_with_currency(const uint8_t *text, size_t length);
pc_text_kind pc_kind_of_text(const pc_page_content *content, pc_range text);
/* The median gap between the words of these segments in ems, or 0 if they have too few. Numbers do not count. */
float pc_usual_space(const pc_page_content *content, const pc_matrix *upright, const int32_t *ids, size_t count);
/* The phrase that starts at the word `first` of the segment. */
pc_phrase pc_next_phrase(const pc_page_content *content, const pc_matrix *upright, const pc_phrase_settings *settings,
                         const pc_segment *segment, uint32_t first);
/* Divides all the region's items into runs, from the top. `runs` and `cells` have room for one of each item. */
size_t pc_find_line_runs(const pc_page_content *content, pc_region *region, const pc_line_run_settings *settings,
                         pc_line_run *runs, pc_phrase *cells);

/* pc_box_transform for a matrix that only turns by right angles and mirrors. */
PC_INLINE pc_box pc_turn_box(pc_box box, const pc_matrix *m) {
    float a = (float)m->a, b = (float)m->b, c = (float)m->c, d = (float)m->d;
    float x0 = box.x0 * a + box.y0 * c, y0 = box.x0 * b + box.y0 * d;
    float x1 = box.x1 * a + box.y1 * c, y1 = box.x1 * b + box.y1 * d;
    return (pc_box){PC_MIN(x0, x1), PC_MIN(y0, y1), PC_MAX(x0, x1), PC_MAX(y0, y1)};
}

PC_INLINE bool pc_holds_centre(pc_box box, pc_box inner) {
    float x = (inner.x0 + inner.x1) / 2, y = (inner.y0 + inner.y1) / 2;
    return x >= box.x0 && x < box.x1 && y >= box.y0 && y < box.y1;
}

#endif
