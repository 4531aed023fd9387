/* The steps from glyphs to text, in their order.
 *
 *   vertical.c       upright glyphs that were drawn down a column are turned to run downwards
 *   text_runs.c      glyphs that were drawn one after another along a baseline become a text run
 *   line_builders.c  text runs that meet on a baseline join one line builder, in whatever order they were drawn;
 *                    glyphs that were drawn twice are dropped
 *   stray_scripts.c  a mark or an exponent that was drawn apart joins its number
 *   drop_caps.c, accents.c, spacing.c, scripts.c, bidi.c, underlines.c   refine the glyphs of one line builder
 *   records.c        a line builder becomes a segment, with its words, spans and characters
 *
 * A text run is not a pc_show_op: a show operator may draw several runs, and a run may span many operators. */
#ifndef PC_TEXT_ASSEMBLER_H
#define PC_TEXT_ASSEMBLER_H

#include "content/levels.h"
#include "text/text.h"
#include "text/unicode.h"

/* More flags for a glyph's text. */
enum {
    PC_GLYPH_AFTER_SPACE = PC_GLYPH_FIRST_FREE_FLAG, /* a space was drawn before it */
    PC_GLYPH_AFTER_GAP = PC_GLYPH_FIRST_FREE_FLAG << 1,
    PC_GLYPH_COPY = PC_GLYPH_FIRST_FREE_FLAG << 2,    /* it repeats another glyph */
    PC_GLYPH_DOUBLED = PC_GLYPH_FIRST_FREE_FLAG << 3, /* another repeats it, to make it bold */
    PC_GLYPH_UNDERLINED = PC_GLYPH_FIRST_FREE_FLAG << 4,
    PC_GLYPH_STARTS_WORD = PC_GLYPH_AFTER_SPACE | PC_GLYPH_AFTER_GAP
};

/* The traits of a text run or a line: what it holds that needs more work than a plain copy. */
enum {
    PC_HAS_WIDE_CHARACTERS = 1,
    PC_HAS_ACCENTS = 2,
    PC_HAS_RIGHT_TO_LEFT = 4,
    PC_HAS_SPACED_LETTERS = 8,
    PC_HAS_OVERLAPS = 16,
    PC_HAS_DROP_CAP = 32,
    PC_HAS_SHIFTS = 64, /* glyphs on several baselines, or a font's superior figures */
    PC_HAS_LAST_SPACE = 128
};

enum { PC_NO_TEXT_RUN = INT32_MAX };

/* Glyphs that were drawn one after another along a baseline, with no wide gap. */
typedef struct {
    uint32_t first, end; /* its range in the drawing's glyphs */
    float left, right;
    float baseline, size; /* those of `show` */
    pc_box box;
    uint32_t show;  /* a show operator that has the style of most of the glyphs */
    int32_t margin; /* by how many glyphs that style leads */
    uint32_t next;  /* the next run of its line, or PC_NO_TEXT_RUN */
    uint16_t angle;
    uint8_t traits; /* PC_HAS_... */
    bool hidden;
    uint8_t plane; /* a pc_plane */
} pc_text_run;

/* Collects the text runs of one segment, as a list linked from left to right. */
typedef struct {
    pc_text_run whole; /* the union of its runs; `next` is the leftmost; `first` and `end` span the one drawn first */
    uint32_t last, longest; /* its last run, and the one that reaches farthest to the right */
} pc_line_builder;

/* A thin horizontal line, on the page turned upright. `height` is its y. */
typedef struct {
    float left, right, height;
} pc_rule;

typedef PC_VECTOR(pc_glyph) pc_glyphs;

struct pc_assembler {
    pc_budget *budget;
    pc_drawing *drawing;
    uint32_t parts;
    float word_margin;
    float right_to_left_share; /* of the page's letters */
    uint32_t drop_caps_left;   /* that may still be looked up among the page's words */
    PC_VECTOR(pc_text_run) runs;
    PC_VECTOR(pc_line_builder) builders;
    PC_VECTOR(uint64_t) keys;
    pc_glyphs line, spare; /* the glyphs of the line being written, and scratch for them */
    pc_buffer directions;
    PC_VECTOR(pc_rule) rules;
    int rules_angle; /* the angle that `rules` were gathered for, or -1 */
    PC_VECTOR(pc_segment) segments;
    PC_VECTOR(pc_piece) words, spans;
    PC_VECTOR(pc_char) chars;
};

/* Makes room for `count` keys and as many to sort them in. */
PC_INLINE uint64_t *pc_take_keys(pc_assembler *as, size_t count) {
    return pc_vector_reserve(as->budget, &as->keys, 2 * count + 1) ? as->keys.items : NULL;
}

/* Rewrites upright CJK glyphs that were drawn down a column as text that runs downwards. */
void pc_turn_vertical_text(pc_assembler *as);

void pc_find_text_runs(pc_assembler *as);
/* Counts `count` glyphs of `show` towards the run's main style, by the Boyer-Moore majority vote. */
void pc_vote_for_style(const pc_drawing *drawing, pc_text_run *run, uint32_t show, int32_t count);
/* True if `glyph` is `original` drawn again, at most `slack` away. */
bool pc_is_copy(const pc_glyph *original, const pc_glyph *glyph, float slack);
/* Merges a copy into `original`. An offset copy of the same colour makes it bold; of two colours, as with a shadow, the
 * one drawn last is kept. */
void pc_absorb_copy(const pc_drawing *drawing, pc_glyph *original, const pc_glyph *copy);

void pc_build_lines(pc_assembler *as);
/* Copies the builder's glyphs to as->line, from left to right. */
void pc_gather_line(pc_assembler *as, const pc_line_builder *builder);

/* True if a drop cap is a word by itself. The glyphs from `next` to `stop` are the rest of its line. */
bool pc_drop_cap_is_word(pc_assembler *as, const pc_glyph *cap, const pc_glyph *next, const pc_glyph *stop);

/* The combining form of a character that can stand as an accent, or 0. */
uint32_t pc_combining_form(uint32_t character);
void pc_join_accents(pc_glyphs *line);

/* True if the gap between two neighbours parts words. */
bool pc_gap_parts_words(const pc_assembler *as, const pc_glyph *before, const pc_glyph *glyph, float gap);
void pc_close_letter_spacing(pc_assembler *as);
/* Copies the glyphs to as->line, with a space glyph between words. `glyphs` may be as->line's own. */
void pc_insert_spaces(pc_assembler *as, const pc_glyph *glyphs, size_t count);

/* Joins a script that has a builder of its own to that of the number which it touches. */
void pc_attach_stray_scripts(pc_assembler *as);
/* Writes the raised and lowered digits that touch a number in as->line as Unicode's. True if there were any. */
bool pc_convert_scripts(pc_assembler *as);

/* Sets right_to_left_share. If one builder has PC_HAS_RIGHT_TO_LEFT, gives that to all. */
void pc_judge_direction(pc_assembler *as);
/* Puts as->line, with its spaces inserted, in logical order. True if it reads from right to left as a whole. */
bool pc_order_logically(pc_assembler *as, const pc_line_builder *builder);

/* Marks the glyphs of as->line that a rule underlines. False if no rule is near. */
bool pc_mark_underlines(pc_assembler *as, const pc_text_run *whole);

/* Appends the text of the glyphs to the drawing's, and returns the number of words. */
uint32_t pc_write_text(pc_assembler *as, const pc_glyph *glyphs, size_t count, bool is_ascii, pc_range *text);
/* Adds the words of a line of ASCII whose text has been written, from its glyphs without spaces. */
void pc_write_ascii_words(pc_assembler *as, const pc_glyph *glyph, size_t count, pc_segment *segment);
/* Adds the words, spans and characters of as->line, with its spaces inserted, that were asked for and are missing. */
void pc_write_records(pc_assembler *as, pc_segment *segment);
void pc_set_style(pc_style *style, const pc_drawing *drawing, const pc_glyph *glyph);

#endif
