/* Measurements of the lines that blocks are made of. pdfcore/layout/blocks decides, and gives every threshold. */
#ifndef PC_KERNEL_LINES_H
#define PC_KERNEL_LINES_H

#include "kernel/characters.h"
#include "kernel/span_flags.h"

/* See Line in pdfcore/_native/_objects.pyi. Its numbers are those that Python sees. */
typedef struct {
    double left, right, baseline, size, gap;
    unsigned flags; /* PC_STYLE_FLAG_... and PC_TRAIT_... */
    int start, end;
    uint32_t length; /* in characters */
    pc_utf8 text;
} pc_line;

/* How a line's text starts and ends; pdfcore/layout/lines.py has the same values. A trait with MAY is a quick test for
 * some patterns of pdfcore/layout/patterns.py: every text that they match has it, and few others. */
enum {
    PC_STYLE_FLAGS = (1 << 14) - 1,
    PC_TRAIT_OPENS_LOWER = 1 << 14,
    PC_TRAIT_OPENS_INITIAL = 1 << 15,   /* one character, a full stop and a space */
    PC_TRAIT_MAY_OPEN_MARKER = 1 << 16, /* LIST_MARKER */
    PC_TRAIT_MAY_OPEN_NUMBER = 1 << 17, /* HEADING_NUMBER and NOTE_MARK */
    PC_TRAIT_MAY_OPEN_LABEL = 1 << 18,  /* a word and its number or colon: the labels of captions, notes and chapters */
    PC_TRAIT_MAY_BE_RULE = 1 << 19,     /* TYPED_RULE */
    PC_TRAIT_MAY_END_NUMBER = 1 << 20,  /* AMOUNT_AT_END and INDEX_PAGE_NUMBERS */
    PC_TRAIT_ENDS_LEADER = 1 << 21,     /* four dots or more, and a page number of any kind */
    PC_TRAIT_ENDS_KEYWORD = 1 << 22,    /* "do", "then" or "repeat" */
    PC_TRAIT_ENDS_PUNCTUATION = 1 << 23, /* a full stop, a comma, a colon or a semicolon */
    PC_TRAIT_ENDS_DIGIT = 1 << 24,
    PC_TRAIT_OPENS_ASTRAL = 1 << 25 /* a character beyond U+FFFF */
};

/* line_traits.c: all but PC_TRAIT_OPENS_LOWER and PC_TRAIT_ENDS_DIGIT, which take Unicode's tables. */
unsigned pc_text_traits(pc_utf8 text);

/* line_pairs.c */

/* What speaks against a line going on with the one above; pdfcore/layout/blocks/paragraphs.py has the same values. */
enum {
    PC_DOUBT_UNLIKELY = 1,  /* by the step or the model's score, or as that above is a contents entry */
    PC_DOUBT_STACKED = 2,   /* unlikely, but the two are short, close and aligned */
    PC_DOUBT_IN_INDEX = 4,  /* a comma, and then a number */
    PC_DOUBT_MAY_PART = 8,  /* the line may start an item, a note or a listing, or that above be complete */
    PC_DOUBT_HAS_ROOM = 16, /* its first word would have fitted above */
    PC_DOUBT_AFTER_CODE = 32
};

/* Distances are in ems. */
typedef struct {
    double indent, ragged;
} pc_room_settings;

typedef struct {
    double joins, may_join, surely_joins; /* log-odds */
    double set_off;                       /* the gap before a page number or a price */
    pc_room_settings room;
    double longest_step, stacked_step;
    unsigned longest_stacked; /* characters */
    unsigned code;            /* the style flag of code, or 0 if all the text has it */
} pc_join_settings;

typedef struct {
    double line_step, widest_step, indent, widest_outdent;
} pc_listing_settings;

typedef struct {
    double widest_leading, same_step, narrowest, ragged;
} pc_prose_settings;

typedef struct {
    double flush, least_indent, least_right_indent;
} pc_alignment_settings;

typedef enum { PC_ALIGN_LEFT, PC_ALIGN_CENTER, PC_ALIGN_RIGHT, PC_ALIGN_JUSTIFY } pc_alignment;

/* Chinese, Japanese and Thai put no spaces between words. */
PC_INLINE bool pc_is_unspaced(uint32_t c) {
    return (c >= 0x2E80 && c <= 0x9FFF) || (c >= 0xFF00 && c <= 0xFF9F) || (c >= 0xE00 && c <= 0xE7F);
}

/* The room that `line` would have left before `edge` with the first word of `following` added. */
double pc_room_left(const pc_line *line, const pc_line *following, double edge, const pc_room_settings *settings);
/* False if the line cannot go on with the one above, whatever its score: one stands alone, or the step is too long. */
bool pc_may_join(const pc_line *above, const pc_line *line, const pc_join_settings *settings);
/* For lines that may join. Returns PC_DOUBT_..., or 0 if the line plainly goes on. `edge` is the right edge of the
 * column's text. */
unsigned pc_join_doubts(const pc_line *above, const pc_line *line, double score, double edge,
                        const pc_join_settings *settings);
/* True if `line` continues the listing that starts with `first` and so far ends with `above`. */
bool pc_goes_on_listing(const pc_line *first, const pc_line *above, const pc_line *line,
                        const pc_listing_settings *settings);
/* Returns how many of the lines share the baseline of the first. They are sorted by baseline, downwards or upwards. */
size_t pc_level_lines(const pc_line *const *lines, size_t count, double shift);
/* True if three lines are evenly spaced, and the outer two could be of one paragraph by their shape. */
bool pc_is_evenly_spaced(const pc_line *const *lines, const pc_prose_settings *settings);
/* How a block of at least one line is aligned between `left` and `right`, the edges of the text around it. */
pc_alignment pc_align(const pc_line *const *lines, size_t count, double left, double right,
                      const pc_alignment_settings *settings);

#endif
