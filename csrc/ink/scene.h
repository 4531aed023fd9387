/* The steps that relate text to paint, in their order.
 *
 *   scene.c        show operators become strips, and a row index finds the strips or inks that meet a box
 *   text_layer.c   unpainted text that says what a scan shows
 *   visibility.c   text that is covered, or has the colour of what lies under it
 *   watermarks.c   pale or slanted text that lies across the rest
 *   bars.c         thin rules: strikeouts, underscores and the bars of fractions
 *   check_boxes.c, bullets.c   small shapes beside text
 *
 * Every box here is on the page turned so that most of its text reads upright. */
#ifndef PC_INK_SCENE_H
#define PC_INK_SCENE_H

#include "ink/ink.h"
#include "text/unicode.h"

enum {
    PC_STRIP_UPRIGHT = 1,  /* its `baseline` and its glyphs' edges can be compared with boxes */
    PC_STRIP_APART = 2,    /* unpainted, or a watermark */
    PC_STRIP_BLENDS = 4,   /* it may have the colour of what lies under it */
    PC_STRIP_COVERED = 8,  /* some of its glyphs are */
    PC_STRIP_STRUCK = 16,  /* likewise */
    PC_STRIP_FRACTION = 32 /* it is part of one */
};

/* Show operators that follow each other along a baseline, in one size and paint. */
typedef struct {
    pc_box body;                   /* of its letters; see pc_body_pen */
    uint32_t first, end;           /* in the drawing's glyphs */
    uint32_t first_show, end_show; /* in its show operators */
    float baseline, size;
    uint32_t rgb;
    uint16_t angle;
    uint8_t flags; /* PC_STRIP_... */
} pc_strip;

enum { PC_ROWS = 128 };

typedef struct {
    pc_box box;
    uint32_t item;
    uint32_t next; /* in the same row, or 0 */
} pc_row_entry;

/* Lists the boxes that reach into each horizontal row of the page. */
typedef struct {
    uint32_t heads[PC_ROWS];
    PC_VECTOR(pc_row_entry) entries; /* the first is unused */
} pc_row_index;

typedef struct {
    uint32_t before; /* the glyph that it goes in front of */
    pc_glyph glyph;
} pc_insertion;

struct pc_scene {
    pc_budget *budget;
    pc_drawing *drawing;
    uint16_t angle; /* of most of the text */
    pc_matrix turn; /* from the page's frame */
    pc_box page;
    float rows_per_point;
    int64_t work_left;
    PC_VECTOR(pc_strip) strips;
    uint32_t first_shows[PC_ROWS]; /* the lowest `id` of the text whose middle is in each row; 0 if some is turned */
    pc_row_index strip_rows, ink_rows; /* the second is filled when first needed */
    PC_VECTOR(uint32_t) bars, marks;   /* the inks that are thin and level, and those that are small and square */
    PC_VECTOR(pc_insertion) insertions;
    PC_VECTOR(uint64_t) keys;
};

/* Counts work, in boxes compared. Once it is used up every search comes back empty, and the text stays as it is. */
PC_INLINE bool pc_spend(pc_scene *scene, size_t work) {
    return (scene->work_left -= (int64_t)work) > 0;
}

PC_INLINE int pc_row_at(const pc_scene *scene, float y) {
    float row = (y - scene->page.y0) * scene->rows_per_point;
    return row > 0 ? (int)PC_MIN(row, PC_ROWS - 1) : 0;
}

typedef struct {
    pc_scene *scene;
    const pc_row_index *index;
    pc_box box;
    int first_row, row, last_row;
    uint32_t entry;
} pc_search;

PC_INLINE pc_search pc_search_rows(pc_scene *scene, const pc_row_index *index, pc_box box) {
    int row = pc_row_at(scene, box.y0);
    return (pc_search){scene, index, box, row, row, pc_row_at(scene, box.y1), index->heads[row]};
}

/* The entry of the next box that meets the one searched for, or null. Each comes once, in no fixed order. */
PC_INLINE const pc_row_entry *pc_next_entry(pc_search *search) {
    for (;;) {
        while (!search->entry) {
            if (search->row >= search->last_row) return NULL;
            search->entry = search->index->heads[++search->row];
        }
        if (!pc_spend(search->scene, 1)) return NULL;
        const pc_row_entry *entry = &search->index->entries.items[search->entry];
        search->entry = entry->next;
        if (pc_box_meets(entry->box, search->box) &&
            (search->row == search->first_row || search->row == pc_row_at(search->scene, entry->box.y0)))
            return entry;
    }
}

PC_INLINE pc_search pc_search_strips(pc_scene *scene, pc_box box) {
    return pc_search_rows(scene, &scene->strip_rows, box);
}

PC_INLINE pc_strip *pc_next_strip(pc_search *search) {
    const pc_row_entry *entry = pc_next_entry(search);
    return entry ? &search->scene->strips.items[entry->item] : NULL;
}

pc_search pc_search_inks(pc_scene *scene, pc_box box);

PC_INLINE pc_ink *pc_next_ink(pc_search *search) {
    const pc_row_entry *entry = pc_next_entry(search);
    return entry ? &search->scene->drawing->inks.items[entry->item] : NULL;
}

PC_INLINE float pc_width(pc_box box) {
    return box.x1 - box.x0;
}

PC_INLINE float pc_height(pc_box box) {
    return box.y1 - box.y0;
}

PC_INLINE pc_box pc_centre(pc_box box) {
    float x = (box.x0 + box.x1) / 2, y = (box.y0 + box.y1) / 2;
    return (pc_box){x, y, x, y};
}

PC_INLINE pc_box pc_grow(pc_box box, float across, float down) {
    return (pc_box){box.x0 - across, box.y0 - down, box.x1 + across, box.y1 + down};
}

/* The largest difference between two colours in any channel, from 0 to 1; 1 if either is unknown. */
PC_INLINE float pc_contrast(uint32_t a, uint32_t b) {
    if ((a | b) & PC_UNKNOWN_COLOR) return 1;
    int most = 0;
    for (int shift = 0; shift < 24; shift += 8) {
        int difference = (int)(a >> shift & 255) - (int)(b >> shift & 255);
        most = PC_MAX(most, PC_MAX(difference, -difference));
    }
    return (float)most / 255;
}

PC_INLINE const pc_pen *pc_strip_pen(const pc_scene *scene, const pc_strip *strip) {
    return pc_pen_of(scene->drawing, strip->first_show);
}

/* True if the strip reads upright and belongs to the page's content. */
PC_INLINE bool pc_is_body(const pc_strip *strip) {
    return (strip->flags & (PC_STRIP_UPRIGHT | PC_STRIP_APART)) == PC_STRIP_UPRIGHT;
}

PC_INLINE bool pc_is_blank(const pc_glyph *glyph) {
    enum { NO_BREAK_SPACE = 0xA0 };
    return pc_character(glyph) <= ' ' || pc_character(glyph) == NO_BREAK_SPACE;
}

/* True if the glyph leaves a mark that can be seen. */
PC_INLINE bool pc_is_seen(const pc_glyph *glyph) {
    return !pc_is_blank(glyph) && !(glyph->text & PC_GLYPH_HIDDEN);
}

PC_INLINE bool pc_glyph_is_letter(const pc_glyph *glyph) {
    pc_character_class class = pc_class_of(pc_character(glyph));
    return class == PC_CLASS_LETTER || class == PC_CLASS_CAPITAL || class == PC_CLASS_RIGHT_TO_LEFT;
}

PC_INLINE bool pc_glyph_is_digit(const pc_glyph *glyph) {
    pc_character_class class = pc_class_of(pc_character(glyph));
    return class == PC_CLASS_DIGIT || class == PC_CLASS_ARABIC_DIGIT;
}

/* The seen glyphs on a line that are nearest to a box, and their strips. Any may be null. */
typedef struct {
    pc_glyph *left, *right, *over; /* the last has its middle between the box's sides */
    pc_strip *left_strip, *right_strip;
} pc_neighbours;

/* Where to look for them: how far to each side, in points, and how far the box's middle may be above their baseline,
 * in ems. */
typedef struct {
    float reach, lowest, highest;
} pc_beside;

/* scene.c */
pc_box pc_glyph_body(const pc_scene *scene, const pc_glyph *glyph);
pc_neighbours pc_find_neighbours(pc_scene *scene, pc_box box, pc_beside where);
/* Gives the strip pens of its own, with more PC_STYLE_ flags. */
void pc_restyle(pc_scene *scene, const pc_strip *strip, uint32_t flags);
/* Adds a character in the style of `host`, just before or after it in the order of drawing. It arrives once all steps
 * are done, so glyphs keep their places until then. Characters for one place keep the order of the calls. */
void pc_insert_glyph(pc_scene *scene, const pc_glyph *host, bool is_after, uint32_t character, float left, float right);
/* The same for a bullet or a check box, with a space between it and `host`. */
void pc_insert_marker(pc_scene *scene, const pc_glyph *host, uint32_t character, pc_box box);

void pc_find_text_layer(pc_scene *scene);
void pc_hide_unseen_text(pc_scene *scene);
/* True if a picture, or paint that is not white, lies under the box. */
bool pc_has_backdrop(pc_scene *scene, const pc_strip *strip);
void pc_find_watermarks(pc_scene *scene);
void pc_read_bars(pc_scene *scene);
/* Each is true if the ink stands for a character, which it has added. */
bool pc_read_check_box(pc_scene *scene, const pc_ink *ink);
bool pc_read_bullet(pc_scene *scene, const pc_ink *ink);

#endif
